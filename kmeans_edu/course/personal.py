"""One student's own questions in a handout, drawn from their login.

A handout and `grade` may be of different releases, so nothing that decides a draw may change.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from kmeans_edu.course import catalog
from kmeans_edu.course.checker.check_and_hint import forms
from kmeans_edu.course.checker.form import Form, form_of
from kmeans_edu.course.checker.verdict import as_html, panel
from kmeans_edu.course.dice import Dice
from kmeans_edu.course.question import Drawn, Question

if TYPE_CHECKING:
    from kmeans_edu.views.picture import Picture
    from kmeans_edu.views.scene import Scene

# An instructor's file would give its answers away, so a handout carries so many draws instead.
VERSIONS = 200
COMPARED = 8  # Other draws, with which a form has to agree.
DRAWN_FOR = re.compile(r"Drawn for `([^`]+)`")
NO_LOGIN = 'Type your login between the quotes of `login = ""`, near the top, and run that cell.'


@dataclass(frozen=True, repr=False)
class Asked:
    """As much of a drawn question as a student is given."""

    text: str
    data: dict[str, np.ndarray] = field(default_factory=dict)
    figure: "Scene | None" = None
    alt: str = ""

    @property
    def picture(self) -> "Picture | None":
        from kmeans_edu.views.drawing import picture

        return picture(self.figure, alt=self.alt) if self.figure else None

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


pools: dict[str, tuple[Sequence[Asked], Form]] = {}  # An instructor's own, which a handout brings.


class Personal:
    """Each question is an attribute, as in `mine.first_round`."""

    def __init__(self, login: str, key: str) -> None:
        self._login, self._key = login, key

    def __getattr__(self, name: str) -> Asked:
        question = None if name in pools or name.startswith("_") else catalog.get(name)
        if name not in pools and not isinstance(question, Question):
            raise AttributeError(f"There is no question {name!r}. Have you run the cells above?")
        if not self._login:
            raise ValueError(NO_LOGIN)
        if isinstance(question, Question):
            drawn = draw_for(question, self._key, self._login)
            asked = asked_of(drawn)
            forms[name] = lambda: form_of([drawn.exercise, *map(question.posed, range(COMPARED))])
        else:
            versions, form = pools[name]
            asked, forms[name] = versions[_version(name, self._key, self._login)], lambda: form
        data = {label: values.copy() for label, values in asked.data.items()}
        return replace(asked, text=f"{asked.text}\n\n*Drawn for `{self._login}`.*", data=data)

    def __repr__(self) -> str:
        if not self._login:
            return NO_LOGIN
        return (
            f"Your questions are drawn for `{self._login}`. If that is not your login, mend it "
            "now: another login has other questions."
        )

    def _repr_html_(self) -> str:
        return panel("#0072b2" if self._login else "#d95f02", [as_html(repr(self))])


def personal(login: object, key: str) -> Personal:
    """The questions that a login draws in the handout with this key. A handout calls this."""
    return Personal(as_login(login), key)


def as_login(typed: object) -> str:
    """The same for "ada7", " Ada7" and "ada7@example.edu". Nothing, for a blank."""
    text = "" if typed is None or typed is ... else str(typed)
    text = unicodedata.normalize("NFKC", text).casefold().strip().lstrip("@").partition("@")[0]
    return re.sub(r"[^\w.+-]", "", text).strip(".")[:100]


@cache
def draw_for(question: Question, key: str, login: str) -> Drawn:
    if catalog.holds(question):
        return question.draw(f"{key} {login}")
    return question.draw(f"{key} {_version(question.name, key, login)}")


def pool(question: Question, key: str) -> tuple[list[Asked], Form]:
    """Every version of an instructor's question that a login can draw, without the answers."""
    draws = [question.draw(f"{key} {version}") for version in range(VERSIONS)]
    return list(map(asked_of, draws)), form_of([each.exercise for each in draws])


def asked_of(drawn: Drawn) -> Asked:
    return Asked(drawn.text, drawn.data, drawn.figure, drawn.problem.alt)


def _version(name: str, key: str, login: str) -> int:
    return Dice(f"{name} {key} {login}").integer(0, VERSIONS - 1)
