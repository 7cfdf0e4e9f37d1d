"""One axis of a panel: its range, its ticks, and where a value falls along it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor, log10
from typing import Any, TypeAlias

import numpy as np

from kmeans_edu.core.vocabulary import Floats
from kmeans_edu.views.style import number

Ticks: TypeAlias = Mapping[Any, str] | Iterable[float] | None

MOST_TICKS = 7


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    log: bool = False
    whole: bool = False  # It counts things, so a tick at 2.5 would mean nothing.

    @classmethod
    def holding(cls, values: Floats, log: bool, least: float = 0.0) -> "Axis":
        """An axis for these values, with room to spare. If they are alike it spans `least`."""
        values = values[np.isfinite(values) & ((values > 0) | (not log))]
        low, high = (values.min(), values.max()) if len(values) else (1.0, 1.0)
        if high - low <= 1e-12 * abs(low):
            reach = least / 2 or abs(low) / 2 or 1.0
            low, high = low - reach, high + reach
        tight = cls(float(low), float(high), log, bool((values == values.round()).all()))
        return tight.stretched(1.14)

    @property
    def span(self) -> float:
        return abs(self.high - self.low)

    def stretched(self, factor: float) -> "Axis":
        low, high = self.value(np.array([1 - factor, 1 + factor]) / 2).tolist()
        return Axis(low, high, self.log, self.whole)

    def fraction(self, values: Any) -> Floats:
        """How far along the axis each value lies, from 0 to 1."""
        with np.errstate(divide="ignore", invalid="ignore"):
            scale: Any = np.log if self.log else np.asarray
            return (scale(values) - scale(self.low)) / (scale(self.high) - scale(self.low))

    def value(self, fractions: Any) -> Floats:
        if self.log:
            return self.low * (self.high / self.low) ** fractions
        return self.low + (self.high - self.low) * fractions

    def ticks(self, wanted: Ticks) -> dict[float, str]:
        """The ticks that are in range, with their text: those wanted, or round numbers."""
        if wanted is None:
            return _usual_ticks(self)
        if not isinstance(wanted, Mapping):
            values = list(wanted)
            wanted = {value: number(value) for value in values}
            if len(set(wanted.values())) < len(wanted):  # Far from zero, more digits are needed.
                wanted = {value: f"{value:.12g}" for value in values}
        return {v: str(text) for v, text in wanted.items() if -1e-9 < self.fraction(v) < 1 + 1e-9}

    def round_numbers(self) -> Iterable[float]:
        """Ticks that cover the axis, at steps of 1, 2 or 5 times a power of ten."""
        low, high = sorted((self.low, self.high))
        if self.log and high > 5 * low:
            within = (1, 2, 5) if high <= 200 * low else (1,)
            powers = range(floor(log10(low)), floor(log10(high)) + 1)
            powers = powers[:: ceil(len(powers) / (MOST_TICKS + 2))]
            return [i * 10.0**p for p in powers for i in within]
        finest = 1 if self.whole and floor(high) > ceil(low) else 1e-300
        least = max((high - low) / MOST_TICKS, finest)
        power = floor(log10(least))
        step = next(i for i in (1, 2, 5, 10) if i * 10.0**power >= least)
        counts = range(floor(low / step / 10.0**power), ceil(high / step / 10.0**power) + 1)
        return [float(f"{count * step}e{power}") for count in counts]


@lru_cache(maxsize=64)  # A widget's axes seldom change from one frame to the next.
def _usual_ticks(axis: Axis) -> dict[float, str]:
    return axis.ticks(axis.round_numbers())
