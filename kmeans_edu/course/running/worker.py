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
from pathlib import Path
from typing import Any, Protocol, Self

import psutil

from kmeans_edu.course.running.jobs import Job, Limits, perform
from kmeans_edu.course.running.reports import MOST_BYTES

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
                limit = watch(self._family, self._has_answered, job.limits)
                if limit or not self.alive:
                    self.close()
                return reader.read(MOST_BYTES), limit

    def close(self) -> None:
        if self.process:
            for member in self._family():
                with suppress(psutil.Error):
                    member.kill()
            with suppress(OSError), self.process:
                self.process = None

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

    def _family(self) -> list[psutil.Process]:
        assert self.process
        try:
            parent = psutil.Process(self.process.pid)
            return [parent, *parent.children(recursive=True)]
        except psutil.Error:
            return []


def watch(
    family: Callable[[], Sequence[psutil.Process]], finished: Callable[[], bool], limits: Limits
) -> str:
    """Wait for a job, and name the limit that it breaks, if any. `finished` waits for a moment."""
    deadline, start = time.monotonic() + limits.clock_seconds, None
    while not finished():
        seconds = memory = tasks = 0.0
        for member in family():
            with suppress(psutil.Error), member.oneshot():
                seconds += sum(member.cpu_times()[:4])
                memory += member.memory_info().rss
                tasks += member.num_threads()
        start = seconds if start is None else start
        if tasks > limits.tasks:
            return "processes"
        if memory > limits.megabytes * 2**20:
            return "memory"
        if seconds - start > limits.job_seconds or time.monotonic() > deadline:
            return "time"
    return ""


def confine(limits: Limits) -> None:
    """Have Linux enforce, from now on, what `watch` can only notice a moment later."""
    import resource

    room = int(max(limits.megabytes, Limits.megabytes) * 2**20)  # Libraries reserve much unused.
    for limit, most in {
        resource.RLIMIT_AS: psutil.Process().memory_info().vms + room,
        resource.RLIMIT_FSIZE: MOST_BYTES,
        resource.RLIMIT_NPROC: limits.tasks,  # This does not bind root, but `watch` does.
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


def _serve() -> None:
    jobs, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    mute()
    while answers.write(b"."):
        job, log = pickle.load(jobs)
        if "confined" in sys.argv:
            confine(job.limits)
        folder = log.with_name("work")
        folder.mkdir()
        with log.open("ab") as writer:
            perform(job, folder, writer)


if __name__ == "__main__":
    try:
        _serve()
    finally:
        os._exit(0)  # Without waiting for any thread that an answer has started.
