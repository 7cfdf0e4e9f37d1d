"""What a column of text holds: numbers, durations, dates, true and false, or just text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Floats
from kmeans_edu.data.columns import Column, factorized
from kmeans_edu.data.messages import listed, quoted
from kmeans_edu.data.reading.numbers import CLOCKED, CURRENCY, decimal_mark, quantity, readings

MISSING = {
    *("", "na", "n/a", "n.a.", "nan", "null", "<na>", "nat", "\\n", "?", ".", "..", "...", "-"),
    *("--", "---", "–", "—", "#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!"),
    *("#name?", "#null!"),
}
# Among numbers these are gaps. Among words they may be answers.
NO_NUMBER = MISSING | {"none", "nil", "missing", "unknown", "not available", "tbd", "n.d.", "k.a."}
CODE = re.compile(r"0\d{2,}|\d{16,}")  # As a number it would lose zeros or digits.
TIME = r"([ T]\d\d?:\d\d.*)?"
YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d\d|\d{{4}}){TIME}")
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
NAMED = rf"(\d\d?[ -]{MONTH}|{MONTH} \d\d?),?[ -](\d\d)?\d\d"
DATE = re.compile(rf"(?i){YEAR_LAST.pattern}|(\d{{4}}[-/.]\d\d?[-/.]\d\d?|{NAMED}){TIME}")


class Doubt(NamedTuple):
    """Why a column cannot be read without help, and the option of `read_table` that gives it."""

    problem: str
    option: str
    strays: Sequence[str] = ()


@dataclass
class Reader:
    """The conventions of one table, by which it reads each column. One in doubt stays text."""

    decimal: str | None = None  # As the user gave it.
    dates: str | None = None  # Likewise "day-first" or "month-first".
    missing: frozenset[str] = frozenset()
    usual_decimal: str | None = None  # For a column that does not show its own.
    doubtful: str = ","  # The marks that cannot be taken on trust, in 1,234 or 1.234.
    notes: list[str] = field(default_factory=list)
    doubts: dict[str, Doubt] = field(default_factory=dict)
    matched: set[str] = field(default_factory=set)  # Those of `missing` that some cell held.

    def read(self, column: Column, stored: Any = False, as_text: bool = False) -> Column:
        """`stored` marks the cells that a workbook holds as numbers, whose mark is a point."""
        cells = np.array([*map(str.strip, column.text())], object)
        lowered = [*map(str.lower, cells)]
        filled = ~np.fromiter(map((NO_NUMBER | self.missing).__contains__, lowered), bool)
        if self.missing:
            self.matched |= self.missing.intersection(lowered)
        values, unit = None, ""
        if not as_text and is_numeric(cells[filled]):
            values, unit = self._numbers(column, cells.copy(), filled, filled & stored)
        elif not as_text and all(map(DATE.fullmatch, set(cells[filled]))):
            values = self._dates(column, cells, filled)
        if values is None:
            values = self._words(cells, truths={} if as_text else {"true": True, "false": False})
        return replace(column, values=values, unit=unit, unread=False)

    def _words(self, cells: np.ndarray, truths: dict[str, bool]) -> np.ndarray:
        spellings, codes = factorized(cells.tolist())
        tidy = [unicodedata.normalize("NFC", cell).replace("\xa0", " ") for cell in spellings]
        # Beside EU or ZA, NA is North America or Namibia.
        codes_too = any(map(re.compile("(?!NA)[A-Z]{2}").fullmatch, tidy))
        gaps = (MISSING - {"na"} if codes_too else MISSING) | self.missing
        if {*map(str.lower, tidy)} - gaps <= {*truths}:
            return np.array([truths.get(cell.lower(), np.nan) for cell in tidy], object)[codes]
        return np.array([np.nan if cell.lower() in gaps else cell for cell in tidy], object)[codes]

    def _numbers(
        self, column: Column, cells: np.ndarray, filled: np.ndarray, stored: np.ndarray
    ) -> tuple[np.ndarray | None, str]:
        written = filled & ~stored
        shown = decimal_mark(cells[written])
        settled = self.decimal or shown or self.usual_decimal
        marked = filter(re.compile(f"[{self.doubtful}]").search, cells[written])
        if not settled and (cell := next(filter(_has_two_readings, marked), None)):
            place = column.place((cells == cell).argmax())
            problem = f"{place}, where the mark may group thousands or start the decimals"
            self.doubts[column.name] = Doubt(problem, "decimal")
            return None, ""
        if (mark := settled or ".") == ",":
            cells[stored] = [cell.replace(".", ",") for cell in cells[stored]]
        values = np.full(len(cells), np.nan)
        values[filled], unit = _quantities(cells[filled].tolist(), mark)
        if unit != CLOCKED:  # Beside 6:04, a bare 6.5 is not to pass for seconds.
            values[stored], _ = _quantities(cells[stored].tolist(), mark)
        if (strays := filled & np.isnan(values)).any():
            self._explain_strays(column, cells, strays, filled.sum())
            return None, ""
        for spelling in self.missing:  # 999 is also 999.0 and 999,00.
            worth = readings(spelling) if (CLOCKED in spelling) == (unit == CLOCKED) else {}
            marked = values == worth.get(mark, max(worth.values(), default=np.nan))
            values[marked] = np.nan
            self.matched |= {spelling} if marked.any() else set()
        if unit == CLOCKED:
            self.notes.append(
                f"{column.place(filled.argmax())}, so it is read as durations (m:ss or h:mm:ss). "
                "If it holds times of day, you may want to ignore it."
            )
            return (values * 1e6).round().astype("m8[us]"), ""
        whole = (values == values.round()) | np.isnan(values)
        if whole.all() and not shown and any(map(CODE.fullmatch, cells[written])):
            self.notes.append(f"Column {quoted(column.name)} holds codes, so it is read as text.")
            return None, ""
        return (values.astype(np.int64) if (whole & (abs(values) < 2**53)).all() else values), unit

    def _explain_strays(
        self, column: Column, cells: np.ndarray, strays: np.ndarray, of: int
    ) -> None:
        """A few words among numbers are mistakes. Many, as in ticket numbers, make it text.

        So do a few in a column that is mostly empty, which has too little in it to tell.
        """
        count, odd = strays.sum(), list(dict.fromkeys(cells[strays]))
        numbers_too = all(map(readings, odd))
        fault = "whose unit or decimal mark differs" if numbers_too else "which is not a number"
        problem = (
            f"{column.place(strays.argmax())}, {fault} ({counted(count, 'such cell')} in {of:,})"
        )
        few = count <= of / 10 or (len(odd) <= 2 and count < of / 2)
        if numbers_too or (few and 2 * of >= len(cells)):
            problem += f", and also {listed(odd[1:], 7)}" * (len(odd) > 1)
            self.doubts[column.name] = Doubt(problem, "missing", odd[:8])
        else:
            self.notes.append(f"{problem}, so the column is read as text.")

    def _dates(self, column: Column, cells: np.ndarray, filled: np.ndarray) -> np.ndarray | None:
        """Both orders are tried, and at most one reading may make a date of every cell."""
        spellings, codes = factorized(np.where(filled, cells, "").tolist())
        dotted = all("." in cell[:3] for cell in spellings if cell)  # Those put the day first.
        given = self.dates or ("day-first" if dotted else None)
        orders = [given] if given else ["day-first", "month-first"]
        tries = [_parsed([_year_first(x, order) for x in spellings])[codes] for order in orders]
        if not (sound := [dates for dates in tries if not np.isnat(dates[filled]).any()]):
            wrong = column.place((filled & np.isnat(tries[0])).argmax())
            self.notes.append(f"{wrong}, which is no date, so the column is read as text.")
        elif (differ := filled & (sound[0] != sound[-1])).any():
            problem = f"{column.place(differ.argmax())}, where the day or the month may come first"
            self.doubts[column.name] = Doubt(problem, "dates")
        else:
            return sound[0]
        return None


def _has_two_readings(cell: str) -> bool:
    return len({*readings(cell).values()}) > 1


def is_numeric(cells: Sequence[str] | np.ndarray) -> bool:
    """Whether numbers fill at least a quarter of the cells, going by an even sample."""
    sample = cells[:: len(cells) // 200 + 1]
    return 4 * sum(bool(readings(cell)) for cell in sample) >= len(sample)


def _quantities(cells: list[str], decimal: str) -> tuple[Floats, str]:
    """The numbers, with NaN for any that is not in the usual unit, and that unit."""
    whole = "\n".join(cells)
    # Plain numbers go in one stroke. Python would read 1_2 as 12.
    if "_" not in whole and ("." if decimal == "," else ",") not in whole:
        with suppress(ValueError):
            dotted = [cell.replace(",", ".") for cell in cells] if "," in whole else cells
            return np.fromiter(map(float, dotted), float, len(cells)), ""
    spellings, codes = factorized(cells)
    found = [quantity(cell, decimal) for cell in spellings]
    units = Counter(unit for value, unit in found if value != 0 and value == value)
    # People often leave the sign off some amounts of money.
    if money := any(re.fullmatch(CURRENCY, unit) for unit in units):
        del units[""]
    usual = max(units, key=units.__getitem__, default="")
    fitting = {usual, ""} if money else {usual}
    return np.array([x if unit in fitting or x == 0 else np.nan for x, unit in found])[codes], usual


def _year_first(cell: str, order: str) -> str:
    """31/1/24 as 2024-01-31. pandas takes the order as a hint, and may swap it for one cell."""
    if not (parts := YEAR_LAST.fullmatch(cell)):
        return cell
    day, month = parts.group(1, 3) if order == "day-first" else parts.group(3, 1)
    century = "" if len(parts[4]) == 4 else "20" if parts[4] < "69" else "19"
    return f"{century}{parts[4]}-{month:0>2}-{day:0>2}{parts[5] or ''}"


def _parsed(dates: list[str]) -> np.ndarray:
    if all(len(date) in (0, 10) for date in dates):  # NumPy knows 2024-01-31, and nothing else.
        with suppress(ValueError):
            return np.array(dates, "M8[us]")
    import pandas as pd

    parsed = pd.to_datetime(dates, format="mixed", errors="coerce", utc=True)
    return parsed.tz_localize(None).to_numpy("M8[us]")
