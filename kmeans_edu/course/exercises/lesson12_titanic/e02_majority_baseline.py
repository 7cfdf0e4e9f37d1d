from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import shuffled_labels
from kmeans_edu.course.vocabulary import Labels, Rng


def outcomes(rng: Rng) -> Iterator[Case]:
    for truth in ([0, 1, 0], [1, 1, 0, 1], [1, 0, 0, 1, 0], [0, 1, 1, 0]):
        yield Case(truth=np.array(truth))
    yield Case("a single class", truth=np.array([1, 1, 1, 1]))
    yield Case("a class that never appears", truth=np.array([3, 0, 3, 7, 3, 0]))
    for n, classes in [(7, 3), (9, 4), (12, 3), (30, 5), (101, 3)]:
        yield Case("more than two classes", truth=shuffled_labels(rng, n, classes))
    for n, share in [(11, 0.3), (23, 0.8), (300, 0.4)]:
        yield Case(truth=(rng.random(n) < share) * 1)


@function_exercise(
    title="The baseline",
    cases=outcomes,
    hints=[
        "If you had to give every row the same answer, which would you give? How many rows "
        "would it get right?",
        "`np.bincount(truth)` counts each class. You want the largest count, as a share of n.",
    ],
    explanation="""
    **Why it works.** `np.bincount` counts each class, and a constant guess is right once for each
    member of the class guessed. The more lopsided the classes, the higher this baseline: where 1
    row in 100 is a fraud, "never a fraud" scores 0.99. Lesson 15 takes that up.
    """,
)
def majority_baseline(truth):
    """
    Write `majority_baseline(truth)`. `truth` is an array of n class numbers, each 0 or more. There
    may be one class or many, and a number may be skipped. Return the share of rows that you get
    right by always guessing the commonest class. Do not round it.

    For example, `majority_baseline(np.array([1, 1, 0, 1]))` gives `0.75`.
    """
    return np.bincount(truth).max() / len(truth)


@majority_baseline.mistake(
    "This is a number of rows. A score is a share of all the rows.", share=0.75
)
def count_for_share(truth: Labels) -> Any:
    return np.bincount(truth).max()


@majority_baseline.mistake(
    "This is the commonest class itself. How often would it be right?", share=0.25
)
def class_for_share(truth: Labels) -> Any:
    return np.bincount(truth).argmax()


@majority_baseline.mistake(
    "It guesses the rarest class. The commonest is right more often.", share=0.25
)
def rarest_class(truth: Labels) -> Any:
    return np.bincount(truth).min() / len(truth)


@majority_baseline.mistake(
    "It always guesses class 0, which need not be the commonest.", share=0.25
)
def always_class_zero(truth: Labels) -> Any:
    return (truth == 0).mean()


@majority_baseline.mistake("This is the mean of the class numbers. Count each class instead.")
def mean_of_classes(truth: Labels) -> Any:
    return truth.mean()


@majority_baseline.mistake("It assumes that the classes are 0 and 1. There may be more.", share=0.5)
def two_classes_only(truth: Labels) -> Any:
    return max(truth.mean(), 1 - truth.mean())


@majority_baseline.mistake("This is the score of a random guess. Guess the commonest class.")
def random_guess(truth: Labels) -> Any:
    return 1 / len(np.unique(truth))
