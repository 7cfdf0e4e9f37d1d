from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import shuffled_labels
from kmeans_edu.course.vocabulary import Labels, Rng

from .e02_majority_baseline import majority_baseline


def columns(rng: Rng) -> Iterator[Case]:
    yield Case(column=np.array([0, 0, 0, 1]), truth=np.array([1, 1, 0, 0]))
    yield Case(column=np.array([1, 1, 2, 2, 3]), truth=np.array([1, 1, 0, 1, 1]))
    yield Case("a constant column", column=np.full(5, 4), truth=np.array([0, 1, 1, 0, 1]))
    yield Case("no repeated value", column=rng.permutation(6), truth=shuffled_labels(rng, 6, 2))
    for n, values, classes in [(7, 2, 2), (9, 3, 2), (13, 4, 2), (15, 2, 3), (40, 6, 4)]:
        column, truth = shuffled_labels(rng, n, values), shuffled_labels(rng, n, classes)
        yield Case(column=column, truth=truth)
        yield Case("gaps between the values", column=7 * column + 2, truth=truth)
    yield Case(column=rng.integers(9, size=300), truth=rng.integers(2, size=300))


def counts_by_value(column: Labels, truth: Labels) -> list[Labels]:
    return [np.bincount(truth[column == value]) for value in np.unique(column)]


@function_exercise(
    title="A leak detector",
    cases=columns,
    praise="It suits columns with few values. One with a new value in every row, such as a name, "
    "scores nearly 1 and proves nothing. It can miss a leak too: the Titanic's `body` gives away "
    "deaths, yet scores only the baseline. So always ask when a column was filled in.",
    hints=[
        "Take one value of the column at a time. `truth[column == value]` holds the classes of "
        "the rows that have it. How many of those does their commonest class get right?",
        "Loop over `np.unique(column)`, and add up how many rows are right in each group. Divide "
        "once, at the end.",
    ],
    explanation="""
    **Why it works.** It is the majority baseline, applied inside each group. Adding counts, and
    dividing once, lets every row count equally.

    Let us turn it on the passengers. `factorize` gives each distinct value a code. That is safe
    here, since we only ask whether two codes are equal.

    ```{code-cell}
    table = km.datasets.titanic()
    for name in ["embarked", "pclass", "sex", "boat", "name", "body"]:
        codes, values = table[name].factorize(use_na_sentinel=False)  # A gap is a value too.
        score = one_column_score(codes, table.survived.to_numpy())
        print(f"{name:9}{len(values):5} values, score {score:.3f}")
    ```

    **What to see.** `boat` stands out, as it should. But `name` scores higher still, and is no
    leak. Nearly every group is one person, whose "commonest class" is their own. So the detector
    suits columns with few values.

    It can also miss a leak. `body` is filled in only for people who died, yet it scores 0.618, just
    the baseline: with or without a body number, the best guess is "died". A high score is a reason
    to ask how a column was made, and a low one is no excuse for not asking.
    """,
)
def one_column_score(column, truth):
    """
    How well can one column alone predict the truth? Group the rows by their value in that column,
    and let each group guess its own commonest class.

    Write `one_column_score(column, truth)`, which returns the share of all n rows that this gets
    right. Both are arrays of n integers, 0 or more. The column's values may skip numbers, there may
    be more than two classes, and several groups may guess the same class.

    For example, `one_column_score(np.array([1, 1, 2, 2, 3]), np.array([1, 1, 0, 1, 1]))` gives
    `0.8`, because the three groups get 2, 1 and 1 right.
    """
    right = 0
    for value in np.unique(column):
        right += np.bincount(truth[column == value]).max()
    return right / len(truth)


@one_column_score.mistake(
    "It averages the groups' scores, so a group of one counts as much as a group of a thousand. "
    "Count rows.",
    share=0.5,
)
def groups_count_equally(column: Labels, truth: Labels) -> Any:
    return np.mean([counts.max() / counts.sum() for counts in counts_by_value(column, truth)])


@one_column_score.mistake(
    "It adds up the groups' shares. Add up their counts, and then divide.", share=0.25
)
def shares_added(column: Labels, truth: Labels) -> Any:
    return sum(counts.max() / counts.sum() for counts in counts_by_value(column, truth))


@one_column_score.mistake(
    "It guesses the column from the truth. Group the rows by the column.", share=0.25
)
def roles_swapped(column: Labels, truth: Labels) -> Any:
    return one_column_score(truth, column)


@one_column_score.mistake(
    "It compares the column's values with the classes. They are only names: each value needs "
    "its own best guess."
)
def values_compared(column: Labels, truth: Labels) -> Any:
    return (column == truth).mean()


@one_column_score.mistake(
    "This is a number of rows. A score is a share of all the rows.", share=0.75
)
def rows_right(column: Labels, truth: Labels) -> Any:
    return sum(counts.max() for counts in counts_by_value(column, truth))


@one_column_score.mistake("It makes one guess for all the rows. Make one for each value.")
def column_ignored(column: Labels, truth: Labels) -> Any:
    return majority_baseline(truth)
