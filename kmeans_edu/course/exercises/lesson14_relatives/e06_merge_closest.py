from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.comparing import Wrong
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Labels, Rng

from .shared import DISTANCES, same_rows


def merge_cases(rng: Rng) -> Iterator[Case]:
    centers, sizes = np.array([[0.0, 0], [9, 9], [4, 0]]), np.array([30, 5, 10])
    yield Case(centers=centers, sizes=sizes, merge_distance=5.0)
    yield Case("no pair near enough", centers=centers, sizes=sizes, merge_distance=3.0)
    yield Case("a pair at exactly merge_distance", centers=centers, sizes=sizes, merge_distance=4.0)
    yield Case("integer arrays", centers=centers.astype(int), sizes=sizes + 1, merge_distance=5)
    twins = np.array([[1.0, 2], [7, 7], [1, 2], [8, 7]])
    yield Case("two centres in one place", centers=twins, sizes=np.arange(1, 5), merge_distance=2.0)
    for trait, centers, _ in points_and_centers(rng):
        centers = centers[:12]
        gaps = np.sort(km.distance_matrix(centers, centers)[np.triu_indices(len(centers), 1)])
        if gaps[1] > 1.001 * gaps[0]:
            limit = float(f"{gaps[0] * rng.choice([0.8, 1.3, 4]):.2g}")
            sizes = 1 + rng.choice(20, len(centers), replace=False)
            yield Case(trait, centers=centers, sizes=sizes, merge_distance=limit)


def judge_merge(got: Any, expected: Centers, centers: Centers, **args: Any) -> None:
    """A mistake is known by its rows in any order, which comparing results would not see."""
    try:
        same_rows(got, expected)
    except Wrong as wrong:
        for mistake in merge_closest.mistakes:
            with suppress(Wrong):
                same_rows(got, mistake.answer(centers, **args))
                wrong.mistake = mistake.name
                break
        raise


@naming_truncation
@function_exercise(
    title="A merge",
    cases=merge_cases,
    judge=judge_merge,
    may_use=DISTANCES,
    hints=[
        "Find the closest pair first. Two loops will do, with `b` running from `a + 1`, so that "
        "no centre is paired with itself.",
        "A centre times its size is the sum of its cluster's points. What is the mean of both "
        "clusters' points together?",
        "`np.delete(centers, [a, b], axis=0)` gives the other rows, and `np.vstack` adds one.",
    ],
    explanation="""
    **Why it works.** Infinity on the diagonal stops a centre from pairing with itself, and
    `np.unravel_index` turns the position of the smallest entry into a row and a column. Two loops
    do the same job.

    A centre times its size is the sum of its points. So the weighted mean is exactly the mean of
    both clusters together, found without looking at a single point. It is lesson 11's trick of
    merging sums and counts.
    """,
)
def merge_closest(centers, sizes, merge_distance):
    """
    Write `merge_closest(centers, sizes, merge_distance)`. `centers` has shape (k, m), with k at
    least 2, and `sizes` is an array of the k clusters' sizes. Find the closest pair of centres;
    there will be no tie, but two centres may be in the same place.

    If their distance is less than `merge_distance`, return k − 1 centres, with that pair replaced
    by its mean weighted by size. Otherwise return all k. The rows may come in any order. `centers`
    may hold integers, and must not be changed.

    For example, `merge_closest(np.array([[0, 0], [9, 9], [4, 0]]), np.array([30, 5, 10]), 5)` gives
    `[[9, 9], [1, 0]]`.
    """
    gaps = km.distance_matrix(centers)
    np.fill_diagonal(gaps, np.inf)
    a, b = np.unravel_index(gaps.argmin(), gaps.shape)
    if gaps[a, b] >= merge_distance:
        return centers
    middle = (sizes[a] * centers[a] + sizes[b] * centers[b]) / (sizes[a] + sizes[b])
    return np.vstack([np.delete(centers, [a, b], axis=0), middle])


@merge_closest.mistake(
    "The new centre is halfway between. The larger cluster should pull harder.", share=0.5
)
def halfway(centers: Centers, sizes: Labels, merge_distance: float) -> Any:
    return merge_closest(centers, np.ones(len(sizes)), merge_distance)


@merge_closest.mistake(
    "The weights are swapped. The new centre lies nearer the larger cluster.", share=0.5
)
def weights_swapped(centers: Centers, sizes: Labels, merge_distance: float) -> Any:
    return merge_closest(centers, 1 / sizes, merge_distance)


@merge_closest.mistake("It merges a pair that is not closer than `merge_distance`.", share=0.5)
def merges_too_readily(centers: Centers, sizes: Labels, merge_distance: float) -> Any:
    return merge_closest(centers, sizes, np.inf)


@merge_closest.mistake(
    "It leaves a close pair unmerged. Are you comparing a squared distance with `merge_distance`, "
    "or pairing a centre with itself?"
)
def merges_nothing(centers: Centers, sizes: Labels, merge_distance: float) -> Any:
    return centers
