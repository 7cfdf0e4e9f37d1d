"""Fill in the instructor's own Canvas gradebook or Moodle grading worksheet."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from kmeans_edu.classroom.results.grades import GRADED, Grade
from kmeans_edu.classroom.spreadsheets import as_csv, figure, number_in

Row = list[str]

KNOWN_AS = ("student", "sis user id", "sis login id", "full name", "id number", "email address")


@dataclass
class Gradebook:
    rows: list[Row]
    separator: str
    header: Row
    students: dict[str, Row]  # By the number that is in the names of their files.
    column: int
    out_of: str = ""

    def fill(self, grades: Sequence[Grade]) -> list[str]:
        """Enter each final score, and return the students for whom there is no one row."""
        places = [(grade, self._rows_of(grade)) for grade in grades if grade.score is not None]
        claimed = [id(row) for _, rows in places for row in rows]
        unplaced = []
        for grade, rows in places:
            if not rows or any(claimed.count(id(row)) > 1 for row in rows):
                unplaced.append(grade.submission.student)
                continue
            if grade.status != GRADED or grade.score is None:
                continue  # A platform would show a part of the score as the whole.
            most = grade.assignment.max_score
            scaled = grade.score / most * (number_in(self.out_of) or most) if most else 0
            cell = figure(round(scaled, 2)).replace(".", "," if "," in self.out_of else ".")
            for row in rows:
                if row[self.column].strip().upper() != "EX":  # Excused.
                    row[self.column] = cell
        return unplaced

    def text(self) -> str:
        rows = self.rows[self.rows.index(self.header) :]  # A platform wants the header first.
        return as_csv((row for row in rows if any(row)), self.separator)

    def _rows_of(self, grade: Grade) -> list[Row]:
        who, rows = grade.submission, list(self.students.values())
        name = simplified(who.name)
        groups = self._cells(rows, ["group"]) if who.id else []
        if members := [row for row, cell in groups if name and simplified(cell) == name]:
            return members
        if who.id:
            return [self.students[who.id]] if who.id in self.students else []
        matches = {
            id(row): row
            for row, cell in self._cells(rows, KNOWN_AS)
            if name and name in (simplified(cell), simplified(cell.partition("@")[0]))
        }
        return list(matches.values()) if len(matches) == 1 else []

    def _cells(self, rows: list[Row], headings: Sequence[str]) -> list[tuple[Row, str]]:
        columns = [i for i, heading in enumerate(lowered(self.header)) if heading in headings]
        return [(row, row[i]) for row in rows for i in columns]


def lowered(row: Row) -> Row:
    return [unicodedata.normalize("NFKC", cell).strip().lower() for cell in row]


def simplified(name: str) -> str:
    """The same for "Lovelace, Ada", "ada_lovelace" and "AdaLovelace"."""
    last, _, first = name.partition(",")
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", first + last).casefold())
