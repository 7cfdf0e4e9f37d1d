from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import Wrong, kind
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_labels
from kmeans_edu.course.vocabulary import Labels, Points, Rng

from .shared import PIECES


def fixed_point_cases(rng: Rng) -> Iterator[Case]:
    def line(points: list[float], labels: list[int], trait: str = "") -> Case:
        return Case(trait, X=np.array(points)[:, None], labels=np.array(labels), k=max(labels) + 1)

    yield line([0.0, 2, 3.5], [0, 0, 1])
    yield line([0.0, 2, 2.5], [0, 0, 1])
    yield line([0.0, 2, 3], [0, 0, 1], "ties")
    yield line([0.0, 2, 3], [1, 1, 0], "ties")
    yield line([0.0, 2, 2.99], [0, 0, 1], "a near tie")
    yield line([0.0, 2e-9, 2.5e-9], [0, 0, 1], "very small values")
    yield line([0, 1, 3, 4], [0, 0, 0, 1], "integer arrays")
    yield line([0, 3, 5], [0, 0, 1], "integer arrays")
    for trait, X, labels in points_and_labels(rng):
        k = int(labels.max()) + 1
        for tried in (labels, km.lloyd(X, X[:k]).labels) if len(X) > 3 else ():
            d2 = km.plain.squared_distances(X, km.plain.update(X, tried, k))
            gaps = np.abs(d2 - d2[np.arange(len(X)), tried, None])
            if (gaps < 1e-8 * d2.max()).sum() == len(X):  # No tie that rounding could decide.
                yield Case(trait, X=X, labels=tried, k=k)


def same_truth(got: Any, expected: bool, **case: Any) -> None:
    if not isinstance(got, int) or got not in (0, 1):
        raise Wrong(f"The result should be True or False, but is {kind(got)}.")
    if got != expected:
        raise Wrong(f"It says {bool(got)} where the answer is {expected}.")


def content(X: Points, labels: Labels, k: int) -> Any:
    """(n,): whether each point is as near its own cluster's mean as any other."""
    d2 = km.plain.squared_distances(X, km.plain.update(X, labels, k))
    return d2[np.arange(len(X)), labels] == d2.min(axis=1)


@function_exercise(
    title="Is it a fixed point?",
    cases=fixed_point_cases,
    judge=same_truth,
    may_use=PIECES,
    hints=[
        "You are given no centres. Where must they be, if an update is not to move them?",
        "Comparing `labels` with `km.assign` fails on a tie, where a point's label may differ "
        "although it is no worse off. Compare distances.",
        "In the table `d2` of squared distances, `d2[np.arange(len(X)), labels]` is each point's "
        "own entry. Is every one of those the smallest in its row?",
    ],
    explanation="""
    **Why it works.** Indexing with two arrays picks one entry for each pair of row and column, so
    `own` holds each point's squared distance to its own centre. The point is content when that is
    the smallest in its row. `==` is safe on floats here, because the smallest is one of the very
    numbers in the row.

    Asking whether `km.assign` gives back `labels` is nearly right. It fails on 0, 2, 3 with the
    labels `[1, 1, 0]`, where `assign` hands the tied point to cluster 0.
    """,
)
def is_fixed_point(X, labels, k):
    """
    Write `is_fixed_point(X, labels, k)`. `labels` holds n integers from 0 to k − 1, and each
    appears at least once. With every centre at its cluster's mean, return `True` if no point is
    strictly nearer to another centre than to its own, and `False` otherwise. A point that is tied
    is content to stay, whichever cluster it is in.

    For example, `is_fixed_point(np.array([[0], [2], [3.5]]), np.array([0, 0, 1]), 2)` gives `True`.
    With 2.5 in place of the 3.5 it gives `False`. With 3 there is a tie, and it gives `True`. The
    data may be in any units, however small.
    """
    d2 = km.squared_distances(X, km.update(X, labels, k))
    own = d2[np.arange(len(X)), labels]
    return bool((own == d2.min(axis=1)).all())


@is_fixed_point.mistake(
    "It goes wrong on a tie. `assign` gives a tied point to the lower number, but the point is "
    "just as well off where it is. Compare distances, or the SSE, in place of labels.",
    share=0.75,
)
def compares_labels(X: Points, labels: Labels, k: int) -> Any:
    return np.array_equal(km.plain.assign(X, km.plain.update(X, labels, k)), labels)


@is_fixed_point.mistake(
    "It makes a tied point move. A point stays unless another centre is strictly nearer.",
    share=0.75,
)
def ties_move(X: Points, labels: Labels, k: int) -> Any:
    d2 = km.plain.squared_distances(X, km.plain.update(X, labels, k))
    return (d2 <= d2[np.arange(len(X)), labels, None]).sum() == len(X)


@is_fixed_point.mistake("One contented point is enough for it. Every point must be content.")
def any_for_all(X: Points, labels: Labels, k: int) -> Any:
    return content(X, labels, k).any()


@is_fixed_point.mistake(
    "This is an answer for each point. Combine them into one True or False.", share=0.5
)
def one_for_each_point(X: Points, labels: Labels, k: int) -> Any:
    return content(X, labels, k)


@is_fixed_point.mistake(
    "The answer is the wrong way round. True means that no point would move.", share=0.5
)
def reversed_answer(X: Points, labels: Labels, k: int) -> Any:
    return not content(X, labels, k).all()


@is_fixed_point.mistake(
    "It says False every time. A point's own centre is among those it is compared with, and is "
    "exactly as near as itself. Only a strictly smaller distance should make a point move."
)
def never(X: Points, labels: Labels, k: int) -> Any:
    return False
