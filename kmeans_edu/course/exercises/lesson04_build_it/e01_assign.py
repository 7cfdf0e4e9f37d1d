from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker import pictures
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import distinct_rows, points_and_centers
from kmeans_edu.course.vocabulary import Centers, Points, Rng
from kmeans_edu.plain import squared_distances

from .shared import any_nearest


def assign_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        yield Case(trait, X=X, centers=centers)
    X = np.array([[2.0, 0], [2, 1], [2, 5], [0, 1], [4, 1]])
    yield Case("ties", X=X, centers=np.array([[0.0, 0], [4, 0]]))
    yield Case("more centres than points", X=distinct_rows(rng, 2, 2), centers=X)
    yield Case("a single point", X=distinct_rows(rng, 1, 2), centers=X)


@function_exercise(
    title="Assign",
    cases=assign_cases,
    judge=any_nearest,
    picture=pictures.of_labels,
    may_use=["squared_distances"],
    hints=[
        "Start from the table of squared distances, with a row for each point and a column for "
        "each centre. Which entry of a row do you want: its value, or its position?",
        "`argmin` gives the position of the smallest entry. With `axis=`, it does so for every "
        "row or for every column. You need n answers.",
        "`X[:, None, :] - centers` has shape (n, k, m). Square it, sum over the last axis, and "
        "take the `argmin` over the axis of length k.",
    ],
    explanation="""
    **Why it works.** `d2` is the table of squared distances, with a row for each point.
    `argmin(axis=1)` runs along each row and reports where its smallest entry is. There is no square
    root: the smallest distance has the smallest square.

    If you are unsure which axis to use, count. `axis=1` uses up the axis of length k and leaves n
    answers, one for each point.
    """,
)
def assign(X, centers):
    """
    Write `assign(X, centers)`. `X` has shape (n, m) and `centers` has shape (k, m). Return an array
    of n integers: for each point, the row number of its nearest centre. Where two centres are
    equally near, either will do.

    For example, `assign(six, six[:2])` is `[0, 1, 1, 1, 1, 1]`.
    """
    d2 = ((X[:, None, :] - centers) ** 2).sum(axis=2)
    return d2.argmin(axis=1)


@assign.mistake("Each point gets its farthest centre. You want the smallest distance.", share=0.5)
def farthest_centre(X: Points, centers: Centers) -> Any:
    return squared_distances(X, centers).argmax(axis=1)


@assign.mistake("This finds the nearest point to each centre. You want the other axis.", share=0.5)
def wrong_axis(X: Points, centers: Centers) -> Any:
    return squared_distances(X, centers).argmin(axis=0)


@assign.mistake(
    "This is one position in the whole table. Give `argmin` an axis to work along.", share=0.25
)
def no_axis(X: Points, centers: Centers) -> Any:
    return squared_distances(X, centers).argmin()


@assign.mistake(
    "These are squared distances, not labels. You want which centre is nearest.", share=0.5
)
def squared_distances_for_labels(X: Points, centers: Centers) -> Any:
    return squared_distances(X, centers).min(axis=1)


@assign.mistake("These are distances, not labels. You want which centre is nearest.", share=0.5)
def distances_for_labels(X: Points, centers: Centers) -> Any:
    return np.sqrt(squared_distances(X, centers).min(axis=1))


@assign.mistake(
    "This is the whole table of distances. One step remains: pick from each row.", share=0.25
)
def whole_table(X: Points, centers: Centers) -> Any:
    return squared_distances(X, centers)


@assign.mistake(
    "These are the nearest centres themselves. A label is the centre's row number.", share=0.5
)
def centres_for_labels(X: Points, centers: Centers) -> Any:
    return centers[km.plain.assign(X, centers)]


@assign.mistake(
    "The labels start at 1. They are row numbers of `centers`, so they start at 0.", share=0.75
)
def numbered_from_one(X: Points, centers: Centers) -> Any:
    return km.plain.assign(X, centers) + 1


@assign.mistake(
    "This is nearest by Manhattan distance. k-means squares each difference.", share=0.5
)
def manhattan(X: Points, centers: Centers) -> Any:
    return np.abs(X[:, None] - centers).sum(axis=2).argmin(axis=1)


@assign.mistake(
    "The differences are added before squaring, so they can cancel. Square first.", share=0.5
)
def summed_before_squaring(X: Points, centers: Centers) -> Any:
    return np.abs((X[:, None] - centers).sum(axis=2)).argmin(axis=1)


@assign.mistake(
    "The differences keep their signs, so a far centre can score lowest. Square them.", share=0.25
)
def signed_differences(X: Points, centers: Centers) -> Any:
    return (X[:, None] - centers).sum(axis=2).argmin(axis=1)
