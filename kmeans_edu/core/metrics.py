"""How good a clustering is, judged from the points alone. No cluster may be empty."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from kmeans_edu.core.lloyd import chunks, squared_distances, squared_errors, update
from kmeans_edu.core.vocabulary import Floats, Labels, Points

MeanDistances: TypeAlias = Callable[[Points, Labels], tuple[Floats, Floats]]


def mean_distances(X: Points, labels: Labels) -> tuple[Floats, Floats]:
    """Each point's mean distance: a to the rest of its cluster, b to the nearest other one."""
    sizes = np.bincount(labels)
    by_cluster, starts = X[np.argsort(labels, kind="stable")], np.cumsum(sizes) - sizes
    a, b = np.empty(len(X)), np.empty(len(X))
    for rows in chunks(np.arange(len(X)), len(X)):
        distances = np.sqrt(squared_distances(by_cluster, X[rows])).T
        totals = np.add.reduceat(distances, starts, axis=1)  # To each cluster's points.
        own = np.arange(len(rows)), labels[rows]
        a[rows] = totals[own] / np.maximum(sizes[labels[rows]] - 1, 1)
        totals[own] = np.inf
        b[rows] = (totals / sizes).min(axis=1)
    return a, b


def silhouette_samples(
    X: Points, labels: Labels, mean_distances: MeanDistances = mean_distances
) -> Floats:
    """(n,): from -1 to 1, how much nearer each point is to its own cluster than to the next."""
    a, b = mean_distances(X, labels)  # To the rest of its cluster, and to the nearest other one.
    larger = np.maximum(a, b)
    scores = (b - a) / np.where(larger > 0, larger, 1)  # Never divide by 0.
    alone = np.bincount(labels)[labels] == 1
    return np.where(alone, 0, scores)


def variance_ratio(X: Points, labels: Labels) -> float:
    """Spread between clusters over spread within them (Caliński and Harabasz). Higher is better."""
    sizes = np.bincount(labels)
    n, k = len(X), len(sizes)
    centers = update(X, labels, k)
    within = squared_errors(X, centers, labels).sum()
    between = sizes @ ((centers - X.mean(axis=0)) ** 2).sum(axis=1)
    if within == 0:
        return np.inf if between > 0 else 0.0
    return float((between / (k - 1)) / (within / (n - k)))
