from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Points, Rng
from kmeans_edu.plain import squared_distances

from .e03_core_points import core_points
from .shared import DISTANCES, crowds, masks_side_by_side, same_mask


def growth_cases(rng: Rng) -> Iterator[Case]:
    bridge = np.array([[-1.0, 0], [0, 1], [0, 0], [1, 0], [2, 0], [2, 1], [3, 0]])
    chain = np.column_stack([rng.permutation(40), np.zeros(40)])
    shapes = [
        ("a border point between two crowds", bridge, 1.2, 4),
        ("a long chain", chain, 1.5, 3),
    ]
    for trait, X, eps, min_samples in [*crowds(rng), *shapes]:
        core = core_points(X, eps, min_samples)
        for first in np.flatnonzero(core)[[0, -1]].tolist() if core.any() else []:
            yield Case(trait, X=X, eps=eps, core=core, first=first)


def reachable(near: Any, core: Any, first: int, waves: int | None = None) -> Any:
    """The points reached from `first`, where `near[i, j]` says whether i reaches j."""
    reached = np.arange(len(near)) == first
    for _ in range(waves or len(near)):
        reached = reached | near[reached & core].any(axis=0)
    return reached


@function_exercise(
    title="Grow a cluster",
    cases=growth_cases,
    judge=same_mask,
    picture=masks_side_by_side,
    may_use=DISTANCES,
    praise="Repeat that from each core point still unclaimed, and you have DBSCAN.",
    hints=[
        "Keep a mask of the points reached so far, starting with the neighbours of `first`. Which "
        "of them may pass the cluster on?",
        "`reached & core` is True where both masks are. One wave adds every point within `eps` "
        "of one of those. Repeat until a wave adds nobody.",
        "With `near = km.distance_matrix(X) <= eps`, take the rows of the points that may pass it "
        "on, and pool them with `.any(axis=0)`.",
    ],
    explanation="""
    **Why it works.** `reached & core` is True where both masks are, so it picks the points that may
    pass the cluster on. Their rows of `near` say whom they reach, and `any(axis=0)` pools those
    rows. Nobody is ever lost, since whoever reached a point is still there to reach it again. Each
    wave but the last adds someone, so n waves are enough.

    This looks again at old points on every wave. The library saves that work by spreading only from
    the newest ones.
    """,
)
def grow_cluster(X, eps, core, first):
    """
    Write `grow_cluster(X, eps, core, first)`. `core` is the mask of core points, and `first` is the
    row number of one of them. Return a mask of n True or False values: the cluster that grows from
    `first`, with its border points. As before, a distance of exactly `eps` is within reach. The
    rows come in any order, and a cluster may be a long chain.

    For example, `grow_cluster(four, 1.5, np.array([False, True, False, False]), 1)` gives
    `[True, True, True, False]`.
    """
    near = km.distance_matrix(X) <= eps
    reached = near[first]
    for _ in range(len(X)):
        grown = near[reached & core].any(axis=0)
        if np.array_equal(grown, reached):
            break
        reached = grown
    return reached


@grow_cluster.mistake(
    "It stops at the neighbours of `first`. Those that are core points go on.", share=0.25
)
def one_wave(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(km.distance_matrix(X, X) <= eps, core, first, 1)


@grow_cluster.mistake("It stops after two waves. Go on until nothing new is reached.", share=0.25)
def two_waves(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(km.distance_matrix(X, X) <= eps, core, first, 2)


@grow_cluster.mistake(
    "It goes through the rows once, so it misses a chain that leads back to an earlier row. Go on "
    "until nothing new is reached.",
    share=0.5,
)
def one_sweep(X: Points, eps: float, core: Any, first: int) -> Any:
    near = km.distance_matrix(X, X) <= eps
    reached = near[first].copy()
    for i in np.flatnonzero(core):
        reached |= near[i] & reached[i]
    return reached


@grow_cluster.mistake(
    "Border points pass the cluster on. They join it, but it stops with them.", share=0.5
)
def borders_spread(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(km.distance_matrix(X, X) <= eps, np.ones_like(core), first)


@grow_cluster.mistake(
    "The border points are missing. They join, although they pass nothing on.", share=0.5
)
def borders_left_out(X: Points, eps: float, core: Any, first: int) -> Any:
    return grow_cluster(X, eps, core, first) & core


@grow_cluster.mistake(
    "It leaves out a neighbour at exactly `eps`, which counts as within reach.", share=0.75
)
def stops_short_of_eps(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(km.distance_matrix(X, X) < eps, core, first)


@grow_cluster.mistake(
    "It compares squared distances with `eps`, which is a plain distance.", share=0.5
)
def squared_reach(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(squared_distances(X, X) <= eps, core, first)


@grow_cluster.mistake(
    "It spreads from every core point. Only those that it has reached count.", share=0.25
)
def every_cluster(X: Points, eps: float, core: Any, first: int) -> Any:
    return (km.distance_matrix(X, X) <= eps)[core].any(axis=0)


@grow_cluster.mistake(
    "These are row numbers. Return a mask, with True or False for every point.", share=0.75
)
def rows_of_the_cluster(X: Points, eps: float, core: Any, first: int) -> Any:
    return np.flatnonzero(grow_cluster(X, eps, core, first))
