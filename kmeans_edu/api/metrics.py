"""How good a clustering is, judged from the points alone."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu import fast
from kmeans_edu.api.progress import tracked
from kmeans_edu.api.validation import as_groups, as_labels, as_points
from kmeans_edu.core.backend import backend_for
from kmeans_edu.core.distances import chunks, squared_distances
from kmeans_edu.core.vocabulary import Floats, Labels, Points

MOST_FOR_SILHOUETTE = 200_000  # It compares every pair of points.


def sse(X: ArrayLike, centers: ArrayLike, labels: ArrayLike) -> float:
    """The sum of squared errors: each point's squared distance to its own centre, added up."""
    points = as_points(X)
    means = as_points(centers, "centers", m=points.shape[1])
    groups = as_labels(labels, len(points), len(means))
    return float(backend_for(points, 1).errors(means, groups).sum())


def silhouette(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean of `silhouette_samples`: near 1 for tight, well-separated clusters."""
    return float(silhouette_samples(X, labels).mean())


def silhouette_samples(X: ArrayLike, labels: ArrayLike) -> Floats:
    """(n,): from -1 to 1, how much nearer each point is to its own cluster than to the next."""
    points, groups, sizes = _clustered(X, labels)
    if len(points) > MOST_FOR_SILHOUETTE:
        raise ValueError(
            f"The silhouette compares every pair of points, so it takes {MOST_FOR_SILHOUETTE:,} "
            f"at most, and X has {len(points):,}. Pass a random sample of the rows."
        )
    a, b = mean_distances(points, groups, sizes)
    # s = (b - a) / max(a, b), and 0 for a point alone in its cluster.
    defined = (sizes[groups] > 1) & (np.maximum(a, b) > 0)
    return np.divide(b - a, np.maximum(a, b), out=np.zeros(len(points)), where=defined)


def mean_distances(X: Points, labels: Labels, sizes: Labels) -> tuple[Floats, Floats]:
    """Each point's mean distance: a to the rest of its cluster, b to the nearest other one."""
    if len(X) > fast.LESSON_SIZE:
        from kmeans_edu.fast.silhouette import mean_distances as compiled

        return compiled(X, labels, sizes, tracked)
    by_cluster, starts = X[np.argsort(labels, kind="stable")], np.cumsum(sizes) - sizes
    a, b = np.empty(len(X)), np.empty(len(X))
    for rows in chunks(len(X), len(X)):
        totals = np.add.reduceat(np.sqrt(squared_distances(X[rows], by_cluster)), starts, axis=1)
        own = np.arange(len(totals)), labels[rows]
        a[rows] = totals[own] / np.maximum(sizes[labels[rows]] - 1, 1)
        totals[own] = np.inf
        b[rows] = (totals / sizes).min(axis=1)
    return a, b


def variance_ratio(X: ArrayLike, labels: ArrayLike) -> float:
    """Spread between clusters over spread within them (Caliński and Harabasz). Higher is better."""
    points, groups, sizes = _clustered(X, labels)
    n, k = len(points), len(sizes)
    backend = backend_for(points, 1)
    centers = backend.update(groups, k)
    within = backend.errors(centers, groups).sum()
    between = sizes @ ((centers - points.mean(axis=0)) ** 2).sum(axis=1)
    if within == 0:
        return np.inf if between > 0 else 0.0
    return float((between / (k - 1)) / (within / (n - k)))


def _clustered(X: ArrayLike, labels: ArrayLike) -> tuple[Points, Labels, Labels]:
    points = as_points(X)
    groups = as_groups(labels, n=len(points))
    if not groups.any():
        raise ValueError("labels names one cluster, and this measure compares two or more.")
    return points, groups, np.bincount(groups)
