from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Floats, Points, Rng
from kmeans_edu.plain import squared_distances

from .shared import DISTANCES


def soft_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        unit = {"very small values": 1e-9, "very large values": 1e8}.get(trait, 1)
        yield Case(trait, X=X, centers=centers, spread=int(rng.integers(3, 6)) * unit)
    X, centers = np.array([[1.0, 0], [2, 0], [3, 1], [900, 0], [-700, 5]]), np.eye(2) * 4
    yield Case("a point far from every centre", X=X, centers=centers, spread=1.5)


def shares(scores: Floats, axis: int = 1) -> Floats:
    weights = np.exp(scores - scores.max(axis=axis, keepdims=True))
    return weights / weights.sum(axis=axis, keepdims=True)


@naming_truncation
@function_exercise(
    title="Soft membership",
    cases=soft_cases,
    may_use=DISTANCES,
    hints=[
        "Start from the (n, k) table of squared distances, and turn the whole table into weights "
        "with `np.exp`. Then divide each row by its own total.",
        "`weights.sum(axis=1, keepdims=True)` has shape (n, 1), so it divides row by row. `min` "
        "takes `keepdims` too.",
        "Before `np.exp`, subtract each row's smallest squared distance from that row.",
    ],
    explanation="""
    **Why it works.** Subtracting in the exponent multiplies all of a row's weights by one factor,
    which the division cancels. By subtracting the smallest, we give the nearest centre a weight of
    exactly 1, so the total is never 0. Subtracting the largest would swap one trouble for another:
    the nearest centre's weight would overflow to infinity. `keepdims=True` keeps the shape (n, 1),
    which broadcasts along each row.

    Notice what a very distant point gets: nearly 100% for whichever centre is least far. Shares
    compare the clusters with one another, and never say "none of these".
    """,
)
def soft_memberships(X, centers, spread):
    """
    Write `soft_memberships(X, centers, spread)`. Return an (n, k) array of shares, in which each
    row adds up to 1. Before that division, a centre at distance $d$ has the weight
    $e^{-d^2 / (2 s^2)}$, where $s$ is `spread`.

    For example, `soft_memberships(np.array([[1.8]]), np.array([[0], [4]]), 1)` gives about
    `[[0.69, 0.31]]`.

    It must also work for a point far from every centre, where all the weights are too small for the
    computer and become 0. This fact will help: subtracting one number from all of a point's squared
    distances leaves its shares unchanged.
    """
    d2 = km.squared_distances(X, centers)
    extra = d2 - d2.min(axis=1, keepdims=True)
    weights = np.exp(-extra / (2 * spread**2))
    return weights / weights.sum(axis=1, keepdims=True)


@soft_memberships.mistake(
    "Right, except far from every centre: there all of a row's weights round to 0, and 0 / 0 is "
    "NaN. Shift each row so that its nearest centre gets a weight of 1.",
    share=0.75,
)
def weights_vanish(X: Points, centers: Centers, spread: float) -> Any:
    weights = bare_weights(X, centers, spread)
    return weights / weights.sum(axis=1, keepdims=True)


@soft_memberships.mistake(
    "It subtracts each row's largest squared distance. Far from the centres, that gives the "
    "nearest a weight too large for the computer, and infinity / infinity is NaN. Shift each row "
    "so that no weight is above 1.",
    share=0.75,
)
def weights_overflow(X: Points, centers: Centers, spread: float) -> Any:
    d2 = squared_distances(X, centers)
    weights = np.exp((d2.max(axis=1, keepdims=True) - d2) / (2 * spread**2))
    return weights / weights.sum(axis=1, keepdims=True)


@soft_memberships.mistake(
    "These are weights. Divide them so that each row adds up to 1.", share=0.5
)
def bare_weights(X: Points, centers: Centers, spread: float) -> Any:
    return np.exp(-squared_distances(X, centers) / (2 * spread**2))


@soft_memberships.mistake(
    "Each column adds up to 1. It is a point's shares, a row, that should.", share=0.5
)
def columns_add_to_one(X: Points, centers: Centers, spread: float) -> Any:
    return shares(-squared_distances(X, centers) / (2 * spread**2), axis=0)


@soft_memberships.mistake(
    "The farthest centre gets the largest share. Look at the sign.", share=0.5
)
def sign_lost(X: Points, centers: Centers, spread: float) -> Any:
    return shares(squared_distances(X, centers) / (2 * spread**2))


@soft_memberships.mistake("It uses plain distances. The formula squares them.", share=0.5)
def not_squared(X: Points, centers: Centers, spread: float) -> Any:
    return shares(-km.distance_matrix(X, centers) / (2 * spread**2))


@soft_memberships.mistake(
    "It multiplies by the spread squared. Put brackets round the divisor.", share=0.75
)
def brackets_missing(X: Points, centers: Centers, spread: float) -> Any:
    return shares(-squared_distances(X, centers) / 2 * spread**2)


@soft_memberships.mistake(
    "The spread is not squared. Compare your divisor with the formula's.", share=0.75
)
def spread_not_squared(X: Points, centers: Centers, spread: float) -> Any:
    return shares(-squared_distances(X, centers) / (2 * spread))


@soft_memberships.mistake("The 2 is missing from the divisor.", share=0.75)
def two_missing(X: Points, centers: Centers, spread: float) -> Any:
    return shares(-squared_distances(X, centers) / spread**2)
