from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import Wrong, whole_numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Floats, Rng

from .shared import ROUNDING


def swap_cases(rng: Rng) -> Iterator[Case]:
    line = np.array([[0.0], [1], [2], [10], [11], [13]])
    D = km.distance_matrix(line, line)
    yield Case(D=D, medoids=[0, 1])
    yield Case(D=D, medoids=[5, 3])
    yield Case("no swap that helps", D=D, medoids=[1, 4])
    yield Case("integer arrays", D=D.astype(int), medoids=[2, 0])
    yield Case("very small values", D=D * 1e-10, medoids=[0, 2])
    yield Case("very large values", D=D * 1e10, medoids=[0, 2])
    star = np.array([[5.0], [0], [1], [4], [6], [30], [7]])
    for X in (star, star[::-1]):
        yield Case("a single medoid", D=km.distance_matrix(X, X), medoids=[2])
    for n, k in [(7, 2), (7, 3), (8, 2), (9, 4), (10, 3), (12, 2), (15, 5), (24, 3)]:
        X = rng.exponential(3, (n, 2))
        yield Case(
            D=km.distance_matrix(X, X).round(2), medoids=rng.choice(n, k, replace=False).tolist()
        )


def total_distance(D: Floats, medoids: Any) -> float:
    return float(D[:, medoids].min(axis=1).sum())


def one_swap_away(n: int, medoids: list[int]) -> list[list[int]]:
    others = [row for row in range(n) if row not in medoids]
    return [[*medoids[:j], row, *medoids[j + 1 :]] for j in range(len(medoids)) for row in others]


def any_best_swap(got: Any, expected: list[int], D: Floats, medoids: list[int]) -> None:
    rows = whole_numbers(got, len(medoids), len(D))
    if len(set(medoids) - set(rows)) > 1:
        raise Wrong("More than one medoid has been replaced.", "several swaps")
    if total_distance(D, rows) > total_distance(D, expected) * ROUNDING:
        raise Wrong("A lower total distance can be had with one swap, or with none.")


@function_exercise(
    title="The best swap",
    cases=swap_cases,
    judge=any_best_swap,
    praise="Repeat that until nothing changes, and you have k-medoids.",
    hints=[
        "First write the cost of any list of medoids. `D[:, rows]` has a column for each of them, "
        "and each point pays the smallest number in its row.",
        "Use two loops: one over the k places in the list, and one over the n rows that could "
        "take that place. Make each trial from a fresh copy, `list(medoids)`.",
        "Keep the cheapest trial, starting from the unchanged list.",
    ],
    explanation="""
    **Why it works.** `D[:, rows]` keeps a column for each medoid, `min(axis=1)` gives each point
    its nearest, and the sum is the cost. Python's `min` with `key=` returns the first of the
    cheapest trials, so the unchanged list wins unless something beats it. A trial that names one
    row twice has in effect lost a medoid, and cannot win.

    There are kn trials, each reading kn distances. That is why the library takes the trouble to
    price swaps more cleverly.
    """,
)
def best_swap(D, medoids):
    """
    Write `best_swap(D, medoids)`. `D` is an (n, n) array of distances, and `medoids` is a list of k
    different row numbers, perhaps only one. The cost of a list is the total, over all n points, of
    the distance to the nearest medoid.

    Consider every way to replace one medoid with another point, and return the list with the lowest
    cost, in any order. If no swap lowers the cost, return the medoids as they are. In a tie any
    will do. Leave the list that you were given unchanged.

    For example,
    `best_swap(km.distance_matrix(np.array([[0], [1], [2], [10], [11], [13]])), [0, 1])` gives
    `[4, 1]`, which lowers the cost from 32 to 5.
    """
    trials = [list(medoids)]
    for place in range(len(medoids)):
        for row in range(len(D)):
            trial = list(medoids)
            trial[place] = row
            trials.append(trial)
    return min(trials, key=lambda rows: D[:, rows].min(axis=1).sum())


@best_swap.mistake(
    "It makes more than one swap. Build every trial from the medoids that you were given, not "
    "from the best so far or the trial before.",
    share=0.5,
)
def several_swaps(D: Floats, medoids: list[int]) -> Any:
    return best_swap(D, best_swap(D, medoids))


@best_swap.mistake(
    "It swaps even when that makes things worse. Staying put is an option too.", share=0.5
)
def always_swaps(D: Floats, medoids: list[int]) -> Any:
    return min(one_swap_away(len(D), medoids), key=lambda rows: total_distance(D, rows))


@best_swap.mistake(
    "It takes the first swap that helps. Try them all, and take the best.", share=0.5
)
def first_that_helps(D: Floats, medoids: list[int]) -> Any:
    now, trials = total_distance(D, medoids), one_swap_away(len(D), medoids)
    return next((rows for rows in trials if total_distance(D, rows) < now), medoids)


@best_swap.mistake("It squares the distances. k-medoids adds them up as they are.", share=0.5)
def squared_cost(D: Floats, medoids: list[int]) -> Any:
    return best_swap(D**2, medoids)


@best_swap.mistake(
    "Each point pays for every medoid. It should pay only for its nearest.", share=0.25
)
def pays_for_all(D: Floats, medoids: list[int]) -> Any:
    return min([medoids, *one_swap_away(len(D), medoids)], key=lambda rows: D[:, rows].sum())


@best_swap.mistake(
    "The medoids come back as they were. Does your cost take the `min` along each point's row? "
    "Is the best trial kept?"
)
def never_swaps(D: Floats, medoids: list[int]) -> Any:
    return medoids
