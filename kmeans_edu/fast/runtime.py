"""How kernels are compiled, and how their work is shared between threads.

A kernel is an ordinary serial function over a range of rows. It releases the GIL, so plain Python
threads can run it on several ranges at once. That needs no process-wide thread setting, and
Python regains control after each range, so Ctrl-C works.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import numba
from numba.core import event
from numba.core.caching import FunctionCache

Piece = TypeVar("Piece")
Result = TypeVar("Result")

LEAST_WORK = 2**19  # Arithmetic operations. Fewer are done before another thread has woken.
MOST_WORK = 2**29  # More would keep Ctrl-C waiting.
_CORES: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compile on first call, and keep the result on disk. Options are those of `numba.njit`."""
    if function is None:
        return lambda function: kernel(function, **options)
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options}
    compiled = numba.njit(function, **options)
    with suppress(RuntimeError):  # Neither the package's folder nor the user's can be written.
        compiled._cache = _Cache(function)  # type: ignore[attr-defined]
    return compiled


class _Cache(FunctionCache):
    """A full disk costs only the time to compile again in the next process."""

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def thread_count() -> int:
    """One for each core, unless NUMBA_NUM_THREADS or OMP_NUM_THREADS asks for fewer."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, min(_CORES, int(asked))) if asked.isdigit() else _CORES


def row_ranges(n: int, work_per_row: float, most_turns: int = 4) -> list[tuple[int, int]]:
    """(start, stop) pairs that cover n rows, sized for `in_parallel`."""
    work = int(n * work_per_row)
    if work < 2 * LEAST_WORK:
        return [(0, n)]
    threads = min(thread_count(), work // LEAST_WORK)
    # With several turns each, a thread that draws easy rows takes on more.
    turns = min(most_turns, max(1, work // (2 * LEAST_WORK * threads))) if threads > 1 else 1
    count = min(n, max(threads * turns, work // MOST_WORK))
    return [(n * i // count, n * (i + 1) // count) for i in range(count)]


def in_parallel(task: Callable[[Piece], Result], pieces: Iterable[Piece]) -> list[Result]:
    """`[task(piece) for piece in pieces]`, shared between this thread and its helpers."""
    waiting = deque(enumerate(pieces))
    if len(waiting) == 1:
        return [task(waiting[0][1])]
    results: list[Any] = [None] * len(waiting)

    def work() -> None:
        while True:
            try:
                place, piece = waiting.popleft()
            except IndexError:
                return
            results[place] = task(piece)

    wanted = min(thread_count(), len(waiting)) - 1
    helpers = [_pool(os.getpid()).submit(work) for _ in range(wanted)]
    try:
        work()
    finally:
        waiting.clear()  # After an error or Ctrl-C, the helpers stop too.
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    return results


def over_rows(
    function: Callable[..., Result], n: int, work_per_row: float, *args: Any
) -> list[Result]:
    """Call `function(start, stop, *args)` on ranges that cover n rows, in parallel."""
    return in_parallel(lambda rows: function(*rows, *args), row_ranges(n, work_per_row))


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool for each process, because threads do not survive a fork."""
    return ThreadPoolExecutor(max(1, _CORES - 1), thread_name_prefix="kmeans_edu")


class _CompileNotice(event.Listener):
    """Explains the pause, once. numba sends no event for a kernel that it loads from disk."""

    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and started.data["dispatcher"].__module__.startswith("kmeans_edu."):
            self.given = True
            print("Compiling kmeans_edu's fast code: a few seconds, once only.", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
