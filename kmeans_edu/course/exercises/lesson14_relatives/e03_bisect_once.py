from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import same_groups, whole_numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_labels
from kmeans_edu.course.vocabulary import Labels, Points, Rng

from .shared import DISTANCES


def bisect_cases(rng: Rng) -> Iterator[Case]:
    X = np.array([[0.0, 0], [1, 0], [2, 0], [10, 0], [16, 0]])
    yield Case(X=X, labels=np.array([0, 0, 0, 1, 1]))
    X = np.array([[20.0, 0], [0, 0], [1, 0], [25, 0], [4, 0], [5, 0]])
    yield Case(X=X, labels=np.array([1, 0, 0, 1, 0, 0]))
    X = np.array([[0.0], [1], [2], [3], [4], [20], [25]])  # Unsquared errors would pick cluster 0.
    yield Case(X=X, labels=np.array([0, 0, 0, 0, 0, 1, 1]))
    X = np.array([[0.0], [1], [3], [8], [17], [36], [90]])
    yield Case("a split that takes several rounds", X=X, labels=np.array([0, 0, 0, 0, 0, 0, 1]))
    for trait, X, labels in points_and_labels(rng):
        *others, worst = np.sort([0, *scored(sse_of, X, labels)])
        if worst > 1.001 * others[-1]:
            yield Case(trait, X=X, labels=labels)


def sse_of(points: Points) -> float:
    return float(((points - points.mean(axis=0)) ** 2).sum())


def scored(score: Callable[[Points], Any], X: Points, labels: Labels) -> list[Any]:
    return [score(X[labels == j]) for j in range(labels.max() + 1)]


def split_by(score: Callable[[Points], Any], X: Points, labels: Labels, **options: Any) -> Labels:
    """Halve the cluster that scores highest."""
    rows, new = np.flatnonzero(labels == np.argmax(scored(score, X, labels))), labels.copy()
    new[rows[km.lloyd(X[rows], X[rows[:2]], **options).labels == 1]] = labels.max() + 1
    return new


def same_split(got: Any, expected: Labels, X: Points, labels: Labels) -> None:
    same_groups(whole_numbers(got, len(X), expected.max() + 1), expected)


def splits_side_by_side(got: Any, expected: Labels, X: Points, labels: Labels) -> Any:
    if X.shape[1] != 2:
        return None
    shown = {"given": labels, "expected": expected, "yours": whole_numbers(got, len(X), len(X) + 1)}
    panels = [km.plot.clusters(X, groups, title=title) for title, groups in shown.items()]
    return km.plot.panels(
        *panels, alt="The clusters given, expected and returned.", size=(720, 250)
    )


@function_exercise(
    title="One bisection",
    cases=bisect_cases,
    judge=same_split,
    picture=splits_side_by_side,
    may_use=[*DISTANCES, "lloyd", "sse", "update", "assign"],
    praise="Start from all zeros, repeat that k − 1 times, and you have bisecting k-means.",
    hints=[
        "There are three jobs: find each cluster's SSE, run `km.lloyd` on the worst cluster's "
        "points alone, and write its result into a copy of `labels`.",
        "`rows = np.flatnonzero(labels == worst)` gives that cluster's row numbers. The fit's "
        "labels line up with `rows`, not with X.",
        "`rows[fit.labels == 1]` are the rows that leave. Give them the number `labels.max() + 1`.",
    ],
    explanation="""
    **Why it works.** `errors` holds each point's squared distance from its own centre, and
    `np.bincount` with `weights` adds them up cluster by cluster. The delicate part is the way back:
    `halves` has an entry for each point of one cluster, and `rows` translates those into rows of X.

    Splitting the cluster with the most points is another rule in use. It gives more even sizes, but
    in the example it would cut the tight group and leave the loose one.
    """,
)
def bisect_once(X, labels):
    """
    Write `bisect_once(X, labels)`. `labels` holds n integers that use every number from 0 to k − 1.
    Find the cluster with the largest SSE about its own mean; there will be no tie. Split its points
    with `km.lloyd(points, points[:2])`, keeping them in the order of X.

    Return new labels, in which one half keeps the old number and the other half gets the number k.
    No other point changes cluster, and the array that you were given stays as it was. You may also
    use `km.update` and `km.sse`.

    For example, `bisect_once(np.array([[0], [1], [2], [10], [16]]), np.array([0, 0, 0, 1, 1]))`
    gives `[0, 0, 0, 1, 2]`.
    """
    k = labels.max() + 1
    errors = ((X - km.update(X, labels, k)[labels]) ** 2).sum(axis=1)
    worst = np.bincount(labels, weights=errors).argmax()
    rows = np.flatnonzero(labels == worst)
    halves = km.lloyd(X[rows], X[rows[:2]]).labels
    new = labels.copy()
    new[rows[halves == 1]] = k
    return new


@bisect_once.mistake(
    "It splits the cluster with the most points. That one may be tight: use SSE.", share=0.5
)
def most_points(X: Points, labels: Labels) -> Any:
    return split_by(len, X, labels)


@bisect_once.mistake(
    "It compares mean squared errors. SSE is their sum, so size counts too.", share=0.5
)
def mean_error(X: Points, labels: Labels) -> Any:
    return split_by(lambda points: sse_of(points) / len(points), X, labels)


@bisect_once.mistake(
    "It measures errors from one number. A cluster's mean needs `axis=0`.", share=0.5
)
def mean_without_axis(X: Points, labels: Labels) -> Any:
    return split_by(lambda points: ((points - points.mean()) ** 2).sum(), X, labels)


@bisect_once.mistake(
    "The labels come back as they were. `new[mask][other] = k` writes into a temporary copy: work "
    "out the row numbers, and index once.",
    share=0.25,
)
def nothing_written(X: Points, labels: Labels) -> Any:
    return labels


@bisect_once.mistake(
    "The halves are numbered 0 and 1, and other clusters may have those numbers. One half keeps "
    "the old number, and the other gets a new one.",
    share=0.5,
)
def numbers_reused(X: Points, labels: Labels) -> Any:
    rows, new = labels == np.argmax(scored(sse_of, X, labels)), labels.copy()
    new[rows] = km.lloyd(X[rows], X[rows][:2]).labels
    return new
