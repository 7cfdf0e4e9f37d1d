from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import shuffled_labels
from kmeans_edu.course.vocabulary import Labels, Rng


def alarm_cases(rng: Rng) -> Iterator[Case]:
    y = np.array([1, 0, 0, 1, 0])
    yield Case(y=y, guesses=np.array([1, 1, 1, 0, 0]))
    yield Case("no alarms", y=y, guesses=np.zeros(5, dtype=int))
    yield Case("a single alarm", y=y, guesses=np.array([0, 0, 0, 1, 0]))
    yield Case("only false alarms", y=y, guesses=1 - y)
    yield Case("a single rare row", y=np.array([0, 0, 1, 0, 0]), guesses=np.ones(5, dtype=int))
    for n in (6, 7, 9, 12, 20, 50, 200):
        yield Case(y=shuffled_labels(rng, n, 2), guesses=shuffled_labels(rng, n, 2))


@function_exercise(
    title="Recall and precision",
    cases=alarm_cases,
    hints=[
        "Both are fractions with the same top: the rows that are rare and were flagged.",
        "`(y == 1) & (guesses == 1)` is a mask of those rows, and its sum counts them. Recall "
        "divides by the number of rare rows, and precision by the number of alarms.",
    ],
    explanation="""
    **Why it works.** The sum of an array of 0s and 1s counts the 1s. The common rows that were
    rightly left alone appear in neither fraction, and they are the ones that swell an accuracy.
    Always report the pair: flagging every row gives a perfect recall, and flagging only the surest
    row may give a perfect precision.
    """,
)
def recall_and_precision(y, guesses):
    """
    Write `recall_and_precision(y, guesses)`. `guesses` is an array like `y`, in which 1 is an
    alarm. Return two numbers: the share of the rare rows that raised an alarm, and the share of the
    alarms that were rare rows. There is always at least one rare row. If there are no alarms, give
    the precision as 0.

    For example, `recall_and_precision(np.array([1, 0, 0, 1, 0]), np.array([1, 1, 1, 0, 0]))` gives
    `1/2, 1/3`.
    """
    caught = ((y == 1) & (guesses == 1)).sum()
    precision = caught / guesses.sum() if guesses.any() else 0
    return caught / y.sum(), precision


@recall_and_precision.mistake(
    "They are swapped. Recall is a share of the rows that are truly rare.", share=0.75
)
def swapped(y: Labels, guesses: Labels) -> Any:
    return recall_and_precision(y, guesses)[::-1]


@recall_and_precision.mistake(
    "With no alarms it divides by zero. The precision should then be 0.", share=0.75
)
def divides_by_zero(y: Labels, guesses: Labels) -> Any:
    return y @ guesses / y.sum(), y @ guesses / guesses.sum()


@recall_and_precision.mistake(
    "It counts every right guess. Common rows rightly left alone belong in neither score.",
    share=0.25,
)
def counts_every_right_guess(y: Labels, guesses: Labels) -> Any:
    right = (y == guesses).sum()
    return right / y.sum(), right / guesses.sum() if guesses.any() else 0


@recall_and_precision.mistake("These are percentages. Give shares, from 0 to 1.", share=0.75)
def percentages(y: Labels, guesses: Labels) -> Any:
    return [100 * share for share in recall_and_precision(y, guesses)]
