from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import parts, same
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Floats, Labels, Points, Rng


def chunk_cases(rng: Rng) -> Iterator[Case]:
    centers = np.array([[0.0, 0], [5, 5], [9, 0]])
    for chunk in ([[1.0, 0], [0, 2]], [[8.0, 1], [1, 1]], [[5.0, 4]]):
        yield Case("a centre that gets no point", chunk=np.array(chunk), centers=centers)
    for trait, X, centers in points_and_centers(rng):
        d2 = np.sort(km.plain.squared_distances(X, centers), axis=1)
        if (untied := (d2[:, 1:] > d2[:, :1] * (1 + 1e-6)).all(axis=1)).any():
            yield Case(trait, chunk=X[untied], centers=centers)


def same_totals(got: Any, expected: tuple[Floats, Labels], **args: Any) -> None:
    for found, right, name in zip(parts(got, 2), expected, ("`sums`", "`counts`")):
        same(found, right, name)


@function_exercise(
    title="One worker's report",
    cases=chunk_cases,
    judge=same_totals,
    may_use=["squared_distances", "assign"],
    hints=[
        "Assign first. Then it is `update`, stopped just before the division.",
        "The sum of no rows is a row of zeros, so `chunk[labels == j].sum(axis=0)` needs no "
        "special case. `np.bincount` needs `minlength=`, or it stops at the largest label.",
    ],
    explanation="""
    **Why it works.** It is `update` without the division, and that is why an empty cluster does no
    harm: no points have no mean, but they do have a sum. `minlength=k` gives every report the same
    shape, so that reports can be added.
    """,
)
def chunk_totals(chunk, centers):
    """
    A worker holds one chunk of the data, and is sent the current centres. Write
    `chunk_totals(chunk, centers)`, for a `chunk` of shape (n, m) and `centers` of shape (k, m).
    Assign each point to its nearest centre, and return `sums, counts`. Row j of `sums`, shape (k,
    m), is the sum of centre j's points, and `counts`, shape (k,), says how many there are.

    A centre may get no point from this chunk. Its sum and count are then zero. There are no ties,
    and you may use `km.assign`.

    For example, `chunk_totals(np.array([[1], [2], [9]]), np.array([[0], [10], [50]]))` gives
    `[[3], [9], [0]], [2, 1, 0]`.
    """
    labels, k = km.assign(chunk, centers), len(centers)
    sums = np.array([chunk[labels == j].sum(axis=0) for j in range(k)])
    return sums, np.bincount(labels, minlength=k)


@chunk_totals.mistake("These are means. Leave the division until all the chunks are in.", share=0.5)
def means_for_sums(chunk: Points, centers: Centers) -> Any:
    sums, counts = chunk_totals(chunk, centers)
    return sums / counts[:, None], counts


@chunk_totals.mistake("These are means. Leave the division until all the chunks are in.", share=0.5)
def means_or_zeros(chunk: Points, centers: Centers) -> Any:
    sums, counts = chunk_totals(chunk, centers)
    return sums / np.maximum(counts, 1)[:, None], counts


@chunk_totals.mistake(
    "`counts` stops at the last centre that got a point. It needs all k entries.", share=0.75
)
def short_counts(chunk: Points, centers: Centers) -> Any:
    return chunk_totals(chunk, centers)[0], np.bincount(km.plain.assign(chunk, centers))


@chunk_totals.mistake(
    "A centre with no points is left out, so the rows no longer line up.", share=0.5
)
def skips_the_empty(chunk: Points, centers: Centers) -> Any:
    sums, counts = chunk_totals(chunk, centers)
    return sums[counts > 0], counts[counts > 0]


@chunk_totals.mistake(
    "Each centre gets only one of its points. `sums[labels] += chunk` does not add up repeated "
    "labels: the last one wins. Go through the points, or the clusters, one at a time.",
    share=0.25,
)
def last_point_wins(chunk: Points, centers: Centers) -> Any:
    sums = np.zeros(centers.shape)
    sums[km.plain.assign(chunk, centers)] += chunk
    return sums, chunk_totals(chunk, centers)[1]


@chunk_totals.mistake(
    "All of a cluster's coordinates are added into one number. Give an axis.", share=0.25
)
def no_axis(chunk: Points, centers: Centers) -> Any:
    sums, counts = chunk_totals(chunk, centers)
    return sums.sum(axis=1), counts


@chunk_totals.mistake("Return `sums, counts`, in that order.", share=0.75)
def counts_first(chunk: Points, centers: Centers) -> Any:
    return chunk_totals(chunk, centers)[::-1]
