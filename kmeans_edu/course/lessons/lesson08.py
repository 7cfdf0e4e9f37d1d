"""Lesson 08: turning columns into features whose distances mean something."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.vocabulary import Floats, Points, Rng
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.comparing import Wrong, numbers, same
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import shuffled_labels

NOTEBOOK = "08_features"

SHAPES = [(3, 2), (4, 2), (4, 3), (5, 2), (3, 3), (7, 1), (3, 5)] * 3 + [(30, 4), (200, 3)]


def varied(rng: Rng, n: int, m: int) -> Points:
    """(n, m) whole numbers, each column on a scale of its own and none of them constant."""
    columns = [rng.choice(3 * n, n, replace=False) for _ in range(m)]
    return np.column_stack(columns) * rng.permutation([1.0, 2, 5, 10, 100])[:m]


def tables(rng: Rng) -> Iterator[tuple[str, Points]]:
    for n, m in SHAPES:
        yield "", varied(rng, n, m)
    for n, m in [(4, 2), (7, 3)]:
        yield "integer arrays", varied(rng, n, m).astype(int)
        yield "negative values", -varied(rng, n, m) - 0.5
        yield "very small values", varied(rng, n, m) * 1e-10
        yield "very large values", varied(rng, n, m) * 1e8


def divided(X: Floats, spread: Any) -> Floats:
    """X / spread, and 0 where there is no spread."""
    return X / np.where(spread == 0, np.inf, spread)


# loudest_feature

loudest_feature = Choice(
    name="loudest_feature",
    right="b",
    explanations={
        "a": "Its values are the largest, but a distance is made of differences. Take 2,000 from "
        "every year and no distance changes.",
        "b": "Its values differ the most from one row to the next. Its variance is 625, against 9 "
        "for the year and 1 for the bedrooms.",
        "c": "Its spread is the largest beside its own mean, but k-means never compares a "
        "difference with a mean. Two flats differ by a bedroom or two, and that is all it sees.",
        "d": "Each is one term of the sum, but the terms are of very different sizes. Work out "
        "the squared distance between two typical flats.",
    },
    hints=[
        "Make up two ordinary flats, and write out the three terms of their squared distance.",
        "Which of the two columns of the table tells you how much two flats are likely to differ?",
    ],
)

# z_by_hand

z_by_hand = Value(
    name="z_by_hand",
    answer=1.5,
    tolerance=0.006,
    praise="That parcel is one and a half standard deviations heavier than the mean.",
    mistakes=[
        Mistake("variance", 6 / 16, "You divided by the variance. Take its square root first."),
        Mistake(
            "divides by n - 1",
            6 / 20**0.5,
            "Your variance divides by 4. Here it is the plain mean of the five squares.",
        ),
        Mistake("not centred", 13 / 4, "Subtract the mean before you divide."),
        Mistake("not scaled", 6, "That is how far it is from the mean. One step remains."),
        Mistake("wrong sign", -1.5, "Take the mean from the value: above the mean is positive."),
        Mistake(
            "sum of squares",
            6 / 80**0.5,
            "You took the root of the sum of the squares. The variance is their mean.",
        ),
        Mistake(
            "unsquared",
            6 / 3.2,
            "You averaged the distances from the mean. Square them, average, then take the root.",
        ),
    ],
    hints=[
        "Find the mean, and write down how far each of the five weights is from it.",
        "The variance is the mean of the squares of those five numbers, and the standard "
        "deviation is its square root. It comes out whole.",
    ],
)

# standardize


def standardize_cases(rng: Rng) -> Iterator[Case]:
    for trait, X in tables(rng):
        yield Case(trait, X=X)
    yield Case(X=np.array([[1.0, 10], [3, 50]]))
    yield Case("a constant column", X=np.column_stack([varied(rng, 4, 1), np.full(4, 7)]))
    yield Case("a constant column", X=np.column_stack([np.zeros(5), varied(rng, 5, 2)]))
    yield Case("a constant column", X=np.full((3, 3), 5.0))


@naming_truncation
@function_exercise(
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
)
def standardize(X: Points) -> Points:
    return divided(X - X.mean(axis=0), X.std(axis=0))


@standardize.mistake(
    "One mean and one spread serve the whole table, so the widest column is still the widest. "
    "Each column needs its own."
)
def one_scale_for_all_columns(X: Points) -> Any:
    return divided(X - X.mean(), X.std())


@standardize.mistake("Every column is divided by the same number. Each needs its own spread.")
def one_spread_for_all_columns(X: Points) -> Any:
    return divided(X - X.mean(axis=0), X.std())


@standardize.mistake("The mean of the whole table is subtracted. Each column needs its own.")
def one_mean_for_all_columns(X: Points) -> Any:
    return divided(X - X.mean(), X.std(axis=0))


@standardize.mistake("This standardises each row. A feature is a column: use the other axis.")
def along_the_rows(X: Points) -> Any:
    return standardize.reference(X.T).T


@standardize.mistake("`axis=1` gives a number for each row. You want one for each column.")
def wrong_axis(X: Points) -> Any:
    return (X - X.mean(axis=1)) / X.std(axis=1)


@standardize.mistake("This divides by the variance. The standard deviation is its square root.")
def variance_for_deviation(X: Points) -> Any:
    return divided(X - X.mean(axis=0), X.var(axis=0))


@standardize.mistake(
    "Its variance divides by n − 1, as pandas does and as `ddof=1` asks. Here we divide by n."
)
def divides_by_n_minus_one(X: Points) -> Any:
    return divided(X - X.mean(axis=0), X.std(axis=0, ddof=1))


@standardize.mistake(
    "A constant column has no spread, so it divides 0 by 0. That column should become zeros."
)
def division_by_zero(X: Points) -> Any:
    return (X - X.mean(axis=0)) / X.std(axis=0)


@standardize.mistake("A constant column keeps its value. It should become zeros.")
def constant_column_kept(X: Points) -> Any:
    return np.where(X.std(axis=0) == 0, X, standardize.reference(X))


@standardize.mistake("A constant column is left out. Keep the shape of X, and make it zeros.")
def constant_column_dropped(X: Points) -> Any:
    return standardize.reference(X)[:, X.std(axis=0) > 0]


@standardize.mistake("The spreads are right, but each column's mean has not been subtracted.")
def not_centred(X: Points) -> Any:
    return divided(X, X.std(axis=0))


@standardize.mistake("Only the mean is divided. Put brackets round the subtraction.")
def missing_brackets(X: Points) -> Any:
    return X - divided(X.mean(axis=0), X.std(axis=0))


@standardize.mistake("The columns are centred, which changes no distance. Divide by the spread.")
def not_scaled(X: Points) -> Any:
    return X - X.mean(axis=0)


@standardize.mistake("This is min-max scaling. Use the mean and the standard deviation.")
def min_max(X: Points) -> Any:
    return divided(X - X.min(axis=0), np.ptp(X, axis=0))


@standardize.mistake(
    "It goes wrong in very small units. Does it add a tiny number to the spread, or call a tiny "
    "spread zero? No number is tiny in every unit. Treat only constant columns specially."
)
def padded_spread(X: Points) -> Any:
    return (X - X.mean(axis=0)) / (X.std(axis=0) + 1e-8)


# scale_like


def scale_like_cases(rng: Rng) -> Iterator[Case]:
    for trait, X in tables(rng):
        rows = rng.integers(len(X), size=(rng.integers(2, 5), X.shape[1]))
        new = np.take_along_axis(X, rows, axis=0) + X[0] - X[1]
        yield Case(trait, new=new, X=X)
    for n, m in [(6, 2), (5, 3)]:
        X = varied(rng, n, m)
        yield Case("a single new row", new=X.max(axis=0, keepdims=True) + 1, X=X)


@naming_truncation
@function_exercise(
    cases=scale_like_cases,
    praise="A new row now lands in the same place whatever rows arrive with it.",
    hints=[
        "The centres were found among standardised rows of `X`. What was done to those rows? "
        "Exactly that must be done to the new ones.",
        "The means and the standard deviations both come from `X`. `new` is only shifted and "
        "divided by them.",
    ],
)
def scale_like(new: Points, X: Points) -> Points:
    return (new - X.mean(axis=0)) / X.std(axis=0)


@scale_like.mistake(
    "The new rows are scaled by their own mean and spread, so where a row lands depends on which "
    "others came with it. The ruler must be the one that `X` was measured with."
)
def own_statistics(new: Points, X: Points) -> Any:
    return standardize.reference(new)


@scale_like.mistake(
    "The new rows are scaled by their own mean and spread, which for one row is 0 divided by 0. "
    "The ruler must be the one that `X` was measured with."
)
def own_statistics_unguarded(new: Points, X: Points) -> Any:
    return division_by_zero(new)


@scale_like.mistake(
    "The mean and spread come from old and new rows together. That moves the ruler, and the "
    "centres were found with the old one."
)
def pooled_statistics(new: Points, X: Points) -> Any:
    return standardize.reference(np.vstack([X, new]))[len(X) :]


@scale_like.mistake("The spread comes from `X`, but the mean comes from the new rows.")
def own_mean(new: Points, X: Points) -> Any:
    return (new - new.mean(axis=0)) / X.std(axis=0)


@scale_like.mistake("The mean comes from `X`, but the spread comes from the new rows.")
def own_spread(new: Points, X: Points) -> Any:
    return (new - X.mean(axis=0)) / new.std(axis=0)


@scale_like.mistake("This scales `X` by the new rows. It should be the other way round.")
def roles_swapped(new: Points, X: Points) -> Any:
    return scale_like.reference(X, new)


@scale_like.mistake("One mean and one spread serve the whole table. Each column needs its own.")
def one_ruler_for_all_columns(new: Points, X: Points) -> Any:
    return (new - X.mean()) / X.std()


@scale_like.mistake("This divides by the variance. The standard deviation is its square root.")
def new_rows_by_variance(new: Points, X: Points) -> Any:
    return (new - X.mean(axis=0)) / X.var(axis=0)


@scale_like.mistake("Its variance divides by n − 1. Divide by n, as `standardize` does.")
def new_rows_by_n_minus_one(new: Points, X: Points) -> Any:
    return (new - X.mean(axis=0)) / X.std(axis=0, ddof=1)


@scale_like.mistake(
    "The new rows come back unchanged. Once `X` is standardised its means are 0 and its spreads "
    "are 1, so take them from `X` as it was given."
)
def ruler_from_standardised_rows(new: Points, X: Points) -> Any:
    return new


# one_hot

WORDS = ["app", "bus", "car", "ferry", "phone", "shop", "train", "tram", "walk", "web"]


def one_hot_cases(rng: Rng) -> Iterator[Case]:
    yield Case(values=np.array(["web", "app", "web"]))
    for n, count in [(4, 2), (4, 3), (5, 3), (5, 4), (7, 3), (8, 5), (12, 4), (40, 10)] * 2:
        kinds = rng.choice(WORDS, count, replace=False)
        yield Case(values=kinds[shuffled_labels(rng, n, count)])
    yield Case("a single category", values=np.full(4, rng.choice(WORDS)))
    yield Case("no category repeated", values=rng.choice(WORDS, 5, replace=False))


def same_columns(got: Any, expected: Floats, values: Any) -> None:
    table = numbers(got, expected.shape)
    if not np.array_equal(table, expected) and sorted(table.T.tolist()) == sorted(
        expected.T.tolist()
    ):
        raise Wrong("The columns are right, but their order is not.", "columns out of order")
    same(table, expected)


@function_exercise(
    cases=one_hot_cases,
    judge=same_columns,
    praise="Any two different categories are now the same distance apart.",
    hints=[
        "`np.unique(values)` gives the categories, once each and in alphabetical order.",
        'One column is a mask, such as `values == "app"`. `.astype(float)` turns True and False '
        "into 1 and 0.",
        "Make a mask for each category and join them with `np.column_stack`, or compare "
        "`values[:, None]` with all the categories at once.",
    ],
)
def one_hot(values: Any) -> Points:
    return (values[:, None] == np.unique(values)).astype(float)


@one_hot.mistake(
    "Put the columns in alphabetical order. A `set` has no fixed order, and the order of first "
    "appearance changes when the rows are shuffled."
)
def columns_out_of_order(values: Any) -> Any:
    return values[:, None] == np.array(list(dict.fromkeys(values)))


@one_hot.mistake("This numbers the categories, which invents distances. Give each its own column.")
def numbered_categories(values: Any) -> Any:
    return np.unique(values, return_inverse=True)[1]


@one_hot.mistake("This has a row for each category. It needs a row for each value.")
def transposed(values: Any) -> Any:
    return one_hot.reference(values).T


@one_hot.mistake("There is a column for every value, repeats included. Make one for each category.")
def repeated_columns(values: Any) -> Any:
    return values[:, None] == values


@one_hot.mistake(
    "The first category has no column, which puts it nearer to the others than they are to each "
    "other. For distances, keep every column."
)
def first_column_dropped(values: Any) -> Any:
    return one_hot.reference(values)[:, 1:]


# fill_gaps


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
    cases=fill_gaps_cases,
    hints=[
        "Try it on a table with two columns and one gap. Which entries change?",
        "`gaps` picks rows. How many entries of each such row does the assignment write to?",
        "The right-hand side reads from column `j` only. The left-hand side should be as careful.",
    ],
)
def fill_gaps(X: Points) -> Points:
    return filled_with(np.nanmedian, X)


@fill_gaps.given
def overwrites_whole_rows(X: Points) -> Any:
    filled = X.copy()
    for column in X.T:
        filled[np.isnan(column)] = np.nanmedian(column)
    return filled


@fill_gaps.mistake("The gaps are filled with the mean, which a long tail drags. Keep the median.")
def mean_for_median(X: Points) -> Any:
    return filled_with(np.nanmean, X)


@fill_gaps.mistake("Every gap gets the median of the whole table. Each column has its own.")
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


# segment_sizes


SPEND, DAYS = 0, 1


@cache
def customer_sizes(logged: tuple[int, ...] = (SPEND, DAYS), scaled: bool = True) -> Any:
    columns = ["annual_spend", "days_since_order", "discount_share"]
    X = km.datasets.customers()[columns].to_numpy(copy=True)
    X[:, list(logged)] = np.log1p(X[:, list(logged)])
    return np.sort(km.kmeans(standardize.reference(X) if scaled else X, 4).sizes)


def nearly_the_sizes(got: Any, expected: Any) -> None:
    """Taking log(x) for log(1 + x) moves a customer on a border, and a slip moves more."""
    sizes = np.sort(numbers(got, (4,), "Your answer"))
    if np.abs(sizes - expected).max() > 2:
        misses = {slip.name: np.abs(sizes - slip.answer()).max() for slip in segment_sizes.mistakes}
        nearest = min(misses, key=misses.__getitem__)
        raise Wrong("These are not the sizes.", nearest if misses[nearest] <= 5 else "")


segment_sizes = Value(
    name="segment_sizes",
    answer=customer_sizes,
    judge=nearly_the_sizes,
    praise="These customers were generated from four kinds, and your sizes match theirs, give or "
    "take a customer on a border.",
    mistakes=[
        Mistake(
            "raw columns",
            partial(customer_sizes, (), scaled=False),
            "These come from the columns as they are, where spend has nearly all the say. Look at "
            "each column's shape and spread first.",
        ),
        Mistake(
            "no logs",
            partial(customer_sizes, ()),
            "These come from standardising alone, which leaves a long tail as long as it was. "
            "Draw a histogram of each column.",
        ),
        Mistake(
            "not standardised",
            partial(customer_sizes, scaled=False),
            "Close, but these come from logs alone. Compare the three columns' spreads after the "
            "logs: the discount has almost no say.",
        ),
        Mistake(
            "only spend logged",
            partial(customer_sizes, (SPEND,)),
            "These come from taking the log of spend only. Draw a histogram of the days too.",
        ),
        Mistake(
            "only days logged",
            partial(customer_sizes, (DAYS,)),
            "These come from taking the log of the days only. Draw a histogram of spend too.",
        ),
    ],
    hints=[
        "`km.plot.histogram(habits[:, 0])` shows the first column's shape. Look at all three.",
        "Two have long tails. Take their logs first, and then standardise all three columns.",
        "In a copy of `habits`, replace the first two columns with their `np.log1p`. Pass that to "
        "your `standardize`, and the result to `km.kmeans`. A fit has `.sizes`.",
    ],
)

preparing_patients = Written(
    name="preparing_patients",
    question=(
        "A clinic wants to group its patients by patient number, age, yearly cost of care (mostly "
        "hundreds, a few above 100,000), blood group (coded 1 to 4) and weight (0 where it was "
        "not taken). What would you do with each column before k-means, and why?"
    ),
    rubric=[
        "Leaves out the patient number, and one-hot encodes or leaves out the blood group, "
        "because differences between those numbers mean nothing.",
        "Treats a weight of 0 as missing, and fills it with a typical value or drops the row.",
        "Takes the logarithm of cost, because a few huge values would otherwise take the centres.",
        "Scales the numeric columns, after the other steps, so that no unit decides the clusters.",
    ],
    hints=[
        "For each column, ask what it means for two patients to differ by 1, and whether it means "
        "the same all along the column.",
        "Does the order of your steps matter? What would the zeros do to a standard deviation?",
    ],
)

EXERCISES = [
    loudest_feature,
    z_by_hand,
    standardize,
    scale_like,
    one_hot,
    fill_gaps,
    segment_sizes,
    preparing_patients,
]
