"""Among a few points each one matters, and the best clustering can be one point's move away."""

import numpy as np

from kmeans_edu.core.lloyd import Lloyd, Step, squared_distances, update
from kmeans_edu.core.seeding import kmeans_plus_plus
from kmeans_edu.core.vocabulary import Points, Rng

FRESH_STARTS, VERY_FEW = 10, 30  # With up to 30 points, ten fresh starts are polished too.


def polished(X: Points, best: Step, rng: Rng, lloyd: Lloyd) -> Step:
    """The best local optimum that can be reached from `best` by moving single points."""
    starts = FRESH_STARTS if len(X) <= VERY_FEW else 0
    fresh = [lloyd(X, kmeans_plus_plus(X, best.k, rng), tol=0) for _ in range(starts)]
    for fit in [best, *fresh]:
        while is_better(moved := after_best_move(X, fit, lloyd), fit):
            fit = moved
        best = fit if is_better(fit, best) else best
    return best


def after_best_move(X: Points, fit: Step, lloyd: Lloyd) -> Step:
    """Move the one point that lowers SSE most, if any does, and run Lloyd's algorithm again."""
    d2, sizes = squared_distances(X, fit.centers), np.bincount(fit.labels)
    own = np.arange(len(X)), fit.labels
    # The means shift too: leaving a cluster of s saves d² s/(s-1), and joining costs d² s/(s+1).
    saved = (d2 * sizes / np.maximum(sizes - 1, 1))[own]
    change = d2 * sizes / (sizes + 1) - saved[:, None]
    change[own] = 0
    if change.min() >= 0:
        return fit
    labels = fit.labels.copy()
    point, cluster = np.unravel_index(change.argmin(), change.shape)
    labels[point] = cluster
    return lloyd(X, update(X, labels, fit.k), tol=0)


def is_better(one: Step, other: Step) -> bool:
    return one.sse < other.sse * (1 - 1e-12)  # By more than rounding.
