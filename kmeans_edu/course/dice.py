"""Random numbers for questions, which are the same on any machine and in any release.

NumPy is free to change what a seeded Generator gives. Python promises that `random()` will not
change, so everything here is made from that alone, by exact arithmetic.
"""

import math
import random
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np

Item = TypeVar("Item")
Shape = int | tuple[int, ...]


class Dice:
    """With a `shape`, a method gives an array of such draws."""

    def __init__(self, seed: str) -> None:
        self._fraction = random.Random(seed).random

    def integer(self, low: int, high: int, shape: Shape = ()) -> Any:
        """A whole number from `low` to `high`, both included."""
        return _filled(shape, lambda: low + int(self._fraction() * (high - low + 1)))

    def uniform(self, low: float, high: float, shape: Shape = ()) -> Any:
        return _filled(shape, lambda: low + self._fraction() * (high - low))

    def normal(self, shape: Shape = ()) -> Any:
        """Mean 0 and spread 1: twelve fractions added up, since logarithms vary by machine."""
        return _filled(shape, lambda: math.fsum(self._fraction() for _ in range(12)) - 6)

    def pick(self, items: Iterable[Item]) -> Item:
        return self.sample(items, 1)[0]

    def sample(self, items: Iterable[Item], count: int) -> list[Item]:
        """Different items, in a random order. Give a list or a range: a set's order can vary."""
        left = list(items)
        if count > len(left):
            raise ValueError(f"Cannot draw {count} different items from {len(left)}.")
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(count)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        listed = list(items)
        return self.sample(listed, len(listed))

    def points(self, n: int, m: int = 2, high: int = 9) -> np.ndarray:
        """(n, m): different points, whose coordinates are whole numbers from 0 to `high`."""
        if n > (high + 1) ** m:
            raise ValueError(f"There are not {n} different points with coordinates up to {high}.")
        found: dict[tuple[int, ...], None] = {}
        while len(found) < n:
            found[tuple(self.integer(0, high) for _ in range(m))] = None
        return np.array(list(found))


def _filled(shape: Shape, draw: Callable[[], float]) -> Any:
    if shape == ():
        return draw()
    return np.reshape([draw() for _ in range(np.prod(shape))], shape)
