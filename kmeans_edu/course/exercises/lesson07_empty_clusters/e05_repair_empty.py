from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker import pictures
from kmeans_edu.course.comparing import Wrong, numbers, same
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Centers, Floats, Labels, Points, Rng

from ..lesson05_convergence.shared import PIECES
from .e01_find_empty import find_empty
from .shared import column, own_errors, stranded_starts


def is_clear_cut(X: Points, centers: Centers) -> bool:
    """Whether no tie decides a nearest centre or a farthest point, here or during the repairs."""
    while True:
        d2 = np.sort(km.plain.squared_distances(X, centers), axis=1)
        errors, slack = np.sort(d2[:, 0]), 1e-8 * d2.max()
        if (d2[:, 1:2] - d2[:, :1] < slack).any():
            return False
        if not len(empties(X, centers)):
            return True
        if errors[-1] - errors[-2] < slack:
            return False
        centers = repaired_with(own_errors, X, centers, most=1)


def empties(X: Points, centers: Centers) -> Labels:
    return find_empty(km.plain.assign(X, centers), len(centers))


def repaired_with(
    score: Callable[[Points, Centers, int], Floats], X: Points, centers: Centers, most: int = 0
) -> Centers:
    """Move each empty centre in turn to the point with the highest score, at most k times."""
    centers = centers.astype(float)
    for _ in range(most or len(centers)):
        for empty in empties(X, centers)[:1]:
            centers[empty] = X[score(X, centers, empty).argmax()]
    return centers


def repair_cases(rng: Rng) -> Iterator[Case]:
    X = column(0, 1, 7, 20, 22)
    yield Case(X=X, centers=column(1, 20, 50))
    yield Case(X=X, centers=column(-30, 21.5, 2))
    yield Case("no empty cluster", X=X, centers=column(1, 6, 19))
    yield Case("several empty clusters", X=X, centers=column(60, 2, 50))
    yield Case("a repair that empties another cluster", X=X, centers=column(2, 31, 70))
    yield Case("a repair that empties another cluster", X=X[1:], centers=column(31, 50, 70, 90))
    yield Case("two centres in one place", X=X, centers=column(1, 1, 20))
    yield Case("integer centres", X=X + 0.5, centers=np.array([[1], [20], [50]]))
    yield from (case for case in stranded_starts(rng) if is_clear_cut(**case.args))


def same_repairs(got: Any, expected: Centers, X: Points, centers: Centers) -> None:
    found = numbers(got, centers.shape)
    if len(empties(X, found)):
        raise Wrong("With these centres, a cluster is still empty.")
    # Which of several empty centres takes which place is free.
    same(found[km.plain.assign(expected, found)], expected)
    if stayed(found, centers) < stayed(expected, centers):
        raise Wrong("A centre that needs no repair should stay in its row.")


def stayed(after: Centers, before: Centers) -> int:
    return int(np.isclose(after, before, atol=0).all(axis=1).sum())


def draw_repairs(got: Any, expected: Centers, X: Points, centers: Centers) -> Any:
    found = numbers(got, centers.shape)
    fits = [(at, km.plain.assign(X, at)) for at in (found, expected)]
    return pictures.of_fit(list(fits[0]), fits[1], X)


@function_exercise(
    title="The farthest-point repair",
    cases=repair_cases,
    judge=same_repairs,
    picture=draw_repairs,
    may_use=PIECES,
    hints=[
        "Begin with `centers = centers.astype(float)`, which makes a copy. Then write a single "
        "repair, and last put it in a loop.",
        "Each point's squared error is the smallest entry in its row of the distance table. You "
        "want the point for which that is largest.",
        "In the loop: assign, call `find_empty`, and leave the loop if it finds nothing. "
        "Otherwise set the first empty centre to `X[errors.argmax()]`.",
    ],
    explanation="""
    **Why it works.** One table serves twice: `argmin` along a row gives the point's label, and
    `min` gives its squared error. We work it out afresh after every repair. Otherwise two empty
    centres would both go to the same point, and one would be empty again.

    `while True` would do as well as the `for`, because k repairs are always enough. A repaired
    centre sits on a point that no other centre is on, and keeps that point, so it never needs a
    second repair.
    """,
)
def repair_empty(X, centers):
    """
    Write `repair_empty(X, centers)`, which returns new centres, of the same shape (k, m), that
    leave no cluster empty.

    Assign the points. If a cluster is empty, take the lowest-numbered empty one, and move its
    centre onto the point that is farthest from its own centre. Then start again, until none is
    empty. Do not update: the other centres stay where they are.

    For example, `repair_empty(np.array([[0], [1], [7], [20], [21]]), np.array([[1], [20], [50]]))`
    gives `[[1], [20], [7]]`.

    There may be no empty cluster, or several, and one repair may empty another. Two centres may
    start in the same place. `X` has at least k distinct points. `centers` may hold integers, and
    you must not change the caller's array.
    """
    centers = centers.astype(float)
    for _ in range(len(centers)):
        d2 = km.squared_distances(X, centers)
        empty = find_empty(d2.argmin(axis=1), len(centers))
        if len(empty) == 0:
            break
        centers[empty[0]] = X[d2.min(axis=1).argmax()]
    return centers


@repair_empty.mistake("It makes one repair and stops. Go on until no cluster is empty.", share=0.5)
def one_repair(X: Points, centers: Centers) -> Any:
    return repaired_with(own_errors, X, centers, most=1)


@repair_empty.mistake(
    "It repairs only the clusters that were empty at first. A repair can take all of another "
    "centre's points, so look for empty clusters again after each one.",
    share=0.5,
)
def looks_only_once(X: Points, centers: Centers) -> Any:
    moved = centers.astype(float)
    for empty in empties(X, centers):
        moved[empty] = X[own_errors(X, moved, empty).argmax()]
    return moved


@repair_empty.mistake(
    "Several centres go to one point. Measure again after each repair.", share=0.5
)
def all_to_one_point(X: Points, centers: Centers) -> Any:
    moved = centers.astype(float)
    moved[empties(X, centers)] = X[own_errors(X, centers, 0).argmax()]
    return moved


@repair_empty.mistake(
    "It ranks the points once, and hands out the worst few. They may be neighbours, and one new "
    "centre would serve them all. Measure again after each repair.",
    share=0.5,
)
def ranks_once(X: Points, centers: Centers) -> Any:
    moved, empty = centers.astype(float), empties(X, centers)
    moved[empty] = X[np.argsort(-own_errors(X, centers, 0))[: len(empty)]]
    return moved


@repair_empty.mistake(
    "It measures from the empty centre. Measure each point from its own centre.", share=0.25
)
def farthest_from_the_empty_centre(X: Points, centers: Centers) -> Any:
    return repaired_with(lambda X, at, empty: ((X - at[empty]) ** 2).sum(axis=1), X, centers)


@repair_empty.mistake(
    "It measures each point from its farthest centre. Use its own, the nearest.", share=0.25
)
def farthest_from_any_centre(X: Points, centers: Centers) -> Any:
    return repaired_with(lambda X, at, _: km.plain.squared_distances(X, at).max(axis=1), X, centers)


@repair_empty.mistake(
    "It takes the point with the smallest error. You want the worst served.", share=0.25
)
def smallest_error(X: Points, centers: Centers) -> Any:
    return repaired_with(lambda *state: -own_errors(*state), X, centers)


@repair_empty.mistake("It goes on to update. Only the empty centres should move.", share=0.5)
def updates_too(X: Points, centers: Centers) -> Any:
    labels = km.plain.assign(X, repair_empty(X, centers))
    return km.plain.update(X, labels, len(centers))


@repair_empty.mistake(
    "When `centers` holds integers, the new centre loses its fraction. Copy them as floats.",
    share=0.75,
)
def truncated(X: Points, centers: Centers) -> Any:
    return repair_empty(X, centers).astype(centers.dtype)
