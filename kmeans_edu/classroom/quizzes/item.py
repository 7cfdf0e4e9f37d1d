"""One draw of a question, in HTML, and in a form that paper or a platform can ask it in."""

import math
import re
from base64 import b64encode
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from string import ascii_lowercase as LETTERS
from typing import Any, Literal, NamedTuple

import numpy as np
from markupsafe import Markup

from kmeans_edu.course.comparing import RELATIVE
from kmeans_edu.course.dice import Dice
from kmeans_edu.course.question import Drawn, words
from kmeans_edu.views.picture import Png
from kmeans_edu.views.safe_markdown import rendered

MOST_OPTIONS = 5
CELL = 'style="border:1px solid #999;padding:0.15em 0.6em"'  # A platform takes no style sheet.
BOXES = "Here, type one number in each box, in order, with no brackets."
DECIMALS = "Write any fraction as a decimal."


class Option(NamedTuple):
    letter: str
    text: Markup
    is_right: bool
    feedback: Markup


@dataclass(frozen=True)
class Item:
    drawn: Drawn

    @property
    def form(self) -> Literal["choice", "number", "numbers"]:
        """A platform can only compare numbers. Any other answer is picked from among the mistakes,
        so that no right one is ever marked wrong.
        """
        answer = np.asarray(self.drawn.answer)
        if self.drawn.problem.judge or answer.dtype.kind not in "iuf":
            return "choice"
        if not (answer.size and np.isfinite(answer).all()):
            return "choice"
        return "numbers" if answer.size > 1 else "number"

    @property
    def is_recast(self) -> bool:
        """Whether it is a choice only on a platform."""
        return self.form == "choice" and not self.drawn.problem.options

    @property
    def numbers(self) -> list[float]:
        return np.ravel(self.drawn.answer).tolist()

    def margin(self, number: float) -> float:
        """How far off an answer may be."""
        return self.drawn.problem.tolerance or (RELATIVE * abs(number) if number % 1 else 0)

    @property
    def options(self) -> list[Option]:
        drawn, problem = self.drawn, self.drawn.problem
        if problem.options:
            rows = [(t, x in drawn.answer, why) for x, (t, why) in zip(LETTERS, problem.options)]
        else:
            # Two spellings of one mistake, or a fraction among counts, would give the answer away.
            counts = np.asarray(drawn.answer).dtype.kind in "iu"
            fitting = {
                each.diagnosis: each
                for each in problem.mistakes
                if not (counts and "." in self._spelt(each.answer))
            }
            wrong = list(fitting.values())[: MOST_OPTIONS - 1]
            rows = [(self._spelt(each.answer), False, each.diagnosis) for each in wrong]
            rows = Dice(drawn.text).shuffled([*rows, (self._spelt(drawn.answer), True, "")])
        return [
            Option(letter, inline(text), is_right, inline(why))
            for letter, (text, is_right, why) in zip(LETTERS, rows)
        ]

    @property
    def answer(self) -> Markup:
        drawn = self.drawn
        return inline(
            ", ".join(drawn.answer) if drawn.problem.options else self._spelt(drawn.answer)
        )

    @property
    def statement(self) -> Markup:
        return html(self.drawn.statement)

    @property
    def working(self) -> Markup:
        return html(self.drawn.worked)

    @property
    def diagnoses(self) -> Markup:
        """Each usual mistake beside the answer that it gives, for where no program can tell."""
        lines = [
            f"- If you answered **{self._spelt(each.answer)}**: {' '.join(each.diagnosis.split())}"
            for each in self.drawn.problem.mistakes
        ]
        return html("\n".join(lines))

    @cached_property
    def png(self) -> Png | None:
        """Its figure, drawn by a copy, which takes matplotlib's megabytes away with it."""
        picture = replace(self.drawn).picture
        return picture.png if picture else None

    def image(self, source: str = "") -> Markup:
        """The figure, if it has one. Without a `source` to fetch, it carries its own file."""
        if not self.png:
            return Markup()
        source = source or f"data:image/png;base64,{b64encode(self.png.data).decode()}"
        image = Markup('<p><img src="{}" alt="{}" width="{}"></p>')
        return image.format(source, self.drawn.problem.alt or "The figure", self.png.width)

    @property
    def files(self) -> dict[str, bytes]:
        """Its figure, if it has one, under a name that gives nothing away."""
        pngs = [self.png.data] if self.png else []
        return {f"{sha256(png).hexdigest()[:16]}.png": png for png in pngs}

    def on_screen(self, folder: str) -> Markup:
        """The statement, the figure as a file in the platform's `folder`, and how to answer."""
        parts = [self.statement, *(self.image(f"{folder}/{name}") for name in self.files)]
        if self.form == "numbers":
            parts.append(html(f"*{BOXES} {DECIMALS}*"))
        elif self.is_recast:
            parts.append(html("*Here, pick your answer from these.*"))
        return Markup("").join(parts)

    def boxes(self, marks: list[str]) -> Markup:
        """A platform's mark for each number's box, laid out in the rows that the answer has."""
        rows = np.reshape(marks, (-1, np.shape(self.drawn.answer)[-1]))
        return Markup("").join(Markup("<p>{}</p>").format(" , ".join(row)) for row in rows)

    def _spelt(self, answer: Any) -> str:
        """Rounded as a student would, so that the right option does not stand out by its digits."""
        if np.asarray(answer).dtype.kind not in "iuf":
            return f"`{answer}`"
        if np.ndim(answer):
            return f"[{', '.join(map(self._spelt, answer))}]"
        tolerance = self.drawn.problem.tolerance
        return words(answer, max(2, math.ceil(-math.log10(tolerance * 2))) if tolerance else 6)


def html(markdown: str) -> Markup:
    page = re.sub(r"<(t[dh])>", rf"<\1 {CELL}>", str(rendered(markdown, typed=False)))
    page = re.sub(r"(?<=\d), (?=-?[\d.]+\))", ",\u00a0", page)  # A point stays on one line.
    return Markup(page.replace("<table>", '<table style="border-collapse:collapse">'))


def inline(markdown: str) -> Markup:
    """The same, without the paragraph around a single one."""
    page = html(markdown).strip()
    return page[3:-4] if re.fullmatch(r"<p>((?!<p>).)*</p>", page, re.S) else page


def decimal(number: float) -> str:
    """With no exponent, and none of the noise in a float's last digits."""
    return np.format_float_positional(number + 0.0, precision=12, fractional=False, trim="-")
