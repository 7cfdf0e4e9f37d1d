"""Where the table is in a grid, among titles, notes, totals and blank space.

Whatever is set aside gets a note that quotes it. Rows are numbered as a spreadsheet numbers them.
"""

import re
from collections.abc import Callable
from itertools import takewhile
from math import isclose
from typing import Any

import numpy as np

from kmeans_edu.api.wording import counted
from kmeans_edu.data.column_names import distinct
from kmeans_edu.data.messages import listed, option, quoted
from kmeans_edu.data.reading.column_types import DATE, NO_NUMBER
from kmeans_edu.data.reading.numbers import CURRENCY, MEASURE, decimal_mark, quantity, readings

TOP = 60  # How many rows are searched for a header.
UNIT = re.compile(rf"[(\[].*[)\]]|{MEASURE}|{CURRENCY}|units?|-")
REMARK = re.compile(r"(?i)(sources?|notes?|exported|generated|end of)\b|[*#†©`]|.*:|(\S+ ){5}")
TOTAL = re.compile(r"(?i)((grand |sub.?)?totals?|sum|\w*summe|gesamt|(?P<mean>average|mean)):?")


class Layout:
    """The table's `rows` of data, and its `columns` by name. A `header` of None is looked for."""

    def __init__(self, cells: np.ndarray, header: int | None, last_row: int | None) -> None:
        self.cells = cells = cells[:last_row]  # NumPy 2.1 fails on cells[rows, j], for text.
        self.filled = (cells != "") & ~np.strings.isspace(cells)
        self.rows, self.notes = np.flatnonzero(self.filled.any(axis=1)), list[str]()
        if len(self.rows) == 0:
            raise ValueError("The file is empty: it has no header and no rows.")
        # The bulk is the well-filled columns, and a wide row fills most of them.
        counts = self.filled.sum(axis=0)
        self.bulk: list[int] = np.flatnonzero(counts >= 0.4 * counts.max()).tolist()
        self.wide = 2 * self.filled[:, self.bulk].sum(axis=1) > len(self.bulk)
        wide = np.flatnonzero(self.wide) if self.wide.any() else self.rows
        sample = wide[len(wide) > 1 :: len(wide) // 50 + 1]  # The first may be the header.
        known = {j: [x for row in sample if not _is_gap(x := self.at(row, j))] for j in self.bulk}
        self.valued = [j for j in self.bulk if _mostly(known[j], _is_value)]

        if header is False:
            titles = takewhile(lambda row: row < wide[0] and self.filled[row].sum() < 3, self.rows)
            self.skip([*titles], "above the table")
            names, last, remedy = [""] * len(counts), self.bulk[-1], "add a header for every column"
        else:
            names = self.take_header(top := self.header(wide[0]) if header is None else header - 1)
            last = max(j for j, name in enumerate(names) if name)
            remedy = f"accept the rows as they are with {option('header', int(top) + 1)}"
        self.skip_totals(keep=last_row and last_row - 1)
        if last_row is None:
            self.skip_remarks()
        if not header:
            self.refuse_slips(last, remedy)
        self.columns = self.take_columns(names)

    def at(self, row: int, column: int) -> str:
        return str(self.cells[row, column]).strip()

    def texts(self, row: int) -> list[str]:
        return [self.at(row, column) for column in np.flatnonzero(self.filled[row]).tolist()]

    def has_values(self, row: int) -> bool:
        return any(_is_value(self.at(row, column)) for column in self.valued)

    def shown(self, rows: Any) -> str:
        return "; ".join(f"row {row + 1}, {quoted(', '.join(self.texts(row)))}" for row in rows[:5])

    def skip(self, rows: Any, where: str, can_keep: bool = False) -> None:
        if len(rows):
            keep = f" To keep data there, give {option('last_row', int(rows[-1]) + 1)}." * can_keep
            self.notes += [
                f"Skipped {counted(len(rows), 'row')} {where}: {self.shown(rows)}.{keep}"
            ]
            self.rows = self.rows[~np.isin(self.rows, rows)]

    def header(self, first: int) -> int:
        """The row of labels that names the most columns, before the data begins."""
        recurs = not self.valued and _mostly(self.cells.T, lambda x: (x == x[first]).sum() > 1)
        if not (self.valued or recurs) or len(self.rows) == 1:
            return first  # Among words alone, a header is a row whose words do not recur.
        found, most, data = -1, 0, 0
        for row in self.rows[:TOP].tolist():
            cells = [self.at(row, j) for j in self.valued if self.filled[row, j]]
            years = [int(x) for x in cells if row == first and re.fullmatch(r"(19|20)\d\d", x)]
            labels = _mostly(cells, _is_word) or set(np.diff(years)) == {1}
            if not labels or 2 * self.filled[row, self.bulk].sum() < len(self.bulk):
                data += bool(self.wide[row]) and self.has_values(row)
            elif found < 0 or not (
                self.is_units(row, found) or self.texts(row) == self.texts(found)
            ):
                count, apart = len({"", *self.names(row)}), row and not self.filled[row - 1].any()
                # Export details such as "Rows, 344" look like data, but stand apart.
                if (count >= most and data <= 3) if apart else (count > most and data == 0):
                    found, most = row, count
        if found < 0:
            raise ValueError(
                f"No header was found, since {self.shown([first])}, looks like data. Give "
                f"{option('header', int(first) + 1)} if it names the columns, or header=False "
                "(--no-header) if nothing does. If the cells are split wrongly, name the "
                f"separator, as in {option('separator', ';')}."
            )
        return found

    def names(self, top: int) -> list[str]:
        """A name in a cell merged over two rows of header stands in the upper one."""
        upper = top - 1 if top > 0 and len(self.texts(top - 1)) > 1 else top
        names = [self.at(top, j) or self.at(upper, j) for j in range(self.cells.shape[1])]
        return [" ".join(name.split()) for name in names]

    def is_units(self, row: int, header: int) -> bool:
        if self.has_values(row) or (self.filled[row] & ~self.filled[header]).any():
            return False
        texts = self.texts(row)
        under_values = self.filled[row, self.valued].sum() == len(texts) > 1
        return _mostly(texts, UNIT.fullmatch) or (under_values and any(map(_is_word, texts)))

    def take_header(self, top: int) -> list[str]:
        if top not in self.rows:
            raise ValueError(f"header is {top + 1}, but that row of the file is empty.")
        self.skip(self.rows[self.rows < top], "above the table")
        copies = self.rows = self.rows[1:]
        if len(self.rows) > 1 and self.is_units(self.rows[0], top):
            self.skip(self.rows[:1], "of units")
        for column in np.flatnonzero(self.filled[top]):
            copies = copies[self.cells[:, column][copies] == self.cells[top, column]]
        self.skip(copies, "repeating the header")
        if len(self.rows) == 0:
            raise ValueError(f"The file has a header in row {top + 1}, and no rows of data below.")
        return self.names(top)

    def skip_totals(self, keep: int | None) -> None:
        """A total says that it is one, and adds up all the rows above, or those since the last."""
        rows = self.rows
        labels = map(self.at, rows.tolist(), self.filled[rows].argmax(axis=1).tolist())
        said = {i: match for i, match in enumerate(map(TOTAL.fullmatch, labels)) if match}
        plain, totals, others = np.delete(rows, [*said]), list[int](), list[int]()
        for start, end in zip([-1, *said], said):
            row, mean = rows[end], bool(said[end]["mean"])
            spans = [rows[start + 1 : end]]
            if len(rows) - end < TOP:  # Only near the end, so that many subtotals stay quick.
                spans.append(plain[: plain.searchsorted(row)])
            is_total = row != keep and any(self.adds_up(row, above, mean) for above in spans)
            (totals if is_total else others).append(row)
        self.skip(totals, "of totals", can_keep=rows[-1] in totals)
        if others and keep is None:
            self.notes.append(f"Kept as data what does not add up: {self.shown(others)}.")

    def adds_up(self, row: int, above: np.ndarray, mean: bool) -> bool:
        def agrees(j: int) -> bool:
            cells = [cell.strip() for cell in self.cells[:, j][[*above, row]].tolist()]
            mark = decimal_mark(cells[-200:]) or "."
            *parts, stated = (quantity(cell, mark)[0] for cell in cells)
            known = [part for part in parts if part == part]
            return isclose(stated, sum(known) / (len(known) if mean and known else 1), rel_tol=0.01)

        # One column is enough, as a row of totals often averages those that make no sense summed.
        return any(agrees(j) for j in self.valued if any(readings(self.at(row, j)).values()))

    def skip_remarks(self) -> None:
        """Under the last full row: a cell or two of words, set apart or worded as a remark."""
        full = (
            i for i in self.rows[::-1] if self.wide[i] and (self.has_values(i) or not self.valued)
        )
        last, remarks = next(full, self.rows[-1]), list[int]()
        for row in self.rows[self.rows > last][::-1]:
            texts, apart = self.texts(row), not self.filled[last:row].any(axis=1).all()
            marked = REMARK.match(texts[0]) or self.filled[row].argmax() in self.valued
            signs = apart + bool(marked and not self.has_values(row))
            if len(texts) > 2 or not _is_word(texts[0]) or signs <= self.wide[row]:
                break
            remarks.insert(0, row)
        self.skip(remarks, "under the table", can_keep=True)

    def take_columns(self, names: list[str]) -> dict[str, int]:
        """A sparse column of words holds notes, if it has no name or stands off to the right."""
        filled, kept = self.filled[self.rows], list[int]()
        for j, name in enumerate(names):
            found = [self.at(row, j) for row in self.rows[filled[:, j]][:20]]
            joined = name and (j < self.bulk[-1] or j - 1 in kept)
            data = j in self.bulk or not any(names) or (name and _mostly(found, _is_value))
            if joined or (found and data):
                kept.append(j)
            elif found:
                self.notes += [
                    f"Skipped notes beside the table, in column {j + 1}: {listed(found, 3)}."
                ]
        self.rows = self.rows[filled[:, kept].any(axis=1)]
        return dict(zip(distinct(names[j] or f"column {i + 1}" for i, j in enumerate(kept)), kept))

    def refuse_slips(self, last: int, remedy: str) -> None:
        """One separator too many pushes the rest of its row along, past the `last` column."""
        for place, step in np.argwhere(self.filled[self.rows, last + 1 : last + 3])[:TOP]:
            cell = self.at(row := self.rows[place], last + 1 + step)
            belongs = _is_value(cell) or (self.cells[:, last][self.rows] == cell).any()
            # Two signs of three: it touches the table, is like its cells, and leaves a hole.
            if (step == 0) + int(belongs) + (not self.filled[row, self.bulk].all()) >= 2:
                raise ValueError(
                    f"Row {row + 1} has {quoted(cell)} past the last column, so its cells may have "
                    "slipped. Look there for a doubled separator, or one in a cell that needs "
                    f"quotation marks. Or name another, as in {option('separator', ';')}, or "
                    f"{option('separator', ' ')} for any run of blanks and tabs. Or {remedy}."
                )


def _is_gap(cell: str) -> bool:
    return cell.lower() in NO_NUMBER


def _is_value(cell: str) -> bool:
    return bool(readings(cell) or DATE.fullmatch(cell))


def _is_word(cell: str) -> bool:
    return not _is_value(cell) and not _is_gap(cell)


def _mostly(items: Any, test: Callable[[Any], object]) -> bool:
    return 2 * sum(bool(test(item)) for item in items) > len(items)
