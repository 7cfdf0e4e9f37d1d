"""Find the course's exercises by the names of their files, and load only those that are asked for.

`exercises/lesson04_build_it/e03_lloyd.py` defines `lloyd`, the third exercise of that notebook.
A question in `practice_NAME.py` belongs to its folder's lesson, but stands in no notebook.
"""

import difflib
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from kmeans_edu.course.exercise import Exercise

LESSONS = "kmeans_edu.course.exercises"
FOLDER = Path(__file__).with_name("exercises")

guests: dict[str, Exercise] = {}  # An instructor's own, which a handout brings with it.


@cache
def every_file() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for pattern in ("lesson*/e[0-9]*_*.py", "lesson*/practice_*.py"):
        for path in sorted(FOLDER.glob(pattern)):
            name = path.stem.partition("_")[2]
            if found.setdefault(name, path) != path:
                raise ValueError(f"Two exercises are called {name!r}: {found[name]} and {path}.")
    return found


@cache
def files() -> dict[str, Path]:
    """The name and the file of each exercise in the notebooks, in the order of the course."""
    return {name: path for name, path in every_file().items() if path.name.startswith("e")}


def lesson_of(name: str) -> str:
    """The name of an exercise's lesson, such as "04_build_it"."""
    return every_file()[name].parent.name.removeprefix("lesson")


def lesson_names() -> list[str]:
    return list(dict.fromkeys(map(lesson_of, files())))


def numbers() -> list[str]:
    return [lesson[:2] for lesson in lesson_names()]


def lesson_named(choice: str) -> str:
    """The lesson that "4", "04" or "04_build_it" means."""
    known = dict(zip(numbers(), lesson_names()))
    if (number := str(choice).partition("_")[0].zfill(2)) not in known:
        raise ValueError(
            f"There is no lesson {choice}. They run from {min(known)} to {max(known)}."
        )
    return known[number]


def lesson_module(lesson: str) -> ModuleType:
    """It holds the notebook's INTRO, SETUP and CLOSING."""
    return import_module(f"{LESSONS}.lesson{lesson}")


def exercises_of(lesson: str) -> list[Exercise]:
    """Those of one notebook, in the order they come."""
    return [_loaded(name) for name in files() if lesson_of(name) == lesson]


def lessons() -> dict[str, list[Exercise]]:
    """Each notebook's name and its exercises. This loads them all."""
    return {lesson: exercises_of(lesson) for lesson in lesson_names()}


def get(name: str) -> Exercise | None:
    return guests.get(name) or (_loaded(name) if name in every_file() else None)


def holds(exercise: Exercise) -> bool:
    """Whether this is one of the course's, and not an instructor's own."""
    return exercise.name in every_file() and _loaded(exercise.name) is exercise


def find(name: str) -> Exercise:
    if not isinstance(name, str):
        raise ValueError('Give the exercise\'s name first, in quotes: check("assign", assign).')
    if not (exercise := get(name)):
        near = difflib.get_close_matches(name, [*every_file(), *guests], n=1)
        guess = f" Did you mean {near[0]!r}?" if near else ""
        raise ValueError(f"There is no exercise called {name!r}.{guess}")
    return exercise


def _loaded(name: str) -> Exercise:
    path = every_file()[name]
    exercise = getattr(import_module(f"{LESSONS}.{path.parent.name}.{path.stem}"), name, None)
    if not isinstance(exercise, Exercise) or exercise.name != name:
        raise ValueError(f"{path} should define an exercise called {name!r}.")
    return exercise
