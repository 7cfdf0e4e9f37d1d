from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import distinct_rows
from kmeans_edu.course.vocabulary import Points, Rng


def clumps(rng: Rng, k: int) -> Points:
    """k tight groups of three, so evenly apart that any good run of k-means scores k highest."""
    return np.repeat(100.0 * np.eye(k), 3, axis=0) + distinct_rows(rng, 3 * k, k)


def best_k_cases(rng: Rng) -> Iterator[Case]:
    line = np.array([[0.0], [1], [20], [21], [50], [51]])
    yield Case(X=line, ks=[2, 3, 4])
    for k, ks in [(2, [2, 3]), (4, [2, 4]), (3, [3, 5]), (4, [5, 4, 2])]:
        yield Case(X=clumps(rng, k), ks=ks)


@function_exercise(
    title="Find the bug",
    cases=best_k_cases,
    may_use=["kmeans", "silhouette", "silhouette_samples"],
    hints=[
        "Print `scores` beside `ks`. Is the largest score where you expect? What comes back?",
        "`np.argmax` gives a position in `scores`. Which list turns a position into a k?",
    ],
    explanation="""
    **What was wrong.** The best score was at position 2 of the list, where k is 4. In `assign`, a
    position was just what we wanted. Here it is a plausible small number that is wrong, which is
    the hardest kind of bug to notice. Testing on data whose k you know is what catches it.
    """,
)
def best_k(X, ks):
    """
    `best_k(X, ks)` should try each k in the list `ks`, all of them 2 or more, and return the one
    with the highest silhouette. On the four villages,
    `best_k(km.datasets.villages()[0], [2, 3, 4, 5, 6])` should give `4`. Its author was told 2, and
    concluded that the silhouette is useless. Mend it, so that it works for any such list, in any
    order. Keep using `km.kmeans` and `km.silhouette`.
    """
    scores = []
    for k in ks:
        labels = km.kmeans(X, k).labels
        scores.append(km.silhouette(X, labels))
    return ks[np.argmax(scores)]


def silhouettes(X: Points, ks: list[int]) -> list[float]:
    return [km.silhouette(X, km.kmeans(X, k, init="farthest", refine=False).labels) for k in ks]


@best_k.given
def returns_the_position(X, ks):
    scores = []
    for k in ks:
        labels = km.kmeans(X, k).labels
        scores.append(km.silhouette(X, labels))
    return np.argmax(scores)


@best_k.mistake("Adding 2 to the position works only when `ks` is 2, 3, 4 and so on.", share=0.25)
def position_plus_two(X: Points, ks: list[int]) -> Any:
    return np.argmax(silhouettes(X, ks)) + 2


@best_k.mistake("Adding to the position works only when `ks` goes up in steps of 1.", share=0.25)
def position_plus_the_first(X: Points, ks: list[int]) -> Any:
    return np.argmax(silhouettes(X, ks)) + ks[0]


@best_k.mistake("This is the best score. Return the k that earned it.", share=0.25)
def score_for_k(X: Points, ks: list[int]) -> Any:
    return max(silhouettes(X, ks))
