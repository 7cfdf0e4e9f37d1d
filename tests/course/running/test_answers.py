import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_edu.course.catalog import find
from kmeans_edu.course.running.answers import Work, examine
from kmeans_edu.course.running.job_log import decoded, encoded
from kmeans_edu.course.running.jobs import Limits
from kmeans_edu.course.running.notebook import read_notebook
from kmeans_edu.course.running.statements import statements
from kmeans_edu.course.running.worker import Worker
from tests.classroom.students import MEDIAN, UPDATE, cells, notebook


def test_shell_commands_are_never_run():
    book = read_notebook(notebook(["!rm notes.txt\n%pip install y\nx = 1", "%%bash\nx=2"]))
    assert [line.source for line in book.written] == ["pass", "pass", "x = 1", "pass"]


def found(worker, sources, files=None, seconds=4, name="update"):
    work = Work(read_notebook(notebook(sources)), files or {})
    return examine([find(name)], work, worker, limits=Limits(seconds))[name]


def test_running_a_notebook_again_spares_its_authors_files(worker, tmp_path):
    mine = tmp_path / "notes.txt"
    mine.write_text("Edited since.")
    path = repr(str(mine))
    harms = [f"open({path}, 'w')", f"os.remove({path})", f"shutil.rmtree({str(tmp_path)!r})"]
    harms.append(f"open('new', 'w').close(); os.replace('new', {path})")
    assert found(worker, ["import os, shutil", *harms, UPDATE]).verdict.passed
    assert mine.read_text() == "Edited since."


def test_a_slow_import_is_not_charged_to_the_function(worker):
    slow = b"import time\nend = time.process_time() + 0.4\nwhile time.process_time() < end: pass"
    update = UPDATE.replace(":\n", ":\n    import slow\n", 1)
    assert found(worker, [update], {"slow.py": slow}, 0.3).verdict.passed


def test_a_stub_needs_no_process():
    for stub in ("update = ...", "def update():\n    raise NotImplementedError"):
        assert found(None, [stub, 'check("update", update)']).verdict.status == "not attempted"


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
        return found(worker, cells(update=update), seconds=seconds).verdict

    bad = verdict(f"def update(X, labels, k):\n    {body}", 0.1)
    assert (bad.status, bad.mistake) == ("wrong", mistake)
    assert verdict(UPDATE, 4).passed
    assert verdict(MEDIAN, 4).mistake == "median"
