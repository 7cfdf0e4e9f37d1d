import pickle
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker import chance
from kmeans_edu.course.checker.chance import Chances, Rows
from kmeans_edu.course.checker.truncation import TRUNCATED, is_truncated
from kmeans_edu.course.comparing import Wrong, numbers, parts, same, whole_numbers
from kmeans_edu.course.exercise import Case, Code, Mistake, function_exercise
from kmeans_edu.course.vocabulary import Centers, Labels, Points, Rng

from ..lesson05_convergence.e06_best_single_move import partition_sse
from ..lesson05_convergence.shared import PIECES
from .e05_kmeans_plus_plus import kmeans_plus_plus
from .shared import (
    RIGHT_RULE,
    UNWEIGHTED,
    WRONG_RULES,
    Frozen,
    Rule,
    draw_shares,
    frozen,
    seeded,
    unordered,
)

# A result shows where its run ended, and not how it began. So these are chosen for endings that
# give the start away, and no run from their points meets a tie.
# For k = 2, RUGGED has three fixed points, whose chances swing with the power of the distance.
RUGGED = np.repeat([0.0, 3, 10, 27, 50], [6, 1, 9, 1, 1])[:, None]
# For k = 3, a seeding that forgets a centre gives a crowd two, and the point at 19 none.
CROWDED = np.repeat([0.0, 1, 19, 2000, 2001], [20, 20, 1, 2, 2])[:, None]
SLOW = 1.27 ** np.arange(14.0)[:, None]
GROUPS = np.array([[0, 0, 1], [3, 0, 0], [9, 1, 0], [12, 5, 1], [2, 1, 17]])


def restart_cases(rng: Rng) -> Iterator[Case]:
    X, crowded = (rng.permutation(points) + rng.integers(5) for points in (RUGGED, CROWDED))
    yield Case("n_init = 1", draws=340, X=X, k=2, n_init=1, rng=seeded(rng))
    yield Case("k = 3", draws=80, X=crowded, k=3, n_init=1, rng=seeded(rng))
    yield Case("very small values", draws=64, X=X * 1e-9, k=2, n_init=4, rng=seeded(rng))
    yield Case("very large values", draws=2, X=X * 1e8, k=3, n_init=2, rng=seeded(rng))
    yield Case("integer arrays", draws=2, X=rng.permutation(GROUPS), k=2, n_init=2, rng=seeded(rng))
    yield Case("slow convergence", draws=16, X=SLOW, k=2, n_init=1, rng=seeded(rng))


@lru_cache(maxsize=1024)
def run_from(points: Frozen, rows: Rows) -> km.Clustering:
    X = np.array(points, dtype=float)
    return km.lloyd(X, X[list(rows)])


@lru_cache(maxsize=1024)
def means_and_sse(points: Frozen, groups: Rows) -> tuple[Centers, float | None]:
    """A labelling's means, and its SSE if it is a fixed point."""
    X, labels = np.array(points, dtype=float), np.array(groups)
    means = km.plain.update(X, labels, max(groups) + 1)
    fixed = np.array_equal(km.plain.assign(X, means), labels)
    return means, partition_sse(X, labels) if fixed else None


def one_run(X: Points, k: int, rule: Rule = RIGHT_RULE) -> Chances:
    """The chance of each final SSE, for one run of Lloyd's algorithm from this seeding."""
    points = frozen(X)

    def ending(rows: Rows) -> float | None:
        return means_and_sse(points, tuple(run_from(points, rows).labels.tolist()))[1]

    return chance.pooled(rule.chances(X, k).items(), ending)


def final_sse(got: Any, X: Points, k: int) -> float:
    """The SSE of one result, once it is known to be a finished run."""
    if isinstance(got, str) and got == f"<{km.Clustering.__name__}>":
        raise Wrong("It returns one object, where two arrays are wanted.", "returns the fit")
    found, groups = parts(got, 2)
    if numbers(groups, None).ndim == 2:
        raise Wrong("The two results are the wrong way round.", "labels first")
    centers = numbers(found, (k, X.shape[1]), "`centers`")
    labels = whole_numbers(groups, len(X), k, "`labels`")
    if len(set(labels)) < k:
        raise Wrong("A result has fewer than k clusters.", "not finished")
    means, sse = means_and_sse(frozen(X), tuple(labels.tolist()))
    if is_truncated(found, means):
        raise Wrong("The centres hold only whole numbers.", "truncated")
    if sse is None:
        raise Wrong("The result is not a finished run.", "not finished")
    try:
        same(centers, means)
    except Wrong:
        nearest = np.array_equal(km.plain.assign(X, centers), labels)
        cause = "not finished" if nearest else "mixes runs"
        raise Wrong("The centres are not the means of their points.", cause) from None
    return sse


def final_sses(got: list[Any], X: Points, k: int, judge: Code = final_sse) -> list[float]:
    """The SSE of each result. Many are the same, and each is judged only once."""
    keys = [*map(pickle.dumps, got)]
    sses = {key: judge(result, X, k) for key, result in dict(zip(keys, got)).items()}
    return [sses[key] for key in keys]


# Two centres show a wrong first draw or a wrong power. It takes a third to forget a centre.
WRONG_PAIRS = ["same first centre", "not squared", "squared twice", "always the farthest"]
FORGETFUL = [name for name in WRONG_RULES if "centre only" in name]
FORGETS = (
    "A draw seems to overlook a centre, as when distances are measured to the latest centre only, "
    "or the first. Each point's weight comes from the nearest of all those chosen."
)


def is_best_of(got: list[Any], expected: None, X: Points, k: int, n_init: int, rng: Any) -> None:
    draws, single = final_sses(got, X, k), one_run(X, k)
    if chance.fits(draws, chance.best_of(n_init, single)):
        return
    problem = f"Over {len(draws)} calls, its SSEs are not those of the best of `n_init` runs."
    if len(draws) > 10 and len({*map(pickle.dumps, got)}) == 1:
        raise Wrong(problem, "seeds of its own")
    rules = {name: WRONG_RULES[name][0] for name in (WRONG_PAIRS if k == 2 else FORGETFUL)}
    rules |= {"random starts": UNWEIGHTED} if k == 2 else {}
    rivals = {
        "one run only": single,
        "keeps the worst": chance.best_of(n_init, single, highest=True),
        "one run too many": chance.best_of(n_init + 1, single),
        "ignores n init": chance.best_of(10, single),
    } | {name: chance.best_of(n_init, one_run(X, k, rule)) for name, rule in rules.items()}
    raise Wrong(problem, chance.likeliest(draws, rivals))


def draw_endings(got: list[Any], expected: None, X: Points, k: int, n_init: int, rng: Any) -> Any:
    chances = chance.best_of(n_init, one_run(X, k))
    return draw_shares(final_sses(got, X, k), chances, "{:.4g}".format, "SSE of the result")


def runs(X: Points, k: int, n_init: int, rng: Rng, rule: Rule = RIGHT_RULE) -> list[km.Clustering]:
    points = frozen(X)
    return [run_from(points, unordered(rule.rows(points, k, rng))) for _ in range(n_init)]


def lowest(fits: list[km.Clustering]) -> tuple[Centers, Labels]:
    best = min(fits, key=lambda fit: fit.sse)
    return best.centers, best.labels


@function_exercise(
    title="Restarts",
    cases=restart_cases,
    judge=is_best_of,
    picture=draw_endings,
    may_use=[*PIECES, "initial_centers", "lloyd", "lloyd_steps"],
    hints=[
        "One run is `km.lloyd(X, kmeans_plus_plus(X, k, rng))`. It has `.sse`, `.centers` and "
        "`.labels`.",
        "Draw a new start inside the loop, from the same `rng`: it moves on by itself. Keep the "
        "whole of the best fit so far, and replace it only when a new one has a lower SSE.",
    ],
    explanation="""
    **Why it works.** A generator moves on each time it is used, so passing the same `rng` again
    gives a new start. Making a generator from the same seed inside the loop would give the same
    start every time. That bug is easy to miss, since the result is still a respectable clustering.

    Keeping the whole `fit` means that the centres and the labels cannot come from different runs.
    Starting from `None` avoids having to guess a number that is larger than every SSE.
    """,
)
def best_of_restarts(X, k, n_init, rng):
    """
    Write `best_of_restarts(X, k, n_init, rng)`. Make exactly `n_init` runs, at least one. Each gets
    a fresh k-means++ start, drawn with `rng`, and runs Lloyd's algorithm to the end. Return
    `centers, labels` from the run with the lowest SSE, which may be a very small number or a very
    large one.

    You may use `km.lloyd`, but not `km.kmeans`. For the starts, use your `kmeans_plus_plus`, or
    `km.initial_centers(X, k, seed=rng)`. To try it, run
    `best_of_restarts(np.array([[0], [1], [4], [10]]), 2, 5, np.random.default_rng(0))`. This check
    too judges many calls together.
    """
    best = None
    for _ in range(n_init):
        fit = km.lloyd(X, kmeans_plus_plus(X, k, rng))
        if best is None or fit.sse < best.sse:
            best = fit
    return best.centers, best.labels


@best_of_restarts.mistake(
    "It does no better than a single run. Either all the runs share one start or one seed, or it "
    "keeps the last run, or the first, whatever its SSE. Print each run's SSE to see which.",
    share=0.25,
)
def one_run_only(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, 1, rng))


@best_of_restarts.mistake(
    "Every call gives the same result, so the runs use fixed seeds. Draw each start from the `rng` "
    "that you are given. `km.initial_centers` needs `seed=rng`, or it uses 0 every time.",
    share=0.25,
)
def seeds_of_its_own(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, 1, np.random.default_rng(0)))


@best_of_restarts.mistake("It keeps the run with the highest SSE. Lower is better.", share=0.5)
def keeps_the_worst(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest([max(runs(X, k, n_init, rng), key=lambda fit: fit.sse)])


@best_of_restarts.mistake(
    "It makes more than `n_init` runs. One before the loop counts too.", share=0.75
)
def one_run_too_many(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, n_init + 1, rng))


@best_of_restarts.mistake("It makes many runs, however few are asked for. Use `n_init`.", share=0.5)
def ignores_n_init(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, 10, rng))


@best_of_restarts.mistake("The starts are plain random rows. Choose them by k-means++.", share=0.5)
def random_starts(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, n_init, rng, UNWEIGHTED))


@best_of_restarts.mistake(
    "Another round would change it. Run Lloyd's algorithm to the end.", share=0.25
)
def not_finished(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    start = RIGHT_RULE(X, k, rng)
    return start, km.plain.assign(X, start)


@best_of_restarts.mistake(
    "The centres and the labels do not belong together. Keep both from the end of the same run.",
    share=0.25,
)
def mixes_runs(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    fits = runs(X, k, n_init, rng)
    return lowest(fits)[0], fits[-1].labels


@best_of_restarts.mistake("Return `centers, labels`, in that order.", share=0.75)
def labels_first(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, n_init, rng))[::-1]


@best_of_restarts.mistake(
    "This is the whole fit. Return its `.centers` and its `.labels`.", share=0.25
)
def returns_the_fit(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return runs(X, k, 1, rng)[0]


@best_of_restarts.mistake(TRUNCATED, share=0.5)
def truncated(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    centers, labels = lowest(runs(X, k, n_init, rng))
    return centers.astype(X.dtype), labels


def badly_seeded(name: str) -> Mistake:
    rule, diagnosis = WRONG_RULES[name]
    diagnosis = FORGETS if name in FORGETFUL else diagnosis  # Their results look much alike.

    def restarts(X: Points, k: int, n_init: int, rng: Rng) -> Any:
        return lowest(runs(X, k, n_init, rng, rule))

    return Mistake(name, restarts, f"The starts are not those of k-means++. {diagnosis}", share=0.5)


best_of_restarts.mistakes += map(badly_seeded, WRONG_PAIRS + FORGETFUL)
