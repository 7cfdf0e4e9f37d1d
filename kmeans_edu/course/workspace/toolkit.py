"""The functions that a learner has written, for use in the lessons that follow."""

import pickle
from base64 import b64decode
from itertools import groupby

from kmeans_edu.course.catalog import files, find, lesson_of
from kmeans_edu.course.checker.verdict import LOOKS, as_html, panel
from kmeans_edu.course.exercise import Code, Function
from kmeans_edu.course.workspace.originals import course_folder


class Toolkit:
    """Each function is an attribute. `yours` names those that are the learner's own."""

    def __init__(self, functions: dict[str, Code], reasons: dict[str, str]) -> None:
        vars(self).update(functions)
        self._reasons = {name: reasons.get(name, "") for name in functions}
        self.yours = tuple(name for name in functions if name not in reasons)

    def __getattr__(self, name: str) -> Code:
        held = ", ".join(vars(self).get("_reasons", ()))
        raise AttributeError(f"This toolkit holds {held}. For {name!r}, name it in km.toolkit().")

    def __repr__(self) -> str:
        lines = [
            f"○ `{name}` is a stand-in: {reason}." if reason else f"✓ `{name}` is yours."
            for name, reason in self._reasons.items()
        ]
        if any(self._reasons.values()):
            lines.append("Once yours passes its check, save that notebook and run this cell again.")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        look = "not attempted" if any(self._reasons.values()) else "passed"
        return panel(LOOKS[look][1], [as_html(line) for line in repr(self).splitlines()])


def function_exercises(names: tuple[str, ...]) -> dict[str, Function]:
    asked = [find(name) for name in names or files()]
    wanted = {exercise.name: exercise for exercise in asked if isinstance(exercise, Function)}
    if others := [name for name in names if name not in wanted]:
        raise ValueError(f"A toolkit holds functions, and the answer to {others[0]!r} is not one.")
    return wanted


def toolkit(*names: str) -> Toolkit:
    """Your own saved answers to these exercises. The course's stand in for any still unsolved.

    With no names, it holds every function that the course asks for.
    """
    # The website makes toolkits too, and cannot import these.
    from kmeans_edu.course.running.worker import Worker
    from kmeans_edu.course.workspace.progress import standing

    wanted = function_exercises(names)
    functions, reasons = {name: exercise.reference for name, exercise in wanted.items()}, {}
    with Worker() as worker:  # Only code that has behaved there is run in this kernel.
        for lesson, group in groupby(sorted(wanted, key=lesson_of), lesson_of):
            chosen = [wanted[name] for name in group]
            found = standing(course_folder(), lesson, chosen, worker, pickling=True)
            place = f"exercises/{lesson}.ipynb"
            for finding in found.findings:
                name = finding.verdict.name
                if finding.verdict.passed and finding.attempt and finding.attempt.pickled:
                    functions[name] = pickle.loads(b64decode(finding.attempt.pickled))
                elif finding.verdict.passed:
                    reasons[name] = f"yours, in {place}, uses something that cannot be copied here"
                elif found.trouble:
                    reasons[name] = f"{place} {found.trouble}"
                elif finding.verdict.status == "wrong":
                    reasons[name] = f"yours, in {place}, does not pass its check yet"
                else:
                    reasons[name] = f"yours is still to be written, in {place}"
    return Toolkit(functions, reasons)
