"""Stop a learner's endless loop without losing the kernel, on any operating system."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# The limit is on processor time, so that a busy machine changes no verdict. Code that only sleeps
# uses none, and is stopped by the clock after this many times the limit.
CLOCK_FACTOR = 10
GLANCE = 0.05  # Seconds between looks at the time.


class TooSlow(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not swallow it."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TooSlow inside the block, at whatever line it has reached, once time is up."""
    target = ctypes.c_ulong(threading.get_ident())
    out_of_work = time.process_time() + seconds
    out_of_time = time.monotonic() + seconds * CLOCK_FACTOR
    finished = threading.Event()

    def watch() -> None:
        while not finished.wait(GLANCE):  # Again and again, to get past a bare `except:`.
            if time.process_time() > out_of_work or time.monotonic() > out_of_time:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(target, ctypes.py_object(TooSlow))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
