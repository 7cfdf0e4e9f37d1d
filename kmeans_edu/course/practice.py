"""An instructor's exercise as students get it: practice inputs and results, but no solution."""

import inspect
import pickle
import zlib
from base64 import decodebytes, encodebytes
from collections.abc import Sequence
from typing import Any

import numpy as np

from kmeans_edu.course import catalog
from kmeans_edu.course.checker.trial import arguments, outcome, plain, undisturbed
from kmeans_edu.course.exercise import Case, Code, Exercise, Function, Mistake
from kmeans_edu.course.judging import given_wording
from kmeans_edu.course.personal import pools
from kmeans_edu.course.running.job_log import encoded

Recording = dict[str, Any]


def recording(exercise: Exercise, judge: str | None) -> Recording:
    """`judge` is source that defines it, or "" for the usual one. With None, only hints travel."""
    kept: Recording = {"name": exercise.name, "hints": list(exercise.hints)}
    if judge is None or not isinstance(exercise, Function):
        return kept
    cases = exercise.inputs()

    def results(function: Code) -> list[Any]:
        with undisturbed():
            return [None if case.draws else outcome(function, case).value for case in cases]

    return kept | {
        "cases": cases,
        "judge": judge,
        "parameters": list(inspect.signature(exercise.reference).parameters),
        "right": [None if case.draws else exercise.reference(*arguments(case)) for case in cases],
        "mistakes": [(m.name, results(m.answer), m.diagnosis) for m in exercise.mistakes],
        "starter": exercise.starter and results(exercise.starter),
        "wording": given_wording(exercise),
        "details": {"may_use": list(exercise.may_use), "praise": exercise.praise},
    }


def packed(recordings: Sequence[Recording]) -> str:
    return encodebytes(zlib.compress(pickle.dumps(recordings, protocol=4))).decode()


def install(data: str) -> None:
    """Make the exercises known to `check` and `hint`. `data` is part of the instructor's module."""
    for kept in pickle.loads(zlib.decompress(decodebytes(data.encode()))):
        exercise = Exercise(name=kept["name"], hints=kept["hints"])
        catalog.guests[exercise.name] = _replayed(exercise, kept) if "cases" in kept else exercise
        if "pool" in kept:
            pools[exercise.name] = kept["pool"]


def _replayed(exercise: Exercise, kept: Recording) -> Function:
    cases: list[Case] = kept["cases"]
    parameters = [
        inspect.Parameter(p, inspect.Parameter.POSITIONAL_ONLY) for p in kept["parameters"]
    ]

    def lookup(results: list[Any]) -> Code:
        table = {_key(arguments(case)): result for case, result in zip(cases, results)}

        def replay(*args: Any) -> Any:
            return table[_key(args)]

        vars(replay)["__signature__"] = inspect.Signature(parameters)
        vars(replay)["wording"] = kept.get("wording", "")
        return replay

    names = {"judge": Function.judge}
    exec(kept["judge"], names)
    return Function(
        **vars(exercise),
        **kept["details"],
        reference=lookup(kept["right"]),
        cases=lambda rng: cases,
        judge=names["judge"],
        mistakes=[Mistake(name, lookup(got), why) for name, got, why in kept["mistakes"]],
        starter=kept["starter"] and lookup(kept["starter"]),
    )


def _key(args: Sequence[Any]) -> str:
    states = [a.bit_generator.state if isinstance(a, np.random.Generator) else a for a in args]
    return encoded(plain(states))
