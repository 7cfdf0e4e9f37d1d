"""What `assign` writes: notebooks for the students, and the settings for the instructor."""

import codecs
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from kmeans_edu.classroom.assigning.assignment import (
    ADJUSTMENTS,
    FILE,
    Assignment,
    Sheet,
    as_toml,
)
from kmeans_edu.classroom.assigning.extracts import as_source, extract, with_prerequisites
from kmeans_edu.classroom.assigning.handed_out import would_tell
from kmeans_edu.classroom.assigning.own_file import prove
from kmeans_edu.course.cells import METADATA, exercise_cells, opening_cells, prose_cells
from kmeans_edu.course.exercise import Exercise, Function
from kmeans_edu.course.practice import packed, recording
from kmeans_edu.data.writing import write_atomically

RELATIVE_LINK = re.compile(r"\[([^\]]*)\]\((?!https?:)[^)\s]*\)")
SET_UP = "import numpy as np\n\nimport kmeans_edu as km\nfrom kmeans_edu import check, hint"
HANDING_IN = (
    "**Handing in.** Save this notebook and hand in the file. Your answers are found by name, so "
    "keep the names as they are; cells of your own, with imports and helpers, are welcome. "
    "Functions are marked by the same checks as here, on other inputs."
)
WITHHOLDING = (
    "\n\nfrom kmeans_edu import withhold\n\n"
    "# `check` cannot tell you whether these are right: they are marked when you hand in.\n"
    "withhold({})"
)
UNMARKED = "\n\n*This one earns no points, but a later exercise needs it.*"


def write_assignment(assignment: Assignment, folder: Path) -> list[Path]:
    """Returns the files to give to students."""
    if (folder / FILE).exists():
        raise ValueError(
            f"{folder / FILE} exists, and its seed and points would be lost. Choose another folder."
        )
    for task in (task for task in assignment.tasks if task.sheet.own):
        prove(task.exercise, task.sheet.key, assignment.seed)
    handouts: dict[str, str | bytes] = {}
    own: dict[str, str | bytes] = {}
    for sheet in assignment.sheets:
        handouts[f"{sheet.name}.ipynb"] = nbformat.writes(handout(assignment, sheet))
        if sheet.own:
            handouts[f"{checks_module(sheet)}.py"] = practice_checks(sheet)
            handouts |= sheet.shared
            own |= sheet.private
    files = {folder / "handout" / name: text for name, text in handouts.items()}
    copies = {folder / name: text for name, text in own.items()}
    if not (folder / ADJUSTMENTS).exists():
        copies[folder / ADJUSTMENTS] = "student,exercise,points,reason\n"
    write_new(files | copies | {folder / FILE: as_toml(assignment)})
    return list(files)


def write_new(files: Mapping[Path, str | bytes]) -> None:
    """Write all of them, or none if that would replace something an instructor may have edited."""
    for path, text in files.items():
        content = text if isinstance(text, bytes) else text.encode()
        if path.exists() and _lines(path.read_bytes()) != _lines(content):
            raise ValueError(f"{path} would be written over. Remove it, or choose another folder.")
    for path, text in files.items():
        write_atomically(path, text)


def _lines(content: bytes) -> list[bytes]:
    return content.removeprefix(codecs.BOM_UTF8).splitlines()


def handout(assignment: Assignment, sheet: Sheet) -> NotebookNode:
    chosen = [task.exercise for task in assignment.tasks_of(sheet)]
    title, *cells = _own_cells(sheet) if sheet.own else _lesson_cells(sheet, chosen)
    if secret := [f'"{each.name}"' for each in chosen if would_tell(each) and not sheet.own]:
        setup = next(cell for cell in cells if cell.cell_type == "code")
        setup.source += WITHHOLDING.format(", ".join(secret))
    cells = [title, new_markdown_cell(HANDING_IN), *cells]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown" and not sheet.own:  # The rest of the course is not at hand.
            cell.source = RELATIVE_LINK.sub(r"\1", cell.source)
    return new_notebook(cells=cells, metadata=METADATA)


def _lesson_cells(sheet: Sheet, chosen: list[Exercise]) -> Iterator[NotebookNode]:
    """The chosen exercises, with the earlier ones that they rest on, numbered as in the lesson."""
    yield from opening_cells(sheet.name)
    for exercise in with_prerequisites(chosen, sheet):
        question, *cells = exercise_cells(exercise, sheet.exercises.index(exercise) + 1)
        question.source += "" if exercise in chosen else UNMARKED
        yield from (question, *cells)
        if len(chosen) == len(sheet.exercises):  # An afterword may use any exercise above it.
            yield from prose_cells(exercise.afterword, "afterword")


def _own_cells(sheet: Sheet) -> Iterator[NotebookNode]:
    yield new_markdown_cell(f"# {sheet.name.replace('_', ' ').capitalize()}")
    yield new_code_cell(
        f"{SET_UP}\n\nimport {checks_module(sheet)}  # Keep it beside this notebook."
    )
    for number, exercise in enumerate(sheet.exercises, 1):
        yield from exercise_cells(exercise, number)
        yield from prose_cells(exercise.afterword, "afterword")


def checks_module(sheet: Sheet) -> str:
    return "checks_" + re.sub(r"\W", "_", sheet.name)


def practice_checks(sheet: Sheet) -> str:
    """A module that lets `check` and `hint` know an instructor's exercises, less their answers."""
    judges = {exercise.name: _judge_source(sheet, exercise) for exercise in sheet.exercises}
    data = packed([recording(exercise, judges[exercise.name]) for exercise in sheet.exercises])
    return (
        f'"""Practice inputs and hints for {sheet.name}.ipynb. It holds no solutions."""\n\n'
        f'from kmeans_edu.course.practice import install\n\ninstall("""\n{data}""")\n'
    )


def _judge_source(sheet: Sheet, exercise: Exercise) -> str | None:
    """Code that defines `judge`; "" for the usual one; None if it could give an answer away."""
    if not isinstance(exercise, Function):
        return None
    if exercise.judge is Function.judge:
        return ""
    name = getattr(exercise.judge, "__name__", "")
    judge = extract(sheet.source, name)
    secrets = {
        line.binds
        for other in sheet.exercises
        for line in extract(sheet.source, other.name)
        if not line.source.startswith(("import ", "from "))
    }
    if not judge or any(line.binds in secrets for line in judge):
        return None
    return f"{as_source(judge)}\njudge = {name}"
