from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import Wrong, whole_numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Floats, Rng


def matrices(rng: Rng) -> Iterator[Case]:
    for trait, X, _ in points_and_centers(rng):
        if len(X) < 50:
            yield Case(trait, D=km.distance_matrix(X, X, "manhattan").astype(X.dtype))
    twins = np.array([[4.0], [0], [4], [9]])
    yield Case("two points in the same place", D=km.distance_matrix(twins, twins, "manhattan"))
    yield Case("only two points", D=np.array([[0.0, 3], [3, 0]]))


def to_others(D: Floats, own: float = np.inf) -> Floats:
    return np.where(np.eye(len(D)), own, D)


def any_neighbour(got: Any, expected: Any, D: Floats) -> None:
    chosen = whole_numbers(got, len(D), len(D))
    if (to_others(D)[np.arange(len(D)), chosen] > to_others(D).min(axis=1)).any():
        raise Wrong("Some points are not given the nearest of the other points.")


@function_exercise(
    title="Find the bug",
    cases=matrices,
    judge=any_neighbour,
    hints=[
        "Print the result for a small matrix. What is every point nearest to?",
        "The zeros on the diagonal always win. Row i must pass over column i, and only that one: "
        "another point may be at distance 0 too.",
        "`row` is a list, so it can hold anything. Set `row[i]` to `np.inf`, which is larger than "
        "every number.",
    ],
    explanation="""
    **What was wrong.** Every point is nearest to itself. Setting that one entry to infinity takes
    it out of the race and leaves the other positions as they were. Deleting it would shift them,
    skipping all zeros would miss a twin, and a merely big number like 9999 fails on the first data
    set with bigger distances.
    """,
)
def nearest_neighbours(D):
    """
    `D` is the (n, n) distance matrix of two or more points. `nearest_neighbours(D)` should return,
    for each point, the number of the nearest *other* point. If several are equally near, any will
    do. Two points may be in exactly the same place.

    This version runs, but its answers are useless. Mend it, without changing `D`.

    For example, `nearest_neighbours(np.array([[0, 1, 5], [1, 0, 4], [5, 4, 0]]))` should give
    `[1, 0, 1]`.
    """
    neighbours = []
    for i in range(len(D)):
        row = list(D[i])
        row[i] = np.inf
        neighbours.append(row.index(min(row)))
    return neighbours


@nearest_neighbours.given
def finds_itself(D):
    neighbours = []
    for i in range(len(D)):
        row = list(D[i])
        neighbours.append(row.index(min(row)))
    return neighbours


@nearest_neighbours.mistake("These are the farthest points. The `min` was right.")
def farthest(D: Floats) -> Any:
    return D.argmax(axis=1)


@nearest_neighbours.mistake(
    "Deleting an entry shifts the later ones down, so positions are off.", share=0.5
)
def shifted_by_deleting(D: Floats) -> Any:
    return [np.delete(row, i).argmin() for i, row in enumerate(D)]


@nearest_neighbours.mistake(
    "It skips every zero, but a twin at distance 0 is a true neighbour.", share=0.5
)
def skips_every_zero(D: Floats) -> Any:
    return np.where(D == 0, np.inf, D).argmin(axis=1)


@nearest_neighbours.mistake(
    "The big number that hides the diagonal is not big enough for all data. Use `np.inf`.",
    share=0.75,
)
def made_up_infinity(D: Floats) -> Any:
    return to_others(D, 1e6).argmin(axis=1)
