"""What several of this lesson's exercises use."""

from typing import Any

import numpy as np

from kmeans_edu.course.comparing import numbers, same
from kmeans_edu.plain import squared_distances

DISTANCES = ["distance_matrix", "squared_distances"]
ROUNDING = 1 + 1e-9


def same_rows(got: Any, expected: Any, what: str = "The result", **args: Any) -> None:
    """The rows may come in any order."""
    right = np.asarray(expected, dtype=float)
    rows = numbers(got, right.shape, what)
    gaps = squared_distances(right, rows)
    same(rows[gaps.argmin(axis=1)], right, what)
    same(right[gaps.argmin(axis=0)], rows, what)
