from collections.abc import Iterator
from itertools import permutations
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Labels, Rng

from .e03_cross_table import cross_table
from .shared import from_table, groupings


def matching_cases(rng: Rng) -> Iterator[Case]:
    yield from groupings(rng)
    yield from_table(rng, [[0, 2], [3, 0]])
    yield from_table(rng, [[2, 2], [0, 1]])
    yield from_table(rng, [[0, 2, 0], [0, 0, 1], [3, 0, 0]])
    yield from_table(rng, [[1, 0, 3], [0, 1, 4]], "more clusters than classes")
    yield from_table(rng, [[1, 0], [0, 1], [3, 4]], "more classes than clusters")
    # In each of these, taking the largest cell first loses.
    for table in [[3, 2], [2, 0]], [[5, 4, 0], [4, 0, 1], [1, 0, 3]], np.eye(5, k=1) + np.eye(5):
        counts = np.array(table, dtype=int)
        yield from_table(rng, counts)
        yield from_table(rng, rng.permutation(rng.permutation(counts), axis=1))


@function_exercise(
    title="Matched accuracy",
    cases=matching_cases,
    praise="No renaming of the clusters can change this score.",
    hints=[
        "Work on your `cross_table`. A matching picks one cell from each row, no two in the same "
        "column, and its score is their sum. Try every matching.",
        "`permutations(range(columns), rows)` gives every way to hand each row a different column. "
        "It needs at least as many columns as rows; if there are fewer, use `table.T`.",
        "For one such `order`, the score is the sum of `table[i, order[i]]` over the rows. Keep "
        "the largest score, and divide by n.",
    ],
    explanation="""
    **Why it works.** Each `order` hands every row a different column, and
    `table[range(rows), order]` picks out those cells. A pairing reads the same from either side, so
    when there are too few columns to go round we turn the table over with `.T`.

    Five groups have 120 pairings, but fifteen have over a million million. This is known as the
    *assignment problem*, and there are exact methods that need not try them all.
    `km.matched_accuracy` uses one from SciPy.
    """,
)
def matched_accuracy(truth, labels):
    """
    Write `matched_accuracy(truth, labels)`, for the same kind of arguments. Pair classes with
    clusters one to one, in the way that gets the most points right, and return the share that are
    right, from 0 to 1. When the numbers of classes and clusters differ, some are left without a
    partner, and their points count as wrong.

    There are at most five of each, so you can try every pairing. `permutations(range(3), 2)` gives
    every ordered choice of two different numbers below 3: (0, 1), (0, 2), (1, 0) and so on. Build
    on your `cross_table`.

    For example, `matched_accuracy(np.array([0, 0, 0, 1, 1]), np.array([2, 2, 0, 1, 0]))` gives
    `0.6`.
    """
    table = cross_table(truth, labels)
    if table.shape[0] > table.shape[1]:
        table = table.T
    rows, columns = table.shape
    totals = [table[range(rows), order].sum() for order in permutations(range(columns), rows)]
    return max(totals) / len(truth)


def best_total(table: Any) -> int:
    """By brute force, which for five groups is far quicker than loading SciPy's solver."""
    orders = np.array(list(permutations(range(table.shape[1]), len(table))))
    return int(table[np.arange(len(table)), orders].sum(axis=1).max())


@matched_accuracy.mistake(
    "Cluster numbers are compared with class numbers as they stand. They are only names: pair "
    "each cluster with a class first."
)
def raw_numbers_compared(truth: Labels, labels: Labels) -> Any:
    return np.mean(truth == labels)


@matched_accuracy.mistake(
    "It tries the labels as they are and swapped, which covers two groups only. With more there "
    "are more matchings to try.",
    share=0.25,
)
def two_groups_only(truth: Labels, labels: Labels) -> Any:
    return max(np.mean(truth == labels), np.mean(truth != labels))


@matched_accuracy.mistake(
    "Each cluster takes its commonest class, so two clusters can take the same one. That is "
    "purity. In a matching, each class is used once at most.",
    share=0.25,
)
def many_clusters_to_one_class(truth: Labels, labels: Labels) -> Any:
    return cross_table(truth, labels).max(axis=0).sum() / len(truth)


@matched_accuracy.mistake(
    "Each class takes its commonest cluster, so two classes can take the same one. In a matching, "
    "each cluster is used once at most.",
    share=0.25,
)
def many_classes_to_one_cluster(truth: Labels, labels: Labels) -> Any:
    return many_clusters_to_one_class(labels, truth)


GREEDY = (
    "It makes the best-looking pair first and never goes back. That pair can block two others "
    "that are worth more together. Compare whole matchings."
)


@matched_accuracy.mistake(GREEDY, share=0.5)
def greedy(truth: Labels, labels: Labels) -> Any:
    table, total = cross_table(truth, labels), 0
    while table.any():
        row, column = np.unravel_index(table.argmax(), table.shape)
        total += table[row, column]
        table[row], table[:, column] = 0, 0
    return total / len(truth)


@matched_accuracy.mistake(GREEDY, share=0.5)
def greedy_by_class(truth: Labels, labels: Labels) -> Any:
    table, total = cross_table(truth, labels), 0
    for row in table:
        total += max(row.max(), 0)
        table[:, row.argmax()] = -1
    return total / len(truth)


@matched_accuracy.mistake(GREEDY, share=0.5)
def greedy_by_cluster(truth: Labels, labels: Labels) -> Any:
    return greedy_by_class(labels, truth)


@matched_accuracy.mistake(
    "When classes and clusters differ in number, the last ones are never tried. Any of them may "
    "be the one to leave without a partner.",
    share=0.5,
)
def spare_groups_ignored(truth: Labels, labels: Labels) -> Any:
    table = cross_table(truth, labels)
    return best_total(table[: min(table.shape), : min(table.shape)]) / len(truth)


@matched_accuracy.mistake(
    "This is the number of points that are right. Divide it by n.", share=0.75
)
def count_for_share(truth: Labels, labels: Labels) -> Any:
    return matched_accuracy(truth, labels) * len(truth)


@matched_accuracy.mistake("This is a percentage. Return a share, from 0 to 1.", share=0.75)
def percentage(truth: Labels, labels: Labels) -> Any:
    return matched_accuracy(truth, labels) * 100
