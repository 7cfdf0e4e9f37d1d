from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.checker import chance
from kmeans_edu.course.checker.chance import Rows
from kmeans_edu.course.comparing import Wrong, numbers
from kmeans_edu.course.exercise import Case, Mistake, function_exercise
from kmeans_edu.course.vocabulary import Points, Rng

from ..lesson05_convergence.shared import PIECES
from .e03_next_chances import next_chances
from .shared import RIGHT_RULE, WRONG_RULES, draw_shares, seeded, table, unordered


def seeding_cases(rng: Rng) -> Iterator[Case]:
    """From the smallest up, they try the first draw, the power, the nearest centre and distance.

    A mistake is named from the smallest case that it fails, so those have the most draws.
    """

    def case(points: Any, k: int, draws: int, trait: str = "", scale: float = 1.0) -> Case:
        X = (rng.permutation(np.reshape(points, (len(points), -1))) + rng.integers(5)) * scale
        return Case(trait, draws=draws, X=X, k=k, rng=seeded(rng))

    yield case([0, 1, 5], 1, 150)
    yield case([0] * 5 + [1] * 5 + [4], 2, 700, "repeated points")
    yield case([[0, 0], [1, 0], [9, 0], [9, 1], [4, 6], [5, 6]], 3, 250)
    yield case([[0] * 9, [3] + [0] * 8, [0] * 8 + [3], [1, -1] * 4 + [1]], 2, 400)
    pairs = [[0, 0, 0], [0, 0, 1], [40, 0, 0], [40, 1, 0], [0, 40, 9]]
    yield case(pairs[1:], 4, 10, "k equal to n")
    yield case(pairs, 3, 30, "very small values", 1e-9)
    yield case(pairs, 3, 30, "very large values", -1e8)
    yield case(pairs, 3, 30, "integer arrays", 1)
    yield case([0] * 20 + [1] * 20 + [5], 2, 500, "repeated points")


def rows_drawn(got: list[Any], X: Points, k: int) -> list[Rows]:
    """Which rows each call returned."""
    if numbers(got[0], None).shape == (k,) and np.asarray(got[0]).dtype.kind in "iu":
        raise Wrong("It returns k whole numbers.", "row numbers")
    numbers(got[0], (k, X.shape[1]))
    drawn = numbers(got, None).reshape(-1, X.shape[1])
    d2 = table(drawn, X)
    if (d2.min(axis=1) > 1e-10 * d2.max()).any():
        raise Wrong("Some of the centres are not rows of `X`.")
    return [tuple(rows) for rows in d2.argmin(axis=1).reshape(-1, k).tolist()]


def drawn_by_squared_distance(got: list[Any], expected: None, X: Points, k: int, rng: Any) -> None:
    draws = rows_drawn(got, X, k)
    sets = [*map(unordered, draws)]
    if chance.fits(sets, RIGHT_RULE.chances(X, k)):
        return
    problem = f"Over {len(draws)} calls, its choices do not follow the chances of k-means++."
    if any(len(set(rows)) < k for rows in draws):
        problem = "It can return the same point twice, though a chosen point should have no chance."
    if k == 1 and len(set(draws)) == 1:
        raise Wrong(problem, "same first centre")
    # Any order of the rows is right, but the order helps to tell one mistake from another.
    rivals = {
        name: rule.chances(X, k, ordered=True)
        for name, (rule, _) in WRONG_RULES.items()
        if chance.fits(sets, rule.chances(X, k))
    }
    raise Wrong(problem, chance.likeliest(draws, rivals))


def draw_seedings(got: list[Any], expected: None, X: Points, k: int, rng: Any) -> Any:
    def name(rows: Rows) -> str:
        if X.shape[1] == 1:
            return ", ".join(f"{value:g}" for value in sorted(X[list(rows), 0]))
        return ", ".join(map(str, rows))

    xlabel = "points chosen" if X.shape[1] == 1 else "rows chosen"
    sets = [*map(unordered, rows_drawn(got, X, k))]
    return draw_shares(sets, RIGHT_RULE.chances(X, k), name, xlabel)


@function_exercise(
    title="k-means++",
    cases=seeding_cases,
    judge=drawn_by_squared_distance,
    picture=draw_seedings,
    may_use=PIECES,
    praise="Its draws follow the exact chances of k-means++.",
    hints=[
        "It has the shape of `farthest_first`. Two things change: how the first row is picked, "
        "and how each later one is.",
        "Keep a list of row numbers. Your `next_chances(X, X[chosen])` gives the `p` for the "
        "next draw, and has to be called afresh each time.",
        "Start with `chosen = [rng.integers(len(X))]`. Until it has k rows, append "
        "`rng.choice(len(X), p=...)`. Return the rows themselves.",
    ],
    explanation="""
    **Why it works.** It is `farthest_first` with a draw in place of the `argmax`. Nothing is needed
    to prevent repeats, because a chosen point and all its copies have distance 0, and so no chance.

    This version measures to every chosen centre each time. The library keeps each point's smallest
    distance so far, and compares it with the distance to the newest centre alone, using
    `np.minimum`. The chances are the same, and for large k it is much quicker.
    """,
)
def kmeans_plus_plus(X, k, rng):
    """
    Write `kmeans_plus_plus(X, k, rng)`, which returns k rows of `X` as an array of shape (k, m).
    Draw the first with every row equally likely, and each later one by the k-means++ chances. k may
    be 1. Rows of `X` may repeat, but at least k are different.

    `rng` is a NumPy generator, and all your randomness must come from it. `rng.integers(n)` gives a
    whole number from 0 to n − 1, and `rng.choice(n, p=chances)` gives one with those chances.

    To try it, run `kmeans_plus_plus(np.array([[0], [1], [4], [10]]), 2, np.random.default_rng(0))`.
    There is no single right output, so the check calls your function about two thousand times, and
    compares how often each result comes up with how often it should.
    """
    chosen = [rng.integers(len(X))]
    for _ in range(k - 1):
        chosen.append(rng.choice(len(X), p=next_chances(X, X[chosen])))
    return X[chosen]


SHARES = {"with replacement": 0, "no weights": 0, "always the farthest": 0.25}
SHARES |= dict.fromkeys(["same first centre", "never the last row", "never the first row"], 0.75)
kmeans_plus_plus.mistakes += [
    Mistake(name, *wrong, share=SHARES.get(name, 0.5)) for name, wrong in WRONG_RULES.items()
]


@kmeans_plus_plus.mistake("These look like row numbers. Return the rows themselves.")
def row_numbers(X: Points, k: int, rng: Rng) -> Any:
    return rng.permutation(len(X))[:k]
