"""Process 1 of a sandbox. It forks for each job, holds it to its limits, and cleans up after it.

The kernel lets no process in the sandbox signal process 1, and none can read its memory.
"""

import ctypes
import gc
import mmap
import os
import pickle
import shutil
import signal
import socket
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

import psutil

from kmeans_edu.classroom.sandbox.bubblewrap import (
    KILLED_FROM_OUTSIDE,
    READY,
    SCRATCH,
    SCRATCH_BYTES,
)
from kmeans_edu.course.running.jobs import perform
from kmeans_edu.course.running.worker import GLANCE, confine, mute, watch

PR_SET_DUMPABLE = 4
# Once a job has paid to import one of these, the supervisor imports it for all that follow.
WORTH_KEEPING = [
    *(f"kmeans_edu.{name}" for name in ("api.kmeans", "api.metrics", "data.datasets")),
    *(f"scipy.{name}" for name in ("spatial", "optimize", "stats")),
    *(f"sklearn.{name}" for name in ("cluster", "datasets", "metrics", "preprocessing", "tree")),
    *("numpy.ma", "pandas", "matplotlib.pyplot", "numba", "IPython.display"),
]


def serve() -> None:
    if os.getpid() != 1:  # Anywhere else, cleaning up would end all of a user's processes.
        raise SystemExit("This runs only as process 1 of a sandbox.")
    line = socket.socket(fileno=os.dup(0))
    limits, elsewhere = pickle.loads(line.recv(1000))
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGCHLD})
    import_module("numpy.random")
    pristine = _state()
    mute()
    while _state() == pristine:
        gc.freeze()  # Or each child's first collection would copy every page.
        line.send(READY)
        _, files, _, _ = socket.recv_fds(line, 100, 2)
        if not files:
            return
        imported = mmap.mmap(-1, len(WORTH_KEEPING))  # Shared with the child.
        if not (child := os.fork()):
            try:
                line.close()
                confine(limits, elsewhere)
                _work(files[0], files[1], imported)
            finally:
                os._exit(0)
        limit = watch(_others, partial(_has_ended, child), limits, files[1])
        limit = limit or KILLED_FROM_OUTSIDE * _was_killed(child)
        _end_others()
        line.send(f"ended:{limit}".encode())
        _wipe()
        if _state() == pristine:
            for name, wanted in zip(WORTH_KEEPING, imported[:]):
                if wanted:
                    with suppress(ImportError):
                        import_module(name)
            _wipe()
        imported.close()
        for descriptor in files:
            os.close(descriptor)


def _work(order: int, log: int, imported: mmap.mmap) -> None:
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGCHLD})
    with os.fdopen(order, "rb") as reader, os.fdopen(log, "wb") as writer:
        perform(pickle.load(reader), Path(SCRATCH), writer)
    imported[:] = bytes(name in sys.modules for name in WORTH_KEEPING)


def _others() -> list[psutil.Process]:
    return [process for process in psutil.process_iter() if process.pid != 1]


def _has_ended(child: int) -> bool:
    signal.sigtimedwait({signal.SIGCHLD}, GLANCE)
    return bool(_ending(child)) or shutil.disk_usage(SCRATCH).used > SCRATCH_BYTES


def _was_killed(child: int) -> bool:
    ending = _ending(child)
    return bool(ending and (ending.si_code, ending.si_status) == (os.CLD_KILLED, signal.SIGKILL))


def _ending(child: int) -> "os.waitid_result | None":
    return os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT)


def _end_others() -> None:
    with suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    with suppress(ChildProcessError):
        while os.wait():
            pass
    signal.sigtimedwait({signal.SIGCHLD}, 0)


def _wipe() -> None:
    with suppress(OSError, RecursionError):
        for path in Path(SCRATCH).iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()


def _state() -> list[object]:
    """What a job could leave changed for the next. If any is, this sandbox is replaced."""
    records = [Path("/proc/self/limits"), *sorted(Path("/proc/sysvipc").glob("*"))]
    scratch = Path(SCRATCH)
    return [
        *(record.read_bytes() for record in records),
        *(os.nice(0), os.sched_getaffinity(0), os.sched_getscheduler(0)),
        *(scratch.stat().st_mode, list(scratch.iterdir()), os.listxattr(scratch)),
    ]


if __name__ == "__main__":
    serve()
    os._exit(0)  # There is nothing to tidy that the end of the sandbox does not.
