"""Call a learner's function on many inputs, and record what happens as plain data.

Nothing here knows a right answer, so this half of a check can run in a sandbox.
"""

import copy
import io
import random
import traceback
import warnings
from collections.abc import Iterator, Sequence, ValuesView
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from typing import Any
from unittest.mock import patch

import numpy as np

from kmeans_edu.course.checker.habits import Habits, habits, library_calls
from kmeans_edu.course.checker.time_limit import PATIENCE, TooSlow, is_learners, time_limit
from kmeans_edu.course.exercise import Case, Code, Seeded

SECONDS = 4.0  # Of processor time, for all the cases together.
MOST_ITEMS = 1_000_000  # In one result.
REPEATS = 20  # Draws made again from the same seed, to see that they come out the same.
WATCHED = 3  # Cases run again under a profiler, to see what they call.


@dataclass
class Failure:
    """An exception, and the last line of the learner's own code that it passed through."""

    kind: str
    text: str
    function: str = ""
    line_number: int = 0
    line: str = ""


@dataclass
class Outcome:
    """What one case gave."""

    value: Any = None
    failure: Failure | None = None
    printed: bool = False
    changed: list[str] = field(default_factory=list)  # Arguments that the function wrote over.
    repeatable: bool = True


@dataclass
class Trial:
    """An outcome for each case, as far as time allowed, and what the function relies on."""

    outcomes: list[Outcome]
    habits: Habits = field(default_factory=Habits)
    borrowed: list[str] = field(default_factory=list)  # Library functions that it calls.
    efforts: list[int] = field(default_factory=list)  # Calls made, for each watched case.


def trial(
    function: Code, cases: Sequence[Case], seconds: float = SECONDS, patience: float = PATIENCE
) -> Trial:
    found = Trial([], habits(function))
    try:
        with undisturbed(), time_limit(seconds, patience):
            for case in cases:
                found.outcomes.append(outcome(function, case))
            for case in cases[:WATCHED]:
                with library_calls(found.borrowed, found.efforts):
                    outcome(function, Case(**case.args))
    except TooSlow as error:
        found.outcomes[len(cases) - 1 :] = []
        found.outcomes.append(Outcome(failure=failure_of(error)))
    return found


def outcome(function: Code, case: Case) -> Outcome:
    args, screen = arguments(case), _Screen()
    try:
        with redirect_stdout(screen), redirect_stderr(_Screen()):
            results = [plain(function(*args)) for _ in range(case.draws or 1)]
            again = results[:REPEATS]
            if any(isinstance(arg, Seeded) for arg in case.args.values()):
                twin = arguments(case)
                again = [plain(function(*twin)) for _ in again]
    except (Exception, SystemExit) as error:
        return Outcome(failure=failure_of(error))
    return Outcome(
        results if case.draws else results[0],
        printed=screen.used,
        changed=[name for (name, old), new in zip(case.args.items(), args) if _differs(old, new)],
        repeatable=not _differs(results[:REPEATS], again),
    )


def plain(value: Any, depth: int = 5) -> Any:
    """A copy made only of None, numbers, text, lists, dictionaries and numeric arrays.

    Anything else becomes its type's name in angle brackets.
    """
    if hasattr(value, "__array__") and not isinstance(value, type):
        array = np.asarray(value)
        if array.size > MOST_ITEMS:
            return "<huge array>"
        if array.ndim and array.dtype.kind in "biuf":
            return array.copy()
        value = array.tolist()
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, Real | Decimal):  # Such as Fraction(7, 3).
        return int(value) if isinstance(value, Integral) else float(value)
    if depth and isinstance(value, dict):
        return {_key(key): plain(item, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, list | tuple | range | set | frozenset | ValuesView):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return [plain(item, depth - 1) for item in islice(items, MOST_ITEMS)]
    return f"<{type(value).__name__}>"


@contextmanager
def undisturbed() -> Iterator[None]:
    """No warnings, no waiting for the keyboard, and the same global random numbers each time."""
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(np.errstate(all="ignore"))
        stack.enter_context(patch("builtins.input", _no_reader))
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        yield


def _no_reader(prompt: object = "") -> str:
    raise EOFError("input() has no reader")


class _Screen(io.TextIOBase):
    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


def arguments(case: Case) -> list[Any]:
    return [
        np.random.default_rng(arg.seed) if isinstance(arg, Seeded) else copy.deepcopy(arg)
        for arg in case.args.values()
    ]


def _key(key: Any) -> Any:
    simple = plain(key, 0)
    return str(simple) if isinstance(simple, np.ndarray) else simple


def _differs(old: Any, new: Any) -> bool:
    if old is new or isinstance(old, Seeded):
        return False
    if hasattr(old, "equals"):  # A pandas table.
        return not old.equals(new)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) != len(new) or any(map(_differs, old, new))
    if isinstance(old, np.ndarray):
        return not np.array_equal(old, new, equal_nan=old.dtype.kind == "f")
    return repr(old) != repr(new)


def failure_of(error: BaseException) -> Failure:
    failure = Failure(type(error).__name__, str(error)[:300])
    for frame, number in traceback.walk_tb(error.__traceback__):
        if is_learners(frame):
            where = traceback.FrameSummary(frame.f_code.co_filename, number, "")
            failure.function, failure.line_number = frame.f_code.co_name, number or 0
            failure.line = where.line or ""
    return failure
