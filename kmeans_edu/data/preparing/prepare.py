"""From a table of mixed columns to points whose distances mean something."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmeans_edu.api.validation import as_option
from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Points
from kmeans_edu.data.column_names import Names, distinct, matching
from kmeans_edu.data.columns import Column, Frame, Table, as_frame, as_table
from kmeans_edu.data.messages import quoted
from kmeans_edu.data.preparing.roles import treatment_for, why_unwise, why_useless
from kmeans_edu.data.preparing.treatments import SCALINGS, Category, Number, Treatment
from kmeans_edu.data.reading.column_types import Reader

TREATMENTS = ("number", "log", "category", "ignore")
AS_ASKED = "as asked"
FENCE = 3  # An outlier lies this many interquartile ranges beyond a quartile.


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """The points X, the rows they came from, and what was done to each column."""

    X: Points
    columns: Table  # With a row for each row of X, in the original units.
    kept: NDArray[np.bool_]  # For each row given, whether it is in X. Only outliers are not.
    treatments: dict[str, Treatment]
    left_out: dict[str, str]  # The reason for each.

    @property
    def features(self) -> list[str]:
        """The name of each column of X."""
        return [name for treatment in self.treatments.values() for name in treatment.features]

    @property
    def stories(self) -> dict[str, tuple[str, str]]:
        """For each column of the table, how it was treated and what that meant."""
        used = {name: (one.kind, one.story) for name, one in self.treatments.items()}
        return {name: used.get(name) or ("left out", self.left_out[name]) for name in self.columns}

    @property
    def report(self) -> Frame:
        import pandas as pd

        return pd.DataFrame([*self.stories.values()], [*self.stories], ["treatment", "details"])

    def transform(self, new_rows: Any) -> Points:
        """New rows as points, by the fills and scales that were fitted, never by their own."""
        table, blocks = as_table(new_rows), []
        for name, treatment in self.treatments.items():
            column = table[matching([name], list(table))[0]]
            wish = "category" if self.columns[name].kind == "text" else None
            blocks.append(treatment.encode(_understood(column, wish)))
        return np.hstack(blocks)

    def profiles(self, labels: ArrayLike, *, average: str = "median") -> Frame:
        """A row for each cluster, in the original units: its size, and each column's "median"
        or "mean", or its commonest category."""
        as_option(average, "average", ("median", "mean"))
        groups = np.asarray(labels)
        if groups.shape != (len(self.X),):
            raise ValueError(f"labels has shape {groups.shape}. Give one for each row of X.")
        names = list(self.treatments)
        grouped = as_frame({name: self.columns[name] for name in names}).groupby(groups)
        profiles = grouped.size().to_frame("rows").rename_axis("cluster")
        for name, heading in zip(names, distinct(["rows", *names])[1:]):
            if self.is_amount(name):
                profiles[heading] = grouped[name].agg(average)
            else:
                column = self.columns[name]
                profiles[heading] = [_commonest(column, groups == j) for j in profiles.index]
        return profiles

    def is_amount(self, name: str) -> bool:
        """Whether the column has an average, as opposed to a commonest value."""
        return self.columns[name].kind != "text" and not isinstance(
            self.treatments.get(name), Category
        )

    def __repr__(self) -> str:
        unwanted = [name for name, reason in self.left_out.items() if reason == AS_ASKED]
        rows = {name: story for name, story in self.stories.items() if name not in unwanted}
        width = max(map(len, rows))
        lines = [f"  {name:{width}}  {kind:8}  {story}" for name, (kind, story) in rows.items()]
        lines += [f"Left out as asked: {', '.join(unwanted)}"] * bool(unwanted)
        shape = f"{counted(len(self.X), 'row')} and {counted(self.X.shape[1], 'feature')}"
        dropped = f", without {counted((~self.kept).sum(), 'outlier')}" * (not self.kept.all())
        return "\n".join([f"X has {shape}{dropped}.", *lines])


def prepare(
    table: Any,
    *,
    columns: Names | None = None,
    ignore: Names = (),
    treat: Mapping[str, str] | None = None,
    scale: str = "standard",
    drop_outliers: bool = False,
) -> Prepared:
    """Fill gaps, take logs of long tails, scale, encode categories, and leave out the rest.

    `columns` uses just those, and `ignore` leaves some out. `treat` maps a column to "number",
    "log", "category" or "ignore". `scale` is "standard", "minmax" or "robust".
    """
    as_option(scale, "scale", SCALINGS)
    given = as_table(table)
    asked = requests(list(given), columns, ignore, treat)
    read = {name: _understood(column, asked.get(name)) for name, column in given.items()}
    prepared = _fitted(read, np.ones(len(next(iter(read.values())).rows), bool), asked, scale)
    if drop_outliers:
        kept = ~_outliers(prepared)
        return _fitted({name: column[kept] for name, column in read.items()}, kept, asked, scale)
    return prepared


def requests(
    names: list[str], columns: Names | None, ignore: Names, treat: Mapping[str, str] | None
) -> dict[str, str]:
    """What the caller wants of each column that they mention: a treatment, or just "use"."""
    asked = {}
    if columns is not None:
        asked = dict.fromkeys(names, "ignore") | dict.fromkeys(matching(columns, names), "use")
    for name, treatment in (treat or {}).items():
        as_option(treatment, f"The treatment of {quoted(name)}", TREATMENTS)
        asked |= dict.fromkeys(matching([name], names), treatment)
    return asked | dict.fromkeys(matching(ignore, names), "ignore")


def _understood(column: Column, wish: str | None) -> Column:
    """A column of text with its gaps marked, or as the numbers or dates that it may spell."""
    if not column.unread:
        return column
    read = (reader := Reader()).read(column, as_text=wish == "category")
    if (doubt := reader.doubts.get(column.name)) and wish != "ignore":
        raise ValueError(
            f"{doubt.problem}. Correct it, or pass ignore=[{column.name!r}] or "
            f"treat={{{column.name!r}: 'category'}}."
        )
    return read


def _fitted(table: Table, kept: NDArray[np.bool_], asked: dict[str, str], scale: str) -> Prepared:
    kinds, left_out = {}, {}
    for name, column in table.items():
        wish = asked.get(name)
        reason = AS_ASKED if wish == "ignore" else why_useless(column)
        if reason := reason or (None if wish else why_unwise(column)):
            left_out[name] = reason
        else:
            kinds[name] = wish if wish and wish != "use" else treatment_for(column)
    if not kinds:
        reasons = "; ".join(f"{quoted(name)}: {why}" for name, why in list(left_out.items())[:10])
        raise ValueError(
            f"No column is left to cluster on ({reasons}). Name the ones to use with columns=[...] "
            "(--columns)."
        )
    numbers = {
        name: Number.fit(table[name], scale, log=kind == "log")
        for name, kind in kinds.items()
        if kind != "category"
    }
    # Another category counts as one standard deviation of a number does, so that under any
    # scaling a category has a say, and cannot drown the measurements.
    spreads = [number.encode(table[name]).std() for name, number in numbers.items()]
    distance = float(np.median(spreads)) if spreads else 1.0
    treatments = {name: numbers.get(name) or Category.fit(table[name], distance) for name in kinds}
    X = np.hstack([treatment.encode(table[name]) for name, treatment in treatments.items()])
    return Prepared(X, table, kept, treatments, left_out)


def _outliers(prepared: Prepared) -> NDArray[np.bool_]:
    far = np.zeros(len(prepared.X), bool)
    for name, treatment in prepared.treatments.items():
        if isinstance(treatment, Number):
            x = treatment.encode(prepared.columns[name])[:, 0]
            low, high = np.quantile(x[prepared.columns[name].known], [0.25, 0.75])
            reach = FENCE * (high - low) or np.inf
            far |= (x < low - reach) | (x > high + reach)
    return far


def _commonest(column: Column, members: NDArray[np.bool_]) -> str:
    _, names, _, codes = column.categories
    counts = np.bincount(codes[members & column.known])
    return f"{names[counts.argmax()]} ({counts.max() / counts.sum():.0%})" if len(counts) else ""
