from collections.abc import Iterator

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Rng


def groupings(rng: Rng) -> Iterator[Case]:
    yield Case(groups=[[0, 1], [1]], n=3)
    yield Case(groups=[[1], [0]], n=2)
    yield Case(groups=[[0]], n=1)
    yield Case(groups=[[0, 0], [2]], n=3)
    for n, k in [(4, 2), (5, 3), (6, 1), (9, 4), (30, 5)]:
        first, *rest = (part.tolist() for part in np.array_split(rng.permutation(n), k))
        yield Case(groups=[first, *rest], n=n)
        yield Case("a point left out", groups=[first[1:], *rest], n=n)
        yield Case("a point in two groups", groups=[first, *rest, first[:1]], n=n)
        yield Case("an empty group", groups=[first, [], *rest], n=n)
        yield Case("a point that does not exist", groups=[[n, *first[1:]], *rest], n=n)
    yield Case(groups=[[0, 0], [3, 3]], n=4)


def flattened(groups: list[list[int]]) -> list[int]:
    return sorted(point for group in groups for point in group)


@function_exercise(
    title="Find the bug",
    cases=groupings,
    hints=[
        "Can two faults cancel, so that the count comes out right? Try `[[0, 1], [1]]`.",
        "In a partition, the members of all the groups, once sorted, make one particular list.",
        "Compare `sorted(members)` with `list(range(n))`. Keep the test for empty groups.",
    ],
    explanation="""
    **What was wrong.** It only counted. In `[[0, 1], [1]]` point 1 is in two groups and point 2 is
    in none, and the two faults cancel. Sorting the members and comparing them with 0, 1, 2 checks
    who is there.
    """,
)
def is_partition(groups, n):
    """
    Here a clustering is written as a list of groups, each a list of point numbers.
    `is_partition(groups, n)` should return True when each of the points 0 to n − 1 appears exactly
    once, nothing else appears, and no group is empty. Otherwise it should return False. So
    `is_partition([[2, 0], [1]], 3)` should give `True`.

    This version sometimes says True when it should not. Mend it.
    """
    members = []
    for group in groups:
        if len(group) == 0:
            return False
        members += group
    return sorted(members) == list(range(n))


@is_partition.given
def only_counts(groups, n):
    members = []
    for group in groups:
        if len(group) == 0:
            return False
        members += group
    return len(members) == n


@is_partition.mistake("A point in two groups gets through. A set forgets repeats.", share=0.25)
def overlap_allowed(groups: list[list[int]], n: int) -> bool:
    return all(groups) and set(flattened(groups)) == set(range(n))


@is_partition.mistake(
    "It counts the different points, so a repeat gets through, or a stranger.", share=0.25
)
def counts_distinct_points(groups: list[list[int]], n: int) -> bool:
    return all(groups) and len(set(flattened(groups))) == n


@is_partition.mistake(
    "An empty group gets through. The test that you were given for it was right.", share=0.25
)
def empty_group_allowed(groups: list[list[int]], n: int) -> bool:
    return flattened(groups) == list(range(n))


@is_partition.mistake("The points may come in any order. Sort them before you compare.", share=0.5)
def order_matters(groups: list[list[int]], n: int) -> bool:
    return all(groups) and [point for group in groups for point in group] == list(range(n))


@is_partition.mistake("It always says False. A list never equals a `range`: use `list(range(n))`.")
def always_false(groups: list[list[int]], n: int) -> bool:
    return False
