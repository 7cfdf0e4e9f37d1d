"""Read a table from a file as people really save it."""

import logging
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from kmeans_edu.api.progress import tracked
from kmeans_edu.api.validation import as_count, as_option
from kmeans_edu.data.column_names import Names, as_list, matching
from kmeans_edu.data.messages import listed, option
from kmeans_edu.data.reading.column_types import Cells, Unclear, together
from kmeans_edu.data.reading.grid import Grid, grid_of
from kmeans_edu.data.reading.layout import Layout, layout_of
from kmeans_edu.data.reading.numbers import readings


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
) -> pd.DataFrame:
    """The table in a CSV, TSV, .xlsx, .xls or .ods file, with numbers as numbers.

    No option is needed until a message names it. `header` and `last_row` count rows from 1, as a
    spreadsheet does. `decimal` is "." or ",", and `dates` "day-first" or "month-first". `missing`
    adds spellings of a gap, and `text` names columns to leave as text. Whatever is skipped is
    logged, and listed in the table's `attrs["notes"]`.
    """
    source = Source.open(path, sheet, header, last_row, separator, encoding)
    table = source.table(decimal, dates, missing, text)
    for note in table.attrs["notes"]:
        logging.getLogger(__name__).warning(note)
    return table


@dataclass(frozen=True)
class Source:
    """The table in a file, still as it was typed."""

    path: Path
    grid: Grid
    layout: Layout

    @classmethod
    def open(
        cls,
        path: str | PathLike[str],
        sheet: str | None = None,
        header: int | Literal[False] | None = None,
        last_row: int | None = None,
        separator: str | None = None,
        encoding: str | None = None,
    ) -> "Source":
        if header is not None and header is not False:
            header = as_count(header, "header, a row's number in a spreadsheet,")
        if last_row is not None:
            last_row = as_count(last_row, "last_row")
        file = Path(path).expanduser().absolute()
        grid = grid_of(file, sheet, encoding, separator)
        if separator is None and grid.cells.shape[1:] == (1,) and _spaced(grid.cells[-1, 0]):
            raise ValueError(
                f"{file.name} has numbers with only spaces between them. If each is a cell, give "
                f"{option('separator', ' ')}."
            )
        return cls(file, grid, layout_of(grid.cells, header, last_row))

    def typed(self, part: slice) -> list[list[str]]:
        """Some of the table's rows, column by column."""
        return [self._text(place, part).tolist() for place in self.layout.columns]

    def table(
        self,
        decimal: str | None = None,
        dates: str | None = None,
        missing: Names = (),
        text: Names = (),
        unneeded: Names = (),
    ) -> pd.DataFrame:
        """A column that is `unneeded` becomes text where any other would be refused."""
        if decimal is not None:
            as_option(decimal, "decimal", (".", ","))
        orders = {"day-first": True, "month-first": False}
        day_first = None if dates is None else orders[as_option(dates, "dates", orders)]
        gaps = frozenset(spelling.strip().lower() for spelling in as_list(missing))
        as_text, spare = matching(text, self.layout.names), as_list(unneeded)
        places = dict(zip(self.layout.names, self.layout.columns))
        # A column that does not show its decimal mark takes the one that the others agree on.
        shown = {self._cells(name, places[name], gaps, 2000).decimal for name in places} - {None}
        agreed = shown.pop() if len(shown) == 1 else None
        columns, notes = {}, self.grid.notes + self.layout.notes
        unmatched, unclear = set(gaps), []
        for name in tracked(places, "Reading columns"):
            cells = self._cells(name, places[name], gaps)
            try:
                mark = decimal or cells.decimal or agreed
                columns[name] = cells.words() if name in as_text else cells.values(mark, day_first)
            except Unclear as error:
                if name not in spare:
                    unclear.append(error)
                    continue
                columns[name] = cells.words()
            notes += cells.notes
            unmatched -= cells.matched
        if unclear:
            raise together(unclear)
        if unmatched:
            notes.append(f"No cell holds {listed(sorted(unmatched))}, which was given as missing.")
        table = pd.DataFrame(columns).reset_index(drop=True)
        table.attrs["notes"] = notes
        return table

    def _text(self, place: int, part: slice) -> np.ndarray:
        rows = self.layout.rows[part]
        # Picking rows out of packed text is slow, so a run of them is unpacked first.
        return self.grid.cells[rows[0] : rows[-1] + 1, place].astype(object)[rows - rows[0]]

    def _cells(self, name: str, place: int, gaps: frozenset[str], most: int | None = None) -> Cells:
        rows, grid = self.layout.rows[:most], self.grid
        text = pd.Series(self._text(place, slice(most)), rows + 1, dtype=object, copy=False)
        stored = None if grid.stored is None else np.asarray(grid.stored[rows, place])
        # Semicolons separate cells where commas are decimal, so there 1.234 may be a thousand.
        return Cells(name, text, gaps, stored, ".," if grid.separator == ";" else ",")


def _spaced(line: str) -> bool:
    """Whether a line is several numbers, and not one such as 1 234."""
    return not readings(line.strip()) and sum(bool(readings(word)) for word in line.split()) > 1
