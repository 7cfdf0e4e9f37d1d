"""What several of this lesson's exercises use."""

from collections.abc import Iterator

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Floats, Labels, Points, Rng


def column(*values: float) -> Points:
    return np.array(values, dtype=float)[:, None]


def gappy_labels(rng: Rng) -> Iterator[tuple[str, Labels, int]]:
    """A trait, labels, and a k that they may not fill."""
    yield "", np.array([0, 2, 0]), 3
    yield "", np.array([1, 2, 1]), 3
    yield "the last cluster empty", np.array([1, 0, 1]), 3
    yield "no empty cluster", np.array([1, 0, 1]), 2
    yield "several empty clusters", np.array([3, 0, 3, 0]), 4
    yield "several empty clusters", np.array([4, 1, 2, 4, 6]), 7
    for k in range(3, 13):
        used = rng.choice(k, size=rng.integers(1, k), replace=False)
        yield "", rng.choice(used, size=k + 3), k


def own_errors(X: Points, centers: Centers, empty: int) -> Floats:
    return km.plain.squared_distances(X, centers).min(axis=1)


def stranded_starts(rng: Rng) -> Iterator[Case]:
    """Random starts, from which some of the centres have been carried far off."""
    for trait, X, centers in points_and_centers(rng):
        if 4 < len(X) < 30 and len(X) > len(centers):
            far = rng.permutation(len(centers))[: rng.integers(1, max(2, len(centers)))]
            centers[far] += 2 * np.ptp(np.vstack([X, centers]), axis=0).max()
            yield Case(trait, X=X, centers=centers)
