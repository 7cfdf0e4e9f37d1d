from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Rng


def labellings(rng: Rng) -> Iterator[Case]:
    yield Case(labels=[1, 0, 1], k=2)
    yield Case(labels=[2, 0, 0, 1, 0], k=3)
    for n, k in [(4, 1), (6, 2), (8, 3), (9, 3), (12, 4), (40, 5), (200, 12)]:
        yield Case(labels=rng.permutation([*range(k), *rng.integers(k, size=n - k)]).tolist(), k=k)
    yield Case("a cluster that nobody is in", labels=[0, 2, 2], k=3)
    yield Case("a cluster that nobody is in", labels=[1, 0, 0], k=4)
    yield Case("a cluster that nobody is in", labels=[1, 1], k=2)


@function_exercise(
    title="Count the listeners",
    cases=labellings,
    hints=[
        "Start with a list of k zeros, one counter for each cluster.",
        "Go through the labels. Each one tells you which counter to add 1 to.",
    ],
    explanation="""
    **Why it works.** Labels start at 0, so a label is also a position in the list of counters.
    NumPy has this built in, as `np.bincount(labels, minlength=k)`. Sizes are the first thing to
    look at in any clustering: a cluster of two birds, or of nearly all of them, is telling you
    something.
    """,
)
def cluster_sizes(labels, k):
    """
    Write `cluster_sizes(labels, k)`. `labels` is a list of whole numbers from 0 to k − 1. Return a
    list of k counts: how many points have label 0, how many have label 1, and so on. A label that
    never appears gets a count of 0.

    For example, `cluster_sizes([2, 0, 2, 2], 3)` is `[1, 0, 3]`.
    """
    sizes = [0] * k
    for label in labels:
        sizes[label] += 1
    return sizes


@cluster_sizes.mistake("Clusters that nobody is in are left out. Each should get a 0.", share=0.5)
def skips_empty_clusters(labels: list[int], k: int) -> Any:
    return np.unique(labels, return_counts=True)[1]


@cluster_sizes.mistake(
    "It stops at the largest label that it sees. There are k clusters.", share=0.75
)
def k_ignored(labels: list[int], k: int) -> Any:
    return np.bincount(labels)


@cluster_sizes.mistake(
    "The counts come in the order that labels first appear. Put 0's first.", share=0.5
)
def order_of_appearance(labels: list[int], k: int) -> Any:
    return list(Counter(labels).values())


@cluster_sizes.mistake("It counts labels 1 to k. They run from 0 to k - 1.", share=0.75)
def counts_from_one(labels: list[int], k: int) -> Any:
    return [labels.count(j + 1) for j in range(k)]
