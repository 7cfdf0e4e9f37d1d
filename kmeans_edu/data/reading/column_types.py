"""What a column of text holds: numbers, durations, dates, true and false, or just text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Floats
from kmeans_edu.data.messages import listed, option, quoted
from kmeans_edu.data.reading.numbers import (
    CLOCK,
    CLOCKED,
    decimal_mark,
    is_currency,
    quantity,
    readings,
)

MISSING = frozenset(
    [
        *("", "na", "n/a", "n.a.", "nan", "null", "<na>", "nat", "\\n", "?", ".", "..", "..."),
        *("-", "--", "---", "–", "—", "#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!"),
        *("#name?", "#null!"),
    ]
)
# Among numbers these are gaps. Among words they may be answers.
NO_NUMBER = MISSING | {"none", "nil", "missing", "unknown", "not available", "tbd", "n.d.", "k.a."}
CODE = re.compile(r"0\d{2,}|\d{16,}")  # As a number it would lose zeros or digits.
BARE = re.compile(r"[-0-9.,e\0]*")
TIME = r"([ T]\d\d?:\d\d.*)?"
YEAR_FIRST = re.compile(rf"\d{{4}}([-/.])\d\d?\1\d\d?{TIME}")
YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d\d|\d{{4}}){TIME}")
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
NAMED_MONTH = re.compile(rf"(?i)(\d\d?[ -]{MONTH}|{MONTH} \d\d?),?[ -](\d\d)?\d\d{TIME}")


class Unclear(ValueError):
    """A column that cannot be read without help. The remedy is one of `read_table`'s options."""

    def __init__(self, problem: str, remedy: str = "", strays: Sequence[str] = ()) -> None:
        super().__init__(f"{problem}. {remedy}")
        self.problem, self.strays = problem, strays


def together(errors: list[Unclear]) -> ValueError:
    """One error for all the columns, so that they can be put right in one go."""
    if len(errors) == 1:
        return errors[0]
    lines = [f"{len(errors)} columns cannot be read as they are.", *map(str, errors[:10])]
    if sum(bool(error.strays) for error in errors) > 1:
        strays = list(dict.fromkeys(cell for error in errors[:10] for cell in error.strays))
        lines.append(f"To count all these cells as gaps, give {option('missing', strays)}.")
    return ValueError("\n".join(lines))


def is_date(cell: str) -> bool:
    return any(form.fullmatch(cell) for form in (YEAR_FIRST, YEAR_LAST, NAMED_MONTH))


def _year_first(cell: str, day_first: bool | None) -> str:
    """31/1/24 as 2024-01-31. pandas takes the order as a hint, and may swap it for one cell."""
    if not (parts := YEAR_LAST.fullmatch(cell)):
        return cell
    day, month = parts.group(1, 3) if day_first else parts.group(3, 1)
    century = "" if len(parts[4]) == 4 else "20" if parts[4] < "69" else "19"
    return f"{century}{parts[4]}-{month:0>2}-{day:0>2}{parts[5] or ''}"


def _factorized(text: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(codes, spellings), such that spellings[codes] is the text."""
    spread = text[:: len(text) // 2000 + 1]
    if len(set(spread)) > 0.9 * len(spread):  # Too few repeats to be worth finding.
        return np.arange(len(text)), text
    return pd.factorize(text)


@dataclass
class Cells:
    """One column of text. A spelling that it keeps repeating is read only once."""

    name: str
    text: pd.Series  # Its index is what messages call the rows.
    missing: frozenset[str] = frozenset()
    stored: Floats | None = None  # The numbers that a workbook held as numbers, else NaN.
    doubtful: str = ","  # The marks that cannot be taken on trust, in 1,234 or 1.234.
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        text = self.text.to_numpy(object)
        if self.stored is not None and any(map(CLOCK.fullmatch, text[np.isnan(self.stored)])):
            self.stored = None  # Beside 6:04, a bare 6.5 is not to pass for seconds.
        if self.stored is not None:  # Such a cell is a number whatever the decimal mark.
            text = np.where(np.isnan(self.stored), text, "0")
        self.codes, spellings = _factorized(text)
        gaps, self.spellings = NO_NUMBER | self.missing, spellings
        # A long column of bare numbers has nothing to strip or to lower, and one look shows it.
        if BARE.fullmatch("\0".join(spellings.tolist())):
            lowered = spellings.tolist()
        else:
            self.spellings = np.fromiter(map(str.strip, spellings), object)
            lowered = list(map(str.lower, self.spellings))
        self.filled = ~np.fromiter(map(gaps.__contains__, lowered), bool, len(lowered))
        # Which of the spellings in `missing` the column has.
        self.matched = {lowered[i] for i in np.flatnonzero(~self.filled)} & self.missing

    @cached_property
    def numeric(self) -> bool:
        """Whether numbers fill at least a quarter of the cells, going by an even sample."""
        codes = self.codes[self.filled[self.codes]]
        sample = self.spellings[codes[:: len(codes) // 200 + 1]]
        return 4 * sum(bool(readings(cell)) for cell in sample) >= len(sample)

    @cached_property
    def decimal(self) -> str | None:
        return decimal_mark(self.spellings) if self.numeric else None

    def values(self, decimal: str | None, day_first: bool | None = None) -> pd.Series:
        """The column as what it holds. `decimal` is None where nothing says which mark is used."""
        found = self.numbers(decimal) if self.numeric else self.dates(day_first)
        if found is not None:
            return found
        if {cell.lower() for cell in self.spellings[self.filled]} <= {"true", "false"}:
            truth = self.words().str.lower().map({"true": True, "false": False})
            return truth.astype("boolean" if truth.hasnans else bool)
        return self.words()

    def words(self) -> pd.Series:
        codes, spellings = _factorized(self.text.to_numpy(object))
        tidy = [
            unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip() for cell in spellings
        ]
        # Beside EU or ZA, NA is North America or Namibia.
        codes_too = any(map(re.compile("(?!NA)[A-Z]{2}").fullmatch, tidy))
        gaps = (MISSING - {"na"} if codes_too else MISSING) | self.missing
        words = np.array([np.nan if cell.lower() in gaps else cell for cell in tidy], dtype=object)
        return pd.Series(words[codes], self.text.index).infer_objects()

    def numbers(self, decimal: str | None) -> pd.Series | None:
        cells = self.spellings[self.filled]
        if decimal is None:
            self._refuse_two_readings()
        found = np.full(len(self.spellings), np.nan)
        found[self.filled], unit = self._quantities(cells, decimal or ".")
        strays = self.filled & np.isnan(found)
        if strays.any():
            self._explain_strays(strays)
            return None
        values = found[self.codes]
        if self.stored is not None:
            values = np.where(np.isnan(self.stored), values, self.stored)
        for spelling in self.missing:  # 999 is also 999.0 and 999,00.
            worth = readings(spelling) if (CLOCKED in spelling) == (unit == CLOCKED) else {}
            marked = values == worth.get(decimal or ".", max(worth.values(), default=np.nan))
            values[marked] = np.nan
            self.matched |= {spelling} if marked.any() else set()
        if unit == CLOCKED:
            self.notes.append(
                f"Column {quoted(self.name)} is read as durations, such as {cells[0]} "
                f"({'h:mm:ss' if cells[0].count(':') > 1 else 'm:ss'}). If it holds times of day, "
                "you may want to ignore it."
            )
            return pd.Series(pd.to_timedelta(values, unit="s"), self.text.index)
        known = values[~np.isnan(values)]
        if (known == known.round()).all() and np.isfinite(known).all():
            if self.decimal is None and (code := next(filter(CODE.fullmatch, cells), None)):
                self.notes.append(f"Column {quoted(self.name)} holds codes such as {code}: text.")
                return None
            if len(known) == len(values) and (np.abs(known) < 2**53).all():
                values = values.astype(np.int64)
        return pd.Series(values, self.text.index)

    def dates(self, day_first: bool | None) -> pd.Series | None:
        cells = self.spellings[self.filled]
        if not all(map(is_date, cells)):
            return None
        if day_first is None and any(map(YEAR_LAST.fullmatch, cells)):
            day_first = self._day_first()
        text = pd.Series([_year_first(cell, day_first) for cell in self.spellings.tolist()])
        dates = pd.to_datetime(text.where(self.filled), format="mixed", errors="coerce", utc=True)
        if dates.count() < len(cells):
            wrong = self._place(self.filled & dates.isna().to_numpy())
            self.notes.append(f"{wrong}, which is no date, so the column is read as text.")
            return None
        return (
            dates.dt.as_unit("us").dt.tz_localize(None).iloc[self.codes].set_axis(self.text.index)
        )

    def _quantities(self, cells: np.ndarray, decimal: str) -> tuple[Floats, str]:
        """The numbers, with NaN for any that is not in the usual unit, and that unit."""
        whole = "\0".join(cells.tolist())
        # Plain numbers go in one stroke. Python would read 1_2 as 12.
        if len(cells) and "_" not in whole and ("." if decimal == "," else ",") not in whole:
            with suppress(ValueError):
                dotted = whole.replace(",", ".").split("\0") if "," in whole else cells
                return np.asarray(dotted, dtype=float), ""
        found = [quantity(cell, decimal) for cell in cells.tolist()]
        units = Counter(unit for value, unit in found if value != 0 and value == value)
        if any(map(is_currency, units)):  # People often leave the sign off some amounts.
            del units[""]
        usual = max(units, key=units.__getitem__, default="")
        fitting = {usual, ""} if is_currency(usual) else {usual}
        return np.array([x if unit in fitting or x == 0 else np.nan for x, unit in found]), usual

    def _refuse_two_readings(self) -> None:
        if not any(mark in "".join(self.spellings.tolist()) for mark in self.doubtful):
            return
        marked = filter(re.compile(f"[{self.doubtful}]").search, self.spellings[self.filled])
        if cell := next((cell for cell in marked if len(set(readings(cell).values())) > 1), None):
            raise Unclear(
                f"{self._place(self.spellings == cell)}, and nothing shows whether that mark "
                "groups thousands or starts the decimals",
                f"Name the decimal mark: {option('decimal', '.')} or {option('decimal', ',')}.",
            )

    def _explain_strays(self, strays: np.ndarray) -> None:
        """A few words among numbers are mistakes. Many, as in ticket numbers, make it text.

        So do a few in a column that is mostly empty, which has too little in it to tell.
        """
        count, filled = strays[self.codes].sum(), self.filled[self.codes].sum()
        cells = list(dict.fromkeys(cell[:60] for cell in self.spellings[strays]))
        numbers_too = all(map(readings, self.spellings[strays]))
        share = f"{counted(count, 'such cell')} in {filled:,}"
        if numbers_too:
            problem = f"whose unit or decimal mark differs from the rest of the column ({share})"
        else:
            problem = f"which is not a number ({share})"
        few = count <= filled / 10 or (len(cells) <= 2 and count < filled / 2)
        if numbers_too or (few and 2 * filled >= len(self.codes)):
            others = f", and also {listed(cells[1:], 7)}" * (len(cells) > 1)
            raise Unclear(
                f"{self._place(strays)}, {problem}{others}",
                f"Correct it, count it as a gap with {option('missing', cells[:8])}, or read the "
                f"column as text with {option('text', [self.name])}.",
                cells[:8],
            )
        self.notes.append(f"{self._place(strays)}, {problem}, so the column is read as text.")

    def _day_first(self) -> bool:
        dates = [parts for cell in self.spellings if (parts := YEAR_LAST.fullmatch(cell))]
        day_first = any(int(parts[1]) > 12 or parts[2] == "." for parts in dates)
        month_first = any(int(parts[3]) > 12 for parts in dates)
        if day_first == month_first:
            raise Unclear(
                f"{self._place(self.spellings == dates[0][0])}, and the column does not show "
                "whether the day or the month comes first",
                f"Say {option('dates', 'day-first')} or {option('dates', 'month-first')}.",
            )
        return day_first

    def _place(self, chosen: np.ndarray) -> str:
        """Where the first of the chosen spellings stands."""
        row = int(np.argmax(chosen[self.codes]))
        cell = self.spellings[self.codes[row]]
        return f"Column {quoted(self.name)} has {quoted(cell)} in row {self.text.index[row]}"
