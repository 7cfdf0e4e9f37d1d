from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Floats, Points, Rng

from .shared import DISTANCES, crowds


def radius_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, _, min_samples in crowds(rng):
        yield Case(trait, X=X, min_samples=min_samples)


def ranked(X: Points) -> Floats:
    return np.sort(km.distance_matrix(X, X), axis=1)


@function_exercise(
    title="Find the bug",
    cases=radius_cases,
    may_use=DISTANCES,
    hints=[
        "With `min_samples=1` every point is a core point at once. What should the radii be? "
        "What does the code give?",
        "Print `ordered` for three points. What is in column 0, and how many points lie within "
        "the distance in column 2?",
    ],
    explanation="""
    **What was wrong.** Column 0 is the point itself, which counts. So the distance in column 2
    already takes in three points, and the code went one too far. On large data the plot would look
    almost right, which is how such bugs last. The extreme case shows it at once: with
    `min_samples` = 1, every radius must be 0.
    """,
)
def core_radius(X, min_samples):
    """
    `core_radius(X, min_samples)` should return n numbers, in the order of the rows: the smallest
    `eps` at which each point is a core point. Sorted, they make the k-distance plot. For example,
    `core_radius(four, 3)` should give `[2, 1, 2, 8]`.

    This version suggests an `eps` that is a little too large. Mend it.
    """
    ordered = np.sort(km.distance_matrix(X), axis=1)
    return ordered[:, min_samples - 1]


@core_radius.given
def one_column_too_far(X, min_samples):
    ordered = np.sort(km.distance_matrix(X), axis=1)
    return ordered[:, min_samples]


@core_radius.mistake("Now it looks two points too far. Go the other way.")
def two_columns_too_far(X: Points, min_samples: int) -> Any:
    return ranked(X)[:, min_samples + 1]


@core_radius.mistake(
    "Now it looks one point too near. The point itself counts only once.", share=0.25
)
def one_column_too_near(X: Points, min_samples: int) -> Any:
    return ranked(X)[:, min_samples - 2]


@core_radius.mistake(
    "The radii are right, but sorted. Keep them in the order of the rows of X.", share=0.5
)
def sorted_radii(X: Points, min_samples: int) -> Any:
    return np.sort(core_radius(X, min_samples))


@core_radius.mistake("It sorts down the columns. Each row was rightly sorted before.")
def sorted_down(X: Points, min_samples: int) -> Any:
    return ranked(X).T[:, min_samples]
