"""The pieces of one round, for calling by hand: the same arithmetic, with the inputs checked."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.validation import as_count, as_labels, as_points
from kmeans_edu.core import backend, distances
from kmeans_edu.core.vocabulary import Centers, Floats, Labels


def squared_distances(X: ArrayLike, centers: ArrayLike) -> Floats:
    """(n, k): the squared distance from each point to each centre."""
    points = as_points(X)
    return distances.squared_distances(points, as_points(centers, "centers", m=points.shape[1]))


def assign(X: ArrayLike, centers: ArrayLike) -> Labels:
    """(n,): the nearest centre to each point. A tie goes to the lower number."""
    points = as_points(X)
    means = as_points(centers, "centers", m=points.shape[1])
    return backend.backend_for(points, len(means)).assign_once(means)


def update(X: ArrayLike, labels: ArrayLike, k: int) -> Centers:
    """(k, m): the mean of each cluster's points."""
    points = as_points(X)
    groups = as_labels(labels, len(points), as_count(k, "k"))
    if not (sizes := np.bincount(groups, minlength=k)).all():
        raise ValueError(f"Cluster {sizes.argmin()} has no points, so it has no mean.")
    return backend.backend_for(points, 1).update(groups, k)
