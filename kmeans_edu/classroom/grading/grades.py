"""A student's record, turned into points."""

import csv
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from kmeans_edu.classroom.assigning.assignment import COLUMNS, Assignment, Task
from kmeans_edu.classroom.grading.scoring import UNGRADED, Record
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.data.writing import formula_safe

if TYPE_CHECKING:
    from kmeans_edu.data.reading.delimited import Delimited

GRADED, AWAITING = "graded", "awaiting marks"


@dataclass(frozen=True)
class Mark:
    points: float | None = None
    comment: str = ""


@dataclass(frozen=True)
class Grade:
    assignment: Assignment
    submission: Submission
    record: Record
    marks: Mapping[str, Mark] = field(default_factory=dict)  # By written exercise.

    def points(self, task: Task) -> float | None:
        """None while it is unknown, which is never the same as 0."""
        status = self.record.results[task.name].status
        if status == "written":
            return self.marks.get(task.name, Mark()).points
        return None if status == UNGRADED else task.points * (status == "passed")

    @property
    def status(self) -> str:
        if any(result.status == UNGRADED for result in self.record.results.values()):
            return UNGRADED
        waiting = any(self.points(task) is None for task in self.assignment.tasks if task.points)
        return AWAITING if waiting else GRADED

    @property
    def score(self) -> float | None:
        earned = sum(self.points(task) or 0 for task in self.assignment.tasks)
        return None if self.status == UNGRADED else earned


def grades_table(assignment: Assignment, grades: Sequence[Grade]) -> str:
    rows = [[*COLUMNS[:4], *(task.name for task in assignment.tasks), *COLUMNS[4:]]]
    for grade in grades:
        who, notes = grade.submission, "; ".join(grade.record.notes)
        points = [grade.score, assignment.max_score, *map(grade.points, assignment.tasks)]
        rows.append(
            [who.student, grade.status, *map(figure, points), "late" * who.late, notes, who.id]
        )
    return as_csv(rows)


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
