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
from kmeans_edu.classroom.assigning.how_to_run import opening
from kmeans_edu.classroom.assigning.own_file import prove
from kmeans_edu.classroom.assigning.wheel import own_wheel, wheel_name
from kmeans_edu.course.cells import METADATA, exercise_cells, opening_cells, prose_cells
from kmeans_edu.course.exercise import Exercise, Function
from kmeans_edu.course.personal import VERSIONS, pool
from kmeans_edu.course.practice import Recording, packed, recording
from kmeans_edu.course.question import Question
from kmeans_edu.data.writing import write_atomically

RELATIVE_LINK = re.compile(r"\[([^\]]*)\]\((?!https?:)[^)\s]*\)")
KM = "import kmeans_edu as km"
SET_UP = f"import numpy as np\n\n{KM}\nfrom kmeans_edu import check, hint"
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
YOUR_OWN = (
    "**Your own numbers.** Type your login below: the part of your university e-mail address "
    "before the @, unless your instructor says otherwise. Some questions are drawn from it, and "
    "appear when you run their cells. For those, `check` says only whether an answer has the "
    "right form."
)
LOGIN = """\
login = ""  # Type yours between the quotes, and run this cell.

from kmeans_edu import personal

mine = personal(login, "{}")
mine"""
LARGEST_POOL = 20 * 2**20  # Bytes of data, in all the versions of one question.
UNMARKED = "\n\n*This one earns no points, but a later exercise needs it.*"


def write_assignment(assignment: Assignment, folder: Path, site: str = "") -> list[Path]:
    """Returns the files to give to students. `site` is the address of the course's website."""
    if (folder / FILE).exists():
        raise ValueError(
            f"{folder / FILE} exists, and its seed and points would be lost. Choose another folder."
        )
    for task in (task for task in assignment.tasks if task.sheet.own):
        prove(task.exercise, task.sheet.key, assignment.seed)
    handouts: dict[str, str | bytes] = {}
    own: dict[str, str | bytes] = {}
    for sheet in assignment.sheets:
        handouts[sheet.handout] = nbformat.writes(handout(assignment, sheet, site))
        if sheet.own:
            handouts[f"{checks_module(sheet)}.py"] = practice_checks(sheet, assignment.personal)
            handouts |= sheet.shared
            own |= sheet.private
    handouts[wheel_name()] = own_wheel(notebooks=False)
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


def handout(assignment: Assignment, sheet: Sheet, site: str = "") -> NotebookNode:
    chosen = [task.exercise for task in assignment.tasks_of(sheet)]
    drawn = [each for each in chosen if assignment.is_personal(each)]
    title, *cells = _own_cells(sheet, drawn) if sheet.own else _lesson_cells(sheet, chosen, drawn)
    setup = next(cell for cell in cells if cell.cell_type == "code")
    if KM not in setup.source and any("km." in cell.source for cell in cells):
        setup.source = setup.source.replace("from kmeans_edu ", f"{KM}\nfrom kmeans_edu ", 1)
    secret = [f'"{each.name}"' for each in chosen if would_tell(each) or each in drawn]
    if secret and not sheet.own:
        setup.source += WITHHOLDING.format(", ".join(secret))
    if drawn:
        login = new_code_cell(LOGIN.format(assignment.personal), metadata={"tags": ["login"]})
        place = cells.index(setup) + 1
        cells[place:place] = [new_markdown_cell(YOUR_OWN), login]
    needs = sorted({each.needs for each in with_prerequisites(chosen, sheet)} - {""})
    beside = [f"{checks_module(sheet)}.py", *sheet.shared] if sheet.own else []
    ways, install = opening(cells, needs, beside, site)
    cells = [title, ways, new_markdown_cell(HANDING_IN), install, *cells]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown" and not sheet.own:  # The rest of the course is not at hand.
            cell.source = RELATIVE_LINK.sub(r"\1", cell.source)
    return new_notebook(cells=cells, metadata=METADATA)


def _lesson_cells(
    sheet: Sheet, chosen: list[Exercise], drawn: list[Exercise]
) -> Iterator[NotebookNode]:
    """The chosen exercises, with the earlier ones that they rest on, numbered as in the lesson."""
    yield from opening_cells(sheet.name)
    for exercise in with_prerequisites(chosen, sheet):
        question, *cells = _cells(exercise, sheet.exercises.index(exercise) + 1, drawn)
        question.source += "" if exercise in chosen else UNMARKED
        yield from (question, *cells)
        # An afterword may use any exercise above it, and may speak of a question's usual numbers.
        if len(chosen) == len(sheet.exercises) and exercise not in drawn:
            yield from prose_cells(exercise.afterword, "afterword")


def _own_cells(sheet: Sheet, drawn: list[Exercise]) -> Iterator[NotebookNode]:
    yield new_markdown_cell(f"# {sheet.name.replace('_', ' ').capitalize()}")
    yield new_code_cell(
        f"{SET_UP}\n\nimport {checks_module(sheet)}  # Keep it beside this notebook."
    )
    for number, exercise in enumerate(sheet.exercises, 1):
        yield from _cells(exercise, number, drawn)
        yield from prose_cells(exercise.afterword, "afterword")


def _cells(exercise: Exercise, number: int, drawn: list[Exercise]) -> list[NotebookNode]:
    """A personal question has, in place of its statement, a cell that shows the student's own."""
    usual = exercise_cells(exercise, number)
    if exercise not in drawn or not isinstance(exercise, Question):
        return usual
    mine, example = f"mine.{exercise.name}", exercise.draw()
    lines = [f'{name} = {mine}.data["{name}"]' for name in example.data]
    lines += [f"display({mine})", f"{mine}.picture"] if example.figure else [mine]
    shown = new_code_cell("\n".join(lines), metadata={"tags": ["drawn"]})
    return [new_markdown_cell(f"## {number}. {exercise.title}"), shown, *usual[-2:]]


def checks_module(sheet: Sheet) -> str:
    return "checks_" + re.sub(r"\W", "_", sheet.name)


def practice_checks(sheet: Sheet, key: str = "") -> str:
    """A module that lets `check` and `hint` know an instructor's exercises, less their answers."""
    judges = {exercise.name: _judge_source(sheet, exercise) for exercise in sheet.exercises}
    data = packed([recording(e, judges[e.name]) | _versions(e, key) for e in sheet.exercises])
    return (
        f'"""Practice inputs and hints for {sheet.name}.ipynb. It holds no solutions."""\n\n'
        f'from kmeans_edu.course.practice import install\n\ninstall("""\n{data}""")\n'
    )


def _versions(exercise: Exercise, key: str) -> Recording:
    if not (key and isinstance(exercise, Question)):
        return {}
    size = sum(values.nbytes for values in exercise.draw().data.values())
    if size * VERSIONS > LARGEST_POOL:
        raise ValueError(
            f"{exercise.name!r} has {size // 1024} KB of data. The handout carries {VERSIONS} "
            f"versions, so keep it under {LARGEST_POOL // VERSIONS // 1024} KB."
        )
    try:
        return {"pool": pool(exercise, key)}
    except Exception as error:
        raise ValueError(f"{exercise.name!r} cannot always be drawn: {error!r}") from None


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
