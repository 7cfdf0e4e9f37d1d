"""A student's record, turned into points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kmeans_edu.classroom.assigning.assignment import COLUMNS, Assignment, Task
from kmeans_edu.classroom.grading.scoring import UNGRADED, Record
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.classroom.spreadsheets import figure

GRADED, AWAITING = "graded", "awaiting marks"
JUDGED = ("passed", "wrong", "not attempted")
SCORE, LATE = "score", "late"  # What can be adjusted beside the exercises. None has these names.


@dataclass(frozen=True)
class Mark:
    share: float | None = None  # Of the question's points, whatever they come to be.
    comment: str = ""
    missed: tuple[int, ...] = ()  # Lines of the rubric, counted from 1.


@dataclass(frozen=True)
class Adjustment:
    points: float
    reason: str = ""


@dataclass(frozen=True)
class Grade:
    assignment: Assignment
    submission: Submission
    record: Record
    marks: Mapping[str, Mark] = field(default_factory=dict)  # By written exercise.
    adjustments: Mapping[str, Adjustment] = field(default_factory=dict)

    def points(self, task: Task) -> float | None:
        """None while it is unknown, which is never the same as 0."""
        result = self.record.results[task.name]
        if task.name in self.adjustments:
            return self.adjustments[task.name].points
        if result.status == "written":
            share = self.marks.get(task.name, Mark()).share
            return None if share is None else share * task.points
        return task.earned(result.status, result.slips) if result.status in JUDGED else None

    @property
    def status(self) -> str:
        unknown = {
            self.record.results[task.name].status
            for task in self.assignment.tasks
            if self.points(task) is None and (task.points or not task.written)
        }
        if SCORE in self.adjustments or not unknown:
            return GRADED
        return AWAITING if unknown == {"written"} else UNGRADED

    @property
    def earned(self) -> float:
        return sum(self.points(task) or 0 for task in self.assignment.tasks)

    @property
    def penalty(self) -> float:
        if SCORE in self.adjustments or self.status == UNGRADED:
            return 0
        if LATE in self.adjustments:
            return min(self.adjustments[LATE].points, self.earned)
        return self.earned * self.assignment.late_penalty * self.submission.late

    @property
    def score(self) -> float | None:
        if SCORE in self.adjustments:
            return self.adjustments[SCORE].points
        return None if self.status == UNGRADED else self.earned - self.penalty

    @property
    def notes(self) -> list[str]:
        adjusted = [f"adjusted: {', '.join(self.adjustments)}"] if self.adjustments else []
        late = [f"{figure(self.penalty)} off for lateness"] if self.penalty else []
        return self.record.notes + adjusted + late


def grades_table(assignment: Assignment, grades: Sequence[Grade]) -> list[list[str]]:
    rows = [[*COLUMNS[:4], *(task.name for task in assignment.tasks), *COLUMNS[4:]]]
    for grade in grades:
        who, notes = grade.submission, "; ".join(grade.notes)
        points = [grade.score, assignment.max_score, *map(grade.points, assignment.tasks)]
        rows.append(
            [who.student, grade.status, *map(figure, points), "late" * who.late, notes, who.id]
        )
    return rows
