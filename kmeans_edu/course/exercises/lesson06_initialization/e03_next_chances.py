from collections.abc import Iterator
from typing import Any

import kmeans_edu as km
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Points, Rng

from ..lesson05_convergence.shared import PIECES
from .shared import ADDED_UP, FARTHEST_CENTRE, LAST_ONLY, NOT_SQUARED, TOO_STRONG, shares, table


def chances_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        if len(centers) < len(X):
            yield Case(trait, X=X, centers=X[: len(centers)])


@naming_truncation
@function_exercise(
    title="The chances",
    cases=chances_cases,
    may_use=PIECES,
    hints=[
        "Begin with the (n, k) table of squared distances. Which entry of each row matters?",
        "`min(axis=1)` leaves one weight for each point. What must you divide the weights by, "
        "so that they add up to 1?",
    ],
    explanation="""
    **Why it works.** Each row of the table holds one point's squared distances, and the smallest is
    $D(x)^2$. It is squared already. Squaring it again is a common slip, and gives a seeding that
    leans towards farthest-first.
    """,
)
def next_chances(X, centers):
    """
    Write `next_chances(X, centers)`. `X` has shape (n, m), and `centers` holds the one or more
    centres chosen so far, a row each. Return n numbers that add up to 1: each point's chance of
    being the next centre under k-means++. At least one point is not on a centre.

    For example, `next_chances(np.array([[0], [1], [2], [5]]), np.array([[0]]))` gives
    `[0, 1/30, 4/30, 25/30]`.
    """
    d2 = km.squared_distances(X, centers).min(axis=1)
    return d2 / d2.sum()


@next_chances.mistake(NOT_SQUARED, share=0.5)
def not_squared(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers).min(axis=1) ** 0.5)


@next_chances.mistake(TOO_STRONG, share=0.5)
def squared_twice(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers).min(axis=1) ** 2)


@next_chances.mistake(LAST_ONLY, share=0.25)
def last_centre_only(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers)[:, -1])


@next_chances.mistake(ADDED_UP, share=0.25)
def all_centres(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers).sum(axis=1))


@next_chances.mistake(FARTHEST_CENTRE, share=0.25)
def farthest_centre(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers).max(axis=1))


@next_chances.mistake("These are the right weights, but chances must add up to 1.", share=0.5)
def not_shares(X: Points, centers: Centers) -> Any:
    return table(X, centers).min(axis=1)


@next_chances.mistake(
    "The weights are divided by the largest. Chances must add up to 1.", share=0.5
)
def shares_of_the_largest(X: Points, centers: Centers) -> Any:
    return not_shares(X, centers) / not_shares(X, centers).max()


@next_chances.mistake("This has a number for each centre. You want the other axis.", share=0.25)
def wrong_axis(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers).min(axis=0))
