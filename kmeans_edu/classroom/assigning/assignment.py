"""An assignment: which exercises, for how many points, on which hidden inputs."""

import math
import secrets
import tomllib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from kmeans_edu.classroom.assigning.own_file import read_own_file
from kmeans_edu.classroom.assigning.shares import GENERAL, usual_shares
from kmeans_edu.course import catalog, listings
from kmeans_edu.course.exercise import Exercise, Function, Written
from kmeans_edu.course.question import Question
from kmeans_edu.course.running.jobs import Limits

FILE, ADJUSTMENTS = "assignment.toml", "adjustments.csv"
VERSION = 1
COLUMNS = ("student", "status", "score", "max_score", "late", "notes", "id")


@dataclass(frozen=True, eq=False)
class Sheet:
    """The exercises of one notebook: a lesson's, or those in an instructor's own file."""

    name: str
    exercises: Sequence[Exercise]
    path: Path | None = None  # The file that defines an instructor's own.
    data: Mapping[str, bytes] = field(default_factory=dict)  # The files that it reads.

    @property
    def own(self) -> bool:
        return self.path is not None

    @property
    def key(self) -> str:
        return self.path.name if self.path else self.name

    @property
    def handout(self) -> str:
        """Its notebook's name. The lesson has the plain one, and so did version 0.1.0's handout."""
        return f"{self.name}.ipynb" if self.own else f"{self.name}_handout.ipynb"

    @cached_property
    def source(self) -> str:
        """The text of an instructor's file. A lesson's exercises are part of this package."""
        return self.path.read_text(encoding="utf-8-sig") if self.path else ""

    @property
    def private(self) -> dict[str, bytes]:
        """All that defines an instructor's own exercises, by file name."""
        return {self.key: self.source.encode(), **self.data} if self.own else {}

    @cached_property
    def shared(self) -> dict[str, bytes]:
        """The data that students get: what a question names. The rest may hold answers."""
        if not self.data:
            return {}
        shown = "\n".join(f"{e.posed().question}\n{listings.setup(e)}" for e in self.exercises)
        return {name: data for name, data in self.data.items() if name.split("/")[-1] in shown}


@dataclass(frozen=True, eq=False)
class Task:
    exercise: Exercise
    sheet: Sheet
    points: float
    shares: Mapping[str, float] = field(default_factory=dict)  # Of the points, for each slip.

    @property
    def name(self) -> str:
        return self.exercise.name

    @property
    def written(self) -> bool:
        return isinstance(self.exercise, Written)

    @property
    def question(self) -> str:
        return self.exercise.question if isinstance(self.exercise, Written) else ""

    @property
    def rubric(self) -> Sequence[str]:
        return self.exercise.rubric if isinstance(self.exercise, Written) else ()

    def earned(self, status: str, slips: Iterable[str]) -> float:
        """The points for a verdict. `slips` are all that is wrong with it, where that is known."""
        shares = [self.shares.get(slip, 0) for slip in slips] or [status == "passed"]
        return self.points * math.prod(shares)


@dataclass(frozen=True, eq=False)
class Assignment:
    title: str
    seed: int
    tasks: Sequence[Task]
    limits: Limits
    late_penalty: float = 0  # The share of their score that late students lose.
    folder: Path | None = None  # Where it was read from.
    personal: str = ""  # If each student has their own numbers: the key that draws them.

    @property
    def sheets(self) -> list[Sheet]:
        return list(dict.fromkeys(task.sheet for task in self.tasks))

    @property
    def max_score(self) -> float:
        return sum(task.points for task in self.tasks)

    def tasks_of(self, sheet: Sheet) -> list[Task]:
        return [task for task in self.tasks if task.sheet is sheet]

    def is_personal(self, exercise: Exercise) -> bool:
        return bool(self.personal) and isinstance(exercise, Question)

    def without_written(self) -> "Assignment":
        if not (tasks := [task for task in self.tasks if not task.written]):
            raise ValueError("Every exercise here is written, so none would be left to grade.")
        return replace(self, tasks=tasks)


def new_assignment(title: str, choices: Sequence[str], personal: bool = False) -> Assignment:
    """Each choice is a lesson's number or name, an exercise's name, or a Python file."""
    sheets: dict[str, Sheet] = {}
    chosen: set[str] = set()
    for choice in (part for words in choices for part in separately(words)):
        sheet, names = _chosen(choice)
        if sheets.setdefault(sheet.name, sheet).path != sheet.path:
            raise ValueError(f"Two notebooks would be called {sheet.name}. Rename {choice}.")
        chosen |= set(names)
    sheets |= {name: _lesson_sheet(name, chosen) for name in sheets if not sheets[name].own}
    tasks = [
        Task(exercise, sheet, _usual_points(exercise), GENERAL | usual_shares(exercise))
        for sheet in sorted(sheets.values(), key=lambda sheet: (sheet.own, sheet.name))
        for exercise in sheet.exercises
        if exercise.name in chosen
    ]
    if personal and not any(isinstance(task.exercise, Question) for task in tasks):
        raise ValueError(
            "None of these is a question that can be drawn afresh, so --personal would change "
            "nothing. `km.questions()` names those that can."
        )
    key = secrets.token_hex(4) if personal else ""
    return Assignment(title, secrets.randbits(63), _distinct(tasks), Limits(), personal=key)


def as_toml(assignment: Assignment) -> str:
    import tomlkit

    settings = tomlkit.document()
    settings.add(tomlkit.comment("Keep this file from students: the seed draws the hidden inputs."))
    settings.update(version=VERSION, title=assignment.title, seed=assignment.seed)
    if assignment.personal:
        settings["personal"] = tomlkit.item(assignment.personal).comment(
            "With a login, it draws the questions. The handout has it too, so leave it as it is."
        )
    settings["late_penalty"] = tomlkit.item(assignment.late_penalty).comment(
        "0.1 takes a tenth off the score of work that Canvas flags as late."
    )
    settings["limits"] = {key: getattr(assignment.limits, key) for key in ("seconds", "megabytes")}
    settings["points"] = {
        sheet.key: {task.name: task.points for task in assignment.tasks_of(sheet)}
        for sheet in assignment.sheets
    }
    given = {slip: share for task in assignment.tasks for slip, share in task.shares.items()}
    shares = tomlkit.table()
    shares.add(tomlkit.comment("Of its points, for an answer with only this fault. Two multiply."))
    shares.update({slip: given[slip] for slip in GENERAL if slip in given})
    for task in assignment.tasks:
        own = {slip: share for slip, share in task.shares.items() if slip not in GENERAL}
        if any(own.values()) or (own and isinstance(task.exercise, Function)):
            shares[task.name] = own
    settings["shares"] = shares
    return tomlkit.dumps(settings)


def read_assignment(folder: Path) -> Assignment:
    path = folder / FILE
    if not path.is_file():
        raise ValueError(
            f"There is no {FILE} in {folder}. Name first the folder that `kmeans-edu assign` made."
        )
    try:
        return _understood(tomllib.loads(path.read_text(encoding="utf-8-sig")), folder)
    except ValueError as error:
        raise ValueError(f"In {path}: {error}") from None


def _understood(settings: dict[str, Any], folder: Path) -> Assignment:
    if settings.get("version") != VERSION:
        raise ValueError(f"this kmeans-edu reads `version = {VERSION}` only.")
    _table(
        settings,
        "the file",
        ("version", "title", "seed", "personal", "late_penalty", "limits", "points", "shares"),
    )
    if type(seed := settings.get("seed")) is not int or seed < 0:
        raise ValueError("`seed` should be a whole number, and not negative.")
    limits = _table(settings.get("limits", {}), "[limits]", ("seconds", "megabytes"))
    if not all(_number(value, key) for key, value in limits.items()):
        raise ValueError("a limit cannot be 0.")
    tasks = []
    for key, points in _table(settings.get("points"), "[points]").items():
        sheet = (
            own_sheet(folder / key)
            if key.endswith(".py")
            else _lesson_sheet(key, _table(points, f"[points.{key}]"))
        )
        _table(points, f"[points.{key}]", [exercise.name for exercise in sheet.exercises])
        chosen = [exercise for exercise in sheet.exercises if exercise.name in points]
        tasks += [Task(each, sheet, _number(points[each.name], each.name)) for each in chosen]
    tasks = _with_shares(tasks, _table(settings.get("shares", {}), "[shares]"))
    late = _share(settings.get("late_penalty", 0), "late_penalty")
    title = str(settings.get("title", folder.resolve().name))
    if not isinstance(personal := settings.get("personal", ""), str):
        raise ValueError("`personal` should be as `assign --personal` wrote it, in quotes.")
    return Assignment(title, seed, _distinct(tasks), Limits(**limits), late, folder, personal)


def _with_shares(tasks: list[Task], shares: dict[str, Any]) -> list[Task]:
    """A mistake that is not listed earns nothing, so an older assignment's grades stand."""
    general = {slip: share for slip, share in shares.items() if not isinstance(share, dict)}
    _table(general, "[shares]", list(GENERAL))
    known = {*general, *catalog.every_file(), *(e.name for t in tasks for e in t.sheet.exercises)}
    if unknown := [name for name in shares if name not in known]:
        raise ValueError(f"[shares.{unknown[0]}] is for no exercise that there is.")

    def of(task: Task) -> dict[str, float]:
        if own := shares.get(task.name, {}):
            _table(own, f"[shares.{task.name}]", list(usual_shares(task.exercise)))
        return {slip: _share(share, slip) for slip, share in (general | own).items()}

    return [replace(task, shares=of(task)) for task in tasks]


def _table(value: Any, place: str, allowed: Sequence[str] = ()) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{place} should be a table, with a `name = value` on each line.")
    if unknown := [key for key in value if allowed and key not in allowed]:
        raise ValueError(f"{place} has `{unknown[0]}`, which is not one of {', '.join(allowed)}.")
    return value


def _number(value: Any, name: str) -> float:
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise ValueError(f"`{name}` should be a number, and not negative, but is {value!r}.")
    return value


def _share(value: Any, name: str) -> float:
    if _number(value, name) > 1:
        raise ValueError(f"`{name}` should be a share from 0 to 1, such as 0.25, but is {value}.")
    return value


def _distinct(tasks: list[Task]) -> list[Task]:
    names = [task.name for task in tasks]
    if not names:
        raise ValueError("No exercise is assigned.")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"Two exercises are called {repeated[0]!r}. Rename one.")
    return tasks


def _usual_points(exercise: Exercise) -> int:
    if isinstance(exercise, Written):
        return len(exercise.rubric)
    return 3 if isinstance(exercise, Function) else 1


def separately(words: str) -> list[str]:
    """People type "03,04" and "03, 04" as well as "03 04"."""
    return [words] if words.endswith(".py") else words.replace(",", " ").split()


def _chosen(choice: str) -> tuple[Sheet, list[str]]:
    if choice.endswith(".py") or choice[:1].isdigit():
        sheet = own_sheet(Path(choice)) if choice.endswith(".py") else _lesson_sheet(choice)
        return sheet, [exercise.name for exercise in sheet.exercises]
    catalog.find(choice)  # It explains an unknown name.
    return _lesson_sheet(catalog.lesson_of(choice)), [choice]


def _lesson_sheet(choice: str, chosen: Collection[str] = ()) -> Sheet:
    """Any of its practice questions that are chosen come after the exercises of its notebook."""
    lesson = catalog.lesson_named(choice)
    practice = [name for name in catalog.every_file() if name not in catalog.files()]
    extra = [name for name in practice if name in chosen and catalog.lesson_of(name) == lesson]
    return Sheet(lesson, [*catalog.exercises_of(lesson), *map(catalog.find, extra)])


def own_sheet(path: Path) -> Sheet:
    exercises, data = read_own_file(path)
    if taken := [each.name for each in exercises if each.name in COLUMNS]:
        raise ValueError(f"An exercise cannot be called {taken[0]!r}. Rename it in {path}.")
    return Sheet(path.stem, exercises, path.resolve(), data)
