from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.comparing import Wrong, whole_numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Labels, Rng


def fold_cases(rng: Rng) -> Iterator[Case]:
    yield Case(y=np.array([1, 0, 1, 0]), n_folds=2)
    yield Case("sorted classes", y=np.repeat([0, 1], [7, 4]), n_folds=3)
    for common, rare, n_folds in [(4, 2, 2), (6, 3, 3), (9, 5, 4), (5, 8, 3), (57, 13, 5)]:
        yield Case(y=rng.permutation(np.repeat([0, 1], [common, rare])), n_folds=n_folds)
    yield Case(y=np.tile([0, 0, 0, 0, 1], 20), n_folds=5)


def evenly_dealt(got: Any, expected: Labels, y: Labels, n_folds: int) -> None:
    folds = whole_numbers(got, len(y), n_folds)
    for kind, name in ((1, "rare"), (0, "common")):
        if np.ptp(np.bincount(folds[y == kind], minlength=n_folds)) > 1:
            raise Wrong(f"One fold has at least two more {name} rows than another.")


@function_exercise(
    title="Find the bug",
    cases=fold_cases,
    judge=evenly_dealt,
    hints=[
        "Try y = [1, 0, 1, 0] with two folds. Where do the rare rows go? Does the code ever look "
        "at a row's class?",
        "Deal one class at a time. `folds[y == 1] = ...` sets the folds of the rare rows, and "
        "needs as many numbers as there are rare rows.",
    ],
    explanation="""
    **What was wrong.** It dealt the rows without looking at their class. If every fifth row is
    rare, all the rare rows land in one fold, and the other four have no pairs to score. Shuffling
    makes that unlikely, and dealing each class separately makes it impossible. CUSBoost samples
    each cluster separately for the same reason.
    """,
)
def deal_folds(y, n_folds):
    """
    `deal_folds(y, n_folds)` should give each row a fold, as an integer from 0 to `n_folds` − 1, for
    cross-validation. Each class must be shared out evenly: no fold may have two more rows of a
    class than another fold has. Any such dealing will do. To try it, run
    `deal_folds(np.array([1, 0, 1, 0]), 2)`.

    The version below makes folds of equal size. Yet on one table, the AUC could not be worked out
    for four of its five folds. Mend it.
    """
    folds = np.zeros(len(y), dtype=int)
    for kind in (0, 1):
        folds[y == kind] = np.arange((y == kind).sum()) % n_folds
    return folds


@deal_folds.given
def blind_to_the_class(y, n_folds):
    return np.arange(len(y)) % n_folds


@deal_folds.mistake("The rare rows are dealt, but every common row is left in fold 0.", share=0.25)
def only_the_rare(y: Labels, n_folds: int) -> Any:
    return np.where(y == 1, np.cumsum(y) - 1, 0) % n_folds


@deal_folds.mistake(
    "The rare rows are dealt evenly, but the common ones still go by their place in the whole "
    "table. Deal them in the same way.",
    share=0.5,
)
def common_by_row_number(y: Labels, n_folds: int) -> Any:
    return np.where(y == 1, np.cumsum(y) - 1, np.arange(len(y))) % n_folds


@deal_folds.mistake("It cuts the table into blocks, which still pays no attention to the class.")
def blocks(y: Labels, n_folds: int) -> Any:
    return np.arange(len(y)) * n_folds // len(y)


@deal_folds.mistake(
    "Each class is dealt evenly, but the results are joined end to end. Entry i must be row i's "
    "fold, so put each back in its place.",
    share=0.25,
)
def out_of_order(y: Labels, n_folds: int) -> Any:
    return np.concatenate([np.arange(count) % n_folds for count in np.bincount(y)])


@deal_folds.mistake("The folds are numbered from 1. Number them from 0.", share=0.75)
def numbered_from_one(y: Labels, n_folds: int) -> Any:
    return deal_folds(y, n_folds) + 1
