"""Read a table from a file as people really save it."""

import logging
import sys
from collections.abc import Container
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np

from kmeans_edu.api.progress import tracked
from kmeans_edu.api.validation import as_count, as_option
from kmeans_edu.data.column_names import Names, as_list, matching
from kmeans_edu.data.columns import Column, Frame, Table, as_frame
from kmeans_edu.data.messages import listed, option, printable
from kmeans_edu.data.reading.column_types import Doubt, Reader, is_numeric
from kmeans_edu.data.reading.grid import grid_of
from kmeans_edu.data.reading.layout import Layout
from kmeans_edu.data.reading.numbers import decimal_mark

CHOICES = {"decimal": (".", ","), "dates": ("day-first", "month-first")}


def read_table(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    header: int | Literal[False] | None = None,
    last_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    missing: Names = (),
    text: Names = (),
) -> Frame:
    """The table in a CSV, TSV, .xlsx, .xls or .ods file, with numbers as numbers.

    No option is needed until a message names it. `header` and `last_row` count rows from 1, as a
    spreadsheet does. `decimal` is "." or ",", and `dates` "day-first" or "month-first". `missing`
    adds spellings of a gap, and `text` names columns to leave as text. Whatever is skipped is
    reported, and listed in the table's `attrs["notes"]`.
    """
    options: dict[str, Any] = locals() | {"missing": as_list(missing), "text": as_list(text)}
    source = read_source(**options)
    source.refuse_doubts()
    # A notebook would show a logged note in the red of an error.
    in_notebook = type(sys.stdout).__module__.startswith(("ipykernel", "google.colab"))
    for note in source.notes:
        (print if in_notebook else logging.getLogger(__name__).warning)(printable(note))
    table = as_frame(source.table)
    table.attrs = {"notes": source.notes, "source": options | {"path": str(source.path)}}
    table.attrs["text"] = matching(options["text"], list(source.table))
    return table


@dataclass(frozen=True)
class Source:
    """The table in a file. A column in doubt is held as text, until someone needs it."""

    path: Path
    separator: str | None
    table: Table
    doubts: dict[str, Doubt]
    notes: list[str]

    def refuse_doubts(self, unneeded: Container[str] = ()) -> None:
        """One error for all the columns, so that they can be put right in one go."""
        names = [name for name in self.doubts if name not in unneeded][:10]
        doubts = [self.doubts[name] for name in names]
        strays = list(dict.fromkeys(cell for doubt in doubts for cell in doubt.strays))
        mixed = [name for name in names if self.doubts[name].strays]
        remedies = {x: f"Say {option(x, a)} or {option(x, b)}." for x, (a, b) in CHOICES.items()}
        remedies["missing"] = (
            f"Correct such cells, count them as gaps with {option('missing', strays)}, or read "
            f"their columns as text with {option('text', mixed)}. If a row is no part of the "
            "table, shut it out with header or last_row (--header, --last-row)."
        )
        if doubts:
            advice = dict.fromkeys(remedies[doubt.option] for doubt in doubts)
            raise ValueError("\n".join([*(f"{doubt.problem}." for doubt in doubts), *advice]))


def read_source(path: str | PathLike[str], **options: Any) -> Source:
    """The options are those of `read_table`."""
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        as_option(name, "An option", list(read_table.__kwdefaults__ or ()))
        if name in CHOICES:
            as_option(value, name, CHOICES[name])
        elif name in ("header", "last_row") and value is not False:
            as_count(value, f"{name}, a row's number in a spreadsheet,")
    file = Path(path).expanduser().absolute()
    grid = grid_of(file, given.get("sheet"), given.get("encoding"), given.get("separator"))
    layout = Layout(grid.cells, given.get("header"), given.get("last_row"))
    places, rows = layout.columns, layout.rows
    # A run of rows needs no copy, and picking rows out of packed text is slow.
    picked = slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] < len(rows) else rows
    cells, stored, numbers = grid.cells[picked], grid.stored[picked], rows + 1
    tops = (cells[:2000, j][~stored[:2000, j] & (cells[:2000, j] != "")] for j in places.values())
    shown = {decimal_mark(top) for top in map(np.strings.strip, tops) if is_numeric(top)} - {None}
    reader = Reader(
        given.get("decimal"),
        given.get("dates"),
        frozenset(spelling.strip().lower() for spelling in as_list(given.get("missing", ()))),
        usual_decimal=shown.pop() if len(shown) == 1 else None,
        # Semicolons separate cells where commas are decimal, so there 1.234 may be a thousand.
        doubtful=".," if grid.separator == ";" else ",",
        notes=grid.notes + layout.notes,
    )
    table, as_text = {}, matching(given.get("text", ()), list(places))
    for name, j in tracked(places.items(), "Reading columns"):
        column = Column(name, cells[:, j], numbers, typed=cells[:, j])
        table[name] = reader.read(column, stored[:, j], as_text=name in as_text)
    if unmatched := sorted(reader.missing - reader.matched):
        reader.notes.append(f"No cell holds {listed(unmatched)}, which was given as missing.")
    return Source(file, grid.separator, table, reader.doubts, reader.notes)


def traced(table: Table, attrs: dict[str, Any]) -> tuple[Table, Source | None]:
    """If the table came from `read_table`, its unchanged columns regain their cells and units.

    Rows may have been dropped or sorted since, as long as they kept their index.
    """
    if "source" not in attrs:
        return table, None
    index = next(iter(table.values())).rows
    try:
        source = read_source(**attrs["source"])
        theirs = {name: source.table[name][index] for name in table if name in source.table}
    except (ValueError, IndexError, OSError):  # The file, or the index, is no longer what it was.
        return table, None
    same = {name: column for name, column in theirs.items() if _equal(column, table[name])}
    if 2 * len(same) <= len(theirs):
        return table, None
    rows = next(iter(same.values())).rows
    return {name: same.get(name) or replace(table[name], rows=rows) for name in table}, source


def _equal(a: Column, b: Column) -> bool:
    return a.kind == b.kind and bool(((a.values == b.values) | ~(a.known | b.known)).all())
