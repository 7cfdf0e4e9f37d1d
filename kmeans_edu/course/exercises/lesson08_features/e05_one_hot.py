from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.comparing import Wrong, numbers, same
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import shuffled_labels
from kmeans_edu.course.vocabulary import Floats, Rng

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
    title="One-hot",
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
    explanation="""
    **Why it works.** `np.unique` sorts the different words. Comparing a column of n values with a
    row of words broadcasts to a table, just as subtracting did for the distance matrix.

    Think twice before you standardise these columns. For a category that 1 row in 100 has, the
    standard deviation is about 0.1, so its 1 becomes a z-score of about 10, and those rows become
    outliers. `km.prepare` puts any two categories the same distance apart, however rare they are.
    """,
)
def one_hot(values):
    """
    Write `one_hot(values)`. `values` is a NumPy array of n lower-case words. Return an array with a
    row for each value, and a column for each different word, in alphabetical order. A row has 1 in
    its own word's column, and 0 in the others.

    For example, `one_hot(np.array(["web", "app", "web"]))` gives `[[0, 1], [1, 0], [0, 1]]`. If all
    the words are the same, there is one column.
    """
    return (values[:, None] == np.unique(values)).astype(float)


@one_hot.mistake(
    "Put the columns in alphabetical order. A `set` has no fixed order, and the order of first "
    "appearance changes when the rows are shuffled.",
    share=0.75,
)
def columns_out_of_order(values: Any) -> Any:
    return values[:, None] == np.array(list(dict.fromkeys(values)))


@one_hot.mistake(
    "This numbers the categories, which invents distances. Give each its own column.", share=0.25
)
def numbered_categories(values: Any) -> Any:
    return np.unique(values, return_inverse=True)[1]


@one_hot.mistake("This has a row for each category. It needs a row for each value.", share=0.75)
def transposed(values: Any) -> Any:
    return one_hot(values).T


@one_hot.mistake(
    "There is a column for every value, repeats included. Make one for each category.", share=0.25
)
def repeated_columns(values: Any) -> Any:
    return values[:, None] == values


@one_hot.mistake(
    "The first category has no column, which puts it nearer to the others than they are to each "
    "other. For distances, keep every column.",
    share=0.5,
)
def first_column_dropped(values: Any) -> Any:
    return one_hot(values)[:, 1:]
