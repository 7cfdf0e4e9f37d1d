"""How good a clustering is, judged from the points alone."""

from numpy.typing import ArrayLike

from kmeans_edu.api.progress import tracked
from kmeans_edu.api.validation import as_groups, as_labels, as_pair, as_points
from kmeans_edu.core import metrics
from kmeans_edu.core.vocabulary import Floats, Labels, Points
from kmeans_edu.fast.choice import kernels_for, mean_distances_for

MOST_FOR_SILHOUETTE = 200_000  # It compares every pair of points.


def sse(X: ArrayLike, centers: ArrayLike, labels: ArrayLike) -> float:
    """The sum of squared errors: each point's squared distance to its own centre, added up."""
    points, means = as_pair(X, centers)
    groups = as_labels(labels, len(points), len(means))
    return float(kernels_for(points, 1).squared_errors(points, means, groups).sum())


def silhouette(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean of `silhouette_samples`: near 1 for tight, well-separated clusters."""
    return float(silhouette_samples(X, labels).mean())


def silhouette_samples(X: ArrayLike, labels: ArrayLike) -> Floats:
    """(n,): from -1 to 1, how much nearer each point is to its own cluster than to the next."""
    points, groups = _clustered(X, labels)
    if len(points) > MOST_FOR_SILHOUETTE:
        raise ValueError(
            f"The silhouette compares every pair of points, so it takes {MOST_FOR_SILHOUETTE:,} "
            f"at most, and X has {len(points):,}. Pass a random sample of the rows."
        )
    return metrics.silhouette_samples(points, groups, mean_distances_for(points, tracked))


def variance_ratio(X: ArrayLike, labels: ArrayLike) -> float:
    """Spread between clusters over spread within them (Caliński and Harabasz). Higher is better."""
    return metrics.variance_ratio(*_clustered(X, labels))


def _clustered(X: ArrayLike, labels: ArrayLike) -> tuple[Points, Labels]:
    points = as_points(X)
    groups = as_groups(labels, n=len(points))
    if not groups.any():
        raise ValueError("labels names one cluster, and this measure compares two or more.")
    return points, groups
