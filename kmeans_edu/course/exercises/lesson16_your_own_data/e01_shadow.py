from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Floats, Points, Rng

from .shared import centred


def shadow_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[0.0, 0], [6, 8]]), direction=np.array([3.0, 4]))
    for trait, X, arrows in points_and_centers(rng):
        if np.ptp(X @ arrows[0]) > 1e-3 * np.abs(X).max() * np.abs(arrows[0]).max():
            yield Case(trait, X=X, direction=arrows[0])


@naming_truncation
@function_exercise(
    title="Cast a shadow",
    cases=shadow_cases,
    hints=[
        "There are three steps: measure the points from their mean, give the arrow length 1, "
        "and take a dot product for each point.",
        "An arrow's length is the square root of the sum of its squares. The mean of the points "
        "has one number for each feature.",
        "Multiply `X - X.mean(axis=0)` by the arrow of length 1, and add along each row.",
    ],
    explanation="""
    **Why it works.** Taking away the mean puts the origin on the line. Dividing the arrow by its
    length leaves only its direction, so that (3, 4) and (30, 40) give the same shadows. The last
    line is n dot products at once, which NumPy also writes as `(X - X.mean(axis=0)) @ unit`.

    In the example, the last two points are 10 apart and have the same shadow. That is how a
    projection hides things.
    """,
)
def shadow(X, direction):
    """
    Write `shadow(X, direction)`, with NumPy alone. `X` has shape (n, m). `direction` has shape
    (m,), and is an arrow of any length but 0. A line runs that way through the mean of the points.
    Return n numbers: how far along the line each point's shadow falls, measured from the mean.
    Shadows behind the mean are negative.

    You need one fact. If an arrow has length 1, then its dot product with a point (lesson 02) is
    how far along the arrow that point's shadow falls.

    For example, `shadow(np.array([[0, 0], [6, 8], [7, 1], [-1, 7]]), np.array([3, 4]))` gives
    `[-5, 5, 0, 0]`. The mean of those points is at (3, 4).
    """
    unit = direction / np.sqrt((direction**2).sum())
    return ((X - X.mean(axis=0)) * unit).sum(axis=1)


@shadow.mistake(
    "These are measured from the origin. Measure from the mean of the points.", share=0.5
)
def from_the_origin(X: Points, direction: Floats) -> Any:
    return X @ direction / np.linalg.norm(direction)


@shadow.mistake(
    "A longer arrow gives longer shadows here. First make the arrow's length 1.", share=0.5
)
def arrow_not_scaled(X: Points, direction: Floats) -> Any:
    return centred(X) @ direction


@shadow.mistake(
    "This is the plain dot product. Measure from the mean, with an arrow of length 1.", share=0.25
)
def plain_dot_product(X: Points, direction: Floats) -> Any:
    return X @ direction


@shadow.mistake("The arrow is divided by its squared length. A square root is missing.", share=0.75)
def squared_length(X: Points, direction: Floats) -> Any:
    return centred(X) @ direction / (direction**2).sum()


@shadow.mistake(
    "The arrow is divided by the sum of its parts. Use its Euclidean length.", share=0.5
)
def manhattan_length(X: Points, direction: Floats) -> Any:
    return centred(X) @ direction / np.abs(direction).sum()


@shadow.mistake("One mean is taken over the whole table. Each feature needs its own.", share=0.5)
def one_mean(X: Points, direction: Floats) -> Any:
    return (X - X.mean()) @ direction / np.linalg.norm(direction)


@shadow.mistake("The signs are lost. A shadow behind the mean is negative.", share=0.75)
def unsigned(X: Points, direction: Floats) -> Any:
    return np.abs(shadow(X, direction))


@shadow.mistake(
    "These are the products. A dot product adds them up, to one number for a point.", share=0.25
)
def not_added_up(X: Points, direction: Floats) -> Any:
    return centred(X) * direction / np.linalg.norm(direction)
