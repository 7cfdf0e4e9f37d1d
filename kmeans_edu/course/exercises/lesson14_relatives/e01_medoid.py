from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import Wrong, numbers, whole_numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import distinct_rows, points_and_centers
from kmeans_edu.course.vocabulary import Points, Rng
from kmeans_edu.plain import squared_distances

from .shared import DISTANCES, ROUNDING


def medoid_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[4.0, 0], [1, 0], [40, 0], [3, 0], [2, 0]]))
    yield Case("a single point", X=distinct_rows(rng, 1, 2))
    yield Case("repeated points", X=np.array([[5.0], [6], [0], [0], [7], [0], [0]]))
    yield Case(X=np.array([[0.0, 0], [9, 1], [1, 9], [5, 5], [2, 2], [1, 3], [8, 8]]))
    for trait, X, _ in points_and_centers(rng):
        yield Case(trait, X=X[:40])
    for m in (2, 2, 2, 3, 3, 5):
        yield Case(X=(rng.exponential(2, (15, m)) ** 2).round(1))


def any_medoid(got: Any, expected: int, X: Points) -> None:
    numbers(got, ())
    if isinstance(got, float):
        raise Wrong("The result should be a row number, which is an integer, but is a float.")
    [row], totals = whole_numbers([got], 1, len(X)), km.distance_matrix(X, X).sum(axis=1)
    if totals[row] > totals[expected] * ROUNDING:
        raise Wrong("Another row has a smaller total distance to the rest.")


@function_exercise(
    title="The medoid",
    cases=medoid_cases,
    judge=any_medoid,
    may_use=DISTANCES,
    hints=[
        "Row i of `km.distance_matrix(X)` holds the distances from point i to all the points.",
        "Add up each row of that table. You want the position of the smallest total.",
    ],
    explanation="""
    **Why it works.** Each row's sum is the cost of making that point the centre. Here the square
    root matters, as it never did in `assign`: we add the distances before comparing, and a sum of
    squares can rank the rows differently. With squares you would get the point nearest the mean,
    which in the example is the 4, on the stray's side.
    """,
)
def medoid(X):
    """
    Write `medoid(X)`. `X` has shape (n, m). Return the row number of the point whose total
    Euclidean distance to all the points is smallest. Repeated points each count, a lone point is
    its own medoid, and in a tie any of the best rows will do.

    For example, `medoid(np.array([[4], [1], [40], [3], [2]]))` gives `3`, the row that holds the
    value 3.
    """
    return km.distance_matrix(X).sum(axis=1).argmin()


@medoid.mistake(
    "This is the point nearest the mean, which is what squared distances pick. A stray can drag "
    "it about. Add up plain distances.",
    share=0.25,
)
def nearest_the_mean(X: Points) -> Any:
    return squared_distances(X, X).sum(axis=1).argmin()


@medoid.mistake(
    "This is the point with the largest total distance. You want the smallest.", share=0.25
)
def most_remote(X: Points) -> Any:
    return km.distance_matrix(X, X).sum(axis=1).argmax()


@medoid.mistake("This is the medoid itself. Return its row number.", share=0.75)
def point_for_row(X: Points) -> Any:
    return X[medoid(X)]


@medoid.mistake("This is the smallest total. Return the number of the row that has it.", share=0.5)
def total_for_row(X: Points) -> Any:
    return km.distance_matrix(X, X).sum(axis=1).min()


@medoid.mistake("It adds up Manhattan distances. This exercise asks for Euclidean ones.", share=0.5)
def manhattan_medoid(X: Points) -> Any:
    return km.distance_matrix(X, X, "manhattan").sum(axis=1).argmin()


@medoid.mistake(
    "This is the point nearest the columns' medians. With several features that is not always the "
    "medoid: compare total distances.",
    share=0.25,
)
def nearest_the_median(X: Points) -> Any:
    return km.distance_matrix(X, np.median(X, axis=0, keepdims=True)).argmin()
