"""Lesson 06: choosing a start, and choosing among many."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

import kmeans_edu as km
from kmeans_edu.api.results import Clustering
from kmeans_edu.core import seeding
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng
from kmeans_edu.course.checker import chance
from kmeans_edu.course.checker.chance import Chances, Rows
from kmeans_edu.course.checker.truncation import TRUNCATED, is_truncated, naming_truncation
from kmeans_edu.course.comparing import Wrong, numbers, parts, same, whole_numbers
from kmeans_edu.course.exercise import (
    Case,
    Choice,
    Code,
    Mistake,
    Seeded,
    Value,
    Written,
    function_exercise,
)
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.lessons.lesson05 import PIECES, partition_sse

NOTEBOOK = "06_initialization"

Frozen = tuple[tuple[float, ...], ...]  # Points that can be the key of a cache.

NOT_SQUARED = "Your chances go by the distance, where k-means++ uses the squared distance."
TOO_STRONG = "Far points are favoured too strongly, as when a squared distance is squared again."
LAST_ONLY = "Distances are measured to the latest centre only. Use each point's nearest centre."
ADDED_UP = "A point's distances to all the centres are combined. Only the nearest one counts."
FARTHEST_CENTRE = "Each point is measured to its farthest centre. Use its nearest."


def shares(weights: Any) -> Floats:
    return np.asarray(weights, dtype=float) / np.sum(weights)


def table(X: Points, centers: Centers) -> Floats:
    return km.plain.squared_distances(X, centers)


chances_by_hand = Value(
    name="chances_by_hand",
    answer=shares([0, 1, 16, 9, 0]),
    tolerance=0.006,
    mistakes=[
        Mistake("not squared", shares([0, 1, 4, 3, 0]), NOT_SQUARED),
        Mistake("last centre only", shares([100, 81, 36, 9, 0]), LAST_ONLY),
        Mistake("first centre only", shares([0, 1, 16, 49, 100]), "The centre at 10 counts too."),
        Mistake("all centres", shares([100, 82, 52, 58, 100]), ADDED_UP),
        Mistake("not shares", [0, 1, 16, 9, 0], "Those are the right weights. Make them sum to 1."),
        Mistake("percentages", 100 * shares([0, 1, 16, 9, 0]), "Give them out of 1, not 100."),
        Mistake("the farthest", [0, 0, 1, 0, 0], "That is farthest-first. Others have a chance."),
    ],
    hints=[
        "Write down each point's distance to the nearer of the two centres.",
        "Square those distances, and divide each by the total of the squares.",
    ],
)


# next_chances


def chances_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        if len(centers) < len(X):
            yield Case(trait, X=X, centers=X[: len(centers)])


@naming_truncation
@function_exercise(
    cases=chances_cases,
    may_use=PIECES,
    hints=[
        "Begin with the (n, k) table of squared distances. Which entry of each row matters?",
        "`min(axis=1)` leaves one weight for each point. What must you divide the weights by, "
        "so that they add up to 1?",
    ],
)
def next_chances(X: Points, centers: Centers) -> Floats:
    return shares(table(X, centers).min(axis=1))


@next_chances.mistake(NOT_SQUARED)
def not_squared(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers).min(axis=1) ** 0.5)


@next_chances.mistake(TOO_STRONG)
def squared_twice(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers).min(axis=1) ** 2)


@next_chances.mistake(LAST_ONLY)
def last_centre_only(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers)[:, -1])


@next_chances.mistake(ADDED_UP)
def all_centres(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers).sum(axis=1))


@next_chances.mistake(FARTHEST_CENTRE)
def farthest_centre(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers).max(axis=1))


@next_chances.mistake("These are the right weights, but chances must add up to 1.")
def not_shares(X: Points, centers: Centers) -> Any:
    return table(X, centers).min(axis=1)


@next_chances.mistake("The weights are divided by the largest. Chances must add up to 1.")
def shares_of_the_largest(X: Points, centers: Centers) -> Any:
    return not_shares(X, centers) / not_shares(X, centers).max()


@next_chances.mistake("This has a number for each centre. You want the other axis.")
def wrong_axis(X: Points, centers: Centers) -> Any:
    return shares(table(X, centers).min(axis=0))


# farthest_first


def greedily(X: Points, k: int, score: Callable[[Floats], Floats]) -> Centers:
    """Row 0, and then each time the row with the highest `score` of its squared distances."""
    chosen = [0]
    while len(chosen) < k:
        chosen.append(int(score(table(X, X[chosen])).argmax()))
    return X[chosen]


def farthest_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[0.0], [1], [4], [10]]), k=3)
    for trait, X, centers in points_and_centers(rng):
        k = min(len(centers) + 1, len(X)) if len(centers) > 1 else 1
        d2 = np.sort(
            np.minimum.accumulate(table(X, farthest_first.reference(X, k)), axis=1), axis=0
        )
        if len(X) > 3 and (d2[-2, :-1] < d2[-1, :-1] * (1 - 1e-8)).all():  # No tie for farthest.
            yield Case(trait, X=X, k=k)


@function_exercise(
    cases=farthest_cases,
    may_use=PIECES,
    hints=[
        "Follow the example by hand. After 0 and 10 are chosen, which point does it find farthest?",
        "`d2` should hold each point's squared distance to its nearest chosen row. What does it "
        "forget each time round the loop?",
        "Measure to all of `X[chosen]`, and keep the smallest for each point.",
    ],
)
def farthest_first(X: Points, k: int) -> Centers:
    return greedily(X, k, lambda d2: d2.min(axis=1))


@farthest_first.given
def from_the_latest(X: Points, k: int) -> Centers:
    return greedily(X, k, lambda d2: d2[:, -1])


@farthest_first.mistake(ADDED_UP)
def from_all_together(X: Points, k: int) -> Any:
    return greedily(X, k, lambda d2: d2.sum(axis=1))


@farthest_first.mistake(FARTHEST_CENTRE)
def from_the_farthest(X: Points, k: int) -> Any:
    return greedily(X, k, lambda d2: d2.max(axis=1))


@farthest_first.mistake(f"No row comes twice now, but the cause remains. {LAST_ONLY}")
def only_skips_repeats(X: Points, k: int) -> Any:
    return greedily(X, k, lambda d2: d2[:, -1] * d2.all(axis=1))


# kmeans_plus_plus


class Rule(NamedTuple):
    """A way to seed. The weights for the next row come from the distances to those chosen."""

    weights: Callable[[Floats], Any] = lambda d2: d2.min(axis=1)
    measure: Callable[[Points, Centers], Floats] = table
    first: Callable[[int], Any] = np.ones

    def __call__(self, X: Points, k: int, rng: Rng) -> Centers:
        return X[list(self.rows(frozen(X), k, rng))]

    def rows(self, points: Frozen, k: int, rng: Rng) -> Rows:
        chosen: Rows = ()
        while len(chosen) < k:
            totals = next_shares(self, points, chosen).cumsum()
            chosen += (int(totals.searchsorted(rng.random())),)
        return chosen

    def chances(self, X: Points, k: int, *, ordered: bool = False) -> Chances:
        """Of each set of rows, or each sequence. Copies of a point go by the first one's number."""
        return exact_chances(self, frozen(X), k)[ordered]


def frozen(X: Points) -> Frozen:
    return tuple(map(tuple, X.tolist()))


@lru_cache(maxsize=2048)
def next_shares(rule: Rule, points: Frozen, chosen: Rows) -> Floats:
    X = np.array(points, dtype=float)
    weights = rule.weights(rule.measure(X, X[list(chosen)])) if chosen else rule.first(len(X))
    return shares(weights if weights.any() else np.ones(len(X)))


def unordered(rows: Rows) -> Rows:
    return tuple(sorted(rows))


@lru_cache(maxsize=512)
def exact_chances(rule: Rule, points: Frozen, k: int) -> tuple[Chances, Chances]:
    names = [points.index(point) for point in points]

    def weights(chosen: Rows) -> Floats:
        return np.bincount(names, next_shares(rule, points, chosen)).astype(float)

    in_order = dict(chance.sequences(k, weights))
    return chance.pooled(in_order.items(), unordered), in_order


RIGHT_RULE, UNWEIGHTED = Rule(), Rule(lambda d2: d2.all(axis=1))


def power(p: float) -> Rule:
    return Rule(lambda d2: d2.min(axis=1) ** (p / 2))


def gaps(X: Points, centers: Centers) -> Floats:
    return X[:, None] - centers


SAME_CHOICE = (
    "The first centre is the same every time. Draw it with `rng`, from all n rows, and do not "
    "make a generator or set a seed of your own."
)
NO_WEIGHTS = (
    "Near points are drawn as often as far ones. Give `rng.choice` the chances, as `p=`, and add "
    "nothing to the weights: even a tiny constant swamps them when the data is in small units."
)
FIRST_ONLY = "Distances are measured to the first centre only. Work them out again after each draw."
NOT_NEAREST = "Only a point's nearest centre counts. This uses all the centres, or the farthest."
MISMEASURED = "The squared distances are wrong: square each feature's difference, and add them all."
WRONG_RULES = {
    "same first centre": (Rule(first=lambda n: np.arange(n) == 0), SAME_CHOICE),
    "never the last row": (
        Rule(first=lambda n: np.arange(n) < n - 1),
        "The last row is never drawn first. `rng.integers(n)` already stops short of n.",
    ),
    "never the first row": (
        Rule(first=lambda n: np.arange(n) > 0),
        "Row 0 is never drawn first. Every row should have the same chance.",
    ),
    "with replacement": (power(0), NO_WEIGHTS),
    "no weights": (
        UNWEIGHTED,
        "Every point not yet chosen is equally likely. Far points should be likelier.",
    ),
    "not squared": (power(1), NOT_SQUARED),
    "cubed": (power(3), TOO_STRONG),
    "squared twice": (power(4), TOO_STRONG),
    "always the farthest": (
        Rule(lambda d2: d2.min(axis=1) == d2.min(axis=1).max()),
        "It always takes the farthest point, which is farthest-first. k-means++ draws at random.",
    ),
    "last centre only": (Rule(lambda d2: d2[:, -1]), LAST_ONLY),
    "last centre only, without repeats": (Rule(lambda d2: d2[:, -1] * d2.all(axis=1)), LAST_ONLY),
    "first centre only": (Rule(lambda d2: d2[:, 0]), FIRST_ONLY),
    "first centre only, without repeats": (Rule(lambda d2: d2[:, 0] * d2.all(axis=1)), FIRST_ONLY),
    "all centres": (Rule(lambda d2: d2.sum(axis=1)), NOT_NEAREST),
    "farthest centre": (Rule(lambda d2: d2.max(axis=1)), NOT_NEAREST),
    "manhattan": (Rule(measure=lambda X, c: np.abs(gaps(X, c)).sum(axis=2) ** 2), MISMEASURED),
    "summed before squaring": (Rule(measure=lambda X, c: gaps(X, c).sum(axis=2) ** 2), MISMEASURED),
    "two features only": (Rule(measure=lambda X, c: table(X[:, :2], c[:, :2])), MISMEASURED),
}


def seeded(rng: Rng) -> Seeded:
    return Seeded(int(rng.integers(10_000)))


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


def draw_shares(draws: list[Any], chances: Chances, name: Callable[[Any], str], xlabel: str) -> Any:
    """The outcomes on which the draws are farthest from their chances."""
    counts = Counter(draws)
    both = {o: (chances.get(o, 0), counts[o] / len(draws)) for o in {*chances, *counts}}
    shown = sorted(sorted(both, key=lambda o: (-abs(both[o][0] - both[o][1]), o))[:4])
    expected, yours = np.round([both[outcome] for outcome in shown], 2).T
    return km.plot.bars(
        map(name, shown),
        {"expected": expected, "yours": yours},
        xlabel=xlabel,
        ylabel="share of calls",
        alt="How often each result should come up, beside how often yours did.",
        size=(620, 250),
    )


def draw_seedings(got: list[Any], expected: None, X: Points, k: int, rng: Any) -> Any:
    def name(rows: Rows) -> str:
        if X.shape[1] == 1:
            return ", ".join(f"{value:g}" for value in sorted(X[list(rows), 0]))
        return ", ".join(map(str, rows))

    xlabel = "points chosen" if X.shape[1] == 1 else "rows chosen"
    sets = [*map(unordered, rows_drawn(got, X, k))]
    return draw_shares(sets, RIGHT_RULE.chances(X, k), name, xlabel)


@function_exercise(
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
)
def kmeans_plus_plus(X: Points, k: int, rng: Rng) -> Centers:
    return seeding.kmeans_plus_plus(X, k, rng)


kmeans_plus_plus.mistakes += [Mistake(name, *wrong) for name, wrong in WRONG_RULES.items()]


@kmeans_plus_plus.mistake("These look like row numbers. Return the rows themselves.")
def row_numbers(X: Points, k: int, rng: Rng) -> Any:
    return rng.permutation(len(X))[:k]


def whole_runs(got: Any, expected: int) -> None:
    if expected - 1 < numbers(got, (), "Your answer") < expected:
        raise Wrong("Your answer is not a whole number.", "not rounded")
    same(got, expected, "Your answer")


restarts_needed = Value(
    name="restarts_needed",
    answer=21,
    judge=whole_runs,
    mistakes=[
        Mistake(
            "not rounded",
            20.6,
            "That is where the chance crosses 99%, but you cannot make part of a run. Round up.",
        ),
        Mistake(
            "rounded down", 20, "Nearly. Work out the chance that all 20 fail: is it under 1%?"
        ),
        Mistake(
            "chances added",
            5,
            "Chances of success do not add: five runs can all fail. Multiply chances of failure.",
        ),
        Mistake("success for failure", 3, "0.2 is the chance that a run succeeds. Use failure's."),
    ],
    hints=[
        "You miss the best only if every run misses it. What is the chance of that, for r runs?",
        "Find the smallest r for which `0.8**r` is at most 0.01. A short loop will do it.",
    ],
)


# best_of_restarts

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
def run_from(points: Frozen, rows: Rows) -> Clustering:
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
    if isinstance(got, str) and got == f"<{Clustering.__name__}>":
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


def runs(X: Points, k: int, n_init: int, rng: Rng, rule: Rule = RIGHT_RULE) -> list[Clustering]:
    points = frozen(X)
    return [run_from(points, unordered(rule.rows(points, k, rng))) for _ in range(n_init)]


def lowest(fits: list[Clustering]) -> tuple[Centers, Labels]:
    best = min(fits, key=lambda fit: fit.sse)
    return best.centers, best.labels


@function_exercise(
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
)
def best_of_restarts(X: Points, k: int, n_init: int, rng: Rng) -> tuple[Centers, Labels]:
    return lowest([km.lloyd(X, seeding.kmeans_plus_plus(X, k, rng)) for _ in range(n_init)])


@best_of_restarts.mistake(
    "It does no better than a single run. Either all the runs share one start or one seed, or it "
    "keeps the last run, or the first, whatever its SSE. Print each run's SSE to see which."
)
def one_run_only(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, 1, rng))


@best_of_restarts.mistake(
    "Every call gives the same result, so the runs use fixed seeds. Draw each start from the `rng` "
    "that you are given. `km.initial_centers` needs `seed=rng`, or it uses 0 every time."
)
def seeds_of_its_own(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, 1, np.random.default_rng(0)))


@best_of_restarts.mistake("It keeps the run with the highest SSE. Lower is better.")
def keeps_the_worst(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest([max(runs(X, k, n_init, rng), key=lambda fit: fit.sse)])


@best_of_restarts.mistake("It makes more than `n_init` runs. One before the loop counts too.")
def one_run_too_many(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, n_init + 1, rng))


@best_of_restarts.mistake("It makes many runs, however few are asked for. Use `n_init`.")
def ignores_n_init(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, 10, rng))


@best_of_restarts.mistake("The starts are plain random rows. Choose them by k-means++.")
def random_starts(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, n_init, rng, UNWEIGHTED))


@best_of_restarts.mistake("Another round would change it. Run Lloyd's algorithm to the end.")
def not_finished(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    start = RIGHT_RULE(X, k, rng)
    return start, km.plain.assign(X, start)


@best_of_restarts.mistake(
    "The centres and the labels do not belong together. Keep both from the end of the same run."
)
def mixes_runs(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    fits = runs(X, k, n_init, rng)
    return lowest(fits)[0], fits[-1].labels


@best_of_restarts.mistake("Return `centers, labels`, in that order.")
def labels_first(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return lowest(runs(X, k, 1, rng))[::-1]


@best_of_restarts.mistake("This is the whole fit. Return its `.centers` and its `.labels`.")
def returns_the_fit(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    return runs(X, k, 1, rng)[0]


@best_of_restarts.mistake(TRUNCATED)
def truncated(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    centers, labels = lowest(runs(X, k, n_init, rng))
    return centers.astype(X.dtype), labels


def badly_seeded(name: str) -> Mistake:
    rule, diagnosis = WRONG_RULES[name]
    diagnosis = FORGETS if name in FORGETFUL else diagnosis  # Their results look much alike.

    def restarts(X: Points, k: int, n_init: int, rng: Rng) -> Any:
        return lowest(runs(X, k, n_init, rng, rule))

    return Mistake(name, restarts, f"The starts are not those of k-means++. {diagnosis}")


best_of_restarts.mistakes += map(badly_seeded, WRONG_PAIRS + FORGETFUL)


why_random = Choice(
    name="why_random",
    right="a",
    explanations={
        "a": "The group's weight is 100 × 10² = 10,000 and the stray's is 30² = 900, so the group "
        "is about 11 times as likely.",
        "b": "That is what farthest-first would do. k-means++ gives every point a chance, and the "
        "chances of a group's points add up.",
        "c": "That compares the stray with one point of the group. There are 100 such points.",
        "d": "That counts the points and ignores their distances, as a plain random start would.",
    },
    hints=[
        "A point's weight is its squared distance to the nearest centre. What is a group's weight?",
        "Compare 100 points at distance 10 with one point at distance 30.",
    ],
)

same_answer_twice = Written(
    name="same_answer_twice",
    question=(
        'A colleague says: "My clusters used to change every time I ran k-means. I fixed the seed, '
        'and now they never change, so they are reliable." In a few sentences, say what fixing the '
        "seed did and did not achieve, what you would do about it, and how you would tell whether "
        "that was enough."
    ),
    rubric=[
        "Says that a fixed seed makes a run repeatable, and no better: it may repeat a poor one.",
        "Proposes a remedy, such as restarts from k-means++ or moving centres, chosen by SSE.",
        "Gives a way to judge the result, such as whether other seeds agree on the lowest SSE.",
    ],
    hints=[
        "The lesson's first picture was made with a fixed seed.",
        "What did the changing clusters tell your colleague, before the seed hid it?",
    ],
)

EXERCISES = [
    chances_by_hand,
    why_random,
    next_chances,
    farthest_first,
    kmeans_plus_plus,
    restarts_needed,
    best_of_restarts,
    same_answer_twice,
]
