"""The course's notebooks and trial answers, as the audits need them."""

from functools import cache
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import nbformat

import kmeans_edu as km
from kmeans_edu.course.catalog import lessons
from kmeans_edu.course.exercise import Function
from kmeans_edu.course.workspace.originals import ROOT

EVERY_EXERCISE = [(lesson, e.posed()) for lesson, members in lessons().items() for e in members]
EVERY_FUNCTION = [(lesson, e) for lesson, e in EVERY_EXERCISE if isinstance(e, Function)]


def ids(pairs):
    return [f"{lesson[:2]}-{exercise.name}" for lesson, exercise in pairs]


def read(folder, lesson):
    return nbformat.read(ROOT / folder / f"{lesson}.ipynb", as_version=4)


def sources(folder, lesson, kind="code"):
    return [cell.source for cell in read(folder, lesson).cells if cell.cell_type == kind]


@cache
def run_all(folder, lesson):
    """Run a notebook's cells here. Gives its variables, and the verdicts of its checks in order."""
    verdicts, real_check = [], km.check

    def check(name, answer):
        verdicts.append(real_check(name, answer))
        return verdicts[-1]

    variables = {"__name__": "__main__"}
    with patch.object(km, "check", check):
        for source in sources(folder, lesson):
            exec(source, variables)
    return variables, verdicts


def trial_answers(lesson, table):
    """A lesson's RIGHT, WRONG, DIAGNOSED or INDEPENDENT answers, or its EQUIVALENT mutants."""
    path = Path(__file__).with_name("answers") / f"lesson{lesson[:2]}.py"
    module = import_module(f"tests.course.answers.{path.stem}") if path.exists() else None
    return getattr(module, table, {})
