"""One sitting of practice: which question comes next, and what has been said about this one."""

import json
import random
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from kmeans_edu.course import catalog
from kmeans_edu.course.comparing import numbers_in
from kmeans_edu.course.drill.record import Record, begun
from kmeans_edu.course.question import Drawn, question, questions
from kmeans_edu.course.workspace.originals import course_folder
from kmeans_edu.views.canvas.encoding import plain

SEEDS = 1_000_000
APART = 2  # So many other questions come between two of a kind, where there are enough.


@dataclass
class Turn:
    """One question, from when it is asked until the next is."""

    name: str
    seed: int
    drawn: Drawn
    is_return: bool  # It was wrong last time.
    hints: int = 0
    shows_working: bool = False
    result: str = ""  # The record's line for the first try. Later tries do not count.
    status: str = ""  # Of the latest try: "right", "wrong" or "unread".
    reply: str = ""


class Practice:
    """It needs only NumPy. Whatever shows it gives `frame` to practice.js, and gives that script's
    messages to `handle`.
    """

    def __init__(self, lesson: str | int | None = None) -> None:
        self.lesson = None if lesson is None else catalog.lesson_named(str(lesson))
        course = course_folder()
        self.record, self._begun = Record(course), begun(course)
        self._asked: list[str] = []
        self._score: list[bool] = []
        self._random = random.Random()
        self._ticket = self._trouble = ""

    @cached_property
    def turn(self) -> Turn:
        """Drawn only when it is looked at, so that marking a notebook does not pay for it."""
        return self._next(may_return=True)

    def another(self) -> None:
        # A missed question comes on every other turn at most, so that nobody is stuck on them.
        self.turn = self._next(may_return=not self.turn.is_return)

    def answer(self, typed: str) -> None:
        turn, drawn = self.turn, self.turn.drawn
        try:
            verdict = drawn.check(_read(typed, drawn))
        except ValueError as unread:
            turn.status, turn.reply = "unread", str(unread)
            return
        turn.status = "right" if verdict.passed else "wrong"
        turn.reply = verdict.diagnosis.replace(f'ask for `hint("{turn.name}")`', "take a hint")
        self._count(verdict.passed)

    def show_working(self) -> None:
        """Before any answer, this counts as a miss, so that the question comes back."""
        self.turn.shows_working = True
        self._count(False)

    def handle(self, action: str, value: str = "", ticket: str = "") -> str:
        """Do what the learner asked for, and give the next frame."""
        self._ticket, self._trouble = ticket, ""
        try:
            match action:
                case "answer":
                    self.answer(value)
                case "hint":
                    self.turn.hints += 1
                case "working":
                    self.show_working()
                case "lesson":
                    self.lesson = catalog.lesson_named(value) if value else None
                    self.another()
                case "another":
                    self.another()
        except Exception as error:  # Jupyter would hide it in its log.
            self._trouble = f"{type(error).__name__}: {error}"
        return self.frame

    @property
    def frame(self) -> str:
        """All that is to be shown, as JSON. `prose` and `options` are Markdown."""
        turn, drawn = self.turn, self.turn.drawn
        hints, scene = drawn.exercise.hints, drawn.figure
        call = f'km.question("{turn.name}", {turn.seed})'
        code = [f'{name} = {call}.data["{name}"]' for name in drawn.data]
        prose = {
            "statement": drawn.statement,
            "hints": "\n\n".join(
                f"**Hint {i} of {len(hints)}.** {hint}"
                for i, hint in enumerate(hints[: turn.hints], 1)
            ),
            "reply": turn.reply,
            "working": drawn.worked if turn.shows_working else "",
        }
        right = f"{sum(self._score)} of {len(self._score)} right at the first try."
        return json.dumps(
            {
                "script": "practice",
                "ticket": self._ticket,
                "number": len(self._asked),
                "lessons": {name[:2]: _spoken(name) for name in catalog.lesson_names()},
                "lesson": (self.lesson or "")[:2],
                "title": drawn.exercise.title,
                "about": self._about(),
                "prose": prose,
                "options": [text for text, _ in drawn.problem.options],
                "several": bool(drawn.problem.options) and len(drawn.answer) > 1,
                "figure": scene and plain(scene) | {"alt": drawn.problem.alt, "still": True},
                "code": "\n".join(["import kmeans_edu as km", *code]) if code else "",
                "status": turn.status,
                "more_hints": turn.hints < len(hints),
                "score": right if self._score else "",
                "result": turn.result,
                "trouble": self._trouble,
            }
        )

    def __repr__(self) -> str:
        return "<Practice: run this cell in a notebook for a fresh question>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from kmeans_edu.course.drill.jupyter import Card

        card: Any = Card(self.frame, self.handle)
        live, manager = card._repr_mimebundle_()
        return live | {"text/plain": repr(self)}, manager

    def _pool(self) -> list[str]:
        """The lessons that are asked for or, if they have no questions, the nearest that do."""
        lessons = catalog.lesson_names()
        reached = self._begun | set(map(catalog.lesson_of, self.record.tries()))
        chosen = [self.lesson] if self.lesson else sorted(reached)
        if names := [name for lesson in chosen for name in questions(lesson)]:
            return names
        earlier = [lesson for lesson in lessons if chosen and lesson < chosen[-1]]
        names = [name for lesson in earlier for name in questions(lesson)]
        return names or next(filter(None, map(questions, lessons)))

    def _next(self, may_return: bool) -> Turn:
        """A question that was wrong last time, or else one of those least often met."""
        pool, tries, missed = self._pool(), self.record.tries(), self.record.missed()
        recent = self._asked[::-1][: min(APART, len(pool) - 1)]
        rested = [name for name in pool if name not in recent]
        due = [name for name in rested if (name in missed) == may_return] or rested
        met = Counter(self._asked) + Counter({name: len(each) for name, each in tries.items()})
        name = min(self._random.sample(due, len(due)), key=met.__getitem__)
        seed = self._random.randrange(SEEDS)
        turn = Turn(name, seed, question(name, seed), name in missed)
        self._asked.append(name)
        return turn

    def _count(self, right: bool) -> None:
        if (turn := self.turn).result:
            return
        self._score.append(right)
        turn.result = self.record.add(turn.name, turn.seed, right)
        try:
            self.record.save(turn.result)
        except OSError as error:
            self._trouble = f"This try could not be added to your record: {error.strerror}."

    def _about(self) -> str:
        lesson = catalog.lesson_of(self.turn.name)
        notes = [f"Lesson {_spoken(lesson)}."]
        if self.lesson not in (None, lesson):
            notes.append(f"Lesson {self.lesson[:2]} has no such questions of its own.")
        if self.turn.is_return:
            notes.append("You missed this one last time, so here it is with new numbers.")
        return " ".join(notes)


def practice(lesson: str | int | None = None) -> Practice:
    """Fresh questions on one lesson, such as "06", one at a time.

    With no lesson, they come from all those whose exercises you have begun, or that you have
    practised. A question that you miss comes back, with new numbers, until you get it right.
    """
    return Practice(lesson)


def _read(typed: str, drawn: Drawn) -> Any:
    """The answer that was meant. A slip of the fingers raises ValueError, and costs no try."""
    if not typed.strip():
        choosing = drawn.problem.options
        raise ValueError("Choose an answer first." if choosing else "Type your answer first.")
    if drawn.problem.options:
        return typed
    answer, count = numbers_in(typed, np.shape(drawn.answer)), np.size(drawn.answer)
    if np.size(answer) != count and not (verdict := drawn.check(answer)) and not verdict.mistake:
        raise ValueError(f"The answer has {count} numbers, and you gave {np.size(answer)}.")
    return answer


def _spoken(lesson: str) -> str:
    """From "04_build_it" to "04, build it"."""
    return f"{lesson[:2]}, {lesson[3:].replace('_', ' ')}"
