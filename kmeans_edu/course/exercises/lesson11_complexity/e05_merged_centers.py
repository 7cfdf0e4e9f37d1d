from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Floats, Labels, Rng


def report_cases(rng: Rng) -> Iterator[Case]:
    yield Case(sums=np.array([[[6.0]], [[10.0]]]), counts=np.array([[3], [1]]))
    for shape in [(2, 2, 1), (2, 2, 2), (3, 2, 2), (1, 3, 2), (3, 3, 3), (4, 2, 5), (6, 5, 3)]:
        counts = rng.integers(1, 9, shape[:2])
        sums = rng.integers(-9, 10, shape) * counts[..., None]
        yield Case(sums=sums.astype(float), counts=counts)
    yield Case("integer arrays", sums=sums, counts=counts)
    yield Case("very small values", sums=sums * 1e-9, counts=counts)
    present = np.arange(6)[:, None] % 3 != np.arange(5) % 3
    yield Case("a count of zero", sums=sums * present[..., None] * 1.0, counts=counts * present)


@naming_truncation
@function_exercise(
    title="Find the bug",
    cases=report_cases,
    hints=[
        "One chunk has the points 1, 2 and 3, and another has 10. What is the mean of all four, "
        "and what does the function give?",
        "Every point should have an equal say, and at present every chunk has. Which should come "
        "first, adding or dividing?",
    ],
    explanation="""
    **What was wrong.** It averaged the chunks' means, so a chunk with one of a cluster's points had
    as much say as a chunk with a million, and a chunk with none made `nan`. Two copies of one chunk
    have equal counts, which hides the fault. Add first, and divide once.
    """,
)
def merged_centers(sums, counts):
    """
    `merged_centers(sums, counts)` collects the reports on p chunks. `sums` has shape (p, k, m) and
    `counts` has shape (p, k). It should return the (k, m) centres that `update` would give on all
    the data at once. A count may be zero, but every cluster has a point in some chunk.

    For example, `merged_centers(np.array([[[6]], [[10]]]), np.array([[3], [1]]))` should give
    `[[4]]`. Its author tested it on two copies of one chunk, and it was right. Mend it.
    """
    return sums.sum(axis=0) / counts.sum(axis=0)[:, None]


@merged_centers.given
def mean_of_means(sums, counts):
    means = sums / counts[:, :, None]
    return means.mean(axis=0)


@merged_centers.mistake(
    "That copes with a count of zero, but a chunk with few points still has as much say as one "
    "with many."
)
def mean_of_the_means_that_exist(sums: Floats, counts: Labels) -> Any:
    return np.nanmean(sums / counts[:, :, None], axis=0)


@merged_centers.mistake(
    "The weights are right, but a chunk that has none of a cluster's points makes 0 / 0. There is "
    "no need to find each chunk's means at all.",
    share=0.75,
)
def weighted_means(sums: Floats, counts: Labels) -> Any:
    weights = counts[:, :, None]
    return merged_centers(sums / weights * weights, counts)


@merged_centers.mistake(
    "Each sum is divided by the count of all points. Use that cluster's own.", share=0.25
)
def divided_by_n(sums: Floats, counts: Labels) -> Any:
    return sums.sum(axis=0) / counts.sum()


@merged_centers.mistake(
    "The k counts are lined up with the m features. Make them a column, with `[:, None]`.",
    share=0.5,
)
def counts_along_the_features(sums: Floats, counts: Labels) -> Any:
    return sums.sum(axis=0) / counts.sum(axis=0)
