from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Floats, Points, Rng

from .shared import tables, varied


def divided(X: Floats, spread: Any) -> Floats:
    """X / spread, and 0 where there is no spread."""
    return X / np.where(spread == 0, np.inf, spread)


def standardize_cases(rng: Rng) -> Iterator[Case]:
    for trait, X in tables(rng):
        yield Case(trait, X=X)
    yield Case(X=np.array([[1.0, 10], [3, 50]]))
    yield Case("a constant column", X=np.column_stack([varied(rng, 4, 1), np.full(4, 7)]))
    yield Case("a constant column", X=np.column_stack([np.zeros(5), varied(rng, 5, 2)]))
    yield Case("a constant column", X=np.full((3, 3), 5.0))


@naming_truncation
@function_exercise(
    title="Standardise",
    cases=standardize_cases,
    praise="Every column now has the same say. If you spot constant columns by `std == 0`, know "
    "that `max == min` is sturdier: rounding gives a column of 0.1s a tiny deviation above 0.",
    hints=[
        "`X.mean(axis=0)` has one number for each column, and so has `X.std(axis=0)`. "
        "Broadcasting applies them to every row.",
        "A constant column is one whose `max` equals its `min`. That is a sturdier test than "
        "`std == 0`, which rounding can spoil. What could you divide it by, to get zeros?",
        "Keep the standard deviations in an array, replace those of the constant columns with "
        "`np.inf`, using a mask or `np.where`, and divide the centred table by it.",
    ],
    explanation="""
    **Why it works.** With `axis=0`, `mean` and `std` give one number for each column, and
    broadcasting applies them to every row. `np.where(mask, a, b)` takes from `a` where the mask is
    True and from `b` elsewhere, so a constant column is divided by infinity, and becomes 0.

    Replacing a standard deviation of 0 with 1 passes too. Comparing the largest value with the
    smallest is sturdier, because of rounding: `np.std([0.1, 0.1, 0.1])` is about $10^{-17}$, and
    not quite 0. That column would slip past `std == 0`, and become −1s in place of zeros.

    One thing to know when you compare with other tools: pandas divides by n − 1 in its `std`. That
    shrinks every column by the same factor, so it gives the same clusters.
    """,
)
def standardize(X):
    """
    Write `standardize(X)`. `X` has shape (n, m), and may hold integers. Return an (n, m) array in
    which each column has had its own mean subtracted, and been divided by its own standard
    deviation. Use the standard deviation that divides by n, as NumPy's `std` does.

    A constant column has no spread to divide by, and should become all zeros. Any other column must
    be standardised, however small its units.

    For example, `standardize(np.array([[1, 10, 7], [3, 50, 7]]))` gives `[[-1, -1, 0], [1, 1, 0]]`.
    """
    varies = X.max(axis=0) > X.min(axis=0)
    spread = np.where(varies, X.std(axis=0), np.inf)
    return (X - X.mean(axis=0)) / spread


@standardize.mistake(
    "One mean and one spread serve the whole table, so the widest column is still the widest. "
    "Each column needs its own.",
    share=0.25,
)
def one_scale_for_all_columns(X: Points) -> Any:
    return divided(X - X.mean(), X.std())


@standardize.mistake(
    "Every column is divided by the same number. Each needs its own spread.", share=0.5
)
def one_spread_for_all_columns(X: Points) -> Any:
    return divided(X - X.mean(axis=0), X.std())


@standardize.mistake(
    "The mean of the whole table is subtracted. Each column needs its own.", share=0.5
)
def one_mean_for_all_columns(X: Points) -> Any:
    return divided(X - X.mean(), X.std(axis=0))


@standardize.mistake(
    "This standardises each row. A feature is a column: use the other axis.", share=0.25
)
def along_the_rows(X: Points) -> Any:
    return standardize(X.T).T


@standardize.mistake(
    "`axis=1` gives a number for each row. You want one for each column.", share=0.25
)
def wrong_axis(X: Points) -> Any:
    return (X - X.mean(axis=1)) / X.std(axis=1)


@standardize.mistake(
    "This divides by the variance. The standard deviation is its square root.", share=0.5
)
def variance_for_deviation(X: Points) -> Any:
    return divided(X - X.mean(axis=0), X.var(axis=0))


@standardize.mistake(
    "Its variance divides by n − 1, as pandas does and as `ddof=1` asks. Here we divide by n.",
    share=0.75,
)
def divides_by_n_minus_one(X: Points) -> Any:
    return divided(X - X.mean(axis=0), X.std(axis=0, ddof=1))


@standardize.mistake(
    "A constant column has no spread, so it divides 0 by 0. That column should become zeros.",
    share=0.75,
)
def division_by_zero(X: Points) -> Any:
    return (X - X.mean(axis=0)) / X.std(axis=0)


@standardize.mistake("A constant column keeps its value. It should become zeros.", share=0.75)
def constant_column_kept(X: Points) -> Any:
    return np.where(X.std(axis=0) == 0, X, standardize(X))


@standardize.mistake(
    "A constant column is left out. Keep the shape of X, and make it zeros.", share=0.75
)
def constant_column_dropped(X: Points) -> Any:
    return standardize(X)[:, X.std(axis=0) > 0]


@standardize.mistake(
    "The spreads are right, but each column's mean has not been subtracted.", share=0.5
)
def not_centred(X: Points) -> Any:
    return divided(X, X.std(axis=0))


@standardize.mistake("Only the mean is divided. Put brackets round the subtraction.", share=0.5)
def missing_brackets(X: Points) -> Any:
    return X - divided(X.mean(axis=0), X.std(axis=0))


@standardize.mistake(
    "The columns are centred, which changes no distance. Divide by the spread.", share=0.25
)
def not_scaled(X: Points) -> Any:
    return X - X.mean(axis=0)


@standardize.mistake(
    "This is min-max scaling. Use the mean and the standard deviation.", share=0.25
)
def min_max(X: Points) -> Any:
    return divided(X - X.min(axis=0), np.ptp(X, axis=0))


@standardize.mistake(
    "It goes wrong in very small units. Does it add a tiny number to the spread, or call a tiny "
    "spread zero? No number is tiny in every unit. Treat only constant columns specially.",
    share=0.75,
)
def padded_spread(X: Points) -> Any:
    return (X - X.mean(axis=0)) / (X.std(axis=0) + 1e-8)
