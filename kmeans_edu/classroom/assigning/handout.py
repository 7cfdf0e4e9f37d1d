"""What `assign` writes: notebooks for the students, and the settings for the instructor."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from kmeans_edu.classroom.assigning.assignment import (
    FILE,
    Assignment,
    Sheet,
    as_toml,
    check_own_exercises,
)
from kmeans_edu.classroom.assigning.extracts import as_source, extract
from kmeans_edu.course.build import METADATA
from kmeans_edu.course.exercise import Exercise, Function, Written
from kmeans_edu.course.practice import packed, recording
from kmeans_edu.course.running.notebook import read_notebook
from kmeans_edu.course.running.statements import Statement, statements
from kmeans_edu.course.workspace.originals import ROOT
from kmeans_edu.data.writing import write_atomically

RELATIVE_LINK = re.compile(r"\[([^\]]*)\]\((?!https?:)[^)\s]*\)")
SET_UP = "import numpy as np\n\nimport kmeans_edu as km\nfrom kmeans_edu import check, hint"
HANDING_IN = (
    "**Handing in.** Save this notebook and hand in the file. Your answers are found by name, so "
    "keep the names as they are; cells of your own, with imports and helpers, are welcome. "
    "Functions are marked by the same checks as here, on other inputs."
)
UNMARKED = "\n\n*This one earns no points, but a later exercise needs it.*"


def write_assignment(assignment: Assignment, folder: Path) -> list[Path]:
    """Returns the files to give to students."""
    if (folder / FILE).exists():
        raise ValueError(
            f"{folder / FILE} exists, and its seed and points would be lost. Choose another folder."
        )
    check_own_exercises(assignment)
    handouts, own = {}, {}
    for sheet in assignment.sheets:
        handouts[f"{sheet.name}.ipynb"] = nbformat.writes(handout(assignment, sheet))
        if sheet.own:
            handouts[f"{checks_module(sheet)}.py"] = practice_checks(sheet)
            own[sheet.key] = sheet.source
    files = {folder / "handout" / name: text for name, text in handouts.items()}
    copies = {folder / name: text for name, text in own.items()}
    write_new(files | copies | {folder / FILE: as_toml(assignment)})
    return list(files)


def write_new(files: dict[Path, str]) -> None:
    """Write all of them, or none if that would replace something an instructor may have edited."""
    for path, text in files.items():
        if path.exists() and path.read_text(encoding="utf-8-sig") != text:
            raise ValueError(f"{path} would be written over. Remove it, or choose another folder.")
    for path, text in files.items():
        write_atomically(path, text)


def handout(assignment: Assignment, sheet: Sheet) -> NotebookNode:
    names = [task.name for task in assignment.tasks_of(sheet)]
    title, *cells = _own_cells(sheet) if sheet.own else _lesson_cells(sheet, names)
    notebook = new_notebook(cells=[title, new_markdown_cell(HANDING_IN), *cells], metadata=METADATA)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown" and not sheet.own:  # The rest of the course is not at hand.
            cell.source = RELATIVE_LINK.sub(r"\1", cell.source)
    return notebook


def code_of(cell: NotebookNode) -> tuple[Statement, ...]:
    return statements(cell.source) if cell.cell_type == "code" else ()


def checked_in(cell: NotebookNode) -> list[str]:
    return [line.checks[0] for line in code_of(cell) if line.checks]


def _lesson_cells(sheet: Sheet, names: list[str]) -> list[NotebookNode]:
    """The chosen exercises, with any data and earlier exercises that they rest on."""
    cells = nbformat.read(ROOT / "exercises" / f"{sheet.name}.ipynb", as_version=4).cells
    solved = read_notebook((ROOT / "solutions" / f"{sheet.name}.ipynb").read_bytes())
    starts = [i for i, c in enumerate(cells) if c.cell_type == "markdown" and c.source[:3] == "## "]
    checks = {name: i for i, cell in enumerate(cells) for name in checked_in(cell)}
    if set(names) == checks.keys():
        return cells[: max(i for i, cell in enumerate(cells) if cell.cell_type == "code") + 1]
    kept, wanted = set(range(starts[0])), list(names)
    for name in wanted:  # It grows as it goes.
        start = max(i for i in starts if i < checks[name])
        kept |= set(range(start, checks[name] + 1))
        if name not in names and not any(start < checks[other] <= checks[name] for other in names):
            cells[start].source += UNMARKED
        reads = {read for line in solved.programs(name)[0] for read in line.reads}
        for i in range(checks[name], -1, -1):
            binds = {bound for line in code_of(cells[i]) for bound in line.binds}
            if i in kept or binds & reads:
                wanted += sorted(binds & reads & checks.keys() - set(wanted))
                reads |= {read for line in code_of(cells[i]) for read in line.reads}
                kept.add(i)
    return [cells[i] for i in sorted(kept)]


def _own_cells(sheet: Sheet) -> Iterator[NotebookNode]:
    assert sheet.questions is not None
    yield new_markdown_cell(f"# {_heading(sheet.name)}")
    yield new_code_cell(
        f"{SET_UP}\n\nimport {checks_module(sheet)}  # Keep it beside this notebook."
    )
    for number, exercise in enumerate(sheet.exercises, 1):
        name = exercise.name
        yield new_markdown_cell(f"## {number}. {_heading(name)}\n\n{sheet.questions[name]}")
        yield new_code_cell(_stub(exercise))
        yield new_code_cell(f'check("{name}", {name})')


def _heading(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _stub(exercise: Exercise) -> str:
    if isinstance(exercise, Written):
        return f'{exercise.name} = """\n...\n"""'
    if not isinstance(exercise, Function):
        return f"{exercise.name} = ...  # Replace the dots with your answer."
    if exercise.starter:
        code = inspect.getsource(exercise.starter)
        return re.sub(r"\A.*?^def \w+", f"def {exercise.name}", code, flags=re.S | re.M).rstrip()
    parameters = inspect.signature(exercise.reference).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    body = "raise NotImplementedError  # Replace this line with your code."
    return f"def {exercise.name}{bare}:\n    {body}"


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
