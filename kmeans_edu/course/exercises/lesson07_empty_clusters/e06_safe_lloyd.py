from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker import pictures
from kmeans_edu.course.comparing import numbers, parts, whole_numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Centers, Points, Rng

from ..lesson04_build_it.e03_lloyd import same_fit, slow_line
from ..lesson05_convergence.shared import PIECES
from .e05_repair_empty import is_clear_cut, repair_empty
from .shared import column, stranded_starts


def safe_cases(rng: Rng) -> Iterator[Case]:
    squeezed = column(1, 18, 19, 9, 10, 9, 9)
    yield Case(X=column(0, 1, 7, 20, 22), centers=column(1, 20, 50))
    yield Case("two centres in one place", X=column(1, 1, 5, 6), centers=column(1, 1))
    for scale in (1, -1, 1e-10):
        yield Case(
            "a cluster that empties mid-run", X=squeezed * scale, centers=squeezed[:3] * scale
        )
    doubling = column(0, 1, 3, 8, 17, 36)
    for max_iter in (1, 2):
        yield Case("a small max_iter", X=doubling, centers=column(0, 1), max_iter=max_iter)
    crawl = slow_line(rng)
    yield Case("slow convergence", X=crawl, centers=crawl[:6])
    for case in stranded_starts(rng):
        X, start = case.args.values()
        steps = km.lloyd_steps(X, start)
        if is_clear_cut(X, start) and all(is_clear_cut(X, step.centers) for step in steps):
            yield case


def same_run(got: Any, expected: Any, X: Points, centers: Centers, max_iter: int = 300) -> None:
    """As in lesson 04, but the clusters may come in any order."""
    final, labels = parts(got, 2)
    if numbers(final, None, "`centers`").shape == centers.shape:
        order = km.plain.assign(expected[0], np.array(final, dtype=float))
        labels = np.argsort(order)[whole_numbers(labels, len(X), len(centers), "`labels`")]
        got = [np.array(final)[order], labels]
    same_fit(got, expected, X, centers, max_iter)


@function_exercise(
    title="A loop that cannot lose a cluster",
    cases=safe_cases,
    judge=same_run,
    picture=pictures.of_fit,
    may_use=PIECES,
    praise="Your k-means now returns k clusters from any start.",
    hints=[
        "Start from your loop of lesson 04. Which half-step cannot cope with an empty cluster?",
        "A cluster can empty in any round, so `centers = repair_empty(X, centers)` belongs inside "
        "the loop, before the assign whose labels go to the update.",
    ],
    explanation="""
    **Why it works.** The repair comes first in every round, and changes nothing when nothing is
    wrong. The labels are worked out after it, so every cluster has a point by the time we take
    means.

    We return the labels from which the last centres were made. If `max_iter` cuts the run short,
    they are a half-step behind, but they are sure to use all k clusters. The library does one more
    repair and assign, and the check accepts that too.
    """,
)
def safe_lloyd(X, centers, max_iter=300):
    """
    Write `safe_lloyd(X, centers, max_iter=300)`. It is the loop of lesson 04, with your
    `repair_empty` used so that an update never meets an empty cluster. Stop when an update leaves
    the centres exactly where they were, or after `max_iter` rounds. Return `centers, labels`, and
    leave the caller's arrays unchanged.

    For example,
    `safe_lloyd(np.array([[1], [18], [19], [9], [10], [9], [9]]), np.array([[1], [18], [19]]))`
    gives `[[9.25], [1], [18.5]], [1, 2, 2, 0, 0, 0, 0]`.
    """
    for _ in range(max_iter):
        old = repair_empty(X, centers)
        labels = km.assign(X, old)
        centers = km.update(X, labels, len(old))
        if np.array_equal(centers, old):
            break
    return centers, labels


@safe_lloyd.mistake(
    "It repairs only the start. A cluster can also empty in a later round.", share=0.5
)
def repairs_only_the_start(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    centers = repair_empty(X, centers)
    for _ in range(min(max_iter, km.lloyd(X, centers).n_iter)):
        centers = km.update(X, km.plain.assign(X, centers), len(centers))
    return centers, km.plain.assign(X, centers)


@safe_lloyd.mistake(
    "The update meets an empty cluster. Repair first, keep the centres that come back, and only "
    "then work out the labels.",
    share=0.25,
)
def labels_from_before_the_repair(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    for _ in range(min(max_iter, km.lloyd(X, centers).n_iter)):
        centers = km.update(X, km.plain.assign(X, centers), len(centers))
    return centers, km.plain.assign(X, centers)


@safe_lloyd.mistake(
    "It drops an empty cluster. Move its centre, so that k clusters come back.", share=0.5
)
def drops_the_cluster(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    fit = km.lloyd(X, centers, max_iter=max_iter, on_empty="drop")
    return fit.centers, fit.labels


@safe_lloyd.mistake(
    "An empty cluster's centre stays where it is. Move it with `repair_empty`.", share=0.25
)
def leaves_the_centre(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    for _ in range(max_iter):
        old, labels = centers, km.plain.assign(X, centers)
        centers = np.array(
            [X[labels == j].mean(axis=0) if j in labels else c for j, c in enumerate(old)]
        )
        if np.array_equal(old, centers):
            break
    return centers, labels


@safe_lloyd.mistake(
    "It stops after one round. Check where the `return` is, and the stopping test.", share=0.25
)
def one_round(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return safe_lloyd(X, centers, 1)


@safe_lloyd.mistake("It runs on past `max_iter` rounds.", share=0.75)
def no_cap(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return safe_lloyd(X, centers)
