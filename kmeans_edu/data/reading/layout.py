"""Where the table is in a grid, among titles, notes, totals and blank space.

Whatever is set aside gets a note that quotes it. Rows are numbered as a spreadsheet numbers them.
"""

import re
from dataclasses import dataclass
from math import isclose

import numpy as np

from kmeans_edu.api.wording import counted
from kmeans_edu.data.column_names import distinct, folded
from kmeans_edu.data.messages import listed, option, quoted
from kmeans_edu.data.reading.column_types import NO_NUMBER, is_date
from kmeans_edu.data.reading.numbers import MEASURE, is_currency, readings

TOP, BOTTOM = 60, 20  # How many rows are searched for a header, and for notes under the table.
MOMENT = re.compile(r"(19|20)\d\d|\d\d?(:\d\d){1,2}")  # A year or an hour may name a column.
UNIT = re.compile(rf"[(\[].*[)\]]|{MEASURE}|units?|-")
TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt|average|mean|median|count):?")
SUBTOTALS = ["Subtotal", "subtotal", "SUBTOTAL", "Sub-total", "Sub total", "Zwischensumme"]
REMARK = re.compile(r"(?i)(sources?|notes?|exported|generated|end of)\b|[*#†©`]|.*:|(\S+ ){5}")


@dataclass(frozen=True)
class Layout:
    names: list[str]
    rows: np.ndarray
    columns: np.ndarray
    notes: list[str]


def layout_of(cells: np.ndarray, header: int | bool | None, last_row: int | None) -> Layout:
    """`header` is a row's number, False if there is none, or None to look for it."""
    survey = Survey(cells[:last_row])
    if header is None:
        top = survey.header()
    elif header is False:
        top = survey.first_wide() - 1
    elif (top := header - 1) not in survey.used:
        raise ValueError(f"header is {header}, but that row of the file is empty.")
    above, rows = survey.used[survey.used < top + (header is False)], survey.used[survey.used > top]
    notes = survey.skipped(above, "above the table")
    names = [""] * cells.shape[1] if header is False else survey.names(top)
    if header is not False:
        repeats = survey.repeats(top, rows)
        units = rows[: int(len(rows) > 1 and survey.is_units(rows[0], top))]
        notes += survey.skipped(repeats, "repeating the header") + survey.skipped(units, "of units")
        rows = np.setdiff1d(rows, [*repeats, *units])
    subtotals = rows[np.isin(cells[rows, survey.bulk[0]], SUBTOTALS)]
    notes += survey.skipped(subtotals, "of subtotals")
    rows = np.setdiff1d(rows, subtotals)
    if last_row is None and len(footer := survey.footer(rows)):
        remedy = f" To keep data there, give {option('last_row', int(footer[-1]) + 1)}."
        notes += [note + remedy for note in survey.skipped(footer, "under the table")]
        rows = rows[: -len(footer)]
    if len(rows) == 0:
        raise ValueError(f"The file has a header in row {top + 1}, and no rows of data under it.")
    columns, beside = survey.columns(names, rows, trusted=header is not None)
    for column in beside:
        found = cells[survey.used, column][survey.filled[survey.used, column]]
        notes.append(f"Skipped notes beside the table, in column {column + 1}: {listed(found, 3)}.")
    rows = rows[survey.filled[np.ix_(rows, columns)].any(axis=1)]
    named = [names[column] or f"column {place + 1}" for place, column in enumerate(columns)]
    return Layout(distinct(named), rows, columns, notes)


class Survey:
    """Which cells are filled, which columns make up the bulk, and which of those hold values."""

    def __init__(self, cells: np.ndarray) -> None:
        self.cells = cells
        self.filled = (cells != "") & ~np.strings.isspace(cells)
        self.used = np.flatnonzero(self.filled.any(axis=1))
        if len(self.used) == 0:
            raise ValueError("The file is empty: it has no header and no rows.")
        counts = self.filled.sum(axis=0)
        self.bulk: list[int] = np.flatnonzero(counts >= 0.4 * counts.max()).tolist()
        spread = self.used[:: len(self.used) // 50 + 1]
        wide = [row for row in spread if self.is_wide(row)]
        sample = wide[len(wide) > 1 :]  # The first may be the header.
        known = {j: [x for row in sample if not _is_gap(x := self.at(row, j))] for j in self.bulk}
        self.valued = [j for j in self.bulk if 2 * sum(map(_is_value, known[j])) > len(known[j])]
        self.timed = {j for j in self.valued if _mostly([_is_moment(x) for x in known[j]])}

    def at(self, row: int, column: int) -> str:
        return str(self.cells[row, column]).strip()

    def places(self, row: int) -> list[int]:
        return np.flatnonzero(self.filled[row]).tolist()

    def texts(self, row: int) -> list[str]:
        return [self.at(row, column) for column in self.places(row)]

    def is_wide(self, row: int) -> bool:
        return 2 * self.filled[row, self.bulk].sum() > len(self.bulk)

    def first_wide(self) -> int:
        top = self.used[:TOP].tolist()
        return next(filter(self.is_wide, top), top[0])

    def has_values(self, row: int) -> bool:
        return any(_is_value(self.at(row, column)) for column in self.valued)

    def is_labels(self, row: int) -> bool:
        """Whether the row has words, or years or hours, where the others have values."""
        cells = {j: self.at(row, j) for j in self.valued if self.filled[row, j]}
        words = [_is_word(cell) for cell in cells.values()]
        times = [_is_moment(cell) and j not in self.timed for j, cell in cells.items()]
        labels = [word or (time and sum(times) > 1) for word, time in zip(words, times)]
        named = self.filled[row, self.bulk].sum() >= len(self.bulk) / 2
        return named and _mostly(labels)

    def is_units(self, row: int, header: int) -> bool:
        if (self.filled[row] & ~self.filled[header]).any():
            return False
        units = [bool(UNIT.fullmatch(cell)) or is_currency(cell) for cell in self.texts(row)]
        under_values = self.filled[row, self.valued].sum() == len(units) > 1
        words = not all(map(_is_gap, self.texts(row)))
        return not self.has_values(row) and (_mostly(units) or (words and under_values))

    def header(self) -> int:
        top = self.used[:TOP].tolist()
        first = self.first_wide()
        if len(self.used) == 1 or (not self.valued and not self._recurs(first)):
            return first
        found, data = None, 0
        for row in top:
            if not self.is_labels(row):
                data += self.is_wide(row) and self.has_values(row)
            elif self._displaces(row, found, data):
                found = row
        if found is None:
            raise ValueError(
                f"Row {first + 1} ({listed(self.texts(first), 4)}) looks like data, and no header "
                f"stands above it. Give {option('header', first + 1)} if it names the columns, or "
                "header=False (--no-header) if nothing does. If the cells are split wrongly, name "
                f"the separator, as in {option('separator', ';')}."
            )
        return found

    def _displaces(self, row: int, found: int | None, data_above: int) -> bool:
        """Whether this row of labels is the header, and what came before only leads up to it."""
        if found is None:
            gain = 1
        elif self.is_units(row, found) or self.texts(row) == self.texts(found):
            return False
        else:
            gain = len({"", *self.names(row)}) - len({"", *self.names(found)})
        if row > 0 and not self.filled[row - 1].any() and gain >= 0:
            return data_above <= 3  # Export details such as "Rows, 344" look like data.
        return data_above == 0 and gain > 0

    def _recurs(self, row: int) -> bool:
        return _mostly([(self.cells[:, j] == self.cells[row, j]).sum() > 1 for j in self.bulk])

    def names(self, top: int) -> list[str]:
        """A name in a cell merged over two rows of header stands in the upper one."""
        upper = top - 1 if top > 0 and len(self.texts(top - 1)) > 1 else top
        names = [self.at(top, j) or self.at(upper, j) for j in range(self.cells.shape[1])]
        return [" ".join(name.split()) for name in names]

    def repeats(self, top: int, rows: np.ndarray) -> np.ndarray:
        for column in self.places(top):
            rows = rows[self.cells[rows, column] == self.cells[top, column]]
        return rows

    def footer(self, rows: np.ndarray) -> np.ndarray:
        """The last rows, for as long as they are totals or remarks."""
        end = len(rows)
        while end > max(1, len(rows) - BOTTOM):
            row, above = rows[end - 1], rows[: end - 1]
            if not (self._is_total(row, above) or self._is_remark(row, above)):
                break
            end -= 1
        return rows[end:]

    def _is_total(self, row: int, above: np.ndarray) -> bool:
        words = [j for j in self.places(row) if _is_word(self.at(row, j))]
        if len(words) != 1 or not TOTAL.fullmatch(label := folded(self.at(row, words[0]))):
            return False
        if (self.cells[above, words[0]] == self.cells[row, words[0]]).any():
            return False
        if label != "total" or words[0] in self.valued or not self.filled[row, self.bulk].all():
            return True
        # A full row could be a firm called Total, so it has to add up.
        parts = [i for i in above if not TOTAL.fullmatch(folded(self.at(i, words[0])))]
        return any(
            isclose(total, sum(readings(self.at(i, j)).get(mark, 0.0) for i in parts), rel_tol=0.02)
            for j in self.valued
            for mark, total in readings(self.at(row, j)).items()
        )

    def _is_remark(self, row: int, above: np.ndarray) -> bool:
        texts = self.texts(row)
        if not _is_word(texts[0]) or len(texts) > 2:
            return False
        last = next((i for i in above[::-1] if self._is_plainly_data(i)), above[0])
        apart = not self.filled[last:row].any(axis=1).all()
        marked = bool(REMARK.match(texts[0]))
        if self.has_values(row):  # Such as "Rows exported, 344".
            return apart and not self.is_wide(row) and self._is_plainly_data(last)
        if self.is_wide(row):  # In a narrow table, a row of data is no wider than a remark.
            return bool(self.valued) and apart and marked
        return apart or marked or self.places(row)[0] in self.valued

    def _is_plainly_data(self, row: int) -> bool:
        return self.is_wide(row) and (self.has_values(row) or not self.valued)

    def columns(
        self, names: list[str], rows: np.ndarray, trusted: bool
    ) -> tuple[np.ndarray, list[int]]:
        """The table's columns, and those that only hold notes beside it."""
        counts = self.filled[rows].sum(axis=0)
        named = np.array([bool(name) for name in names])
        occupied = named | (counts > 0)
        block = np.cumsum(~occupied)  # Columns with no blank one between them share a number.
        attached = np.isin(block, block[self.bulk])
        kept = (named & attached) | (2 * counts > len(rows))
        if not named.any():
            kept |= occupied & attached
        elif not trusted:
            self._refuse_overflow(int(np.flatnonzero(named & kept).max(initial=0)), rows)
        # Far from the bulk, a named column of a few numbers is still data.
        for j in np.flatnonzero(named & ~kept & (counts > 0)).tolist():
            kept[j] = all(_is_value(self.at(row, j)) for row in rows[self.filled[rows, j]][:20])
        return np.flatnonzero(kept), np.flatnonzero(occupied & ~kept).tolist()

    def _refuse_overflow(self, last: int, rows: np.ndarray) -> None:
        """A separator inside an unquoted cell pushes the rest of its row one column along."""
        if last + 1 == self.cells.shape[1]:
            return
        for row in rows[self.filled[rows, last + 1]][:TOP]:
            cell = self.at(row, last + 1)
            usual = (self.cells[rows, last] == self.cells[row, last + 1]).any()
            if _is_value(cell) or (usual and self.filled[row, last]):
                top = int(self.used[self.used < rows[0]][-1]) + 1
                raise ValueError(
                    f"Row {row + 1} has {quoted(cell)} past the last named column, so its cells "
                    "may have slipped. Put quotation marks round any cell that holds the "
                    f"separator, name another as in {option('separator', ';')}, or accept the "
                    f"rows as they are with {option('header', top)}."
                )

    def skipped(self, rows: np.ndarray, where: str) -> list[str]:
        if len(rows) == 0:
            return []
        shown = [f"row {row + 1}, {quoted(', '.join(self.texts(row)))}" for row in rows[:5]]
        return [f"Skipped {counted(len(rows), 'row')} {where}: {'; '.join(shown)}."]


def _is_gap(cell: str) -> bool:
    return cell.lower() in NO_NUMBER


def _is_value(cell: str) -> bool:
    return bool(readings(cell)) or is_date(cell)


def _is_word(cell: str) -> bool:
    return not _is_value(cell) and not _is_gap(cell)


def _is_moment(cell: str) -> bool:
    return MOMENT.fullmatch(cell) is not None


def _mostly(truths: list[bool]) -> bool:
    return 2 * sum(truths) > len(truths)
