"""A file as a rectangle of cells, before anything is known about the table in it."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import numpy as np

from kmeans_edu.api.progress import tracked
from kmeans_edu.data.column_names import folded
from kmeans_edu.data.messages import clocked, listed, option, quoted
from kmeans_edu.data.reading.delimited import delimited
from kmeans_edu.data.reading.numbers import readings

LIMITS = {"bytes": 1_000_000_000, "cells": 100_000_000}
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Grid(NamedTuple):
    cells: np.ndarray  # (rows, columns) of text, starting from a spreadsheet's A1.
    stored: np.ndarray  # Which of them a workbook holds as numbers.
    separator: str | None
    notes: list[str]


def grid_of(path: Path, sheet: str | None, encoding: str | None, separator: str | None) -> Grid:
    """A workbook is known by its first bytes, as many a .xls is really text."""
    if not path.is_file():
        state = "is a folder" if path.is_dir() else "does not exist"
        raise ValueError(f"{path} {state}. Give the path of a CSV file or a spreadsheet.")
    _refuse_over(path.stat().st_size, "bytes")
    with path.open("rb") as file:
        if (start := file.read(4)) in (ZIP, OLD_EXCEL):
            return _workbook(path, sheet, zipped=start == ZIP)
    text = delimited(path, encoding, separator)
    cells = _packed(text.rows)
    guessed = not (encoding or text.text.isascii() or text.encoding.lower().startswith("utf"))
    note = (
        f"The text was read as {text.encoding}. If its letters look wrong, name another encoding, "
        f"as in {option('encoding', 'cp1250')}."
    )
    return Grid(cells, np.zeros(cells.shape, bool), text.separator, [note] * guessed)


def _workbook(path: Path, wanted: str | None, zipped: bool) -> Grid:
    if not find_spec("python_calamine"):  # It has no wheel for Python 3.15 on Windows for ARM.
        raise ValueError(
            f"Workbooks need python-calamine, which is missing. Save {path.name} as CSV."
        )
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    def rows(name: str, most: int | None = None) -> list[list]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        _refuse_over((last_row + 1) * (last_column + 1), "cells")
        return sheet.to_python(skip_empty_area=False, nrows=most)

    def has_numbers(name: str) -> bool:
        return sum(any(readings(_as_text(x)) for x in row) for row in rows(name, 100)) >= 2

    try:
        if zipped:
            with ZipFile(path) as archive:
                _refuse_over(sum(member.file_size for member in archive.infolist()), "bytes")
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            every = book.sheet_names
            names = [x.name for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible]
            if wanted is not None:
                names = [name for name in every if folded(name) == folded(wanted)][:1]
            elif len(names) > 1:
                names = [*filter(has_numbers, names)] or [name for name in names if rows(name, 1)]
            if len(names) != 1:
                raise ValueError(
                    f"Which sheet holds the table? {path.name} has only {listed(every, 30)}. Name "
                    f"one, as in {option('sheet', (names or every)[0])}."
                )
            values = rows(names[0])
    except (CalamineError, BadZipFile) as error:
        raise ValueError(
            f"{path.name} cannot be opened as a workbook ({error}). It may be damaged, or have a "
            "password, or a stray cell far from the table. Save the table again as .xlsx or CSV."
        ) from None
    stored = np.array([[type(value) in (int, float) for value in row] for row in values])
    note = (
        f"Read the sheet {quoted(names[0])}, and not {listed(x for x in every if x != names[0])}."
    )
    cells = _packed(lambda: ([*map(_as_text, row)] for row in values))
    return Grid(cells, stored, None, [note] * (len(every) > 1 and wanted is None))


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # All the figures that a spreadsheet shows.
    if isinstance(value, timedelta):  # Python would write "1 day, 2:00:00".
        return clocked(value.total_seconds(), spread=0 if value.microseconds else np.inf)
    return str(value).upper() if isinstance(value, bool) else str(value).removesuffix(" 00:00:00")


def _packed(rows: Callable[[], Iterable[list[str]]]) -> np.ndarray:
    """Measured first and then filled, so that a short cell takes 16 bytes and no more."""
    lengths = [*map(len, rows())]
    _refuse_over(len(lengths) * max(lengths, default=0), "cells")
    cells = np.zeros((len(lengths), max(lengths, default=0)), np.dtypes.StringDType())
    for number, row in enumerate(tracked(rows(), "Reading")):
        cells[number, : len(row)] = row
    return cells


def _refuse_over(count: int, things: str) -> None:
    if count > LIMITS[things]:
        raise ValueError(
            f"The file reaches {count:,} {things}, and the limit is {LIMITS[things]:,}. Delete any "
            "stray cell far from the table, or save only some of its rows or columns."
        )
