"""Stop a learner's endless loop without losing the kernel.

A timer signal costs nothing, so it is used where there is one. Windows and a browser have none,
and there a trace function reads the time, which makes the learner's own loops a few times slower.
"""

import contextlib
import signal
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from dis import opmap
from functools import cache, partial
from time import monotonic, process_time
from types import FrameType
from typing import Any

# The limit is on processor time, so that a busy machine changes no verdict. Code that only sleeps
# uses none, and is stopped by the clock after this many times the limit.
PATIENCE = 10
HAS_TIMER = sys.platform not in ("win32", "emscripten")
GLANCE = 0.05  # Seconds between looks at the processor time, which is slow to read.
# `while True: pass`, on one line. Python 3.11 reports no new line as it goes round.
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])


class TooSlow(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not swallow it."""


def time_limit(
    seconds: float, patience: float = PATIENCE
) -> contextlib.AbstractContextManager[None]:
    """Raise TooSlow inside the block, at whatever line it has reached, once time is up.

    It is raised again at every glance, to get past a bare `except:`.
    """
    out_of_work, out_of_time = process_time() + seconds, monotonic() + seconds * patience

    def must_stop(frame: FrameType) -> bool:
        tidying = frame.f_globals.get("__name__") in (__name__, "contextlib")
        return not tidying and (process_time() > out_of_work or monotonic() > out_of_time)

    if HAS_TIMER and threading.current_thread() is threading.main_thread():
        return _by_timer(must_stop, seconds)
    return _by_tracing(must_stop)


@contextlib.contextmanager
def _by_timer(must_stop: Callable[[FrameType], bool], seconds: float) -> Iterator[None]:
    def ring(_: int, frame: FrameType | None) -> None:
        if frame and must_stop(frame):
            raise TooSlow

    handler = signal.signal(signal.SIGALRM, ring)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, GLANCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)


@contextlib.contextmanager
def _by_tracing(must_stop: Callable[[FrameType], bool]) -> Iterator[None]:
    next_look = monotonic() + GLANCE

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal next_look
        if monotonic() > next_look and event in ("call", "line", "opcode"):
            next_look = monotonic() + GLANCE
            if must_stop(frame):
                # Python lets go of a trace function that raises, so take it up again just then.
                frame.f_trace = partial(watch)
                weakref.finalize(frame.f_trace, resume, frame)
                raise TooSlow
        if event == "call":
            if not is_learners(frame):
                return None
            frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
        return watch

    def resume(frame: FrameType) -> None:
        sys.settrace(watch)
        frame.f_trace = watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)


def is_learners(frame: FrameType) -> bool:
    """Whether this frame runs code from neither Python, a library nor the course."""
    return not _is_installed(str(frame.f_globals.get("__name__")), frame.f_code.co_filename)


@cache
def _is_installed(module: str, file: str) -> bool:
    package = module.partition(".")[0]
    return "-packages" in file or package == "kmeans_edu" or package in sys.stdlib_module_names
