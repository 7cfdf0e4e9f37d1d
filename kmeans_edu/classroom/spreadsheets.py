"""CSV files that pass through an instructor's spreadsheet."""

import csv
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from kmeans_edu.data.writing import formula_safe

if TYPE_CHECKING:
    from kmeans_edu.data.reading.delimited import Delimited


def figure(points: float | None) -> str:
    return "" if points is None else f"{points:.4f}".rstrip("0").rstrip(".")


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(formula_safe, row) for row in rows)
    content = encodable(text.getvalue())
    return content if content.isascii() else f"\ufeff{content}"  # Excel needs the mark for UTF-8.


def encodable(text: str) -> str:
    """A student's string can hold half a surrogate pair, or a NUL."""
    return text.encode(errors="replace").decode().replace("\0", "")


def sheet_in(path: Path, separator: str | None = None) -> "Delimited":
    """A table that an instructor has saved, who may have let Excel choose the format."""
    from kmeans_edu.data.reading.delimited import delimited

    with suppress(ValueError):
        if not zipfile.is_zipfile(path):
            return delimited(path, separator=separator)
    raise ValueError(f"{path} is not a CSV file. In your spreadsheet, save it as CSV (UTF-8).")


def number_in(cell: str) -> float | None:
    """A number as a spreadsheet in any language saves it."""
    try:
        return float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return None
