"""How good the answers are on published data: python -m benchmarks.quality FOLDER [TABLE ...]

docs/quality.md says what the folder must hold.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import kmedoids
import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances, silhouette_score
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score

import kmeans_edu as km
from benchmarks.harness import print_table, race
from kmeans_edu.estimators import CUSBoost

Rows = Iterator[dict[str, Any]]
SEEDS = {"s1": 20, "s3": 20, "a1": 20, "a3": 20, "r15": 20, "unbalance": 20, "birch1": 5}


def load(folder: Path, name: str) -> tuple[np.ndarray, np.ndarray]:
    """The features, with any text column one-hot encoded, and the last column as 0, 1, 2..."""
    path = next(folder.rglob(f"{name}.csv*"), None)
    if path is None:
        raise SystemExit(f"There is no {name}.csv in {folder} or below it.")
    table = pd.read_csv(path)
    truth = np.unique(table.iloc[:, -1], return_inverse=True)[1]
    return pd.get_dummies(table.iloc[:, :-1]).to_numpy(dtype=float), truth


def default_fit(folder: Path) -> Rows:
    for name, seeds in SEEDS.items():
        X, truth = load(folder, name)
        k = int(truth.max()) + 1
        fits = [km.kmeans(X, k, seed=seed) for seed in range(seeds)]
        found = sum(km.centroid_index(fit.centers, km.update(X, truth, k)) == 0 for fit in fits)
        worst = max(fit.sse for fit in fits)
        yield {"set": name, "k": k, "all found": f"{found} of {seeds}", "worst SSE": f"{worst:.5e}"}


def choices(folder: Path) -> Rows:
    for name in "s1", "s3", "a1", "r15", "unbalance", "a3", "birch1":
        X, truth = load(folder, name)
        k = int(truth.max()) + 1
        choice = km.choose_k(X, range(1, max(25, k + 10) + 1))
        yield {"set": name, "published": k, "chosen": choice.k, "runner-up": choice.runner_up}


def choosing_time(folder: Path) -> Rows:
    X, _ = load(folder, "s1")
    ks = range(1, 26)

    def loop() -> list[float]:
        fits = [KMeans(k, n_init=10, random_state=0).fit(X) for k in ks]
        return [silhouette_score(X, fit.labels_) for fit in fits[1:]]

    km.choose_k(X, [2])  # Load the compiled code.
    ours, peer = race({"ours": lambda: km.choose_k(X, ks), "peer": loop}).values()
    yield {"ours (s)": ours.seconds, "peer (s)": peer.seconds, "speed": peer.seconds / ours.seconds}


def medoids(folder: Path) -> Rows:
    for name in "s1", "a1", "r15":
        X, truth = load(folder, name)
        k, row = int(truth.max()) + 1, {"set": name}
        for metric in "euclidean", "manhattan", "cosine":
            peer = kmedoids.fasterpam(
                pairwise_distances(X, metric=metric), k, random_state=0, n_cpu=1
            )
            row[metric] = f"{km.kmedoids(X, k, metric=metric).cost / peer.loss:.4f}"
        yield row


def boosting(folder: Path) -> Rows:
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=0)
    for name in "yeast5", "abalone9-18":
        X, y = load(folder, name)
        models = {
            "CUSBoost": CUSBoost(),
            "AdaBoost": CUSBoost(sampling="none"),
            "random half": CUSBoost(sampling="random"),
            "random, balanced": CUSBoost(sampling="random", keep=y.mean() / (1 - y.mean())),
        }
        row = {"set": name}
        for label, model in models.items():
            auc = cross_val_score(model, X, y, cv=folds, scoring="roc_auc")
            row[label] = f"{auc.mean():.3f} ± {auc.std():.3f}"
        yield row


TABLES = {
    "kmeans": ("Default kmeans: seeds that reach centroid index 0", default_fit),
    "choose_k": ("choose_k from 1 to 25, or to ten past the published k", choices),
    "choose_k_time": ("choose_k on s1, against ten restarts with silhouettes", choosing_time),
    "medoids": ("k-medoids: total distance over FasterPAM's", medoids),
    "boosting": ("AUC: mean and standard deviation over 15 folds", boosting),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(TABLES):
        parser.error(f"There is no table called {min(unknown)}. Choose from {', '.join(TABLES)}.")
    for table in arguments.tables or TABLES:
        title, rows = TABLES[table]
        print_table(title, rows(arguments.folder))
