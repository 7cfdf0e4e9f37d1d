from typing import Any

import numpy as np

from kmeans_edu.course.comparing import Wrong, numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Labels

from .shared import gappy_labels


def same_numbers(got: Any, expected: Labels, labels: Labels, k: int) -> None:
    found = numbers(got, None)
    if found.ndim != 1:
        raise Wrong("The result should be a flat list of cluster numbers.")
    if np.asarray(got).dtype.kind == "b" or not np.array_equal(np.sort(found), expected):
        raise Wrong("These are not the numbers of the empty clusters.")


@function_exercise(
    title="Find them",
    cases=lambda rng: (Case(trait, labels=labels, k=k) for trait, labels, k in gappy_labels(rng)),
    judge=same_numbers,
    hints=[
        "Why does the function need to be told k? Think of the labels `[0, 1, 0]`.",
        "Go through `range(k)`, and keep each j that is `not in labels`.",
    ],
    explanation="""
    **Why it works.** `np.bincount` counts each label, and `np.flatnonzero` gives the positions
    where a mask is True. `[j for j in range(k) if j not in labels]` is just as good.

    The labels alone cannot tell you that cluster 3 exists, which is why k is an argument. Without
    `minlength=k` the count stops at the largest label, and an empty last cluster goes unnoticed.
    """,
)
def find_empty(labels, k):
    """
    Write `find_empty(labels, k)`. `labels` is an array of integers from 0 to k − 1. Return a list
    or array of the clusters that have no points, in increasing order. It is empty if there are
    none.

    For example, `find_empty(np.array([0, 2, 0]), 4)` gives `[1, 3]`.
    """
    return np.flatnonzero(np.bincount(labels, minlength=k) == 0)


@find_empty.mistake(
    "It misses an empty cluster whose number is above every label. Look at all k clusters. "
    "`np.bincount` stops at the largest label, unless you give it `minlength=k`.",
    share=0.5,
)
def stops_at_the_largest_label(labels: Labels, k: int) -> Any:
    return np.flatnonzero(np.bincount(labels) == 0)


@find_empty.mistake("These are the clusters that do have points. You want the others.", share=0.25)
def the_occupied_ones(labels: Labels, k: int) -> Any:
    return np.unique(labels)


@find_empty.mistake(
    "This is a mask, with True for an empty cluster. Return those positions.", share=0.5
)
def a_mask(labels: Labels, k: int) -> Any:
    return np.bincount(labels, minlength=k) == 0


@find_empty.mistake("This is how many clusters are empty. Return which they are.", share=0.25)
def a_count(labels: Labels, k: int) -> Any:
    return k - len(np.unique(labels))


@find_empty.mistake("It stops at the first empty cluster. There may be several.", share=0.5)
def only_the_first(labels: Labels, k: int) -> Any:
    return find_empty(labels, k)[:1]


@find_empty.mistake(
    "The result is wrapped in a tuple, as `np.where` leaves it. Take its `[0]`.", share=0.75
)
def inside_a_tuple(labels: Labels, k: int) -> Any:
    return np.where(a_mask(labels, k))
