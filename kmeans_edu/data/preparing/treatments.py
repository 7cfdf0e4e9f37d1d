"""How one column becomes features. A treatment is fitted once, then applied to any rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np
import pandas as pd

from kmeans_edu.api.validation import LARGEST
from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Floats, Points
from kmeans_edu.data.column_names import folded
from kmeans_edu.data.messages import clocked, listed, quoted, rounded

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


def category_keys(column: pd.Series) -> pd.Series:
    """Each value in the one spelling that all its variants share."""
    codes, values = pd.factorize(column)
    keys = [folded(_plain(value)) or None for value in values.tolist()]
    return pd.Series(np.array([*keys, None], dtype=object)[codes], column.index, dtype=object)


def category_counts(column: pd.Series) -> pd.Series:
    return category_keys(column).value_counts().sort_index()


def categories(column: pd.Series) -> pd.Series:
    """The column as text, with each category in its commonest spelling."""
    keys = category_keys(column)
    counts = column.value_counts().sort_values(kind="stable")
    names = {folded(_plain(value)): str(_plain(value)).strip() for value in counts.index}
    return keys.map(names)


def _plain(value: object) -> object:
    """1.0 is the category 1: a gap turns a whole column of integers into floats."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def amounts(name: str, column: pd.Series) -> Floats:
    """The column as floats, with NaN for gaps. Dates count in days, durations in seconds."""
    if column.dtype.kind == "M":
        since = pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")
        column = since.dt.total_seconds() / 86_400
    elif column.dtype.kind == "m":
        column = pd.to_timedelta(column).dt.total_seconds()
    numbers = column if column.dtype.kind in "iufb" else pd.to_numeric(column, errors="coerce")
    values = numbers.to_numpy(float, na_value=np.nan)
    wrong = column.notna().to_numpy() & ~(np.abs(values) <= LARGEST)
    if wrong.any():
        row = int(wrong.argmax())
        raise ValueError(
            f"Column {quoted(name)} has {quoted(column.iloc[row])} in row {column.index[row]}, "
            "which is not a number that can be scaled. Correct it, or leave the column out."
        )
    return values


@dataclass(frozen=True)
class Number:
    """Fill the gaps, perhaps take logs, then shift and divide."""

    name: str
    story: str
    fill: float
    log_unit: float | None
    shift: float
    divisor: float
    pair: tuple[str, ...]  # Two categories that stand for 0 and 1, if the column is text.

    @classmethod
    def fit(cls, name: str, column: pd.Series, scale: str, log: bool) -> "Number":
        keys = list(category_counts(column).index) if column.dtype.kind == "O" else []
        pair = tuple(keys) if len(keys) == 2 else ()
        values = _amounts_or_pair(name, column, pair)
        gaps, fill = np.isnan(values), float(np.nanmedian(values))
        values = np.where(gaps, fill, values)
        unit = logging_unit(values) if log else None
        scaling, scaled = SCALINGS[scale]
        shift, divisor = scaling(logged(values, unit) if unit else values)
        show = clocked if column.dtype.kind == "m" else rounded
        median = "" if column.dtype.kind == "M" else f", {show(fill)}"
        steps = [
            f"{listed(pair)} became 0 and 1" if pair else "",
            {"M": "counted in days", "m": "counted in seconds"}.get(column.dtype.kind, ""),
            f"{counted(gaps.sum(), 'gap')} filled with the median{median}" if gaps.any() else "",
            f"took log(1 + x{f' / {unit:g}' * (unit != 1)})" if unit else "",
            scaled,
        ]
        return cls(name, "; ".join(filter(None, steps)), fill, unit, shift, divisor or 1.0, pair)

    @property
    def kind(self) -> str:
        return "log" if self.log_unit else "number"

    @property
    def features(self) -> list[str]:
        return [self.name]

    def encode(self, column: pd.Series) -> Points:
        values = np.nan_to_num(_amounts_or_pair(self.name, column, self.pair), nan=self.fill)
        values = logged(values, self.log_unit) if self.log_unit else values
        return ((values - self.shift) / self.divisor)[:, None]


def _amounts_or_pair(name: str, column: pd.Series, pair: tuple[str, ...]) -> Floats:
    if not pair:
        return amounts(name, column)
    return np.asarray(category_keys(column).map({pair[0]: 0, pair[1]: 1}), dtype=float)


@dataclass(frozen=True)
class Category:
    """A feature for each category, so that any two categories are `distance` apart."""

    kind: ClassVar[str] = "category"
    name: str
    story: str
    shares: dict[str, float]
    distance: float

    @classmethod
    def fit(cls, name: str, column: pd.Series, distance: float) -> "Category":
        counts = category_counts(column)
        if len(counts) > MOST_ONE_HOT:
            raise ValueError(
                f"Column {quoted(name)} has {len(counts):,} different values, and a category may "
                f"have {MOST_ONE_HOT} at most. Group its values, or leave the column out."
            )
        gaps, merged = len(column) - counts.sum(), column.nunique() - len(counts)
        steps = [
            f"{counted(merged, 'variant spelling')} merged" if merged else "",
            f"one-hot encoded as {len(counts)} features",
            f"{counted(gaps, 'gap')} filled with the overall shares" if gaps else "",
        ]
        shares = dict(zip(counts.index, counts / counts.sum()))
        return cls(name, "; ".join(filter(None, steps)), shares, distance)

    @property
    def features(self) -> list[str]:
        return [f"{self.name}={key}" for key in self.shares]

    def encode(self, column: pd.Series) -> Points:
        """A category that the fit never saw is all zeros: equally far from each that it did."""
        keys = category_keys(column)
        places = pd.Index(list(self.shares), dtype=object).get_indexer(pd.Index(keys))
        one_hot = (places[:, None] == np.arange(len(self.shares))).astype(float)
        one_hot[keys.isna().to_numpy()] = list(self.shares.values())
        return one_hot * (self.distance / np.sqrt(2))  # Two categories differ in two features.


Treatment: TypeAlias = Number | Category
