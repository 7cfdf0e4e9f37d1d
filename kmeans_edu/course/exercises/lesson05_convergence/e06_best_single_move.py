from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_labels
from kmeans_edu.course.vocabulary import Labels, Points, Rng

from .shared import PIECES, total


def partition_sse(X: Points, labels: Labels) -> float:
    """The SSE with each centre at its cluster's mean."""
    _, labels = np.unique(labels, return_inverse=True)
    return total(X, km.plain.update(X, labels, int(labels.max()) + 1), labels)


def move_cases(rng: Rng) -> Iterator[Case]:
    for labels in ([0, 0, 1], [1, 1, 0], [0, 1, 1]):
        yield Case(X=np.array([[0.0], [2], [3.5]]), labels=np.array(labels), k=2)
    for points, labels in (([0.0, 3.5, 2], [0, 1, 0]), ([2.0, 0, 3.5], [0, 0, 1])):
        yield Case(X=np.array(points)[:, None], labels=np.array(labels), k=2)
    for trait, X, shuffled in points_and_labels(rng):
        if 3 < len(X) < 8:
            yield Case(trait, X=X, labels=shuffled, k=int(shuffled.max()) + 1)


def neighbours(labels: Labels, k: int) -> Iterator[Labels]:
    """The labels themselves, then all that differ in one place and leave no cluster empty."""
    yield labels
    for i in np.flatnonzero(np.bincount(labels)[labels] > 1):
        for j in set(range(k)) - {labels[i]}:
            yield np.where(np.arange(len(labels)) == i, j, labels)


@function_exercise(
    title="Find the bug",
    cases=move_cases,
    may_use=PIECES,
    praise="Repeat that move until it gains nothing, and you have reached a local optimum.",
    hints=[
        "Work the example by hand. When the 2 changes sides, what else changes?",
        "Print the centres that each trial is scored with. Are they that trial's means?",
        "`km.update` is called once, and should be called for every trial.",
    ],
    explanation="""
    **What was wrong.** Every trial was scored against the old centres. That is the question that
    the assign step asks, and at a fixed point its answer is always "stay". The gain comes
    afterwards, when the old centre moves away from the point that left and the new one moves
    towards it. So the bug is Lloyd's own blind spot.
    """,
)
def best_single_move(X, labels, k):
    """
    `best_single_move(X, labels, k)` should return the lowest SSE that can be had by moving at most
    one point to another cluster, without emptying any. As always, a partition's SSE is measured
    from its means.

    For example, `best_single_move(np.array([[0], [2], [3.5]]), np.array([0, 0, 1]), 2)` should give
    `1.125`. This version says 2. In fact it never finds a way out of any fixed point. Mend it.
    """
    centers = km.update(X, labels, k)
    best = km.sse(X, centers, labels)
    for i in range(len(X)):
        for j in range(k):
            trial = labels.copy()
            trial[i] = j
            if labels[i] in trial:  # The old cluster still has a point.
                best = min(best, km.sse(X, km.update(X, trial, k), trial))
    return best


@best_single_move.given
def keeps_the_old_centres(X, labels, k):
    centers = km.update(X, labels, k)
    best = km.sse(X, centers, labels)
    for i in range(len(X)):
        for j in range(k):
            trial = labels.copy()
            trial[i] = j
            if labels[i] in trial:  # The old cluster still has a point.
                best = min(best, km.sse(X, centers, trial))
    return best


@best_single_move.mistake(
    "The centres are worked out again, but only after the trial has been scored, so each trial "
    "gets the centres of the one before.",
    share=0.25,
)
def centres_one_trial_late(X: Points, labels: Labels, k: int) -> Any:
    centers = km.plain.update(X, labels, k)
    scores = [total(X, centers, labels)]
    for i, j in np.ndindex(len(X), k):
        trial = np.where(np.arange(len(X)) == i, j, labels)
        if labels[i] in trial:
            scores.append(total(X, centers, trial))
            centers = km.plain.update(X, trial, k)
    return min(scores)


@best_single_move.mistake("It returns the SSE that it began with. No trial ever lowers `best`.")
def no_move(X: Points, labels: Labels, k: int) -> Any:
    return partition_sse(X, labels)


@best_single_move.mistake(
    "Each trial goes on to assign all the points afresh. Only one point may change cluster.",
    share=0.25,
)
def reassigns_everything(X: Points, labels: Labels, k: int) -> Any:
    trials = (km.plain.update(X, trial, k) for trial in neighbours(labels, k))
    return min(total(X, centers, km.plain.assign(X, centers)) for centers in trials)


@best_single_move.mistake(
    "It always moves a point, even at a loss. Staying put is allowed.", share=0.5
)
def must_move(X: Points, labels: Labels, k: int) -> Any:
    return min(partition_sse(X, trial) for trial in list(neighbours(labels, k))[1:])
