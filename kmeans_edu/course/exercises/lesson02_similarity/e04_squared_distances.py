from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Points, Rng


def distance_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        yield Case(trait, X=X, centers=centers)
    X = np.array([[1.0, 2, 0], [4, 6, 1], [0, 5, 2]])
    yield Case("a single point", X=X[:1], centers=X)


@function_exercise(
    title="The table that k-means runs on",
    cases=distance_cases,
    praise="Every round of k-means starts with this table.",
    hints=[
        "Two loops will do: one over the points, one over the centres. Get that right first.",
        "For one pair it is `((x - c) ** 2).sum()`. Store it at [i, j] in an (n, k) array.",
        "Without loops: `X[:, None, :] - centers` holds every difference, with shape (n, k, m). "
        "Square it, then sum away the axis of length m.",
    ],
    explanation="""
    **Why it works.** `differences` has shape (n, k, m). We square first and add second, so that
    nothing cancels, and adding over axis 2 leaves (n, k).

    When you test code like this, make n, k and m three different numbers. With two points, two
    centres and two features, a wrong axis still gives the right shape.
    """,
)
def squared_distances(X, centers):
    """
    Write `squared_distances(X, centers)`. `X` has shape (n, m) and `centers` has shape (k, m).
    Return an array of shape (n, k), whose entry `[i, j]` is the *squared* Euclidean distance from
    point i to centre j. Loops are fine.

    For example, `squared_distances(np.array([[0, 0], [1, 2], [3, 4]]), np.array([[0, 0], [3, 0]]))`
    is `[[0, 9], [5, 8], [25, 16]]`.
    """
    differences = X[:, None, :] - centers
    return (differences**2).sum(axis=2)


@squared_distances.mistake(
    "These are distances, not squared distances. Leave out the root.", share=0.75
)
def not_squared(X: Points, centers: Centers) -> Any:
    return km.distance_matrix(X, centers)


@squared_distances.mistake("These are Manhattan distances. Square each difference.", share=0.25)
def manhattan_distances(X: Points, centers: Centers) -> Any:
    return km.distance_matrix(X, centers, "manhattan")


@squared_distances.mistake(
    "These are Manhattan distances, squared. Square first, then add.", share=0.25
)
def manhattan_squared(X: Points, centers: Centers) -> Any:
    return km.distance_matrix(X, centers, "manhattan") ** 2


@squared_distances.mistake(
    "The differences are added before squaring, so they can cancel.", share=0.5
)
def summed_before_squaring(X: Points, centers: Centers) -> Any:
    return (X[:, None] - centers).sum(axis=2) ** 2


@squared_distances.mistake("The table is on its side. It needs a row for each point.", share=0.75)
def transposed(X: Points, centers: Centers) -> Any:
    return km.plain.squared_distances(centers, X)


@squared_distances.mistake(
    "It uses exactly two features. X may have any number of columns.", share=0.5
)
def two_features_only(X: Points, centers: Centers) -> Any:
    return km.plain.squared_distances(X[:, [0, 1]], centers[:, [0, 1]])


@squared_distances.mistake(
    "It takes the table to be square. There are n points but k centres.", share=0.5
)
def n_taken_for_k(X: Points, centers: Centers) -> Any:
    return km.plain.squared_distances(X, centers[np.arange(len(X))])


@squared_distances.mistake(
    "It takes the table to be square. There are n points but k centres.", share=0.5
)
def k_taken_for_n(X: Points, centers: Centers) -> Any:
    return km.plain.squared_distances(X[np.arange(len(centers))], centers)


@squared_distances.mistake(
    "`X - centers` pairs row 0 with row 0, row 1 with row 1, and so on. You need every pair.",
    share=0.25,
)
def rows_paired_off(X: Points, centers: Centers) -> Any:
    return ((X - centers) ** 2).sum(axis=1)


@squared_distances.mistake(
    "It sums over the centres. Sum over the features, the last axis.", share=0.5
)
def wrong_axis(X: Points, centers: Centers) -> Any:
    return ((X[:, None] - centers) ** 2).sum(axis=1)


@squared_distances.mistake("The squares are averaged over the features. Add them up.", share=0.75)
def mean_for_sum(X: Points, centers: Centers) -> Any:
    return ((X[:, None] - centers) ** 2).mean(axis=2)
