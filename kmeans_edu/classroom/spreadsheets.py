"""CSV files that pass through an instructor's spreadsheet."""

import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from kmeans_edu.data.writing import csv_bytes, encodable, formula_safe, write_atomically

if TYPE_CHECKING:
    from kmeans_edu.data.reading.delimited import Delimited

# What Excel saves a sheet as. With more to choose from, one curly quote can pass for Thai.
EXCEL_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]


@dataclass
class Table:
    """One of our own sheets, as it comes back: sorted, under a title, or with columns added."""

    path: Path
    rows: list[list[str]]
    top: int = 0  # The header's row.
    separator: str = ","

    @property
    def columns(self) -> list[str]:
        return _headings(self.rows[self.top])

    def entries(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's index and cells. Rows pasted from another copy may bring their header."""
        columns = self.columns
        for i, row in enumerate(self.rows[self.top + 1 :], self.top + 1):
            cells = [_as_typed(cell.strip()) for cell in row]
            if any(cells) and _headings(row[:2]) != columns[:2]:
                if any(cells[len(columns) :]):
                    raise self.fault(i, "has more cells than headings. Put its text in quotes.")
                yield i, dict(zip(columns, cells + [""] * len(columns)))

    def enter(self, index: int | None, cells: Mapping[str, str]) -> int:
        """Change a row, or with None add one. Returns its index."""
        if index is None:
            index = len(self.rows)
            self.rows.append([])
        columns, row = self.columns, self.rows[index]
        new = [name for name in cells if name not in columns]
        self.rows[self.top] += new
        columns += new
        row += [""] * (len(columns) - len(row))
        for name, cell in cells.items():
            row[columns.index(name)] = cell
        return index

    def save(self) -> None:
        width = len(self.columns)
        rows = (row + [""] * (width - len(row)) for row in self.rows)
        write_atomically(self.path, as_csv(rows, self.separator))

    def fault(self, index: int, problem: str) -> ValueError:
        return ValueError(f"Row {index + 1} of {self.path} {problem}")


def table_in(path: Path, needed: Sequence[str]) -> Table:
    from kmeans_edu.data.reading.delimited import SEPARATORS

    for separator in SEPARATORS:  # The header decides, since prose beneath it could suggest any.
        sheet, top = sheet_in(path, separator), None
        with suppress(ValueError):
            firsts = enumerate(islice(sheet.rows(), 20))
            top = next((i for i, row in firsts if set(needed) <= set(_headings(row))), None)
        if top is not None:
            table = Table(path, list(sheet.rows()), top, separator)
            if twice := [name for name in needed if table.columns.count(name) > 1]:
                raise ValueError(f"{path} has two columns called `{twice[0]}`. Rename one.")
            return table
    raise ValueError(f"{path} needs a row of headings with {', '.join(needed)}.")


def folded(text: str) -> str:
    """The same for any case, spacing, or way of encoding an accent."""
    return "_".join(unicodedata.normalize("NFKC", text).casefold().split())


def _headings(row: Sequence[str]) -> list[str]:
    return [folded(cell) for cell in row]


def _as_typed(cell: str) -> str:
    return cell[1:] if formula_safe(cell[1:]) == cell else cell


def figure(points: float | None) -> str:
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    return encodable(csv_bytes((map(formula_safe, row) for row in rows), separator).decode())


def sheet_in(path: Path, separator: str | None = None) -> "Delimited":
    """A table that an instructor has saved, who may have let Excel choose the format."""
    from kmeans_edu.data.reading.delimited import delimited

    with suppress(ValueError):
        if not zipfile.is_zipfile(path):
            return delimited(path, separator=separator, among=EXCEL_ENCODINGS)
    raise ValueError(
        f"{path} is not a CSV file, or its encoding does not show itself. In your spreadsheet, "
        "save it as CSV (UTF-8)."
    )


def number_in(cell: str) -> float | None:
    """A number as a spreadsheet in any language saves it."""
    try:
        return float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return None
