from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import distinct_rows
from kmeans_edu.course.vocabulary import Floats, Points, Rng

from .shared import PIECES


def cut_cases(rng: Rng) -> Iterator[Case]:
    for points in ([0.0, 2, 3.5], [0.0, 1.5, 3.5], [3.5, 0, 2], [1.0, 4]):
        yield Case(X=np.array(points)[:, None])
    yield Case("repeated points", X=np.array([[5.0], [1], [1], [9], [1], [4]]))
    yield Case("a wide gap in the wrong place", X=np.array([[0.0], [2], [4], [6], [8], [11]]))
    for n in (4, 5, 6, 7):
        X = distinct_rows(rng, n, 1)
        yield Case(X=X)
        yield Case("integer arrays", X=X.astype(int))
        yield Case("negative values", X=X - 7.5)
        yield Case("very small values", X=X * 1e-9)
        yield Case("very large values", X=X * 1e8)
    yield Case("many points", X=rng.uniform(0, 10, (60, 1)))


def cut_scores(X: Points) -> Floats:
    """The SSE of cutting the rows, as they stand, after the first, the second and so on."""
    return np.array([i * X[:i].var() + (len(X) - i) * X[i:].var() for i in range(1, len(X))])


@function_exercise(
    title="The global optimum on a line",
    cases=cut_cases,
    may_use=PIECES,
    praise="That is a global optimum, with a guarantee that Lloyd's algorithm cannot give.",
    hints=[
        "Sort the values first: `np.sort(X[:, 0])`. Then a cut is a position in that array.",
        "A cut at i gives the groups `x[:i]` and `x[i:]`. Which values of i leave neither empty?",
        "One group's SSE is `((group - group.mean()) ** 2).sum()`. Add the two, for each i from 1 "
        "to n − 1, and keep the smallest.",
    ],
    explanation="""
    **Why it works.** The global optimum is a fixed point, every fixed point with two distinct
    centres is a cut, and we try every cut. For 60 points that is 59 trials in place of
    $2^{59} - 1$. The idea extends to any k on a line. With many features there is no order to sort
    by, and no such short cut is known.

    The widest gap is a tempting guess, and can be wrong. For 0, 2, 4, 6, 8, 11 it leaves 11 alone,
    at SSE 40, while the cut in the middle gives 20.67.
    """,
)
def best_cut(X):
    """
    With one feature and two centres, everything to the left of the centres' midpoint joins one
    cluster, and everything to the right joins the other. So the best partition is a single cut
    through the sorted points, and there are only n − 1 cuts to try.

    Write `best_cut(X)`, which returns the lowest possible SSE for k = 2. `X` has shape (n, 1) and
    at least two different values. They come in any order, and may repeat. Leave `X` as it is. The
    check goes up to 60 points, so trying every partition will not do.

    For example, `best_cut(np.array([[3.5], [0], [2]]))` gives `1.125`.
    """
    x = np.sort(X[:, 0])
    scores = []
    for i in range(1, len(x)):
        left, right = x[:i], x[i:]
        scores.append(((left - left.mean()) ** 2).sum() + ((right - right.mean()) ** 2).sum())
    return min(scores)


@best_cut.mistake(
    "It cuts the points in the order they came. Sort them first. `np.sort(X)` sorts within each "
    "row, which does nothing here: sort the column.",
    share=0.5,
)
def unsorted(X: Points) -> Any:
    return cut_scores(X).min()


@best_cut.mistake("It never tries the cut that leaves the largest point alone.", share=0.75)
def misses_the_last_cut(X: Points) -> Any:
    return min(cut_scores(np.sort(X, axis=0))[:-1])


@best_cut.mistake("It never tries the cut that leaves the smallest point alone.", share=0.75)
def misses_the_first_cut(X: Points) -> Any:
    return min(cut_scores(np.sort(X, axis=0))[1:])


@best_cut.mistake("It cuts at the widest gap, which is not always best. Try every cut.", share=0.25)
def widest_gap(X: Points) -> Any:
    x = np.sort(X[:, 0])
    return cut_scores(x)[np.diff(x).argmax()]


@best_cut.mistake(
    "It adds the groups' mean squared errors. The SSE is a sum over all the points.", share=0.5
)
def variances(X: Points) -> Any:
    x = np.sort(X[:, 0])
    return min(x[:i].var() + x[i:].var() for i in range(1, len(x)))


@best_cut.mistake("This is the position of the best cut. Return its SSE.", share=0.5)
def position(X: Points) -> Any:
    return cut_scores(np.sort(X, axis=0)).argmin() + 1
