"""Pictures of a failed check: the learner's result beside the expected one."""

from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.vocabulary import Centers, Labels, Points
from kmeans_edu.course.comparing import numbers, parts, whole_numbers


def of_labels(got: Any, expected: Labels, X: Points, centers: Centers) -> Any:
    return _side_by_side(X, (centers, expected), (centers, got))


def of_centers(got: Any, expected: Centers, X: Points, labels: Labels, k: int) -> Any:
    return _side_by_side(X, (expected, labels), (got, labels))


def of_fit(got: Any, expected: tuple[Centers, Labels], X: Points, **start: Any) -> Any:
    return _side_by_side(X, expected, parts(got, 2))


def _side_by_side(X: Points, expected: Any, got: Any) -> Any:
    """Each is (centers, labels). Only two features can be drawn."""
    (n, m), k = X.shape, len(expected[0])
    if m != 2:
        return None
    yours = numbers(got[0], (k, m)), whole_numbers(got[1], n, k)
    around = np.vstack([X, expected[0], yours[0]])
    panels = [
        km.plot.clusters(X, labels, centers, errors=True, around=around, title=title)
        for title, (centers, labels) in {"expected": expected, "yours": yours}.items()
    ]
    alt = "The expected result beside yours. A line joins each point to its centre."
    return km.plot.panels(*panels, alt=alt, size=(560, 270))
