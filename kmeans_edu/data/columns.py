"""A table as plain NumPy columns. pandas is met only on the way in and on the way out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from kmeans_edu.api.validation import LARGEST
from kmeans_edu.core.vocabulary import Floats, Labels
from kmeans_edu.data.column_names import distinct, folded
from kmeans_edu.data.messages import clocked, quoted, rounded
from kmeans_edu.data.reading.numbers import quantity

if TYPE_CHECKING:
    import pandas as pd

Frame: TypeAlias = "pd.DataFrame"
KINDS = {"O": "text", "M": "date", "m": "duration"}


class Categories(NamedTuple):
    """A column's different values, where "Cat" and "cat " are one."""

    keys: list[str]  # Folded, and in order.
    names: list[str]  # The commonest spelling of each.
    counts: Labels
    codes: Labels  # For each row, its place in those lists, or -1 for a gap.


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: np.ndarray  # Numbers, dates, durations or objects. A gap is NaN or NaT.
    rows: np.ndarray  # What a message calls each row.
    unit: str = ""  # As written beside the numbers. With "%", 12% is held as 0.12.
    unread: bool = False  # Objects that may yet turn out to spell numbers or dates.
    typed: np.ndarray | None = None  # The cells of the file that it came from.

    def __getitem__(self, chosen: Any) -> "Column":
        typed = None if self.typed is None else self.typed[chosen]
        return replace(self, values=self.values[chosen], rows=self.rows[chosen], typed=typed)

    @property
    def kind(self) -> str:
        return KINDS.get(self.values.dtype.kind, "number")

    @cached_property
    def known(self) -> np.ndarray:
        return self.values == self.values  # A gap is unequal even to itself.

    @cached_property
    def amounts(self) -> Floats:
        """The values as floats. Dates count in days, and durations in seconds."""
        if self.kind == "date":
            return (self.values - np.datetime64(0, "D")) / np.timedelta64(1, "D")
        if self.kind == "duration":
            return self.values / np.timedelta64(1, "s")
        values = self.values
        if self.kind == "text":
            values = np.array([quantity(str(value), ".")[0] for value in values])
        values = values.astype(float, copy=False)
        if (wrong := np.flatnonzero(self.known & ~(np.abs(values) <= LARGEST))).size:
            raise ValueError(
                f"{self.place(wrong[0])}, which is not a number that can be scaled. Correct it, or "
                "leave the column out."
            )
        return values

    @cached_property
    def categories(self) -> Categories:
        spellings, spelled = factorized(self.values[self.known].tolist())
        # 1.0 is the category 1: a gap turns a whole column of integers into floats.
        texts = [str(int(x) if type(x) is float and x.is_integer() else x) for x in spellings]
        folds = list(map(folded, texts))
        names = {folds[i]: texts[i].strip() for i in np.bincount(spelled).argsort(kind="stable")}
        keys = {key: place for place, key in enumerate(sorted(names))}
        codes = np.full(len(self.values), -1)
        codes[self.known] = np.array([keys[key] for key in folds], int)[spelled]
        return Categories([*keys], [names[key] for key in keys], np.bincount(codes + 1)[1:], codes)

    def written(self, amount: float) -> str:
        """One of its amounts as a reader expects it: £1,200, 12%, 6:07, 1987 or 2024-01-31."""
        spread = self._spread
        if self.kind == "date":
            return str(np.datetime64(int(np.floor(amount)), "D"))
        if self.kind == "duration":
            return clocked(amount, spread)
        if self.unit == "%":
            return f"{rounded(100 * amount, 100 * spread)}%"
        if self.holds_years:
            return f"{amount:.{1 if spread < 2 else 0}f}".removesuffix(".0")
        if self.unit.endswith(tuple("$£€¥₹₩₽₺₪")):
            figures = f"{size:.2f}" if 0.1 < (size := abs(amount)) < 100 else rounded(size, spread)
            return f"{'-' * bool(amount < 0)}{self.unit}{figures.removesuffix('.00')}"
        return f"{rounded(amount, spread)} {self.unit}".strip()

    @cached_property
    def holds_years(self) -> bool:
        x = self.amounts[self.known]
        return not self.unit and bool(((x % 1 == 0) & (x > 999) & (x < 2200)).all())

    @cached_property
    def _spread(self) -> float:
        return float(np.nanstd(self.amounts))

    def text(self, part: slice = slice(None)) -> list[str]:
        """The cells as they were typed, or else as they are held."""
        if self.typed is not None:
            return self.typed[part].tolist()
        cells: Any = self.values[part]
        if self.kind == "date":
            cells = np.datetime_as_string(cells, unit="auto")
        elif self.kind == "duration":
            cells = [clocked(x, 0).removesuffix(".00") for x in np.nan_to_num(self.amounts[part])]
        return [str(cell) if known else "" for cell, known in zip(cells, self.known[part])]

    def place(self, row: Any) -> str:
        cell = self.text(slice(row, row + 1))[0].strip()
        return f"Column {quoted(self.name)} has {quoted(cell)} in row {self.rows[row]}"


Table: TypeAlias = dict[str, Column]


def as_table(given: Any) -> Table:
    """A DataFrame, a dict of columns, an array or a list of rows. A lone row may be a dict."""
    if isinstance(given, str | PathLike):
        raise ValueError("A table is needed here, and this is a path. Read it with km.read_table.")
    if hasattr(given, "iloc") and given.ndim == 1 and given.index.dtype.kind == "O":
        given = given.to_dict()
    if isinstance(given, np.ndarray) and given.ndim == 2:
        given = dict(enumerate(given.T))
    if isinstance(given, Mapping) and all(isinstance(x, Column) for x in given.values()) and given:
        return dict(given)
    if isinstance(given, Mapping) and all(isinstance(x, np.ndarray) for x in given.values()):
        rows = np.arange(len(next(iter(given.values()), ())))
        if any(values.shape != rows.shape for values in given.values()):
            raise ValueError("Each column must be a flat array, and all must have one length.")
        columns = [_column(*named, rows) for named in zip(distinct(given), given.values())]
    else:
        columns = _from_pandas(given)
    if not columns or not len(columns[0].rows):
        raise ValueError("The table is empty. It needs a row and a column.")
    return {column.name: column for column in columns}


def as_frame(table: Table) -> Frame:
    import pandas as pd

    frame = pd.DataFrame({name: column.values for name, column in table.items()})
    truths = [name for name in frame if pd.api.types.infer_dtype(frame[name]) == "boolean"]
    return frame.astype({name: "boolean" if frame[name].hasnans else bool for name in truths})


def factorized(items: list[Any]) -> tuple[list[Any], Labels]:
    """(spellings, codes), such that spellings[codes[i]] is items[i]."""
    places = {item: place for place, item in enumerate(dict.fromkeys(items))}
    return list(places), np.fromiter(map(places.__getitem__, items), np.intp, len(items))


def _from_pandas(given: Any) -> list[Column]:
    import pandas as pd

    lone = isinstance(given, Mapping) and not any(map(np.ndim, given.values()))
    frame = pd.DataFrame([given] if lone else given).infer_objects()
    as_text = getattr(given, "attrs", {}).get("text", ())  # As `read_table` was told.
    columns, rows = [], frame.index.to_numpy()
    for name, (_, series) in zip(distinct(frame.columns), frame.items()):
        if series.dtype.kind == "M":
            values = series.dt.tz_localize(None).to_numpy("M8[us]")
        elif series.dtype.kind in "iufm":
            values = series.to_numpy()
        else:
            values = np.where(series.isna(), np.nan, series.to_numpy(object))
        columns.append(_column(name, values, rows, series.dtype == "category" or name in as_text))
    return columns


def _column(name: str, values: np.ndarray, rows: np.ndarray, settled: bool = False) -> Column:
    if values.dtype.kind in "iufMm":
        held = float if values.dtype.kind == "f" else values.dtype
        return Column(name, values.astype(held), rows)
    objects = values.astype(object)
    objects[np.equal(objects, None)] = np.nan  # type: ignore[call-overload]
    return Column(name, objects, rows, unread=not settled)
