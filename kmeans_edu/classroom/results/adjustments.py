"""adjustments.csv: the instructor's last word on any score. We only ever read it."""

import difflib
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from kmeans_edu.classroom.assigning.assignment import ADJUSTMENTS, Assignment
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.classroom.results.grades import LATE, SCORE, Adjustment
from kmeans_edu.classroom.spreadsheets import figure, folded, number_in, table_in

Adjustments = dict[str, dict[str, Adjustment]]  # By student, and then by what is adjusted.


def read_adjustments(
    folder: Path, assignment: Assignment, students: Sequence[Submission]
) -> Adjustments:
    found: Adjustments = defaultdict(dict)
    path = folder / ADJUSTMENTS
    if not path.exists() or not path.stat().st_size:
        return found
    table = table_in(path, ["student", "exercise", "points"])
    for index, cells in table.entries():
        try:
            student = _student(cells["student"], students)
            what, most = _adjusted(cells["exercise"], assignment)
            points = _points(cells["points"], what, most)
            if found[student].get(what, Adjustment(points)).points != points:
                raise ValueError(f"gives {student} a second, different figure for `{what}`.")
        except ValueError as error:
            raise table.fault(index, str(error)) from None
        found[student][what] = Adjustment(points, cells.get("reason", ""))
    return found


def _student(cell: str, students: Sequence[Submission]) -> str:
    """As in grades.csv; or by the platform's id; or by a name that only one of them has."""
    typed = folded(cell)
    matches = [who.student for who in students if who.student == cell] or [
        who.student
        for who in students
        if typed and typed in (folded(who.student), folded(who.name), who.id)
    ]
    if len(matches) > 1:
        raise ValueError(f"has the student {cell!r}, who could be {' or '.join(matches)}.")
    if not matches:
        near = difflib.get_close_matches(cell, [who.student for who in students], n=1)
        advice = f"Did you mean {near[0]!r}?" if near else "Spell the name as grades.csv does."
        raise ValueError(f"has the student {cell!r}, who matches no submission. {advice}")
    return matches[0]


def _adjusted(cell: str, assignment: Assignment) -> tuple[str, float]:
    """Its name, and the most that it can be. A whole score may hold extra credit."""
    known = {"total": (SCORE, math.inf), SCORE: (SCORE, math.inf), LATE: (LATE, math.inf)}
    known |= {folded(task.name): (task.name, task.points) for task in assignment.tasks}
    if folded(cell) not in known:
        names = ", ".join(task.name for task in assignment.tasks)
        raise ValueError(f"has the exercise {cell!r}. Give `total`, `late`, or one of {names}.")
    return known[folded(cell)]


def _points(cell: str, what: str, most: float) -> float:
    points = number_in(cell)
    if points is None or not math.isfinite(points) or cell[0] == "+" or not 0 <= points <= most:
        wanted = {
            SCORE: "the whole new score",
            LATE: "the points to take off, or 0 to waive the penalty",
        }.get(what) or f"the new points, from 0 to {figure(most)}"
        raise ValueError(f"has the points {cell!r}. Give {wanted}, with no sign.")
    return points
