from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Floats, Labels, Rng


def lead_cases(rng: Rng) -> Iterator[Case]:
    leads = np.array([3.0, 4, 5, 6, 3, 4, 5, 6])
    yield Case(
        "a lead that is exactly used up",
        leads=leads,
        labels=np.repeat([0, 1], 4),
        moves=np.array([1.0, 3, 2]),
    )
    yield Case(leads=np.array([2.5, 4.5]), labels=np.array([1, 0]), moves=np.array([2.0, 1]))
    for n, k in [(3, 2), (4, 3), (4, 4), (5, 3), (6, 4), (30, 3), (60, 2), (80, 7)]:
        leads, moves = rng.integers(2 * k, size=n) + 0.5, rng.permutation(k).astype(float)
        yield Case(leads=leads, labels=rng.integers(k, size=n), moves=moves)
    leads, labels = np.tile(np.arange(9) + 0.5, 3), np.repeat([2, 0, 1], 9)
    for moves in (np.array([4.0, 1, 2]), np.array([2.0, 1, 4])):
        yield Case(leads=leads, labels=labels, moves=moves)
    yield Case("very small values", leads=leads * 1e-9, labels=labels, moves=moves * 1e-9)
    yield Case("two equal moves", leads=leads, labels=labels, moves=np.array([3.0, 1, 3]))
    yield Case("centres at rest", leads=leads, labels=labels, moves=np.zeros(3))


def longest_other(moves: Floats) -> Floats:
    return np.array([np.delete(moves, j).max() for j in range(len(moves))])


@function_exercise(
    title="A sharper bound",
    cases=lead_cases,
    hints=[
        "All the points of one cluster face the same risk. Work it out once for each cluster.",
        "`np.delete(moves, j)` is `moves` without entry j.",
        "Make an array of k risks: `moves[j]` plus the largest of the others. Indexing it with "
        "`labels` gives each point its own.",
    ],
    explanation="""
    **Why it works.** At worst, the point's own centre moves straight away from it, while the rival
    that moved farthest comes straight towards it. `moves + rivals` holds that worst case for each
    cluster, and indexing with `labels` hands it to each point.

    Notice that `X` is not an argument. The test costs one comparison a point, whatever k and m are.
    This is the rule that the library uses.
    """,
)
def safe_points(leads, labels, moves):
    """
    The lesson called a point safe if its lead was more than twice the longest move. We can skip
    more points than that. A lead can shrink by no more than the move of the point's **own** centre,
    plus the longest move of any **other** centre.

    Write `safe_points(leads, labels, moves)`. `leads` and `labels` have shape (n,). `moves` has
    shape (k,), with k at least 2, and holds how far each centre moved. Return n values, True where
    the lead is strictly greater than the most that it can have shrunk.

    For example, `safe_points(np.array([4.5, 4.5]), np.array([0, 1]), np.array([1, 3, 2]))` gives
    `[True, False]`. A point of cluster 0 needs a lead above 1 + 3, and a point of cluster 1 needs a
    lead above 3 + 2.
    """
    rivals = np.array([np.delete(moves, j).max() for j in range(len(moves))])
    return leads > (moves + rivals)[labels]


@safe_points.mistake("This marks the points that are in doubt. True should mean safe.", share=0.5)
def the_unsafe_ones(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return ~safe_points(leads, labels, moves)


@safe_points.mistake("These are row numbers. Return True or False for every point.", share=0.75)
def row_numbers(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return np.flatnonzero(safe_points(leads, labels, moves))


@safe_points.mistake(
    "This is the lesson's rule, twice the longest move. Yours should be sharper.", share=0.25
)
def twice_the_longest(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads > 2 * moves.max()


@safe_points.mistake(
    "The centre that moved farthest is counted as its own rival. Leave it out.", share=0.75
)
def its_own_rival(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads > moves[labels] + moves.max()


@safe_points.mistake(
    "Only the point's own centre is allowed for. A rival may have come closer.", share=0.25
)
def own_move_only(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads > moves[labels]


@safe_points.mistake(
    "Only the rivals are allowed for. The point's own centre may have moved away.", share=0.25
)
def rivals_only(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads > longest_other(moves)[labels]


@safe_points.mistake(
    "A lead that is exactly used up may end in a tie, so that point is not safe.", share=0.75
)
def ties_are_safe(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads >= (moves + longest_other(moves))[labels]
