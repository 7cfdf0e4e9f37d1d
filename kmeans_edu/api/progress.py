"""Show how long work is getting on, without a word about work that is quick."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from operator import length_hint
from threading import local
from time import monotonic
from typing import Any, TypeVar

Item = TypeVar("Item")

QUIET_SECONDS = 3.0
_thread = local()  # Its `tick` is that of the outermost job under way.


@contextmanager
def progress(label: str, total: int = 0) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each turn. Inner jobs only keep the outermost bar alive."""
    outer = getattr(_thread, "tick", None)
    if outer or total == 1 or sys.platform == "emscripten":  # A web page has no stderr to watch.
        yield lambda: outer(0) if outer else None
        return
    due, done = monotonic() + QUIET_SECONDS, 0
    bar: Any = None

    def tick(turns: int = 1) -> None:
        nonlocal bar, done
        done += turns
        if bar is not None:
            bar.update(turns)
        elif monotonic() >= due:
            from tqdm import tqdm

            bar = tqdm(desc=label, total=total or None, initial=done, leave=False, miniters=0)

    _thread.tick = tick
    try:
        yield tick
    finally:
        _thread.tick = None
        if bar is not None:
            bar.close()


def tracked(iterable: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """The same items, with a bar on stderr once they have taken a few seconds."""
    with progress(label, total or length_hint(iterable)) as tick:
        for item in iterable:
            yield item
            tick()


def ticking(function: Callable[..., Item], tick: Callable[[], None]) -> Callable[..., Item]:
    """The same function, with each call counted as a turn."""

    def counted(*arguments: Any) -> Item:
        tick()
        return function(*arguments)

    return counted
