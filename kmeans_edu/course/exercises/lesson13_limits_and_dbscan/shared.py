"""What several of this lesson's exercises use."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import Wrong, numbers, same
from kmeans_edu.course.inputs import distinct_rows
from kmeans_edu.course.vocabulary import Points, Rng

DISTANCES = ["distance_matrix", "squared_distances"]


def crowds(rng: Rng) -> Iterator[tuple[str, Points, float, int]]:
    """A trait, X, eps and min_samples. Scales are powers of 2, so that exact ties stay exact."""
    line = np.array([[0.0, 0], [1, 0], [2, 0], [9, 0]])
    yield "", line, 1.5, 3
    yield "a distance of exactly eps", line * 2, 2.0, 3
    yield "a distance of exactly eps", np.array([[0.0, 0], [3, 4], [6, 8], [9, 0]]), 5.0, 2
    yield "repeated points", np.array([[1.0, 1], [1, 1], [5, 2], [1, 1], [7, 2]]), 1.5, 3
    yield "min_samples of 1", line, 0.5, 1
    for n, m, eps, min_samples in [(6, 2, 3.3, 3), (9, 2, 2.9, 3), (7, 1, 1.5, 3), (20, 3, 3.5, 4)]:
        X = distinct_rows(rng, n, m)
        yield "", X, eps, min_samples
        yield "integer arrays", X.astype(int), eps, min_samples
        yield "negative values", X - 7.5, eps, min_samples
    X = distinct_rows(rng, 25, 2)
    yield "very small values", X * 2.0**-30, 2.1 * 2.0**-30, 4
    yield "very large values", X * 2.0**30, 2.1 * 2.0**30, 4
    yield "", rng.uniform(0, 10, (60, 2)), 1.45, 4


def same_mask(got: Any, expected: Any, **args: Any) -> None:
    same(got, expected)
    if np.asarray(got).dtype != bool:
        raise Wrong(
            "The result holds numbers, and a mask holds True and False. `X[result]` would take "
            "ones and zeros for row numbers. Use `dtype=bool`.",
        )


def masks_side_by_side(got: Any, expected: Any, X: Points, **args: Any) -> Any:
    if X.shape[1] != 2:
        return None
    masks = {"expected": expected, "yours": numbers(got, (len(X),)) != 0}
    panels = [
        km.plot.clusters(X, np.where(mask, 0, -1), names=range(len(X)), title=title)
        for title, mask in masks.items()
    ]
    alt = "The expected result beside yours. True is a blue dot, and False is a grey cross."
    return km.plot.panels(*panels, alt=alt, size=(560, 270))
