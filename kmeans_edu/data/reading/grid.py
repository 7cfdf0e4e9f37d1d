"""A file as a rectangle of cells, before anything is known about the table in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.dtypes import StringDType
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kmeans_edu.api.progress import tracked
from kmeans_edu.core.vocabulary import Floats
from kmeans_edu.data.column_names import folded
from kmeans_edu.data.messages import clocked, listed, option, quoted
from kmeans_edu.data.reading.delimited import delimited
from kmeans_edu.data.reading.numbers import readings

MOST_BYTES = 1_000_000_000
MOST_CELLS = 100_000_000
BLOCK = 5000  # Rows held as Python objects at once. Packed, a short cell takes 16 bytes.
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass
class Grid:
    cells: np.ndarray  # (rows, columns) of text, starting from a spreadsheet's A1.
    stored: Floats | None = None  # For a workbook: its true numbers, and NaN elsewhere.
    separator: str | None = None
    notes: list[str] = field(default_factory=list)


def grid_of(path: Path, sheet: str | None, encoding: str | None, separator: str | None) -> Grid:
    """A workbook is known by its first bytes, as many a .xls is really text."""
    if not path.is_file():
        state = "is a folder" if path.is_dir() else "does not exist"
        raise ValueError(f"{path} {state}. Give the path of a CSV file or a spreadsheet.")
    _refuse_size(path, path.stat().st_size)
    with path.open("rb") as file:
        start = file.read(4)
    if start in (ZIP, OLD_EXCEL):
        return _workbook(path, sheet, zipped=start == ZIP)
    text = delimited(path, encoding, separator)
    grid = Grid(_packed(text.rows()), separator=text.separator)
    if encoding is None and not text.encoding.startswith(("utf", "ascii")):
        grid.notes.append(
            f"The text was read as {text.encoding}. If its letters look wrong, name another "
            f"encoding, as in {option('encoding', 'cp1250')}."
        )
    return grid


def _workbook(path: Path, sheet: str | None, zipped: bool) -> Grid:
    try:
        if zipped:
            with ZipFile(path) as archive:
                _refuse_size(path, sum(member.file_size for member in archive.infolist()))
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            name = _chosen_sheet(book, sheet)
            rows = _rows(book, name)
            others = [other for other in book.sheet_names if other != name]
    except (CalamineError, BadZipFile) as error:
        raise ValueError(
            f"{path.name} cannot be opened as a workbook ({error}). It may be damaged, or have a "
            "password, or a stray cell far from the table. Save the table again as .xlsx or CSV."
        ) from None
    cells = _packed([_as_text(value) for value in row] for row in rows)
    stored = [[value if type(value) in (int, float) else np.nan for value in row] for row in rows]
    notes = [f"Read the sheet {quoted(name)}, and not {listed(others)}."]
    return Grid(cells, np.array(stored, float), notes=notes if others and sheet is None else [])


def _chosen_sheet(book: CalamineWorkbook, wanted: str | None) -> str:
    if wanted is not None:
        for name in book.sheet_names:
            if folded(name) == folded(wanted):
                return name
        raise ValueError(f"There is no sheet {quoted(wanted)}, only {listed(book.sheet_names)}.")
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    if len(names) > 1:
        tops = {name: _rows(book, name, 100) for name in names}
        used = [name for name in names if tops[name]]
        names = [name for name in used if _has_numbers(tops[name])] or used or names[:1]
    if len(names) != 1:
        names = names or book.sheet_names
        raise ValueError(
            f"The table could be on any of the sheets {listed(names)}. Name one, as in "
            f"{option('sheet', names[0])}."
        )
    return names[0]


def _rows(book: CalamineWorkbook, name: str, most: int | None = None) -> list[list[Any]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    last_row, last_column = sheet.end or (0, 0)
    _refuse_cells(last_row + 1, last_column + 1)
    return sheet.to_python(skip_empty_area=False, nrows=most)


def _has_numbers(rows: list[list[Any]]) -> bool:
    return sum(any(readings(_as_text(value)) for value in row) for row in rows) >= 2


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # All the figures that a spreadsheet shows.
    if isinstance(value, timedelta):  # Python would write "1 day, 2:00:00".
        return clocked(value.total_seconds(), spread=0 if value.microseconds else np.inf)
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value).upper() if isinstance(value, bool) else str(value)


def _packed(rows: Iterable[list[str]]) -> np.ndarray:
    blocks, height, width = [], 0, 0
    for block in tracked(_blocks(iter(rows)), "Reading"):
        height, width = height + len(block), max(width, *map(len, block))
        _refuse_cells(height, width)
        for row in block:
            row += [""] * (width - len(row))
        blocks.append(np.array(block, StringDType()))
    cells = np.zeros((height, width), StringDType())
    while blocks:
        start, packed = (len(blocks) - 1) * BLOCK, blocks.pop()
        cells[start : start + BLOCK, : packed.shape[1]] = packed
    return cells


def _blocks(rows: Iterator[list[str]]) -> Iterator[list[list[str]]]:
    while block := list(islice(rows, BLOCK)):
        yield block


def _refuse_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{path.name} holds {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:,.0f} MB. "
            "Save a sample of its rows, or only the columns that you need."
        )


def _refuse_cells(height: int, width: int) -> None:
    if height * width > MOST_CELLS:
        raise ValueError(
            f"The file reaches {height:,} rows by {width:,} columns, and the limit is "
            f"{MOST_CELLS:,} cells. Delete any stray cell far from the table, or save part of it."
        )
