"""Moodle: its grading worksheet."""

import re

from kmeans_edu.classroom.platforms.gradebook import Gradebook, Row, lowered
from kmeans_edu.classroom.spreadsheets import number_in

PARTICIPANT = re.compile(r"[^\d\s]\D*?(\d+)")


def gradebook(table: list[Row], separator: str, column: str | None) -> Gradebook | None:
    """Headings are in the site's language, but the grade stands just before the maximum grade."""
    place = next(
        (lowered(row).index("identifier") for row in table if "identifier" in lowered(row)), 0
    )
    filled = [row for row in table if sum(map(bool, row)) > 1]
    students = {m[1]: row for row in filled if (m := PARTICIPANT.fullmatch(lowered(row)[place]))}
    if not (rows := list(students.values())) or rows[0] is filled[0]:
        return None
    book = Gradebook(table, separator, filled[filled.index(rows[0]) - 1], students, 0)
    headings = lowered(book.header)
    constant = [
        i
        for i in range(len(headings) - 1, 1, -1)
        if len({row[i] for row in rows}) == 1 and number_in(rows[0][i])
    ]
    wanted = (column or "grade").strip().lower()
    if wanted in headings:
        book.column = headings.index(wanted)
    elif constant and not column:
        book.column = constant[0] - 1
    else:
        raise ValueError(f"Name the grade's column with --column, from: {', '.join(book.header)}.")
    most = headings.index("maximum grade") if "maximum grade" in headings else book.column + 1
    book.out_of = rows[0][most] if most < len(headings) else ""
    return book
