"""Four ways to choose the starting centres. Each returns k rows of X."""

from collections.abc import Callable

import numpy as np

from kmeans_edu.core.empty import too_few_points
from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.vocabulary import Centers, Distances, Floats, Points, Rng


def first_rows(X: Points, k: int, rng: Rng) -> Centers:
    """The first k points: simple, and at the mercy of how X is sorted."""
    return X[:k].copy()


def random_rows(X: Points, k: int, rng: Rng) -> Centers:
    """k different rows, each as likely as any other."""
    return X[rng.choice(len(X), size=k, replace=False)]


def farthest_first(X: Points, k: int, rng: Rng, measure: Distances = squared_distances) -> Centers:
    """Each new centre is the point farthest from the centres so far."""
    return spread_out(X, k, rng, measure, pick=lambda d2: d2.argmax())


def kmeans_plus_plus(
    X: Points, k: int, rng: Rng, measure: Distances = squared_distances
) -> Centers:
    """Each new centre is drawn with a chance in proportion to its squared distance."""
    return spread_out(X, k, rng, measure, pick=lambda d2: weighted_draw(d2, rng))


def weighted_draw(weights: Floats, rng: Rng) -> np.intp:
    """Lay the weights end to end from 0 to 1, and see which one a random number lands on."""
    ends = np.cumsum(weights)
    ends /= ends[-1]
    return ends.searchsorted(rng.random(), side="right")


def spread_out(
    X: Points, k: int, rng: Rng, measure: Distances, pick: Callable[[Floats], int | np.intp]
) -> Centers:
    """Start from a random point, then `pick` each next row by its distance from those chosen."""
    chosen = [int(rng.integers(len(X)))]
    d2 = np.full(len(X), np.inf)  # From each point to the nearest chosen row, squared.
    for _ in range(k - 1):
        np.minimum(d2, measure(X, X[chosen[-1:]])[:, 0], out=d2)
        if not d2.any():
            raise too_few_points(X, k)
        chosen.append(int(pick(d2)))
    return X[chosen]


SEEDINGS: dict[str, Callable[..., Centers]] = {
    "first": first_rows,
    "random": random_rows,
    "farthest": farthest_first,
    "k-means++": kmeans_plus_plus,
}
