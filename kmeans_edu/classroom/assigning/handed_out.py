"""What the students were given, as grading needs to know it."""

import json
from functools import cache

from kmeans_edu.classroom.assigning.assignment import Assignment, Sheet, Task
from kmeans_edu.course.exercise import Choice, Exercise, Function, Written
from kmeans_edu.course.running.answers import DOCUMENTS
from kmeans_edu.course.workspace.originals import ROOT


@cache
def as_given(assignment: Assignment, sheet: Sheet) -> list[bytes]:
    """What a student may have begun from: the course's notebook, and last, their handout."""
    name = f"{sheet.name}.ipynb"
    course = [path.read_bytes() for path in [ROOT / "exercises" / name] if path.is_file()]
    for file in (sheet.handout, name):
        if assignment.folder and (path := assignment.folder / "handout" / file).is_file():
            return [*course, path.read_bytes()]
    from kmeans_edu.classroom.assigning.handout import handout  # nbformat takes a second to load.

    return [*course, json.dumps(handout(assignment, sheet)).encode()]


@cache
def data_files(assignment: Assignment) -> dict[str, bytes]:
    """What lies beside the handout's notebooks, which a student need not hand back."""
    paths = sorted((assignment.folder / "handout").glob("[!.]*")) if assignment.folder else []
    return {
        path.name: path.read_bytes()
        for path in paths
        if path.is_file() and path.suffix not in DOCUMENTS and not path.match("checks_*.py")
    }


def is_withheld(assignment: Assignment, task: Task) -> bool:
    """Whether its `check` gave no verdict. In a handout of version 0.1.0, the course's all did."""
    if assignment.is_personal(task.exercise):
        return True
    if task.sheet.own:
        return not isinstance(task.exercise, Function)
    handed_out = as_given(assignment, task.sheet)[-1]
    return would_tell(task.exercise) and b"withhold(" in handed_out


def would_tell(exercise: Exercise) -> bool:
    """A few tries would find a choice, and any prose would bring up the rubric."""
    return isinstance(exercise.posed(), Choice | Written)
