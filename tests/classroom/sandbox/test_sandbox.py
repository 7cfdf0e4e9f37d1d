"""What code in the sandbox cannot do, tried on files and a listener made for the purpose."""

import inspect
import socket
import threading
from contextlib import closing
from importlib.util import find_spec

import numpy as np
import pytest

from kmeans_edu.classroom.grading.command import grade
from kmeans_edu.classroom.sandbox import supervisor
from kmeans_edu.classroom.sandbox.bubblewrap import ANSWERS, Sandbox
from kmeans_edu.course import catalog
from kmeans_edu.course.running.job_log import Report, read_report
from kmeans_edu.course.running.jobs import Job, Limits
from kmeans_edu.course.workspace.originals import ROOT
from tests.classroom.students import assigned, by_student, cells, needs_sandbox, notebook, write

LIMITS = Limits(seconds=1, megabytes=300, tasks=8)


@pytest.fixture(scope="module")
def sandbox():
    with closing(Sandbox(LIMITS)) as box:
        yield box


def attempt(sandbox, *program):
    """The value of `x`, or else the exception or the limit that stopped the program."""
    log, limit = sandbox.run(Job(["import os, socket, time", *program], {"x": None}, limits=LIMITS))
    report = read_report(log, {"x": None})
    mishaps = [mishap.kind for mishap in report.mishaps.values()]
    return limit or (
        mishaps[0] if mishaps else next((each.value for each in report.attempts), None)
    )


@needs_sandbox
class TestGuards:
    def test_it_can_work_in_its_scratch_folder(self, sandbox):
        assert attempt(sandbox, "np.save('a.npy', 7)", "x = np.load('a.npy')") == 7

    def test_it_sees_no_files_of_ours(self, sandbox, tmp_path):
        write(tmp_path, {"assignment.toml": "seed = 1"})
        paths = [tmp_path / "assignment.toml", ROOT / "solutions", catalog.files()["update"]]
        assert all(path.exists() for path in paths)
        assert attempt(sandbox, f"x = any(map(os.path.exists, {list(map(str, paths))}))") is False

    def test_it_sees_no_environment_of_ours(self, monkeypatch):
        monkeypatch.setenv("CLASS_PASSWORD", "swordfish")
        with closing(Sandbox(LIMITS)) as box:
            assert "swordfish" not in attempt(box, "x = str(os.environ)")

    def test_it_cannot_write_elsewhere(self, sandbox):
        for folder in ("'/'", "'/dev/shm'", "km.__path__[0]", repr(str(ANSWERS[0]))):
            assert attempt(sandbox, f"open({folder} + '/left-by-a-test', 'w')") == "OSError"

    def test_it_cannot_reach_a_listener(self, sandbox):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            address = listener.getsockname()
            socket.create_connection(address).close()
            assert (
                attempt(sandbox, f"socket.create_connection({address})") == "ConnectionRefusedError"
            )

    def test_it_cannot_look_into_the_supervisor(self, sandbox):
        assert attempt(sandbox, "open('/proc/1/mem', 'rb')") == "PermissionError"

    def test_nothing_is_left_for_the_next_job(self, sandbox):
        litter = "os.makedirs('a/b'); np.marked = 1; os.fork() or os.read(os.pipe()[0], 1)"
        attempt(sandbox, litter)
        look = "x = os.listdir(), hasattr(np, 'marked'), sum(map(str.isdigit, os.listdir('/proc')))"
        assert attempt(sandbox, look) == [[], False, 2]

    def test_a_sandbox_that_cannot_be_wiped_is_replaced(self, sandbox):
        attempt(sandbox, "os.makedirs('a/b'); os.chmod('a', 0)")
        assert attempt(sandbox, "open('new', 'w')", "x = os.listdir()") == ["new"]

    def test_memory_is_limited(self, sandbox):
        assert attempt(sandbox, "x = np.ones(10**9)") == "MemoryError"
        assert attempt(sandbox, "a = np.ones(10**8)\nwhile True: pass") == "memory"

    def test_files_are_limited(self, sandbox):
        assert attempt(sandbox, "np.zeros(10**7).tofile('big')") == "OSError"

    def test_the_users_threads_elsewhere_do_not_count(self):
        done = threading.Event()
        for _ in range(70):
            threading.Thread(target=done.wait, daemon=True).start()
        program = "import resource, threading", "threading.Thread().start()"
        with closing(Sandbox(LIMITS)) as box:  # Root is not bound, so the limit is read as well.
            most = attempt(box, *program, "x = resource.getrlimit(resource.RLIMIT_NPROC)[0]")
        done.set()
        assert most > 70 + LIMITS.tasks

    def test_a_job_that_is_killed_is_our_failure(self, sandbox):
        with pytest.raises(OSError, match="from outside"):
            attempt(sandbox, "os.kill(os.getpid(), 9)")

    def test_processes_are_limited(self, sandbox):
        waiting = "wait = lambda: os.read(os.pipe()[0], 1)"
        many = "for _ in range(20): os.fork() or wait()\nwait()"
        assert attempt(sandbox, waiting, many) in ("processes", "BlockingIOError")


@needs_sandbox
def test_feedback_carries_no_hidden_input(tmp_path):
    head = "def update(X, labels, k):\n    "
    tellers = {
        "text": head + "raise ValueError('LEAK'.lower() + str(X))",
        "kind": head + "raise type('LEAK'.lower(), (Exception,), {})()",
        "value": head + "return 'LEAK'.lower()",
    }
    write(tmp_path / "class", {f"{k}.ipynb": notebook(cells(update=v)) for k, v in tellers.items()})
    grade(assigned(tmp_path / "hw"), tmp_path / "class", tmp_path / "results")
    assert [row["update"] for row in by_student(tmp_path / "results").values()] == ["0"] * 3
    for page in (tmp_path / "results").rglob("*.*ml"):
        assert "leak" not in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "log",
    [
        b'{"Attempt":["x",true,null,{"Trial":[[]]}]}',  # No outcomes, and so none wrong.
        b'{"Attempt":["x",true,{"array":["O",[1],"AAAAAAAAAAA="]}]}',
        b'{"Attempt":["x",true,{"array":["<f8",[0,1000000000000],""]}]}',
        b'{"Popen":["ls"]}',
        b"[" * 100_000,
        np.arange(3).dumps(),
        b"",
    ],
    ids=range(7),
)
def test_a_report_that_is_not_plain_and_whole_is_no_report(log):
    assert read_report(log, {"x": range(3)}) == Report()


def test_the_supervisor_names_modules_that_exist_and_needs_no_recent_c_library():
    assert all(map(find_spec, supervisor.WORTH_KEEPING))
    assert "memfd" not in inspect.getsource(supervisor)  # conda-forge's Python is built without it.


def test_without_a_sandbox_grading_stops_and_names_the_ways_forward(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    write(tmp_path / "class", {"ada.ipynb": notebook()})
    with pytest.raises(ValueError, match=r"(?s)install bubblewrap.*WSL.*gradescope.*--no-sandbox"):
        grade(assigned(tmp_path / "hw"), tmp_path / "class", tmp_path / "results")
    assert not (tmp_path / "results").exists()
