"""How often `choose_k` is right on simulated tables: python -m benchmarks.choosing [--tuning]"""

import argparse
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.mixture import GaussianMixture

import kmeans_edu as km
from benchmarks.battery.held_out import HELD_OUT
from benchmarks.battery.parts import Kind
from benchmarks.battery.tuning import TUNING
from benchmarks.harness import print_table
from kmeans_edu.core.vocabulary import Points


def by_bic(X: Points) -> int:
    """The Gaussian mixture with the lowest BIC, with full covariances where the rows allow."""
    shape = "full" if len(X) > 10 * X.shape[1] else "diag"
    mixtures = (GaussianMixture(k, covariance_type=shape, random_state=0) for k in range(1, 11))
    return 1 + int(np.argmin([mixture.fit(X).bic(X) for mixture in mixtures]))


def marks(kind: Kind, draw: int) -> dict[str, bool]:
    X, k = kind(np.random.default_rng(draw))
    choice = km.choose_k(X)
    silhouettes = [km.silhouette(X, fit.labels) for fit in list(choice.fits.values())[1:]]
    warned = choice.runner_up or choice.may_be_more or not choice.cuts_cleanly
    return {
        "choose_k": choice.k == k,
        "silhouette": 2 + int(np.argmax(silhouettes)) == k,
        "BIC": by_bic(X) == k,
        "close call": choice.runner_up is not None,
        "wrong, with no warning": choice.k != k and not warned,
    }


def rows(kinds: dict[str, Kind], draws: int) -> Iterator[dict[str, Any]]:
    def shares(marked: list[dict[str, bool]]) -> dict[str, str]:
        return {name: f"{np.mean([each[name] for each in marked]):.1%}" for name in marked[0]}

    everything = []
    for name, kind in kinds.items():
        marked = [marks(kind, 1000 + draw) for draw in range(draws)]  # Tuning drew from 0 up.
        everything += marked
        yield {"kind": name, **shares(marked)}
    yield {"kind": "all", **shares(everything)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="the kinds that it was tuned on")
    parser.add_argument("--draws", type=int, default=20, help="tables of each kind")
    arguments = parser.parse_args()
    kinds = TUNING if arguments.tuning else HELD_OUT
    print_table("Tables on which k is right", rows(kinds, arguments.draws))
