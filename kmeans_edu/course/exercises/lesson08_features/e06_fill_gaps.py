from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Points, Rng

from .shared import varied


def fill_gaps_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[1, 10], [np.nan, 20], [2, 60], [9, 70]]))
    for n, m in [(5, 2), (6, 2), (6, 3), (7, 3), (8, 4), (9, 1), (40, 5)] * 2:
        X = varied(rng, n, m)
        for column in X.T:
            column[rng.choice(n, rng.integers(1, n - 2), replace=False)] = np.nan
        yield Case(X=X)
    yield Case("no gaps", X=varied(rng, 5, 2))
    yield Case(
        "negative values", X=np.array([[-4.5, 0], [np.nan, -1], [0, np.nan], [-3, -8], [1, -2]])
    )


def filled_with(summary: Callable[..., Any], X: Points) -> Any:
    return np.where(np.isnan(X), summary(X, axis=0), X)


@function_exercise(
    title="Find the bug",
    cases=fill_gaps_cases,
    hints=[
        "Try it on a table with two columns and one gap. Which entries change?",
        "`gaps` picks rows. How many entries of each such row does the assignment write to?",
        "The right-hand side reads from column `j` only. The left-hand side should be as careful.",
    ],
    explanation="""
    **What was wrong.** `filled[gaps]` means whole rows. A penguin with a missing bill had the
    median bill length written over its flipper too, and became an outlier. A good test of any
    cleaning step is that the values which were fine are still there afterwards.
    """,
)
def fill_gaps(X):
    """
    `fill_gaps(X)` should return a copy of the (n, m) array `X` in which each NaN is replaced by the
    median of the known values in its column. Every column has some known values. For example,
    `fill_gaps(np.array([[1, 10], [np.nan, 20], [3, 60]]))` should give
    `[[1, 10], [2, 20], [3, 60]]`.

    Its author tested it on a single column, and it was right. On wider tables it leaves no NaN and
    raises no error, but the clusters come out strangely. Mend it.
    """
    filled = X.copy()
    for j in range(X.shape[1]):
        gaps = np.isnan(X[:, j])
        filled[gaps, j] = np.median(X[~gaps, j])
    return filled


@fill_gaps.given
def overwrites_whole_rows(X):
    filled = X.copy()
    for j in range(X.shape[1]):
        gaps = np.isnan(X[:, j])
        filled[gaps] = np.median(X[~gaps, j])
    return filled


@fill_gaps.mistake(
    "The gaps are filled with the mean, which a long tail drags. Keep the median.", share=0.25
)
def mean_for_median(X: Points) -> Any:
    return filled_with(np.nanmean, X)


@fill_gaps.mistake(
    "Every gap gets the median of the whole table. Each column has its own.", share=0.25
)
def one_median_for_all_columns(X: Points) -> Any:
    return np.where(np.isnan(X), np.nanmedian(X), X)


@fill_gaps.mistake("The gaps become 0, which may be far from every real value. Keep the median.")
def filled_with_zero(X: Points) -> Any:
    return np.nan_to_num(X)


@fill_gaps.mistake(
    "The gaps are still there. A median that includes a NaN is NaN. And `filled[gaps][:, j] = ...` "
    "writes into a copy: put the rows and the column in one pair of brackets."
)
def gaps_remain(X: Points) -> Any:
    return X


@fill_gaps.mistake("The rows with gaps are dropped. Keep them, with the values that they do have.")
def rows_dropped(X: Points) -> Any:
    return X[~np.isnan(X).any(axis=1)]
