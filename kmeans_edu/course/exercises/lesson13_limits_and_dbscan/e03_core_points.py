from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Points, Rng
from kmeans_edu.plain import squared_distances

from .shared import DISTANCES, crowds, masks_side_by_side, same_mask


def core_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, eps, min_samples in crowds(rng):
        yield Case(trait, X=X, eps=eps, min_samples=min_samples)


@function_exercise(
    title="Core points",
    cases=core_cases,
    judge=same_mask,
    picture=masks_side_by_side,
    may_use=DISTANCES,
    hints=[
        "`km.distance_matrix(X)` has a row for each point. What does comparing it with `eps` give?",
        "True counts as 1, so summing a row of that table counts a point's neighbours. The point "
        "itself, at distance 0, is already among them.",
    ],
    explanation="""
    **Why it works.** Row i of `near` marks the points within reach of point i, and summing counts
    them. The diagonal holds each point's distance from itself, 0, so it is counted without special
    treatment.

    The table has n² entries, which is fine for a few thousand points. The library never builds it
    whole, so that its memory grows only in step with n.
    """,
)
def core_points(X, eps, min_samples):
    """
    Write `core_points(X, eps, min_samples)`. `X` has shape (n, m). Return a mask of n values, True
    for each point that has at least `min_samples` points within distance `eps`. A point counts
    itself, a distance of exactly `eps` counts, and repeated points each count.

    For example, `core_points(four, 1.5, 3)` gives `[False, True, False, False]`.
    """
    near = km.distance_matrix(X) <= eps
    return near.sum(axis=1) >= min_samples


@core_points.mistake(
    "It leaves out a neighbour at exactly `eps`, which counts as within reach.", share=0.75
)
def exactly_eps_left_out(X: Points, eps: float, min_samples: int) -> Any:
    return (km.distance_matrix(X, X) < eps).sum(axis=1) >= min_samples


@core_points.mistake(
    "It asks for one point too many. A point counts itself, and exactly `min_samples` is enough.",
    share=0.75,
)
def one_too_many(X: Points, eps: float, min_samples: int) -> Any:
    return core_points(X, eps, min_samples + 1)


@core_points.mistake(
    "It asks for one point too few. Is the point itself counted twice?", share=0.75
)
def one_too_few(X: Points, eps: float, min_samples: int) -> Any:
    return core_points(X, eps, min_samples - 1)


@core_points.mistake(
    "It compares squared distances with `eps`, which is a plain distance.", share=0.5
)
def squared_against_eps(X: Points, eps: float, min_samples: int) -> Any:
    return (squared_distances(X, X) <= eps).sum(axis=1) >= min_samples


@core_points.mistake("It measures Manhattan distance. Use the straight line.", share=0.5)
def manhattan_reach(X: Points, eps: float, min_samples: int) -> Any:
    return (km.distance_matrix(X, X, "manhattan") <= eps).sum(axis=1) >= min_samples


@core_points.mistake("These are the counts of neighbours. One comparison remains.", share=0.5)
def counts_for_mask(X: Points, eps: float, min_samples: int) -> Any:
    return (km.distance_matrix(X, X) <= eps).sum(axis=1)


@core_points.mistake(
    "These are row numbers. Return a mask, with True or False for every point.", share=0.75
)
def rows_for_mask(X: Points, eps: float, min_samples: int) -> Any:
    return np.flatnonzero(core_points(X, eps, min_samples))
