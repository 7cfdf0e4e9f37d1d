from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import shuffled_labels
from kmeans_edu.course.vocabulary import Floats, Labels, Rng


def score_cases(rng: Rng) -> Iterator[Case]:
    yield Case(y=np.array([0, 1, 0]), scores=np.array([0.1, 0.4, 0.2]))
    yield Case("tied scores", y=np.array([0, 1, 0, 1]), scores=np.array([0.2, 0.2, 0.1, 0.9]))
    yield Case("tied scores", y=np.array([0, 0, 0, 0, 1]), scores=np.zeros(5))
    for n in (4, 5, 5, 6, 7, 9, 30):
        yield Case(y=shuffled_labels(rng, n, 2), scores=rng.permutation(n) / n)
    y = shuffled_labels(rng, 40, 2)
    yield Case("tied scores", y=y, scores=rng.integers(4, size=40) / 4)
    yield Case("very small values", y=y, scores=(rng.random(40) + y / 2) * 1e-10)
    yield Case("negative values", y=y, scores=rng.normal(y - 3))


def margins(y: Labels, scores: Floats) -> Floats:
    """(rare, common): how far each rare row scores above each common one."""
    return scores[y == 1, None] - scores[y == 0]


@function_exercise(
    title="The AUC, from its pairs",
    cases=score_cases,
    hints=[
        "Split the scores into those of the rare rows and those of the common rows. Every score "
        "in the one meets every score in the other.",
        "Two nested loops will do. Or `rare[:, None] > common` makes the whole table of contests, "
        "as with distances in lesson 02, and its mean is the share won. Ties need a second table.",
    ],
    explanation="""
    **Why it works.** A column compared with a row makes a table with an entry for each pair, and
    the mean of True and False is the share that are True. The half for a tie is what gives "never
    rare", whose scores are all the same, an AUC of exactly 0.5.
    """,
)
def pair_auc(y, scores):
    """
    Write `pair_auc(y, scores)`. `scores` holds a number of any size for each row, and both classes
    appear in `y`. Take every pair of one rare row and one common row. The pair counts 1 if the rare
    row has the higher score, a half if the scores are exactly equal, and otherwise 0. Return the
    mean over the pairs.

    For example, `pair_auc(np.array([1, 1, 0, 0]), np.array([0.2, 0.9, 0.1, 0.2]))` gives `0.875`,
    which is (1 + 0.5 + 1 + 1) / 4.
    """
    rare, common = scores[y == 1][:, None], scores[y == 0]
    return (rare > common).mean() + (rare == common).mean() / 2


@pair_auc.mistake("A tie counts as a loss here. It should count as half a win.", share=0.75)
def ties_lose(y: Labels, scores: Floats) -> Any:
    return (margins(y, scores) > 0).mean()


@pair_auc.mistake("A tie counts as a whole win here. It should count as half.", share=0.75)
def ties_win(y: Labels, scores: Floats) -> Any:
    return (margins(y, scores) >= 0).mean()


@pair_auc.mistake(
    "This is the share that the common row wins. Class 1 should score higher.", share=0.5
)
def upside_down(y: Labels, scores: Floats) -> Any:
    return 1 - pair_auc(y, scores)


@pair_auc.mistake("This is the number of wins. Divide by the number of pairs.", share=0.5)
def number_of_wins(y: Labels, scores: Floats) -> Any:
    return pair_auc(y, scores) * margins(y, scores).size


@pair_auc.mistake(
    "It divides by the number of rows. The pairs number rare rows × common rows.", share=0.5
)
def divided_by_n(y: Labels, scores: Floats) -> Any:
    return number_of_wins(y, scores) / len(y)


@pair_auc.mistake("This is the accuracy at a threshold of 0.5. The AUC uses no threshold.")
def accuracy(y: Labels, scores: Floats) -> Any:
    return ((scores > 0.5) == y).mean()
