"""The silhouette, k-means++ and `predict` against scikit-learn's."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.metrics import silhouette_score

import kmeans_edu as km
from benchmarks.harness import peak_megabytes, print_table, race
from benchmarks.inputs import Case

FOR_SILHOUETTE = [Case("overlapping", 20_000, m, 10) for m in (2, 16, 64)]
FOR_THE_REST = [
    Case("overlapping", 1000, 2, 5),
    Case("separated", 1_000_000, 2, 10),
    Case("overlapping", 100_000, 16, 32),
    Case("uniform", 30_000, 256, 8),
]


def row(work: str, ours: Callable, theirs: Callable, agree: Callable) -> dict[str, Any]:
    megabytes = peak_megabytes(ours)  # This call also loads the kernels.
    us, them = race({"ours": ours, "theirs": theirs}, budget=0.2).values()
    return {
        "Work": work,
        "Ours, ms": us.seconds * 1000,
        "× scikit-learn": them.seconds / us.seconds,
        "Agree": bool(agree(us.result, them.result)),
        "Our MB": megabytes,
    }


def silhouette(case: Case) -> dict[str, Any]:
    X = case.points()
    labels = km.assign(X, case.start(X))
    km.silhouette(X[:3000], labels[:3000])
    ours, theirs = lambda: km.silhouette(X, labels), lambda: silhouette_score(X, labels)
    return row(f"`silhouette`: {case}", ours, theirs, np.isclose)


def seeding_and_predict(case: Case) -> Iterator[dict[str, Any]]:
    X, k = case.points(), case.k
    fit = km.lloyd(X, case.start(X), max_iter=2)
    model = KMeans(k, init=fit.centers, max_iter=1).fit(fit.centers)
    yield row(
        f"k-means++: {case}",
        lambda: km.initial_centers(X, k),
        # One candidate a centre is the textbook algorithm, and quicker than its default.
        lambda: kmeans_plusplus(X, k, n_local_trials=1, random_state=0)[0],
        lambda ours, theirs: len(np.unique(ours, axis=0)) == len(theirs),
    )
    yield row(
        f"`predict`: {case}", lambda: fit.predict(X), lambda: model.predict(X), np.array_equal
    )


def rows() -> Iterator[dict[str, Any]]:
    yield from map(silhouette, FOR_SILHOUETTE)
    for case in FOR_THE_REST:
        yield from seeding_and_predict(case)


if __name__ == "__main__":
    print_table("Silhouette, seeding and prediction", rows())
