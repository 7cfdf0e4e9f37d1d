"""Judge a randomised answer by its distribution, so that any correct use of `rng` passes.

`Chances` give each possible outcome its exact probability. They are worked out, never sampled.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from kmeans_edu.core.vocabulary import Floats

Chances: TypeAlias = Mapping[Any, float]
Rows: TypeAlias = tuple[int, ...]

FALSE_ALARM = 1e-9  # The most often that a right answer's draws fail one test.


def sequences(length: int, weights: Callable[[Rows], Floats]) -> Iterator[tuple[Rows, float]]:
    """Each way to draw `length` rows in turn, and its chance. `weights(so_far)` guides a draw."""
    if length == 0:
        yield (), 1.0
        return
    for so_far, chance in sequences(length - 1, weights):
        shares = weights(so_far)
        for row in np.flatnonzero(shares).tolist():
            yield (*so_far, row), chance * float(shares[row] / shares.sum())


def pooled(ways: Iterable[tuple[Any, float]], outcome: Callable[[Any], Hashable]) -> Chances:
    """The chance of each outcome, from the chances of all the ways to reach it."""
    total: dict[Hashable, float] = defaultdict(float)
    for way, chance in ways:
        total[outcome(way)] += chance
    return dict(total)


def best_of(tries: int, chances: Chances, *, highest: bool = False) -> Chances:
    """The chances for the lowest, or the highest, of several independent draws of a number."""
    ranked = sorted(chances, reverse=highest)
    no_better = np.cumsum([0.0, *(chances[value] for value in reversed(ranked))]) ** tries
    return dict(zip(reversed(ranked), np.diff(no_better).tolist()))


def surprise(draws: Sequence[Hashable], chances: Chances) -> float:
    """The log of how much likelier the draws are under their own shares than under `chances`."""
    counts = Counter(draws)
    if not all(chances.get(outcome) for outcome in counts):
        return math.inf
    return sum(n * math.log(n / len(draws) / chances[outcome]) for outcome, n in counts.items())


def fits(draws: Sequence[Hashable], chances: Chances, false_alarm: float = FALSE_ALARM) -> bool:
    """Whether the draws could have come from these chances."""
    # With f + 1 outcomes, a surprise of s > f or more has a chance of at most e⁻ˢ (e s / f)ᶠ
    # (Agrawal's bound). Unlike chi-squared, it holds for few draws and rare outcomes too.
    s, f = surprise(draws, chances), max(len(chances) - 1, 1)
    return s <= f or (s < math.inf and f - s + f * math.log(s / f) > math.log(false_alarm))


def likeliest(draws: Sequence[Hashable], rivals: Mapping[str, Chances]) -> str:
    """The rival that explains the draws best, the first of equals, or "" if none fits them."""
    plausible = [name for name, chances in rivals.items() if fits(draws, chances, 1e-6)]
    return min(plausible, key=lambda name: round(surprise(draws, rivals[name]), 6), default="")
