from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Centers, Points, Rng


def gappy_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[np.nan, 1], [8, 9]]), centers=np.array([[0.0, 0], [9, 9]]))
    for n, k, m in [(4, 2, 2), (5, 3, 2), (6, 2, 1), (8, 3, 3), (12, 4, 5), (40, 5, 3)] * 2:
        X, centers = rng.uniform(-9, 9, (n, m)), rng.uniform(-9, 9, (k, m))
        yield Case("no gaps", X=X.copy(), centers=centers)
        rows = rng.choice(n, n // 2, replace=False)
        X[rows, rng.integers(m, size=len(rows))] = np.nan
        X[rows[0]] = np.nan
        yield Case(X=X, centers=centers)


@function_exercise(
    title="Find the bug",
    cases=gappy_cases,
    may_use=["assign", "squared_distances"],
    hints=[
        "Run it on the example. Which row gets the -1, and which should?",
        "`km.assign` gives a label for each complete row. Where in `labels` do they land?",
        "A mask works on the left of `=` too: it picks the places to write to.",
    ],
    explanation="""
    **What was wrong.** The labels were packed at the top, so after the first gap each one belonged
    to a later row. The mask that took the rows out must also put their labels back. The sizes were
    right and nothing raised an error, which makes this one of the easiest ways to spoil a good
    analysis. After joining labels to a table, check a row near the bottom by hand.
    """,
)
def label_every_row(X, centers):
    """
    You want to paste a cluster column into your spreadsheet, and some rows have gaps.
    `label_every_row(X, centers)` should return n integers, one for each row of `X` in order: the
    number of its nearest centre, or −1 if the row holds any NaN. At least one row is complete. It
    may use `km.assign`.

    For example,
    `label_every_row(np.array([[0, 0], [np.nan, 1], [9, 9]]), np.array([[0, 0], [9, 9]]))` should
    give `[0, -1, 1]`. This version returns the right number of labels, and the right count of each.
    Yet people end up in the wrong segments. Mend it.
    """
    complete = ~np.isnan(X).any(axis=1)
    labels = np.full(len(X), -1)
    labels[complete] = km.assign(X[complete], centers)
    return labels


@label_every_row.mistake("Rows with gaps are left out. Every row needs an entry, -1 for those.")
def rows_dropped(X: Points, centers: Centers) -> Any:
    return km.plain.assign(X[~np.isnan(X).any(axis=1)], centers)


@label_every_row.given
def packed_at_the_top(X, centers):
    complete = ~np.isnan(X).any(axis=1)
    labels = np.full(len(X), -1)
    labels[: complete.sum()] = km.assign(X[complete], centers)
    return labels


@label_every_row.mistake("The gaps are filled with 0, which invents values. Give those rows -1.")
def zeros_for_gaps(X: Points, centers: Centers) -> Any:
    return km.plain.assign(np.nan_to_num(X), centers)


@label_every_row.mistake("Rows with gaps get 0, which is a real cluster. Give them -1.", share=0.5)
def gaps_in_cluster_zero(X: Points, centers: Centers) -> Any:
    return label_every_row(X, centers).clip(0)


@label_every_row.mistake("Only wholly empty rows get -1. A single gap is enough.", share=0.5)
def only_empty_rows(X: Points, centers: Centers) -> Any:
    return np.where(np.isnan(X).all(axis=1), -1, gaps_in_cluster_zero(X, centers))


@label_every_row.mistake(
    "The labels are now packed at the bottom. Each must go to its own row.", share=0.25
)
def packed_at_the_bottom(X: Points, centers: Centers) -> Any:
    return np.roll(packed_at_the_top(X, centers), np.isnan(X).any(axis=1).sum())
