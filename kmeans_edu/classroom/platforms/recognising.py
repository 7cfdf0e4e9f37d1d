"""Tell which platform a gradebook came from."""

import math
from pathlib import Path

from kmeans_edu.classroom.platforms import canvas, moodle
from kmeans_edu.classroom.platforms.gradebook import Gradebook
from kmeans_edu.classroom.spreadsheets import number_in, sheet_in


def read_gradebook(path: Path, title: str, max_score: float, column: str | None) -> Gradebook:
    if not path.is_file():
        raise ValueError(f"There is no gradebook {path}.")
    table = sheet_in(path)
    rows = list(table.rows())
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows]
    try:
        book = canvas.gradebook(rows, table.separator, title, max_score, column)
        book = book or moodle.gradebook(rows, column)
    except ValueError as error:
        raise ValueError(f"In {path}, {error}") from None
    if not book or not book.students:
        raise ValueError(
            f"{path} is neither a Canvas gradebook (students under the columns Student and ID) nor "
            'a Moodle grading worksheet (rows such as "Participant 123"). Give it as exported.'
        )
    if book.out_of.strip() and not 0 <= _number(book.out_of) < math.inf:
        raise ValueError(f"In {path}, the points possible are {book.out_of!r}, which is no number.")
    return book


def _number(cell: str) -> float:
    return math.nan if (number := number_in(cell)) is None else number
