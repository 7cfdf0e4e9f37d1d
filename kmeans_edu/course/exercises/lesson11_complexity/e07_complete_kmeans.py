from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import Wrong, numbers, parts, whole_numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Points, Rng

from ..lesson06_initialization.e07_best_of_restarts import (
    GROUPS,
    SLOW,
    best_of_restarts,
    final_sse,
    final_sses,
    is_best_of,
    lowest,
    restart_cases,
    returns_the_fit,
)
from ..lesson06_initialization.e07_best_of_restarts import draw_endings as draw_sse_shares
from ..lesson06_initialization.shared import Frozen, frozen, seeded

# About one k-means++ start in 13 empties a cluster in the second round.
SQUEEZED = np.repeat([-5.0, 7, 9, 22, 26], [1, 1, 2, 4, 6])[:, None]
MARGIN = 1.01  # Of the library's SSE. A single run on the birds seldom misses it, let alone five.


@cache
def birds() -> Points:
    body = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
    return km.datasets.points("penguins", body)


def whole_cases(rng: Rng) -> Iterator[Case]:
    yield from (case for case in restart_cases(rng) if case.args["X"] is not SLOW)
    yield Case("k = 1", X=GROUPS * 1.0, k=1, n_init=1, rng=seeded(rng))
    yield Case("k equal to n", X=GROUPS * 1.0, k=5, n_init=1, rng=seeded(rng))
    tiny = SLOW * 1e-11  # Catches a run that stops early, by a threshold or a low cap.
    yield Case("very small values", draws=14, X=tiny, k=2, n_init=1, rng=seeded(rng))
    emptying = "a cluster that empties during the run"
    yield Case(emptying, draws=80, X=SQUEEZED, k=3, n_init=1, rng=seeded(rng))
    scaled = (birds() - birds().mean(axis=0)) / birds().std(axis=0)
    yield Case("real data", X=birds()[:, :2], k=3, n_init=5, rng=seeded(rng))
    yield Case("real data", X=scaled, k=2, n_init=5, rng=seeded(rng))


@lru_cache(maxsize=8)
def library_sse(points: Frozen, k: int) -> float:
    return km.kmeans(np.array(points), k).sse


def finished_sse(got: Any, X: Points, k: int) -> float:
    """The SSE of one result, once it is known to be a fixed point with k clusters."""
    found, labels = parts(got, 2)
    if numbers(labels, None).ndim == 1:
        empty = len(set(whole_numbers(labels, len(X), k, "`labels`"))) < k
        if empty or np.isnan(numbers(found, None, "`centers`", finite=False)).any():
            raise Wrong("A result has fewer than k clusters.", "no repair")
    return final_sse(got, X, k)


def as_good_as_theirs(got: Any, expected: Any, X: Points, k: int, n_init: int, rng: Any) -> None:
    if np.array_equal(X, SQUEEZED):
        final_sses(got, X, k, finished_sse)
    elif expected is None:
        is_best_of(got, None, X, k, n_init, rng)
    elif finished_sse(got, X, k) > MARGIN * library_sse(frozen(X), k):
        raise Wrong("Its SSE is more than 1% above the library's.")


def draw_endings(got: Any, expected: Any, X: Points, **args: Any) -> Any:
    if expected is None and not np.array_equal(X, SQUEEZED):
        return draw_sse_shares(got, None, X, **args)
    return None


@function_exercise(
    title="All of k-means",
    cases=whole_cases,
    judge=as_good_as_theirs,
    picture=draw_endings,
    may_use=["squared_distances", "assign", "update", "sse"],
    praise="On the penguins its SSE is within 1% of the library's. You have written k-means.",
    hints=[
        "It is one loop over the runs, with two loops inside, one after the other: the first "
        "grows the start to k centres, and the second runs rounds. Get n_init = 1 working first.",
        "One table serves for nearly everything. Along a row of squared distances, `min` gives "
        "the point's k-means++ weight and its share of the SSE, and `argmin` gives its label.",
        "In a round, a centre's new place is the mean of its points or, if it has none, the point "
        "with the largest error. Note each run's SSE, centres and labels, and return the lowest.",
    ],
    explanation="""
    **Why it works.** One quantity runs through all of it: `errors`, each point's squared distance
    to its nearest centre. It gives k-means++ its chances, it picks the spare point for an empty
    cluster, and its sum is the SSE that chooses between runs.

    A repair moves a centre, so the loop cannot stop in a round that made one. If two clusters are
    empty at once, both go to the same spare point, and one of them is repaired again in the next
    round.

    With $r$ runs the time is $O(rtknm)$. The table `d2` takes $nk$ numbers, so for very large data
    you would go through `X` in chunks, as in exercise 4.
    """,
)
def complete_kmeans(X, k, n_init, rng):
    """
    Write `complete_kmeans(X, k, n_init, rng)`, which returns `centers, labels`. It makes exactly
    `n_init` runs, and returns the one with the lowest SSE. Each run does this:

    1. Start by k-means++. The first centre is a row of `X`, each equally likely. Each later one is
       a row drawn with a chance in proportion to its squared distance from the nearest centre so
       far.
    2. Assign and update until the centres stay exactly where they were. A cap of 300 rounds is
       plenty.
    3. Whenever a cluster is empty, move its centre onto the point that is farthest from its own
       centre, and carry on. Any other repair that ends with k clusters is accepted too.

    All randomness must come from `rng`: `rng.integers(n)` and `rng.choice(n, p=chances)` are
    enough. `X` has at least k distinct rows. It may hold integers, or very small or very large
    numbers, and must not be changed. k may be 1.

    You may use `km.squared_distances`, `km.assign`, `km.update` and `km.sse`. (`km.update` refuses
    an empty cluster, so repair first.) Try it from memory. If you copy helpers from your earlier
    notebooks, paste them into this one.

    To try it, run
    `complete_kmeans(np.array([[0], [1], [4], [10]]), 2, 5, np.random.default_rng(0))`. The check
    calls your function some 700 times on small data, to see that its chances are right. Then it
    runs it on the penguins, where its SSE must come within 1% of the library's.
    """
    runs = []
    for _ in range(n_init):
        centers = X[[rng.integers(len(X))]]
        while len(centers) < k:
            errors = km.squared_distances(X, centers).min(axis=1)
            centers = np.vstack([centers, X[rng.choice(len(X), p=errors / errors.sum())]])

        for _ in range(300):
            d2 = km.squared_distances(X, centers)
            labels, errors = d2.argmin(axis=1), d2.min(axis=1)
            spare = X[errors.argmax()]
            new = [X[labels == j].mean(axis=0) if j in labels else spare for j in range(k)]
            if np.array_equal(new, centers):
                break
            centers = np.array(new)
        runs.append((errors.sum(), centers, labels))

    _, centers, labels = min(runs, key=lambda run: run[0])
    return centers, labels


# Whatever can go wrong with restarts can go wrong here.
REWORDED = {
    "seeds of its own": "Every call gives the same result. Draw everything from the `rng` given.",
    "not finished": "Another round would change it. Go on until the centres are exactly where they "
    "were: `np.allclose`, or any fixed threshold, stops too soon on small numbers.",
}

complete_kmeans.mistakes += [
    replace(mistake, diagnosis=REWORDED.get(mistake.name, mistake.diagnosis))
    for mistake in best_of_restarts.mistakes
    if mistake.answer is not returns_the_fit
]


@complete_kmeans.mistake(
    "Now and then a cluster empties during a run, and stays empty. Move its centre onto a point, "
    "as in lesson 07, and carry on.",
    share=0.75,
)
def no_repair(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    starts = [km.initial_centers(X, k, seed=rng) for _ in range(n_init)]
    centers, labels = lowest([km.lloyd(X, start, on_empty="drop") for start in starts])
    return np.vstack([centers, np.full((k - len(centers), X.shape[1]), np.nan)]), labels
