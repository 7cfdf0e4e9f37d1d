"""What several of this lesson's exercises use."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker import chance
from kmeans_edu.course.checker.chance import Chances, Rows
from kmeans_edu.course.exercise import Seeded
from kmeans_edu.course.vocabulary import Centers, Floats, Points, Rng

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
