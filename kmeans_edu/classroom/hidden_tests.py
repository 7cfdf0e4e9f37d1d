"""What the hidden tests of an nbgrader export call, in the student's kernel.

Exported notebooks import this module by name, so it cannot move.
"""

from pathlib import Path
from typing import Any

from kmeans_edu.classroom.assigning.assignment import own_sheet
from kmeans_edu.course.catalog import find
from kmeans_edu.course.judging import judge


def require(name: str, answer: Any, seed: int, file: str = "") -> None:
    """Raise unless the answer is right. `file` holds an instructor's own exercises."""
    if file:
        course = next((top for top in Path.cwd().parents if (top / file).is_file()), Path())
        [exercise] = [each for each in own_sheet(course / file).exercises if each.name == name]
    else:
        exercise = find(name)
    if not (verdict := judge(exercise, answer, seed)).passed:
        raise AssertionError(f"{verdict.headline} {verdict.diagnosis}")
