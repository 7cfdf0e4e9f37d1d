"""Show how long work is getting on, without a word about work that is quick."""

import sys
from collections.abc import Iterable, Iterator
from operator import length_hint
from threading import local
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")

QUIET_SECONDS = 3.0
_thread = local()  # Its `loops` are those under way, outermost first.


def tracked(iterable: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """The same items. After a few seconds, one line on stderr follows the outermost loop."""
    loop, loops = (
        _Loop(label, total or length_hint(iterable)),
        vars(_thread).setdefault("loops", []),
    )
    loops.append(loop)
    shown = next((outer for outer in loops if outer.total != 1), loop)  # One turn shows nothing.
    try:
        for loop.done, item in enumerate(iterable):
            shown.show()  # Inner loops keep the outer one's clock ticking.
            yield item
    finally:
        loops.remove(loop)
        if loop.width:
            loop.write("")


class _Loop:
    def __init__(self, label: str, total: int) -> None:
        self.label, self.total, self.done, self.width = label, total, 0, 0
        self.start = monotonic()
        self.due = self.start + QUIET_SECONDS

    def show(self) -> None:
        if (now := monotonic()) >= self.due:
            self.due = now + 0.5
            self.write(f"{self.label}: {self.count()}, {now - self.start:.0f} s")

    def count(self) -> str:
        from rich.console import Console
        from rich.progress_bar import ProgressBar

        if not self.total:
            return f"{self.done:,} so far"
        console = Console(stderr=True, force_jupyter=False, no_color=True)
        bar = console.render(ProgressBar(self.total, self.done, width=20))
        return f"|{''.join(piece.text for piece in bar):20}| {self.done:,} of {self.total:,}"

    def write(self, line: str) -> None:
        # Rich's live display becomes a widget in a notebook, and would be saved with it. A
        # carriage return replaces the last line there and in a terminal alike.
        self.width = max(self.width, len(line))
        print(f"\r{line:{self.width}}", end="" if line else "\r", file=sys.stderr, flush=True)
