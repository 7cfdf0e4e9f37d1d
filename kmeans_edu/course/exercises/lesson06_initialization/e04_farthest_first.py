from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Floats, Points, Rng

from ..lesson05_convergence.shared import PIECES
from .shared import ADDED_UP, FARTHEST_CENTRE, LAST_ONLY, table


def greedily(X: Points, k: int, score: Callable[[Floats], Floats]) -> Centers:
    """Row 0, and then each time the row with the highest `score` of its squared distances."""
    chosen = [0]
    while len(chosen) < k:
        chosen.append(int(score(table(X, X[chosen])).argmax()))
    return X[chosen]


def farthest_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[0.0], [1], [4], [10]]), k=3)
    for trait, X, centers in points_and_centers(rng):
        k = min(len(centers) + 1, len(X)) if len(centers) > 1 else 1
        d2 = np.sort(np.minimum.accumulate(table(X, farthest_first(X, k)), axis=1), axis=0)
        if len(X) > 3 and (d2[-2, :-1] < d2[-1, :-1] * (1 - 1e-8)).all():  # No tie for farthest.
            yield Case(trait, X=X, k=k)


@function_exercise(
    title="Find the bug",
    cases=farthest_cases,
    may_use=PIECES,
    hints=[
        "Follow the example by hand. After 0 and 10 are chosen, which point does it find farthest?",
        "`d2` should hold each point's squared distance to its nearest chosen row. What does it "
        "forget each time round the loop?",
        "Measure to all of `X[chosen]`, and keep the smallest for each point.",
    ],
    explanation="""
    **What was wrong.** It measured only from the latest centre, so it bounced between the two ends
    of the data. Forbidding repeats would hide the symptom: it would then pick 1, right beside a
    centre. A point is well served if *any* centre is near, so we need the minimum over all of them.
    """,
)
def farthest_first(X, k):
    """
    `farthest_first(X, k)` should start from row 0, and then keep adding the point that is farthest
    from its nearest chosen point. It returns the k chosen rows, in order.

    For example, `farthest_first(np.array([[0], [1], [4], [10]]), 3)` should give
    `[[0], [10], [4]]`. This version is always right for k = 2, but here it gives 0, 10, 0. Mend it.
    """
    chosen = [0]
    for _ in range(k - 1):
        d2 = km.squared_distances(X, X[chosen]).min(axis=1)
        chosen.append(d2.argmax())
    return X[chosen]


@farthest_first.given
def from_the_latest(X, k):
    chosen = [0]
    for _ in range(k - 1):
        d2 = ((X - X[chosen[-1]]) ** 2).sum(axis=1)
        chosen.append(d2.argmax())
    return X[chosen]


@farthest_first.mistake(ADDED_UP, share=0.25)
def from_all_together(X: Points, k: int) -> Any:
    return greedily(X, k, lambda d2: d2.sum(axis=1))


@farthest_first.mistake(FARTHEST_CENTRE, share=0.25)
def from_the_farthest(X: Points, k: int) -> Any:
    return greedily(X, k, lambda d2: d2.max(axis=1))


@farthest_first.mistake(f"No row comes twice now, but the cause remains. {LAST_ONLY}")
def only_skips_repeats(X: Points, k: int) -> Any:
    return greedily(X, k, lambda d2: d2[:, -1] * d2.all(axis=1))
