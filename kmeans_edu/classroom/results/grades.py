"""A student's record, turned into points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kmeans_edu.classroom.assigning.assignment import COLUMNS, Assignment, Task
from kmeans_edu.classroom.grading.scoring import UNGRADED, Record
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.classroom.spreadsheets import as_csv, figure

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
