"""Three ways to measure how far apart two points are."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.progress import tracked
from kmeans_edu.api.validation import as_option, as_points, column_names, in_order
from kmeans_edu.core.lloyd import chunks, squared_distances
from kmeans_edu.core.vocabulary import Floats, Points
from kmeans_edu.fast.choice import worth_scipy

MOST_DISTANCES = 20_000**2  # 3.2 GB.


def euclidean(A: Points, B: Points) -> Floats:
    """The straight line from each row of A to each row of B."""
    # d(a, b) = √ Σⱼ (aⱼ - bⱼ)²
    return np.sqrt(squared_distances(A, B))


def manhattan(A: Points, B: Points) -> Floats:
    """The walk from each row of A to each row of B, along one feature at a time."""
    # d(a, b) = Σⱼ |aⱼ - bⱼ|
    total = np.zeros((len(A), len(B)))
    for j in range(A.shape[1]):
        total += np.abs(A[:, j, None] - B[:, j])
    return total


def cosine(A: Points, B: Points) -> Floats:
    """1 - cos(angle): 0 for the same direction, 1 at right angles and 2 for opposites."""
    # For arrows of length 1, |a - b|² = 2 - 2 cos(angle). This form keeps small angles exact.
    return squared_distances(directions(A), directions(B)) / 2


def directions(X: Points) -> Points:
    """Each row, scaled to length 1."""
    return X / np.hypot.reduce(X, axis=1, keepdims=True, initial=0)


METRICS = {"euclidean": euclidean, "manhattan": manhattan, "cosine": cosine}


def distance_matrix(A: ArrayLike, B: ArrayLike | None = None, metric: str = "euclidean") -> Floats:
    """(len(A), len(B)): the distance from each row of A to each row of B, or of A itself."""
    rows = as_measurable(A, as_option(metric, "metric", METRICS), "A")
    B = in_order(B, column_names(A), "B")
    columns = rows if B is None else as_measurable(B, metric, "B", m=rows.shape[1])
    if len(rows) * len(columns) > MOST_DISTANCES:
        raise ValueError(
            f"A matrix of {len(rows):,} by {len(columns):,} distances is past the limit of "
            f"{MOST_DISTANCES:,}. Pass fewer rows at a time."
        )
    distances = np.empty((len(rows), len(columns)))
    measure = distances_to(columns, metric, len(rows))
    step = max(1, 2**20 // len(columns))
    for start in tracked(range(0, len(rows), step), "Measuring distances"):
        distances[start : start + step] = measure(rows[start : start + step])
    return distances


def distances_to(B: Points, metric: str, n: int) -> Callable[[Points], Floats]:
    """A function from A to its distances from B, for n rows of A in all."""
    if not worth_scipy(n, B):
        return lambda A: np.vstack([METRICS[metric](piece, B) for piece in chunks(A, len(B))])
    from scipy.spatial.distance import cdist

    if metric == "cosine":
        arrows = directions(B)
        return lambda A: cdist(directions(A), arrows, "sqeuclidean") / 2
    return lambda A: cdist(A, B, "cityblock" if metric == "manhattan" else metric)


def as_measurable(X: ArrayLike, metric: str, name: str = "X", m: int | None = None) -> Points:
    """Points on which the metric is defined."""
    points = as_points(X, name, m)
    if metric == "cosine" and not (has_direction := points.any(axis=1)).all():
        raise ValueError(
            f"Row {has_direction.argmin()} of {name} is all zeros, so it has no direction and no "
            "cosine distance. Leave it out, or use another metric."
        )
    return points
