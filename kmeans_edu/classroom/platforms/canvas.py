"""Canvas: its gradebook."""

import re

from kmeans_edu.classroom.platforms.gradebook import Gradebook, Row, lowered, simplified
from kmeans_edu.classroom.spreadsheets import figure

CANVAS_COLUMN = re.compile(r"(.*?)\s*\(\d+\)")
CANVAS_ID = re.compile(r"(\d+)(?:\.0+)?")


def gradebook(
    rows: list[Row], header: Row, separator: str, title: str, max_score: float, column: str | None
) -> Gradebook:
    number = lowered(header).index("id")
    students = {m[1]: row for row in rows if (m := CANVAS_ID.fullmatch(lowered(row)[number]))}
    possible = next((row for row in rows if "points possible" in lowered(row)), None)
    titles = {i: m[1] for i, c in enumerate(lowered(header)) if (m := CANVAS_COLUMN.fullmatch(c))}
    wanted = simplified(column or title)
    found = [
        i
        for i, cell in enumerate(header)
        if wanted in (simplified(cell), simplified(titles.get(i, cell)))
    ]
    if not found and not titles:  # Canvas makes a new assignment of a column that it does not know.
        found = [len(header)]
        for row in rows:
            row.append(column or title if row is header else figure(max_score) * (row is possible))
    if len(found) != 1:
        raise ValueError(
            f"The gradebook has no one column for {column or title!r}. Name it with --column, "
            f"from: {', '.join(header[i] for i in titles)}."
        )
    return Gradebook(
        rows, separator, header, students, found[0], possible[found[0]] if possible else ""
    )
