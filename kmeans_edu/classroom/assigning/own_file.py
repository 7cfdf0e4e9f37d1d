"""Read an instructor's own file of exercises, and prove that its answers earn full marks."""

import ast
import inspect
import os
import re
import sys
import traceback
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from kmeans_edu.course import catalog
from kmeans_edu.course.exercise import Choice, Exercise, Function, Value, Written
from kmeans_edu.course.judging import judge

MODULE = "own_exercises"


def read_own_file(path: Path) -> tuple[list[Exercise], dict[str, bytes]]:
    """Its exercises, and the files beside it that it names."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    place = path.resolve()
    try:
        names, data = _run(place)
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(place)]
        line = f" at line {frames[-1].lineno}" if frames else ""
        raise ValueError(f"{path} stops{line} with {type(error).__name__}: {error}") from None
    exercises = names.get("EXERCISES", _defined(names))
    if not (
        exercises
        and isinstance(exercises, list | tuple)
        and all(isinstance(each, Exercise) for each in exercises)
    ):
        raise ValueError(f"{path} should define exercises, and list nothing else in EXERCISES.")
    for exercise in exercises:
        _inherit_permissions(exercise, names)
    return [_worded(each, names.get("QUESTIONS", {}), path) for each in exercises], data


def prove(exercise: Exercise, file: str, seed: int) -> None:
    """Refuse an exercise that would fail the whole class, before anyone has seen it."""
    place = f"{exercise.name!r}, in {file},"
    if exercise.name in catalog.every_file():
        raise ValueError(f"{place} has the name of one of the course's exercises. Rename it.")
    for each in (0, seed):
        try:
            verdict = judge(exercise, _model_answer(exercise.posed(), each), each)
        except Exception as error:
            raise ValueError(f"{place} cannot be checked: {error!r}") from None
        if library := verdict.borrowed:
            raise ValueError(
                f"{place} has a solution that calls `{library}`, for which a student would get "
                f'no marks. Allow it with may_use=["{library}"], or write that part out.'
            )
        if not verdict.passed and not isinstance(exercise, Written):
            raise ValueError(f"{place} rejects its own right answer.\n{verdict.message}")


def _model_answer(exercise: Exercise, seed: int) -> Any:
    match exercise:
        case Function():
            if not exercise.inputs(seed):
                raise ValueError("it has no cases")
            return exercise.reference
        case Value(answer=answer):
            return answer() if callable(answer) else answer
        case Choice():
            return exercise.right
    return None


def _run(path: Path) -> tuple[dict[str, Any], dict[str, bytes]]:
    """A solution that opens "prices.csv" gets the one beside it, from wherever we are run."""
    source, data = path.read_text(encoding="utf-8-sig"), {}
    tree = ast.parse(source, path)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(name := node.value, str):
            file = Path(os.path.normpath(path.parent / name))
            # os.path takes a text that could be no file's name for a file that is not there.
            exists = file.suffix and os.path.isfile(file)  # noqa: PTH113
            if exists and path.parent in file.parents and file != path:
                data[file.relative_to(path.parent).as_posix()] = file.read_bytes()
                node.value = name if "__file__" in source else str(file)
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = str(path)
    exec(compile(tree, path, "exec"), vars(module))
    return vars(module), data


def _inherit_permissions(exercise: Exercise, names: dict[str, Any]) -> None:
    """An answer that calls an earlier one also calls whatever that one may use."""
    if isinstance(exercise, Function) and not catalog.holds(exercise):
        called = [names.get(name) for name in re.findall(r"(\w+)\(", _source(exercise))]
        inherited = [name for e in called if isinstance(e, Function) for name in e.may_use]
        exercise.may_use = [*exercise.may_use, *inherited]


def _source(exercise: Function) -> str:
    return inspect.getsource(exercise.reference) if inspect.isfunction(exercise.reference) else ""


def _defined(names: dict[str, Any]) -> list[Exercise]:
    """A file's exercises from top to bottom, less those that it imports from the course."""
    found = dict.fromkeys(value for value in names.values() if isinstance(value, Exercise))
    return [each for each in found if not catalog.holds(each)]


def _worded(exercise: Exercise, questions: dict[str, str], path: Path) -> Exercise:
    name = exercise.name
    if not name.isidentifier():
        raise ValueError(f"An exercise cannot be called {name!r}. Rename it in {path}.")
    if name in questions:
        exercise = replace(exercise, question=questions[name])
    try:
        worded = exercise.posed().question
    except Exception as error:
        raise ValueError(f"{name!r}, in {path}, cannot be drawn: {error!r}") from None
    if not worded:
        raise ValueError(f"Word {name!r} in {path}: give it a docstring, or a `question=`.")
    return exercise
