import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_edu.course.catalog import find
from kmeans_edu.course.running.answers import Work, examine
from kmeans_edu.course.running.jobs import Limits
from kmeans_edu.course.running.notebook import read_notebook
from kmeans_edu.course.running.reports import decoded, encoded
from kmeans_edu.course.running.statements import statements
from kmeans_edu.course.running.worker import Worker
from tests.classroom.students import MEDIAN, UPDATE, cells, notebook


def program(*sources):
    return [line.source for line in read_notebook(notebook(sources)).programs("x")[0]]


def test_only_what_an_answer_needs_is_run():
    needed = ["import numpy as np", "a = np.ones(3)", "a[0] = 2", "a.sort()", "x = a.sum()"]
    rest = ["import pandas", "b = a * 2", "plt.plot(a)", "km.widgets.show(a)", "np.ones(9)", "a"]
    assert program(*needed[:2], *rest, *needed[2:]) == needed


def test_draws_before_an_answer_are_made_again():
    lines = ["rng = np.random.default_rng(0)", "first = rng.random()", "x = rng.random()"]
    assert program(*lines) == lines


def test_shell_commands_are_never_run():
    assert program("!rm notes.txt\n%pip install y\nx = 1", "%%bash\nx=2") == ["x = 1"]


def test_a_slow_import_is_not_charged_to_the_function(worker):
    slow = b"import time\nend = time.process_time() + 0.4\nwhile time.process_time() < end: pass"
    update = UPDATE.replace(":\n", ":\n    import slow\n", 1)
    work = Work(read_notebook(notebook([update])), {"slow.py": slow})
    assert examine(find("update"), work, worker, limits=Limits(0.3)).verdict.passed


def test_a_stub_is_no_program():
    for stub in (
        "x = ...",
        'x = """\n...\n"""',
        "def x():\n    raise NotImplementedError",
        "y = 1",
    ):
        assert read_notebook(notebook([stub])).programs("x") == []


PIECES = [
    "x = 1",
    "def f(",
    "):",
    "  ",
    "\n",
    "'''",
    "%time ",
    "!",
    "?",
    "\\",
    "\0",
    "(" * 300,
    "%%",
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8))
def test_no_cell_stops_the_reader(pieces):
    found = statements("kept = 1\n" + "".join(pieces))
    assert "kept" in found[0].binds


def test_plain_data_comes_back_as_it_went():
    value = {1: [np.float32([[1.5, np.inf]]), np.array([True])], None: {"array": "text"}}
    assert repr(decoded(encoded(value))) == repr(value)


@pytest.fixture(scope="module")
def worker():
    with Worker() as worker:
        yield worker


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("while True: pass", "endless loop"),
        ("return 10 ** 10 ** 10", "endless loop"),
        ("import os; os._exit(0)", "crash"),
        ("exit()", ""),
    ],
)
def test_the_worker_outlives_a_bad_answer(worker, body, mistake):
    def verdict(update, seconds):
        work = Work(read_notebook(notebook(cells(update=update))))
        return examine(find("update"), work, worker, limits=Limits(seconds)).verdict

    bad = verdict(f"def update(X, labels, k):\n    {body}", 0.1)
    assert (bad.status, bad.mistake) == ("wrong", mistake)
    assert verdict(UPDATE, 4).passed
    assert verdict(MEDIAN, 4).mistake == "median"
