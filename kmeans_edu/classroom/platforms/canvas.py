"""Canvas: the names in its download, its gradebook, and the names by which it takes feedback."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kmeans_edu.classroom.platforms.gradebook import (
    Gradebook,
    Row,
    as_it_came,
    by_number,
    lowered,
    simplified,
)
from kmeans_edu.classroom.platforms.sender import Sender
from kmeans_edu.classroom.spreadsheets import figure, number_in

if TYPE_CHECKING:
    from kmeans_edu.classroom.grading.submissions import Submission

NAME = "canvas"
FILE = re.compile(
    r"(?:(?P<early>LATE_)?(?P<anon>anon)|(?P<name>.*?)(?P<late>_LATE|_late)?)"
    r"_(?P<id>(?(anon)[^\W_]+|[1-9]\d*))_(?:(?P<upload>[1-9]\d{0,18})_(?P<file>.+)|(?:text|link)\.html)"
)
# In "team_1_4711_90210_hw.ipynb" the short number belongs to the name.
NUMBERED_GROUP = re.compile(r"(\D+_\d{1,2})(_([1-9]\d*)_([1-9]\d{2,})_.+)")
COLUMN = re.compile(r"(.*?)\s*\(\d+\)")
ID = re.compile(r"(\d+)(?:\.0+)?")
IDENTITY = ("id", "sis user id", "sis login id", "integration id", "root account", "section")


def sender(file: str) -> Sender | None:
    group = NUMBERED_GROUP.fullmatch(file)
    numbered = group and len(group[1].rpartition("_")[2]) <= len(group[3]) <= len(group[4])
    if not (found := FILE.fullmatch(f"group{group[2]}" if group and numbered else file)):
        return None
    name = group[1] if group and numbered else found["anon"] or found["name"]
    late, upload = bool(found["late"] or found["early"]), int(found["upload"] or 0)
    return Sender(name, found["id"], NAME, late, upload, found["file"] or file)


def senders(files: Sequence[str], lessons: int) -> dict[str, Sender]:
    """None, if these only look like Canvas's, as "cs_101_1_ada" and "cs_101_1_bob" do."""
    found = {file: each for file in files if (each := sender(file))}
    uploads = [(each.id, each.upload) for each in found.values() if each.upload]
    books = sum(file.lower().endswith(".ipynb") for file in found)
    crowded = len({each.id for each in found.values()}) == 1 and books > 2 * lessons + 1
    return {} if crowded or len(set(uploads)) < len(uploads) else found


def is_certain(found: Collection[Sender]) -> bool:
    """Whether these are several people's, as a course's code at the start of each name is not."""
    names = {each.name for each in found}
    return "anon" in names or (len(names) > 1 and not any(0 < s.upload < 100 for s in found))


def feedback_name(who: "Submission") -> str | None:
    """Canvas takes the first two numbers between underscores for the student and their file."""
    if not (who.upload and who.id.isdigit()):
        return None
    return f"{re.sub(r'[^a-z]', '', who.name.lower())}_{who.id}_{who.upload}_feedback.html"


@dataclass
class CanvasGradebook(Gradebook):
    separator: str

    def rows_of(self, who: "Submission") -> list[Row]:
        if not who.id:
            return self.named(who.name)
        return [self.students[who.id]] if who.platform == NAME and who.id in self.students else []

    def upload(self, rows: list[Row]) -> str:
        headings = lowered(self.header)
        kept = [headings.index("student")]
        kept += [headings.index(name) for name in IDENTITY if name in headings]
        possible = ["Points Possible", *[""] * (len(kept) - 1), self.out_of]
        header, *rest = ([row[i] for i in (*kept, self.column)] for row in (self.header, *rows))
        return as_it_came([header, *[possible] * bool(self.out_of.strip()), *rest], self.separator)


def gradebook(
    rows: list[Row], separator: str, title: str, max_score: float, column: str | None
) -> Gradebook | None:
    header = next((row for row in rows if _is_header(set(lowered(row)))), None)
    if not header:
        return None
    if "student" not in (headings := lowered(header)):  # The export splits names if it is asked to.
        last, first = headings.index("lastname"), headings.index("firstname")
        for row in rows:
            row[last] = (
                "Student" if row is header else ", ".join(filter(None, (row[last], row[first])))
            )
        headings = lowered(header)
    number = headings.index("id")
    students = by_number((m[1], row) for row in rows if (m := ID.fullmatch(lowered(row)[number])))
    # The row of points possible is nobody's, and its name is in the site's language.
    others = [row for row in rows[rows.index(header) + 1 :] if not row[number].strip()]
    possible = next((row for row in others if "points possible" in lowered(row)), None)
    possible = possible or next((row for row in others if any(map(number_in, row))), None)
    titles = {i: m[1] for i, cell in enumerate(headings) if (m := COLUMN.fullmatch(cell))}
    wanted = simplified(column or title)
    found = [
        i
        for i, cell in enumerate(header)
        if wanted in (simplified(cell), simplified(titles.get(i, cell)))
    ]
    out_of = possible[found[0]] if possible and found else ""
    if not found and not titles:  # Canvas makes a new assignment of a column that it does not know.
        found, out_of = [len(header)], figure(max_score)
        for row in rows:
            row.append(column or title if row is header else "")
    if len(found) != 1:
        raise ValueError(
            f"there is no one column for {column or title!r}. Name it with --column, "
            f"from: {', '.join(header[i] for i in titles)}."
        )
    known_by = [i for i, name in enumerate(headings) if name in ("student", *IDENTITY[1:3])]
    return CanvasGradebook(header, students, found[0], out_of, known_by, separator)


def _is_header(cells: set[str]) -> bool:
    return {"student", "id"} <= cells or {"lastname", "firstname", "id"} <= cells
