from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Labels, Points, Rng

from ..lesson04_build_it.e03_lloyd import is_clear_cut
from .shared import PIECES, total


def history_cases(rng: Rng) -> Iterator[Case]:
    line = np.array([[1.0], [2], [10], [11]])
    for rounds in (2, 1, 4):
        yield Case(X=line, centers=line[:2], rounds=rounds)
    for trait, X, centers in points_and_centers(rng):
        if 4 < len(X) < 50 and is_clear_cut(X, X[: len(centers)]):
            yield Case(trait, X=X, centers=X[: len(centers)], rounds=int(rng.integers(1, 5)))


def rounds_of(
    X: Points, centers: Centers, rounds: int
) -> Iterator[tuple[Centers, Labels, Centers]]:
    """Each round's old centres, labels and new centres."""
    for _ in range(rounds):
        old, labels = centers, km.plain.assign(X, centers)
        centers = km.plain.update(X, labels, len(old))
        yield old, labels, centers


def draw_history(got: Any, expected: list[float], **case: Any) -> Any:
    curves = {"expected": expected, "yours": numbers(got, (len(expected),))}
    alt = "The expected SSE after each half-step, and yours."
    steps = range(1, len(expected) + 1)
    return km.plot.curves(steps, curves, xlabel="half-step", ylabel="SSE", alt=alt, size=(480, 250))


@function_exercise(
    title="Watch it fall",
    cases=history_cases,
    picture=draw_history,
    may_use=PIECES,
    hints=[
        "Start with an empty list, and add two numbers to it in each round.",
        "After the assign, the labels are new and the centres are old. After the update, the "
        "centres are new and the labels are still the same.",
        "In the loop: `km.assign`, append `km.sse(X, centers, labels)`, `km.update`, and append "
        "`km.sse(X, centers, labels)` again.",
    ],
    explanation="""
    **Why it works.** The same expression is recorded twice, and between any two records just one of
    its arguments has changed. That is the shape of the proof: better labels for these centres, then
    better centres for these labels.

    It also makes a good test for any k-means program. If `np.diff(history)` has a positive entry
    larger than a rounding error, there is a bug.
    """,
)
def sse_history(X, centers, rounds):
    """
    Write `sse_history(X, centers, rounds)`. `X` has shape (n, m) and `centers` has shape (k, m).
    Run exactly `rounds` rounds of Lloyd's algorithm, even if the centres come to rest sooner, and
    return a list of the SSE after every half-step: two numbers a round. No cluster will become
    empty.

    For example, take the points 1, 2, 10 and 11 on a line, with centres on 1 and 2. Each point is a
    row, so `sse_history(np.array([[1], [2], [10], [11]]), np.array([[1.0], [2.0]]), 2)` gives about
    `[145, 48.67, 17.56, 1]`.
    """
    history = []
    for _ in range(rounds):
        labels = km.assign(X, centers)
        history.append(km.sse(X, centers, labels))
        centers = km.update(X, labels, len(centers))
        history.append(km.sse(X, centers, labels))
    return history


@sse_history.mistake(
    "It records the SSE only after each update. Record it after each assign too.", share=0.5
)
def updates_only(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history(X, centers, rounds)[1::2]


@sse_history.mistake(
    "It records the SSE only after each assign. Record it after each update too.", share=0.5
)
def assigns_only(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history(X, centers, rounds)[::2]


@sse_history.mistake(
    "Every round starts from the first centres. Keep what the update returns.", share=0.25
)
def centres_never_move(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history(X, centers, 1) * rounds


@sse_history.mistake(
    "Only one round is in the list. Check where the list is made, and the `return`.", share=0.25
)
def first_round_only(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history(X, centers, 1)


@sse_history.mistake("The list is emptied in each round. Make it once, before the loop.", share=0.5)
def last_round_only(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history(X, centers, rounds)[-2:]


@sse_history.mistake(
    "The points are assigned afresh before the update's SSE is taken. An update leaves the labels "
    "as they were.",
    share=0.5,
)
def reassigns_after_update(X: Points, centers: Centers, rounds: int) -> Any:
    played = rounds_of(X, centers, rounds)
    return [total(X, at, km.plain.assign(X, at)) for old, _, new in played for at in (old, new)]


@sse_history.mistake(
    "It stops when the centres rest. Here, run all the rounds that are asked for.", share=0.75
)
def stops_at_convergence(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history(X, centers, min(rounds, km.lloyd(X, centers).n_iter))


@sse_history.mistake(
    "When `centers` holds integers, the means that you store in it lose their fractions. Keep "
    "the centres in an array of floats.",
    share=0.75,
)
def truncated(X: Points, centers: Centers, rounds: int) -> Any:
    history = []
    for _ in range(rounds):
        [(old, labels, new)] = rounds_of(X, centers, 1)
        centers = new.astype(old.dtype)
        history += [total(X, old, labels), total(X, centers, labels)]
    return history
