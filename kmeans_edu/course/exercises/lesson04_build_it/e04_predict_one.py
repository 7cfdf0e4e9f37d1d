from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.comparing import numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Rng
from kmeans_edu.plain import squared_distances

from .shared import any_nearest


def new_points(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        yield Case(trait, point=X[0], centers=centers)


def one_nearest(got: Any, expected: int, point: np.ndarray, centers: Centers) -> None:
    numbers(got, ())
    any_nearest([got], None, point[None], centers)


@function_exercise(
    title="Find the bug",
    cases=new_points,
    judge=one_nearest,
    may_use=["squared_distances"],
    hints=[
        "Try it with three centres, the nearest of them in the middle. Print `best` and "
        "`smallest` each time round the loop.",
        "`smallest` should be the smallest distance seen so far. When does it change?",
        "When the loop finds a nearer centre, it has two things to remember.",
    ],
    explanation="""
    **What was wrong.** `smallest` never changed, so every centre was compared with centre 0, and
    the last one to beat it won. With squared distances of 9, 1 and 4, that is centre 2. With only
    two centres there is a single comparison, and the bug has no room to show. When you test, vary
    k.
    """,
)
def predict_one(point, centers):
    """
    `predict_one(point, centers)` should return the row number of the centre nearest to one new
    point, an array of shape (m,). Its author tried it with two centres many times, and it was
    always right. With three it sometimes fails. Mend it.

    For example, `predict_one(np.array([8, 1]), np.array([[0, 0], [9, 0]]))` should give `1`.
    """
    best = 0
    smallest = ((point - centers[0]) ** 2).sum()
    for j in range(1, len(centers)):
        d2 = ((point - centers[j]) ** 2).sum()
        if d2 < smallest:
            best, smallest = j, d2
    return best


@predict_one.given
def forgets_the_distance(point, centers):
    best = 0
    smallest = ((point - centers[0]) ** 2).sum()
    for j in range(1, len(centers)):
        d2 = ((point - centers[j]) ** 2).sum()
        if d2 < smallest:
            best = j
    return best


@predict_one.mistake("It always picks the last centre, so the test in the loop is always true.")
def always_the_last(point: np.ndarray, centers: Centers) -> int:
    return len(centers) - 1


@predict_one.mistake("It picks the farthest centre. The comparison was the right way round.")
def picks_the_farthest(point: np.ndarray, centers: Centers) -> int:
    return int(squared_distances(point[None], centers).argmax())


@predict_one.mistake(
    "Each centre is compared with the one before it, not with the best so far. Change "
    "`smallest` only when you change `best`.",
    share=0.25,
)
def compares_with_the_previous(point: np.ndarray, centers: Centers) -> int:
    d2 = squared_distances(point[None], centers)[0]
    return int((np.flatnonzero(np.diff(d2) < 0) + 1).max(initial=0))


@predict_one.mistake(
    "It stops at the first centre that beats centre 0. A later one may be nearer.", share=0.25
)
def stops_at_first_improvement(point: np.ndarray, centers: Centers) -> int:
    d2 = squared_distances(point[None], centers)[0]
    return int(np.argmax(d2 < d2[0]))
