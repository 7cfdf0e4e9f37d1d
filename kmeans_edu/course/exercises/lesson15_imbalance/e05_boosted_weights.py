from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Floats, Rng


def round_cases(rng: Rng) -> Iterator[Case]:
    yield Case("equal weights", weights=np.full(4, 0.25), wrong=np.array([0, 0, 1, 0]) == 1)
    for n in (3, 4, 4, 5, 5, 6, 8, 12, 40):
        wrong = rng.permutation(n) < max(1, n // 3)
        weights = np.where(wrong, rng.integers(1, 3, n), rng.integers(3, 9, n))
        yield Case(weights=weights / weights.sum(), wrong=wrong)


def scaled_up(weights: Floats, rows: np.ndarray, error: float) -> Floats:
    raised = weights * np.where(rows, (1 - error) / error, 1)
    return raised / raised.sum()


@function_exercise(
    title="One round of boosting",
    cases=round_cases,
    hints=[
        "There are three steps: find the error, raise some weights, and rescale them all.",
        "The error is a sum of weights, `weights[wrong].sum()`. `np.where(wrong, a, b)` builds a "
        "new array, from `a` where `wrong` is True and from `b` elsewhere.",
    ],
    explanation=r"""
    **Why that factor.** The wrong rows weighed $\varepsilon$, and now weigh $1 - \varepsilon$, the
    same as the right ones. So after every round the mistakes hold exactly half of the weight. Under
    the new weights the last tree is no better than a coin, and the next tree has to find something
    new.
    """,
)
def boosted_weights(weights, wrong):
    r"""
    Write `boosted_weights(weights, wrong)`. The n `weights` add up to 1, and `wrong` is a mask,
    True for each row that the latest tree got wrong.

    The tree's error, $\varepsilon$, is the total weight of those rows, and here it is above 0 and
    below a half. Multiply their weights by $(1 - \varepsilon) / \varepsilon$, and then rescale all
    n so that they add up to 1 again. Return the new weights, and leave the caller's array
    unchanged.

    For example, `boosted_weights(np.full(4, 0.25), np.array([False, False, True, False]))` gives
    `[1/6, 1/6, 1/2, 1/6]`.
    """
    error = weights[wrong].sum()
    raised = np.where(wrong, weights * (1 - error) / error, weights)
    return raised / raised.sum()


@boosted_weights.mistake(
    "The error is taken as a share of the rows. It is a share of the weight.", share=0.5
)
def unweighted_error(weights: Floats, wrong: np.ndarray) -> Any:
    return scaled_up(weights, wrong, wrong.mean())


@boosted_weights.mistake(
    "The rows that were right gain weight. It is the mistakes that should.", share=0.25
)
def rewards_the_right(weights: Floats, wrong: np.ndarray) -> Any:
    return scaled_up(weights, ~wrong, weights[wrong].sum())


@boosted_weights.mistake(
    "The new weights do not add up to 1. Divide by their new total.", share=0.75
)
def not_rescaled(weights: Floats, wrong: np.ndarray) -> Any:
    return weights * np.where(wrong, 1 / weights[wrong].sum() - 1, 1)


@boosted_weights.mistake(
    "It multiplies by the logarithm, which is the tree's say. Use the ratio.", share=0.5
)
def multiplied_by_the_say(weights: Floats, wrong: np.ndarray) -> Any:
    raised = weights * np.where(wrong, np.log(1 / weights[wrong].sum() - 1), 1)
    return raised / raised.sum()
