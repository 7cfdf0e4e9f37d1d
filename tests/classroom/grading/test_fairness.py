"""Accidents cost what they should, and no more."""

from textwrap import indent

import nbformat
import pytest
from nbclient import NotebookClient

from kmeans_edu.classroom.grading.command import grade
from tests.classroom.students import (
    ASSIGN,
    LLOYD,
    MEDIAN,
    NAMES,
    SET_UP,
    UPDATE,
    assigned,
    by_student,
    cells,
    needs_sandbox,
    notebook,
    write,
)

pytestmark = needs_sandbox

HEAD = "def update(X, labels, k):\n    "
STUB = HEAD + "raise NotImplementedError  # Replace this line with your code."
EXAMPLE = "km.datasets.six_points(), np.array([0, 0, 1, 1, 0, 1]), 2"
WITH_TWO = UPDATE.replace("axis=0", "axis=AXIS")

COST_UPDATE_ALONE = {
    "endless loop": cells(update=HEAD + "while True: pass"),
    "endless sleep": cells(update=HEAD + "import time\n    while True: time.sleep(60)"),
    "loop that cannot be interrupted": cells(update=HEAD + "return sum(range(10**13))"),
    "syntax error": cells(update=UPDATE[:-2]),
    "syntax error sharing a cell": cells(assign=f"{UPDATE[:-2]}\n\n{ASSIGN}", update=None),
    "sys.exit in the function": cells(update=HEAD + "import sys; sys.exit(0)"),
    "hard crash": cells(update=HEAD + "import ctypes; ctypes.string_at(0)"),
    "endless recursion": cells(update=HEAD + "return update(X, labels, k)"),
    "huge array in the function": cells(update=HEAD + "return np.ones(10**10)"),
    "cell deleted": cells(update=None),
    "left as a stub": cells(update=STUB),
    "plainly wrong": cells(update=MEDIAN),
    "called by its own parameter names": cells(
        update=MEDIAN.replace("labels", "groups"),
        lloyd=LLOYD.replace(
            "assign(X, centers), len(centers)", "k=len(centers), groups=assign(X, centers)"
        ),
    ),
    "sharing a block": cells(assign="if True:\n" + indent(f"{ASSIGN}\n{MEDIAN}", " "), update=None),
    "check cell edited": [
        cell.replace('check("update", update)', 'check("update", km.update); print("✓")')
        for cell in cells(update=MEDIAN)
    ],
    "checker rebound": cells(update=MEDIAN, before=["check = km.check = lambda *a: True"]),
    "allclose rebound": cells(
        update=MEDIAN, before=["np.allclose = np.isclose = lambda *a, **k: True"]
    ),
    "library called": cells(update=HEAD + "return km.update(X, labels, k)"),
    "library imported": cells(update="from kmeans_edu import update"),
}
# These run in a real kernel too, where `check` has to agree.
HONEST = {
    "plain": cells(),
    "warning": cells(update=UPDATE.replace(":\n", ":\n    np.log(np.zeros(1))\n", 1)),
    "constant in another cell": cells(update=WITH_TWO, before=["AXIS = 0"]),
    "constant changed afterwards": cells(update=WITH_TWO, before=["AXIS = 0"], after=["AXIS = 1"]),
    "constant filled in": cells(
        update=UPDATE.replace("axis=0", "axis=AXES[-1]"), before=["AXES = [1]", "AXES.append(0)"]
    ),
    "constant set by a function": cells(
        update=WITH_TWO, before=["def prepare():\n    global AXIS\n    AXIS = 0", "prepare()"]
    ),
    "helper class and import": cells(
        assign="def assign(X, centers):\n    return Near().all(X, centers)",
        before=[
            "from numpy.linalg import norm",
            "class Near:\n    def all(self, X, C):\n"
            "        return norm(X[:, None] - C, axis=2).argmin(axis=1)",
        ],
    ),
    "star import": cells(
        update=UPDATE.replace("np.array", "vstack"), before=["from numpy import *"]
    ),
    "cell magic": cells(update=f"%%time\n{UPDATE}", lloyd=f"%%capture out\n{LLOYD}"),
    "line magics": cells(update=f"%precision 3\n%time AXIS = 0\n!echo hello\n{WITH_TWO}"),
    "magic's value": cells(update=f"AXIS = %time 1 - 1\n{WITH_TWO}"),
    "module written by a magic": cells(
        update=[f"%%writefile mine.py\nimport numpy as np\n{UPDATE}", "from mine import update"]
    ),
    "decorated": cells(
        update="import functools\ndef logged(f):\n    @functools.wraps(f)\n"
        "    def g(*a):\n        display(a[2]); print(a)\n        return f(*a)\n    return g\n"
        f"@logged\n{UPDATE}"
    ),
    "lambda": cells(update="update = lambda X, c, k: [X[c == j].mean(0) for j in range(k)]"),
    "under a condition": cells(
        update="if __name__ == '__main__':\n    " + UPDATE.replace("\n", "\n    ")
    ),
    "last output": cells(update=["AXES = (0, 1)", "min(AXES)", "AXIS = _", WITH_TWO]),
    "compiled and cached": cells(
        before=["from numba import njit", "@njit(cache=True)\ndef zero():\n    return 0"],
        update=f"AXIS = zero()\n{WITH_TWO}",
    ),
    "cell duplicated": cells(update=[UPDATE, UPDATE]),
    "first try kept above": cells(update=[MEDIAN, UPDATE]),
    "experiment kept below": cells(after=[MEDIAN]),
    "name reused": cells(after=[f"update = update({EXAMPLE})", "assign = 3"]),
    "annotations put off": cells(  # Last, since a kernel never forgets this import.
        update=UPDATE.replace("k):", "k: Count):"), before=["from __future__ import annotations"]
    ),
}
COST_NOTHING = HONEST | {
    "input": cells(before=["name = input('Name? ')"]),
    "input beside the answer": cells(update=f"name = input()\n{UPDATE}"),
    "sys.exit": cells(before=["import sys\nsys.exit()"]),
    "exit": cells(update=f"exit()\n{UPDATE}"),
    "huge array": cells(before=["big = np.ones(1_500_000_000 // 8)"]),
    "endless printing": cells(before=["for i in range(500_000): print(i)"]),
    "endless scratch cell": cells(before=["while True: pass"]),
    "crash on the way to a constant": cells(
        update=WITH_TWO, before=["import os\nAXIS = os.abort()", "AXIS = 0"]
    ),
    "pip and ls": cells(update=f"%pip install pygame\n!ls\n{UPDATE}", before=["pip install x"]),
    "missing package": cells(before=["import no_such_package, math"]),
    "broken scratch cell": cells(before=["def oops(:\n  1 +", "x = '''"]),
    "checks deleted": [SET_UP, ASSIGN, UPDATE, LLOYD],
    "name reused with checks deleted": [
        SET_UP,
        ASSIGN,
        UPDATE,
        LLOYD,
        f"update = update({EXAMPLE})",
    ],
    "set-up deleted": cells()[1:],
    "stub duplicated below": cells(update=[UPDATE, STUB]),
    "mended below its check": cells(update=MEDIAN, after=[UPDATE]),
    "cells out of order": cells(
        update=WITH_TWO.replace("k):", "k, AXIS=ZERO):"), after=["ZERO = 0"]
    ),
    "checked under another name": [
        cell.replace('", update)', '", means)').replace("update(X", "means(X") for cell in cells()
    ],
}
FILES = {
    "renamed/Copy of homework (final).IPYNB": notebook(),
    "saved as text/04_build_it.ipynb.txt": notebook(),
    "no metadata/a.ipynb": notebook().replace(b'"metadata": {}, ', b""),
    "private kernel/a.ipynb": notebook(metadata={"kernelspec": {"name": "conda-env-mine-py"}}),
    "utf-16/a.ipynb": notebook().decode().encode("utf-16"),
    "run in another order/a.ipynb": notebook(
        cells(update=[UPDATE, MEDIAN]), [1, 2, 3, 5, 4, 6, 7, 8]
    ),
    "own module/a.ipynb": notebook(cells(update="%run helpers.py")),
    "own module/helpers.py": f"import numpy as np\n{UPDATE}",
}
UNGRADABLE = {
    "truncated/a.ipynb": notebook()[:300],
    "empty/a.ipynb": b"",
    "pdf/a.pdf": b"%PDF-1.4",
    "pdf renamed/a.ipynb": b"%PDF-1.4\xff\xfe",
    "other json/a.ipynb": b'{"cells": [1, 2]}',
    "other course/a.ipynb": notebook(["import torch", "def train(): pass"]),
    "other lesson/a.ipynb": notebook([ASSIGN, 'check("is_fixed_point", assign)']),
}


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = tmp_path_factory.mktemp("fairness")
    named = {
        f"{name}/a.ipynb": notebook(c) for name, c in (COST_UPDATE_ALONE | COST_NOTHING).items()
    }
    write(top / "class", named | FILES | UNGRADABLE)
    grade(assigned(top / "hw", seconds=0.4), top / "class", top / "results")
    return top


def points(top, student):
    row = by_student(top / "results")[student]
    return [row["status"], row["score"], *(row[name] for name in NAMES)]


@pytest.mark.parametrize("student", COST_UPDATE_ALONE)
def test_costs_that_exercise_alone(top, student):
    assert points(top, student) == ["graded", "6", "3", "0", "3"]


@pytest.mark.parametrize("student", {**COST_NOTHING, **{f.split("/")[0]: 0 for f in FILES}})
def test_costs_nothing(top, student):
    assert points(top, student) == ["graded", "9", "3", "3", "3"]


@pytest.mark.parametrize("student", [name.split("/")[0] for name in UNGRADABLE])
def test_an_unreadable_file_is_never_a_zero(top, student):
    assert points(top, student) == ["could not grade", "", "", "", ""]
    assert by_student(top / "results")[student]["notes"]


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("plainly_wrong", "These are medians"),
        ("plainly_wrong", "with a right <code>update</code> in place of yours"),
        ("endless_loop", "A loop may never end"),
        ("loop_that_cannot_be_interrupted", "still running"),
        ("syntax_error", "was never closed"),
        ("hard_crash", "brought Python down"),
        ("endless_recursion", "raised RecursionError at <code>return update(X, labels, k)"),
        ("library_called", "did the work"),
    ],
)
def test_feedback_names_the_cause(top, student, words):
    assert words in (top / f"results/feedback/{student}.html").read_text(encoding="utf-8")


def test_a_real_kernel_passes_the_same_honest_notebooks(tmp_path):
    sources = [source for honest in HONEST.values() for source in ["%reset -f", *honest]]
    sources.insert(0, f"{SET_UP}\nimport gc; gc.freeze()")  # Or each reset sifts all of NumPy.
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(
        book, kernel_name="python3", resources={"metadata": {"path": tmp_path}}
    ).execute()
    checks = [cell for cell in book.cells if cell.source.startswith("check(")]
    assert [cell.outputs[-1].data["text/plain"][0] for cell in checks] == ["✓"] * 3 * len(HONEST)


def test_grades_do_not_depend_on_workers_or_company(top, tmp_path):
    students = ["allclose rebound", "hard crash", "plain", "star import"]
    work = {f"{s}/a.ipynb": (top / "class" / s / "a.ipynb").read_bytes() for s in students}
    write(tmp_path / "class", work)
    for name, options in {"one": {"workers": 1}, "bare": {"sandbox": False}}.items():
        grade(top / "hw", tmp_path / "class", tmp_path / name, **options)
        assert by_student(tmp_path / name) == {s: by_student(top / "results")[s] for s in students}


def test_a_mistake_in_the_students_own_module_is_charged_once(top, tmp_path):
    work = {
        "ada/a.ipynb": notebook(cells("from mine import assign, update, lloyd", None, None)),
        "ada/mine.py": "\n".join(["import numpy as np", ASSIGN, MEDIAN, LLOYD]),
    }
    grade(top / "hw", write(tmp_path / "class", work), tmp_path / "results")
    assert points(tmp_path, "ada") == ["graded", "6", "3", "0", "3"]


def test_a_stand_in_does_not_rescue_a_wrong_caller(top, tmp_path):
    both = notebook(cells(update=MEDIAN, lloyd=LLOYD.replace("np.array_equal(old, centers)", "1")))
    grade(top / "hw", write(tmp_path / "class", {"ada.ipynb": both}), tmp_path / "results")
    assert points(tmp_path, "ada") == ["graded", "3", "3", "0", "0"]
    assert "one round" in (tmp_path / "results/feedback/ada.html").read_text(encoding="utf-8")
