from typing import Any

import numpy as np

from kmeans_edu.course.exercise import function_exercise
from kmeans_edu.course.vocabulary import Labels

from .shared import groupings


@function_exercise(
    title="The cross-table",
    cases=groupings,
    hints=[
        "Start from a table of zeros. The classes are numbered from 0, so how many rows does it "
        "need? How many columns?",
        "Each point adds 1 to one cell. `zip(truth, labels)` gives that cell's row and column, "
        "point by point.",
    ],
    explanation="""
    **Why it works.** A point's class and cluster are the address of one cell, and each point adds 1
    to its cell. Renaming the clusters only shuffles the columns, so this table holds everything
    that a fair score can use.

    The tempting short cut, `table[truth, labels] += 1`, adds only once to a cell however often it
    is named. `np.add.at(table, (truth, labels), 1)` is the form that counts repeats.
    """,
)
def cross_table(truth, labels):
    """
    Write `cross_table(truth, labels)`. Both are arrays of n integers. `truth` numbers the classes
    from 0, and `labels` numbers the clusters from 0, with no number skipped. There may be more
    classes than clusters, or fewer. Return an array with a row for each class and a column for each
    cluster, which counts the points that are in both. Use NumPy alone.

    For example, `cross_table(np.array([0, 0, 0, 1, 1]), np.array([2, 2, 0, 1, 0]))` gives
    `[[1, 0, 2], [1, 1, 0]]`.
    """
    table = np.zeros((truth.max() + 1, labels.max() + 1), dtype=int)
    for row, column in zip(truth, labels):
        table[row, column] += 1
    return table


@cross_table.mistake(
    "The table is on its side. Classes are the rows, and clusters the columns.", share=0.75
)
def transposed(truth: Labels, labels: Labels) -> Any:
    return cross_table(labels, truth)


@cross_table.mistake(
    "No cell gets past 1. `table[truth, labels] += 1` adds only once to a cell that is named "
    "several times, and so does `= 1`. Go through the points one at a time, adding.",
    share=0.5,
)
def counted_once(truth: Labels, labels: Labels) -> Any:
    return cross_table(truth, labels).clip(max=1)


@cross_table.mistake("These are shares of the points. Return the counts.", share=0.75)
def shares(truth: Labels, labels: Labels) -> Any:
    return cross_table(truth, labels) / len(truth)


@cross_table.mistake(
    "The table is always square. The clusters may be more or fewer than classes.", share=0.5
)
def always_square(truth: Labels, labels: Labels) -> Any:
    table = cross_table(truth, labels)
    return np.pad(table, [(0, max(table.shape) - side) for side in table.shape])
