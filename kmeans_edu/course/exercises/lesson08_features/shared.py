"""What several of this lesson's exercises use."""

from collections.abc import Iterator

import numpy as np

from kmeans_edu.course.vocabulary import Points, Rng

SHAPES = [(3, 2), (4, 2), (4, 3), (5, 2), (3, 3), (7, 1), (3, 5)] * 3 + [(30, 4), (200, 3)]


def varied(rng: Rng, n: int, m: int) -> Points:
    """(n, m) whole numbers, each column on a scale of its own and none of them constant."""
    columns = [rng.choice(3 * n, n, replace=False) for _ in range(m)]
    return np.column_stack(columns) * rng.permutation([1.0, 2, 5, 10, 100])[:m]


def tables(rng: Rng) -> Iterator[tuple[str, Points]]:
    for n, m in SHAPES:
        yield "", varied(rng, n, m)
    for n, m in [(4, 2), (7, 3)]:
        yield "integer arrays", varied(rng, n, m).astype(int)
        yield "negative values", -varied(rng, n, m) - 0.5
        yield "very small values", varied(rng, n, m) * 1e-10
        yield "very large values", varied(rng, n, m) * 1e8
