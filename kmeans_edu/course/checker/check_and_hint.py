"""The two things a learner calls: `check` and `hint`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kmeans_edu.course.catalog import find, get
from kmeans_edu.course.checker.form import Form, form_of
from kmeans_edu.course.checker.habits import habits
from kmeans_edu.course.checker.trial import trial
from kmeans_edu.course.checker.verdict import Verdict, as_html, panel
from kmeans_edu.course.exercise import Case, Choice, Exercise, Function
from kmeans_edu.course.judging import judge

_hints_given: Counter[str] = Counter()
_withheld: set[str] = set()
forms: dict[str, Callable[[], Form]] = {}  # Of the personal questions that have been drawn.


def check(name: str, answer: Any) -> Verdict:
    """Judge an answer to the exercise called `name`. A wrong answer never raises."""
    exercise = find(name)
    if name in _withheld or type(exercise) is Exercise:  # A handout has no answer to the latter.
        return _acknowledged(exercise, answer)
    verdict = judge(exercise, answer)
    if verdict.status == "wrong":
        for helper in habits(answer).helpers:
            if helper != name and (cause := _trouble(helper, answer.__globals__[helper], verdict)):
                return replace(verdict, diagnosis=cause, mistake=f"trouble with {helper}", slips=())
    return verdict


def withhold(*names: str) -> None:
    """Have `check` keep its verdict on these exercises to itself. A handout calls this."""
    _withheld.update(names)


@dataclass(frozen=True, repr=False)
class Hint:
    """The hints so far, so that the earlier ones stay in view."""

    given: tuple[str, ...]
    total: int

    def __repr__(self) -> str:
        lines = [f"Hint {i} of {self.total}: {text}" for i, text in enumerate(self.given, 1)]
        more = len(self.given) < self.total
        return "\n".join(lines + ["Run this again for the next one."] * more)

    def _repr_html_(self) -> str:
        return panel("#0072b2", [as_html(line) for line in repr(self).splitlines()])


def hint(name: str) -> Hint:
    """The next hint for an exercise, from a nudge to nearly the answer."""
    hints = find(name).hints
    _hints_given[name] += 1
    return Hint(tuple(hints[: _hints_given[name]]), len(hints))


def _acknowledged(exercise: Exercise, answer: Any) -> Verdict:
    """It says only whether there is an answer that can be read."""
    if answer is ... or answer is None or str(answer).strip() in ("", "..."):
        return judge(exercise, None)
    if exercise.name in forms:
        return forms[exercise.name]().verdict(exercise.name, answer)
    if isinstance(exercise, Choice):
        return form_of([exercise]).verdict(exercise.name, answer)
    return Verdict(exercise.name, "written", "This one is marked only when you hand it in.")


def _trouble(name: str, helper: Any, verdict: Verdict) -> str:
    """How the answer to another exercise may have brought about this verdict, if it may."""
    exercise = get(name)
    if not isinstance(exercise, Function):
        return ""
    if judge(exercise, helper).status == "wrong":
        return f"It calls your `{name}`, which fails its own check. Mend that first."
    if not verdict.mistake and _gives_a_list(exercise, helper):
        return (
            f"Your `{name}` is right, but returns a plain list, and this may be using it as an "
            "array: `a == 1` and `a - b` work item by item only on arrays. Try having "
            f"`{name}` return `np.array(...)`."
        )
    return ""


def _gives_a_list(exercise: Function, function: Any) -> bool:
    """Whether the function returns a list where the reference returns an array."""
    case = Case(**exercise.inputs()[0].args)
    got, usual = (trial(f, [case]).outcomes[0].value for f in (function, exercise.reference))
    return isinstance(got, list) and isinstance(usual, np.ndarray)
