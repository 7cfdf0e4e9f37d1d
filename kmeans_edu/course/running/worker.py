"""Run jobs in another process, on any operating system, and start afresh when one ends it.

This guards against accidents, not against malice: for that, see `classroom.sandbox`.
"""

import os
import pickle
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol, Self

import psutil

from kmeans_edu.course.running.job_log import MOST_BYTES
from kmeans_edu.course.running.jobs import Job, Limits, perform

KILLED = 9  # The signal. It is no crash: most likely the machine is out of memory.
STOPPED = "Python was stopped from outside."
SPARE_TASKS = 1000
CHANGES = {"os.remove": 1, "os.rename": 2, "os.truncate": 1, "shutil.rmtree": 1}  # How many paths.
CACHES = ("__pycache__", ".cache", ".matplotlib")
GLANCE = 0.05  # Seconds between looks at what a job has used.
# One thread and one hash seed give the same results everywhere, and no figure opens a window.
ENVIRONMENT = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")},
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
}


class Runner(Protocol):
    def run(self, job: Job) -> tuple[bytes, str]:
        """What the job logged, and which limit ended it, if one did."""

    def reset(self) -> None:
        """Forget everything about the jobs so far."""

    def close(self) -> None: ...


class Worker:
    """The process starts with the first job. With `user`, a number, it runs as that user."""

    def __init__(self, user: int | None = None) -> None:
        self.user = user
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, job: Job) -> tuple[bytes, str]:
        process = self.process or self._start()
        assert process.stdin
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            log = Path(folder, "log")
            with log.open("w+b") as reader:  # Opened first, so that it cannot be swapped.
                if self.user is not None:
                    for path in (log, folder):
                        shutil.chown(path, self.user)
                with suppress(OSError):
                    process.stdin.write(pickle.dumps((job, log)))
                    process.stdin.flush()
                family = partial(_family, process)
                limit = watch(family, self._has_answered, job.limits, reader.fileno())
                if not (limit or self.alive) and _was_killed(process):
                    self.close()
                    raise OSError(STOPPED)
                if limit or not self.alive:
                    self.close()
                return reader.read(MOST_BYTES), limit

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            for member in _family(process):
                with suppress(psutil.Error):
                    member.kill()
            with suppress(OSError), process:
                pass

    reset = close

    def _start(self) -> subprocess.Popen[bytes]:
        options: dict[str, Any] = {"env": os.environ | ENVIRONMENT}
        if self.user is not None:
            options = {"env": ENVIRONMENT, "user": self.user, "group": self.user}
            options |= {"extra_groups": [], "cwd": "/"}
        command = [sys.executable, "-P", "-m", __name__, *["confined"] * (self.user is not None)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, start_new_session=True, **options
        )
        assert self.process.stdout
        replies = os.dup(self.process.stdout.fileno())  # Its own, so that closing ours never waits.
        self.answers: queue.SimpleQueue[bool] = queue.SimpleQueue()
        threading.Thread(target=_relay, args=(replies, self.answers), daemon=True).start()
        self.alive = self.answers.get()
        if not self.alive:
            self.close()
            raise OSError(f"Could not start {sys.executable} to run the answers.")
        return self.process

    def _has_answered(self) -> bool:
        try:
            self.alive = self.answers.get(timeout=GLANCE)
        except queue.Empty:
            return False
        return True


def _was_killed(process: subprocess.Popen[bytes]) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(1)
    return process.returncode == -KILLED


def _family(process: subprocess.Popen[bytes]) -> list[psutil.Process]:
    try:
        parent = psutil.Process(process.pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.Error:
        return []


def watch(
    family: Callable[[], Sequence[psutil.Process]],
    finished: Callable[[], bool],
    limits: Limits,
    log: int,
) -> str:
    """Wait for a job, and name the limit that it breaks, if any. `finished` waits for a moment.

    Each step has its own allowance of processor time, and is known by the growth of the log.
    """
    deadline, start, logged = time.monotonic() + limits.clock_seconds, 0.0, -1
    while not finished():
        seconds = memory = tasks = 0.0
        for member in family():
            with suppress(psutil.Error), member.oneshot():
                seconds += sum(member.cpu_times()[:4])
                memory += member.memory_info().rss
                tasks += member.num_threads()
        if logged != (logged := os.fstat(log).st_size):
            start = seconds
        if tasks > limits.tasks:
            return "processes"
        if memory > limits.megabytes * 2**20:
            return "memory"
        if seconds - start > limits.job_seconds:
            return "time"
        if time.monotonic() > deadline:
            return "clock"
    return ""


def tasks_elsewhere() -> int:
    """The processes and threads that this user has, all of which Linux may count against a job."""
    processes = [each.info for each in psutil.process_iter(["uids", "num_threads"])]
    ours = [each for each in processes if each["uids"] and each["uids"].real == os.getuid()]
    return sum(each["num_threads"] or 1 for each in ours)


def confine(limits: Limits, elsewhere: int) -> None:
    """Have Linux enforce, from now on, what `watch` can only notice a moment later."""
    import resource

    room = int(max(limits.megabytes, Limits.megabytes) * 2**20)  # Libraries reserve much unused.
    for limit, most in {
        resource.RLIMIT_AS: psutil.Process().memory_info().vms + room,
        resource.RLIMIT_FSIZE: MOST_BYTES,
        resource.RLIMIT_NPROC: elsewhere + limits.tasks + SPARE_TASKS,  # `watch` counts exactly.
        resource.RLIMIT_NOFILE: 256,
        resource.RLIMIT_CORE: 0,
    }.items():
        with suppress(ValueError):  # It is lower already.
            resource.setrlimit(limit, (most, most))


def mute() -> None:
    """Cut this process off from the keyboard and the screen."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)


def _relay(replies: int, answers: queue.SimpleQueue[bool]) -> None:
    with suppress(OSError), os.fdopen(replies, "rb", buffering=0) as pipe:
        while pipe.read(1):
            answers.put(True)
    answers.put(False)


def _spare_files(writable: list[Path], event: str, arguments: tuple[Any, ...]) -> None:
    """Running a notebook again must not replace or remove anything that its author has saved."""
    if event == "open":
        paths = arguments[:1] if arguments[2] & (os.O_WRONLY | os.O_RDWR) else ()
    elif event in CHANGES:
        paths = arguments[: CHANGES[event]]
    else:
        return
    for path in (Path(os.fsdecode(each)).resolve() for each in paths if not isinstance(each, int)):
        cached = any(part in CACHES for part in path.parts)
        outside = writable and not path.is_relative_to(writable[0]) and not cached
        if outside and (path.is_file() or path.is_dir()):
            raise PermissionError(f"{path} is not changed when a notebook is run again.")


def _serve() -> None:
    jobs, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    mute()
    writable: list[Path] = []
    sys.addaudithook(partial(_spare_files, writable))
    while answers.write(b"."):
        job, log = pickle.load(jobs)
        if "confined" in sys.argv:
            confine(job.limits, tasks_elsewhere())
        folder = log.with_name("work")
        folder.mkdir()
        writer = log.open("ab")
        writable[:] = [folder.resolve()]
        tempfile.tempdir = str(folder)
        with writer:
            perform(job, folder, writer)
        writable.clear()


if __name__ == "__main__":
    try:
        _serve()
    finally:
        os._exit(0)  # Without waiting for any thread that an answer has started.
