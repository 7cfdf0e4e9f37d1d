"""Moodle: the names in its download, its grading worksheet, and how it takes feedback.

A worksheet's headings are in the site's language, so columns are known by their place and content.
"""

import html
import re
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
from kmeans_edu.classroom.spreadsheets import number_in

if TYPE_CHECKING:
    from kmeans_edu.classroom.grading.submissions import Submission

NAME = "moodle"
# The number is a participant's or a group's. The default group has none.
FOLDER = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_(?:file|onlinetext)_?(.*)")
KNOWN_AS = ("full name", "group", "id number", "email address")
PARTICIPANT = re.compile(r"([^\d\s]\D*?)(\d+)")


def sender(file: str) -> Sender | None:
    found = FOLDER.fullmatch(file)
    return Sender(found[1], found[2] or "", NAME, file=found[3]) if found else None


def feedback_name(who: "Submission") -> str | None:
    """As in the download, where the first underscore is the one before the number."""
    name = who.name.replace("_", " ")
    return f"{name}_{who.id}_assignsubmission_file/feedback.html" if who.id else None


@dataclass
class Worksheet(Gradebook):
    identifier: int
    name: int  # In anonymous marking, this column holds something else.

    def rows_of(self, who: "Submission") -> list[Row]:
        """A group's number may be some participant's too, so a number never counts alone."""
        if not who.platform:
            return self.named(who.name)
        name, own = _plain(who.name), self.students.get(who.id)
        groups = {
            (i, row[i].strip())
            for row in self.students.values()
            for i in self.known_by
            if i != self.name and name and _plain(row[i]) == name
        }
        if own and not groups:
            words = set(_words(who.name))
            hidden = name + who.id == _plain(own[self.identifier])  # In anonymous marking.
            theirs = set(_words(own[self.name]))
            return [own] if hidden or (theirs and theirs <= words) else []
        if own and name == _plain(own[self.name]):
            return [own]
        if len(groups) != 1:
            return []
        [(i, group)] = groups
        return [row for row in self.students.values() if row[i].strip() == group]

    def upload(self, rows: list[Row]) -> str:
        """Moodle insists on "Last modified (grade)", whose translations keep their brackets."""
        dates = [i for i, heading in enumerate(lowered(self.header)) if "(" in heading]
        kept = sorted({self.identifier, self.name, self.column, *dates})
        return as_it_came([row[i] for i in kept] for row in (self.header, *rows))


def gradebook(table: list[Row], column: str | None) -> Gradebook | None:
    filled = [row for row in table if sum(map(bool, row)) > 1]
    place = next(
        (lowered(row).index("identifier") for row in filled if "identifier" in lowered(row)),
        min((list(map(bool, row)).index(True) for row in filled), default=0),
    )
    found = [(m, row) for row in filled if (m := PARTICIPANT.fullmatch(lowered(row)[place]))]
    found = [
        (m, row) for m, row in found if m[1] == found[-1][0][1]
    ]  # Not a title, as "Week 3" is.
    students = by_number((m[2], row) for m, row in found)
    if not (rows := list(students.values())) or rows[0] is filled[0]:
        return None
    header = filled[filled.index(rows[0]) - 1]
    headings = lowered(header)
    # The grade stands just before the maximum grade, which is the same number in every row.
    constant = [
        i
        for i in range(len(header) - 1, place + 1, -1)
        if len({number_in(row[i]) for row in rows}) == 1 and number_in(rows[0][i])
    ]
    [wanted] = lowered([column or "grade"])
    if wanted in headings:
        grade = headings.index(wanted)
    elif constant and not column:
        grade = constant[0] - 1
    else:
        raise ValueError(f"name the grade's column with --column, from: {', '.join(header)}.")
    most = headings.index("maximum grade") if "maximum grade" in headings else grade + 1
    out_of = next((row[most] for row in rows if most < len(header) and row[most].strip()), "")
    name = headings.index("full name") if "full name" in headings else min(place + 1, grade)
    known_by = [i for i, heading in enumerate(headings) if place < i < grade or heading in KNOWN_AS]
    return Worksheet(header, students, grade, out_of, known_by, place, name)


def _words(name: str) -> list[str]:
    """A folder's name has no apostrophes, and all that is left of "&" there may be "amp;"."""
    [text] = lowered([html.unescape(name)])
    return re.findall(r"[^\W_]+", re.sub(r"amp;|\bamp\b|['’]", "", text))


def _plain(name: str) -> str:
    return simplified("".join(_words(name)))
