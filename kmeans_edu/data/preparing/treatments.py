"""How one column becomes features. A treatment is fitted once, then applied to any rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np

from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Floats, Points
from kmeans_edu.data.columns import Column
from kmeans_edu.data.messages import listed, quoted

MOST_ONE_HOT = 200


def standard_scaling(x: Floats) -> tuple[float, float]:
    return x.mean(), x.std()


def minmax_scaling(x: Floats) -> tuple[float, float]:
    return x.min(), np.ptp(x)


def robust_scaling(x: Floats) -> tuple[float, float]:
    low, median, high = np.quantile(x, [0.25, 0.5, 0.75])
    return median, (high - low) or x.std()  # The middle half may all be one value.


# For each scaling, how to find what is subtracted and what divides, and how to say so.
SCALINGS: dict[str, tuple[Callable[[Floats], tuple[float, float]], str]] = {
    "standard": (standard_scaling, "standardised"),
    "minmax": (minmax_scaling, "scaled from 0 to 1"),
    "robust": (robust_scaling, "scaled by median and quartiles"),
}


def logging_unit(values: Floats) -> float:
    """1, unless the values are so small that log(1 + x) would leave them as they are."""
    typical = np.median(np.abs(values[values != 0]))
    return min(1.0, float(10 ** np.floor(np.log10(typical))))


def logged(values: Floats, unit: float) -> Floats:
    """log(1 + x), mirrored below 0 so that any new row has a value."""
    return np.sign(values) * np.log1p(np.abs(values) / unit)


@dataclass(frozen=True)
class Number:
    """Fill the gaps, perhaps take logs, then shift and divide."""

    features: list[str]
    story: str
    fill: float
    log_unit: float | None
    shift: float
    divisor: float
    pair: list[str]  # Two categories that stand for 0 and 1, if the column is text.

    @classmethod
    def fit(cls, column: Column, scale: str, log: bool) -> "Number":
        keys = column.categories.keys if column.kind == "text" else []
        pair = keys if len(keys) == 2 else []
        values = _places(column, pair) if pair else column.amounts
        gaps, fill = np.isnan(values), float(np.nanmedian(values))
        values = np.where(gaps, fill, values)
        unit = logging_unit(values) if log else None
        scaling, scaled = SCALINGS[scale]
        shift, divisor = scaling(logged(values, unit) if unit else values)
        median = f"{fill:g}" if pair else column.written(fill)
        steps = [
            f"{listed(pair)} became 0 and 1" if pair else "",
            {"date": "counted in days", "duration": "counted in seconds"}.get(column.kind, ""),
            f"{counted(gaps.sum(), 'gap')} filled with the median, {median}" if gaps.any() else "",
            f"took log(1 + x{f' / {unit:g}' * (unit != 1)})" if unit else "",
            scaled,
        ]
        story = "; ".join(filter(None, steps))
        return cls([column.name], story, fill, unit, shift, divisor or 1.0, pair)

    @property
    def kind(self) -> str:
        return "log" if self.log_unit else "number"

    def encode(self, column: Column) -> Points:
        values = _places(column, self.pair) if self.pair else column.amounts
        values = np.nan_to_num(values, nan=self.fill)
        values = logged(values, self.log_unit) if self.log_unit else values
        return ((values - self.shift) / self.divisor)[:, None]


@dataclass(frozen=True)
class Category:
    """A feature for each category, so that any two categories are `distance` apart."""

    kind: ClassVar[str] = "category"
    features: list[str]
    story: str
    keys: list[str]
    shares: Floats
    distance: float

    @classmethod
    def fit(cls, column: Column, distance: float) -> "Category":
        keys, _, counts, _ = column.categories
        if len(keys) > MOST_ONE_HOT:
            raise ValueError(
                f"Column {quoted(column.name)} has {len(keys):,} different values, and a category "
                f"may have {MOST_ONE_HOT} at most. Group its values, or leave the column out."
            )
        gaps, merged = (~column.known).sum(), len(set(column.values[column.known])) - len(keys)
        steps = [
            f"{counted(merged, 'variant spelling')} merged" if merged else "",
            f"one-hot encoded as {len(keys)} features",
            f"{counted(gaps, 'gap')} filled with the overall shares" if gaps else "",
        ]
        features = [f"{column.name}={key}" for key in keys]
        return cls(features, "; ".join(filter(None, steps)), keys, counts / counts.sum(), distance)

    def encode(self, column: Column) -> Points:
        """A category that the fit never saw is all zeros: equally far from each that it did."""
        one_hot = (_places(column, self.keys)[:, None] == np.arange(len(self.keys))).astype(float)
        one_hot[~column.known] = self.shares
        return one_hot * (self.distance / np.sqrt(2))  # Two categories differ in two features.


def _places(column: Column, keys: list[str]) -> Floats:
    """Where each row's category stands among the keys. NaN if it is a gap, or none of them."""
    places = {key: place for place, key in enumerate(keys)}
    own = [places.get(key, np.nan) for key in column.categories.keys]
    return np.array([*own, np.nan])[column.categories.codes]


Treatment: TypeAlias = Number | Category
