"""An assignment as nbgrader's source notebooks."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from kmeans_edu.classroom.assigning.assignment import Assignment, Sheet
from kmeans_edu.classroom.assigning.extracts import standalone
from kmeans_edu.classroom.assigning.handout import (
    HANDING_IN,
    checks_module,
    handout,
    practice_checks,
    write_new,
)
from kmeans_edu.course import listings
from kmeans_edu.course.exercise import Exercise, Function, Value, Written

SOLUTION = "{}\n### BEGIN SOLUTION\n{}\n### END SOLUTION"
TEST = """\
verdict = check("{name}", {name})
display(verdict)
assert verdict.passed
### BEGIN HIDDEN TESTS
from kmeans_edu.classroom.hidden_tests import require
require("{name}", {name}, {seed}, {file!r})
### END HIDDEN TESTS"""


def write_source(assignment: Assignment, folder: Path) -> str:
    """Lay the assignment out as in an nbgrader course, and say what to do next."""
    if assignment.personal:
        raise ValueError(
            "nbgrader cannot grade a personal assignment: its tests are the same for every "
            "student. Use `kmeans-edu grade`, or export to Gradescope, or assign the same "
            "exercises without --personal."
        )
    course, name = folder / "nbgrader", re.sub(r"[^\w-]", "_", assignment.title)
    files: dict[str, str | bytes] = {}
    for sheet in assignment.sheets:
        private = f"private/{name}/{sheet.key}" if sheet.own else ""
        notebook = _source_notebook(assignment, sheet, private)
        files[f"source/{name}/{sheet.name}.ipynb"] = nbformat.writes(notebook)
        if sheet.own:
            files[f"source/{name}/{checks_module(sheet)}.py"] = practice_checks(sheet)
            files |= {f"source/{name}/{path}": data for path, data in sheet.shared.items()}
            files |= {f"private/{name}/{path}": data for path, data in sheet.private.items()}
    write_new({course / path: text for path, text in files.items()})
    return (
        f"Copy what is in {course} into your nbgrader course, and there run:\n"
        f"  nbgrader generate_assignment {name}"
    )


def _source_notebook(assignment: Assignment, sheet: Sheet, private: str) -> NotebookNode:
    # nbgrader's feedback shows the hidden tests, so they get a seed of their own.
    seed = int(hashlib.sha256(f"nbgrader {assignment.seed}".encode()).hexdigest()[:12], 16)
    points = {task.name: task.points for task in assignment.tasks_of(sheet)}
    notebook = handout(assignment, sheet)
    # An nbgrader course has the package installed, and its own way of handing in.
    ours = [c for c in notebook.cells if {"how-to-run", "install"} & {*c.metadata.get("tags", ())}]
    cells = [cell for cell in notebook.cells if cell.source != HANDING_IN and cell not in ours]
    for exercise in sheet.exercises:
        name = exercise.name
        if isinstance(exercise, Written):
            marked = _written_cell(exercise, points.get(name, 0))
            cells = [marked if cell.source == listings.stub(exercise) else cell for cell in cells]
        if not (checks := [cell for cell in cells if cell.source == f'check("{name}", {name})']):
            continue
        test = checks[-1]
        answer = cells[cells.index(test) - 1]
        answer.source = _solved(sheet, exercise)
        _label(answer, name, solution=True)
        if name in points:
            test.source = TEST.format(name=name, seed=seed, file=private)
            _label(test, f"{name}_test", grade=True, locked=True, points=points[name])
    notebook.cells = cells
    return notebook


def _solved(sheet: Sheet, exercise: Exercise) -> str:
    """The answer cell with its solution. The code of a bug hunt stays above the solution."""
    if not isinstance(exercise, Function):
        computed = (
            replace(exercise, solution=None)
            if sheet.own and isinstance(exercise, Value)
            else exercise
        )
        return SOLUTION.format(f"# Define `{exercise.name}` here.", listings.solution(computed))
    code = standalone(sheet, exercise) if sheet.own else listings.solution(exercise)
    if exercise.starter:
        return SOLUTION.format(listings.stub(exercise), code)
    if sheet.own:
        return SOLUTION.format(f"# Define `{exercise.signature}` here.", code)
    return SOLUTION.format(*code.split("\n", 1)).replace("\n### ", "\n    ### ")


def _written_cell(exercise: Written, points: float) -> NotebookNode:
    rubric = "\n".join(f"- {line}" for line in exercise.rubric)
    cell = new_markdown_cell(
        f"A full answer does each of these:\n\n{rubric}", id=exercise.name[:64]
    )
    _label(cell, exercise.name, grade=True, solution=True, points=points)
    return cell


def _label(cell: NotebookNode, name: str, **flags: object) -> None:
    usual = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    cell.metadata["nbgrader"] = usual | {"grade_id": name} | flags
