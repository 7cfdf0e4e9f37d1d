"""What a check says, as text and as it appears in a notebook."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

import numpy as np

Status = Literal["passed", "written", "wrong", "not attempted"]

LOOKS = {
    "passed": ("✓", "#1b9e77", "is right"),
    "written": ("✎", "#1b9e77", "is written"),
    "wrong": ("✗", "#d95f02", "is not right yet"),
    "not attempted": ("○", "#888888", "is not attempted yet"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """Only `problem`, `example` and `picture` depend on the inputs that were tried."""

    name: str
    status: Status
    diagnosis: str = ""  # The likely cause; or, for a right answer, something to take from it.
    mistake: str = ""  # The cause's short name, by which a class's mistakes are counted.
    problem: str = ""  # What was seen to go wrong.
    example: dict[str, str] = field(default_factory=dict)  # The smallest failing input; results.
    picture: Callable[[], Any] | None = field(default=None, compare=False)
    slips: tuple[str, ...] = ()  # Known mistakes, where they are surely all that is wrong.
    remark: str = ""  # On a right answer that could be better.
    borrowed: str = ""  # The library's function that did the work, where that is the mistake.

    @property
    def passed(self) -> bool:
        return self.status in ("passed", "written")

    @property
    def headline(self) -> str:
        symbol, _, words = LOOKS[self.status]
        if self.status == "not attempted" and self.example:  # A bug hunt, perhaps edited in vain.
            words = "still has its bug"
        return f"{symbol} `{self.name}` {words}."

    @property
    def message(self) -> str:
        example = [f"{label}:\n{text}" for label, text in self.example.items()]
        return "\n".join(filter(None, [self.headline, *self._paragraphs, *example]))

    @property
    def _paragraphs(self) -> tuple[str, ...]:
        return self.diagnosis, self.remark, self.problem

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        paragraphs = [as_html(text) for text in self._paragraphs if text]
        columns = "".join(
            f'<div style="display:inline-block;vertical-align:top;margin:0.5em 2em 0 0">'
            f'<b>{escape(label)}</b><pre style="margin:0">{escape(text)}</pre></div>'
            for label, text in self.example.items()
        )
        figure = self.picture() if self.picture else None
        body = [f"<b>{as_html(self.headline)}</b>", *paragraphs, columns, figure and figure.html]
        return panel(LOOKS[self.status][1], [part for part in body if part])


def panel(color: str, paragraphs: list[str]) -> str:
    """A tinted box. It sets no text colour, so it suits light and dark themes alike."""
    body = "".join(f'<div style="margin:0.3em 0">{part}</div>' for part in paragraphs)
    style = f"border-left:4px solid {color};background-color:{color}18;padding:0.3em 1em"
    return f'<div style="{style}">{body}</div>'


def as_html(text: str) -> str:
    """Escaped text, with `code` marked up and its lines kept."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)).replace("\n", "<br>")


def shown(value: Any) -> str:
    """A value as a learner should see it: short, rounded, and free of dtypes."""
    if isinstance(value, np.ndarray):
        text = np.array2string(
            value, separator=", ", threshold=60, formatter={"float_kind": lambda x: shown(float(x))}
        )
    elif isinstance(value, float):
        text = str(float(f"{value:.12g}" if abs(value) >= 1000 else f"{value:.6g}"))
    elif isinstance(value, list | tuple):
        between = ",\n " if any(isinstance(x, list | np.ndarray) for x in value) else ", "
        items = [shown(x).replace("\n", "\n ") for x in value[:60]] + ["..."] * (len(value) > 60)
        text = f"[{between.join(items)}]"
    else:
        text = repr(value.item() if isinstance(value, np.generic) else value)
    return text if len(text) <= 1200 else text[:1200] + " ..."
