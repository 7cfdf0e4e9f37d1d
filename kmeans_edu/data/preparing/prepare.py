"""From a table of mixed columns to points whose distances mean something."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from kmeans_edu.api.validation import as_option
from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Points
from kmeans_edu.data.column_names import Names, distinct, matching
from kmeans_edu.data.messages import quoted
from kmeans_edu.data.preparing.roles import (
    is_date,
    is_number,
    treatment_for,
    why_unwise,
    why_useless,
)
from kmeans_edu.data.preparing.treatments import (
    SCALINGS,
    Category,
    Number,
    Treatment,
    amounts,
    categories,
)
from kmeans_edu.data.reading.column_types import Cells, Unclear

TREATMENTS = ("number", "log", "category", "ignore")
AS_ASKED = "as asked"
FENCE = 3  # An outlier lies this many interquartile ranges beyond a quartile.


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """The points X, the rows they came from, and what was done to each column."""

    X: Points
    table: pd.DataFrame  # A row for each row of X, in the original units.
    kept: NDArray[np.bool_]  # For each row given, whether it is in X. Only outliers are not.
    treatments: dict[str, Treatment]
    left_out: dict[str, str]  # The reason for each.

    @property
    def features(self) -> list[str]:
        """The name of each column of X."""
        return [name for treatment in self.treatments.values() for name in treatment.features]

    @property
    def report(self) -> pd.DataFrame:
        """A row for each column of the table: how it was treated, and what that meant."""
        rows = {name: (used.kind, used.story) for name, used in self.treatments.items()}
        rows |= {name: ("left out", reason) for name, reason in self.left_out.items()}
        ordered = [rows[name] for name in self.table.columns]
        return pd.DataFrame(ordered, self.table.columns, ["treatment", "details"])

    def transform(self, new_rows: Any) -> Points:
        """New rows as points, by the fills and scales that were fitted, never by their own."""
        table = as_table(new_rows)
        blocks = []
        for name, treatment in self.treatments.items():
            column = table[matching([name], list(table.columns))[0]]
            as_text = self.table[name].dtype.kind == "O"
            blocks.append(treatment.encode(_understood(name, column, as_text)))
        return np.hstack(blocks)

    def profiles(
        self, labels: ArrayLike, columns: Names | None = None, *, average: str = "median"
    ) -> pd.DataFrame:
        """A row for each cluster, in the original units: its size, and each column's "median"
        or "mean", or its commonest category. `columns` may name some that were left out."""
        as_option(average, "average", ("median", "mean"))
        groups = np.asarray(labels)
        if groups.shape != (len(self.X),):
            raise ValueError(f"labels has shape {groups.shape}. Give one for each row of X.")
        names = self.treatments if columns is None else matching(columns, list(self.table.columns))
        parts = [self.table.groupby(groups).size()]
        for name in names:
            column = self.table[name]
            if self.is_amount(name) or (is_number(column) and name in self.left_out):
                parts.append(column.groupby(groups).agg(average))
            else:
                parts.append(categories(column).groupby(groups).agg(_commonest))
        return pd.concat(parts, axis=1, keys=distinct(["rows", *names])).rename_axis("cluster")

    def is_amount(self, name: str) -> bool:
        """Whether the column has an average, as opposed to a commonest value."""
        column = self.table[name]
        as_category = isinstance(self.treatments.get(name), Category)
        return (is_number(column) or is_date(column)) and not as_category

    def __repr__(self) -> str:
        unwanted = [name for name, reason in self.left_out.items() if reason == AS_ASKED]
        rows = self.report.drop(unwanted)
        width = max(map(len, rows.index))
        lines = [f"  {name:{width}}  {kind:8}  {story}" for name, kind, story in rows.itertuples()]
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
    table = as_table(table)
    asked = requests(list(table.columns), columns, ignore, treat)
    for name in table.columns:
        if asked.get(name) != "ignore":
            table[name] = _understood(name, table[name], asked.get(name) == "category")
    prepared = _fitted(table, np.ones(len(table), bool), asked, scale)
    if drop_outliers:
        return _fitted(table, ~_outliers(prepared), asked, scale)
    return prepared


def as_table(rows: Any) -> pd.DataFrame:
    """A DataFrame of our own, with distinct names. A lone row may be a dict or a Series."""
    if isinstance(rows, str | PathLike):
        raise ValueError("A table is needed here, and this is a path. Read it with km.read_table.")
    if isinstance(rows, pd.Series) and rows.index.dtype.kind == "O":
        rows = rows.to_dict()
    if isinstance(rows, Mapping) and not any(map(np.ndim, rows.values())):
        rows = [rows]
    table = pd.DataFrame(rows).infer_objects()
    if table.empty:
        raise ValueError(f"The table has shape {table.shape}. It needs a row and a column.")
    return table.set_axis(distinct(table.columns), axis=1)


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


def _understood(name: str, column: pd.Series, as_text: bool) -> pd.Series:
    """A column of text with its gaps marked, or as the numbers or dates that it may spell."""
    if column.dtype.kind != "O" or isinstance(column.dtype, pd.CategoricalDtype):
        return column
    cells = Cells(name, column.astype(str).where(column.notna(), ""))
    try:
        return cells.words() if as_text else cells.values(cells.decimal)
    except Unclear as error:
        raise ValueError(
            f"{error.problem}. Correct it, or pass ignore=[{name!r}] or "
            f"treat={{{name!r}: 'category'}}."
        ) from None


def _fitted(
    table: pd.DataFrame, kept: NDArray[np.bool_], asked: dict[str, str], scale: str
) -> Prepared:
    rows = table if kept.all() else table[kept]
    kinds, left_out = {}, {}
    for name in rows.columns:
        column, wish = rows[name], asked.get(name)
        reason = AS_ASKED if wish == "ignore" else why_useless(column)
        if reason := reason or (None if wish else why_unwise(name, column)):
            left_out[name] = reason
            continue
        if is_number(column):
            amounts(name, column)  # Refuse an infinity before any sum meets it.
        kinds[name] = treatment_for(column) if wish in (None, "use") else wish
    if not kinds:
        reasons = "; ".join(f"{quoted(name)}: {why}" for name, why in list(left_out.items())[:10])
        raise ValueError(
            f"No column is left to cluster on ({reasons}). Name the ones to use with columns=[...] "
            "(--columns)."
        )
    numbers = {
        name: Number.fit(name, rows[name], scale, log=kind == "log")
        for name, kind in kinds.items()
        if kind != "category"
    }
    # Another category counts as one standard deviation of a number does, so that under any
    # scaling a category has a say, and cannot drown the measurements.
    spreads = [number.encode(rows[name]).std() for name, number in numbers.items()]
    distance = float(np.median(spreads)) if spreads else 1.0
    treatments = {
        name: numbers.get(name) or Category.fit(name, rows[name], distance) for name in kinds
    }
    X = np.hstack([treatment.encode(rows[name]) for name, treatment in treatments.items()])
    return Prepared(X, rows, kept, treatments, left_out)


def _outliers(prepared: Prepared) -> NDArray[np.bool_]:
    far = np.zeros(len(prepared.X), bool)
    for name, treatment in prepared.treatments.items():
        if isinstance(treatment, Number):
            known = prepared.table[name].notna().to_numpy()
            x = treatment.encode(prepared.table[name])[:, 0]
            low, high = np.quantile(x[known], [0.25, 0.75])
            reach = FENCE * (high - low) or np.inf
            far |= (x < low - reach) | (x > high + reach)
    return far


def _commonest(column: pd.Series) -> str:
    shares = column.value_counts(normalize=True).sort_index()
    return f"{shares.idxmax()} ({shares.max():.0%})" if len(shares) else ""
