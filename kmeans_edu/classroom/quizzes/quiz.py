"""A quiz: its questions, and a pool of versions of each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from kmeans_edu.classroom.assigning.assignment import separately
from kmeans_edu.classroom.assigning.own_file import read_own_file
from kmeans_edu.classroom.quizzes.item import Item
from kmeans_edu.course import catalog
from kmeans_edu.course.exercise import Exercise
from kmeans_edu.course.question import Drawn, Question, questions

TRIES = 10  # At numbers that no earlier version has.
FEWEST_OPTIONS = 4
CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f]")  # XML can hold none of these.


@dataclass(frozen=True)
class Pool:
    question: Question
    items: Sequence[Item]  # One for each version.

    @property
    def variety(self) -> int:
        return len({repr(item.drawn) for item in self.items})


@dataclass(frozen=True)
class Quiz:
    title: str
    seed: str
    pools: Sequence[Pool]

    @property
    def fingerprint(self) -> str:
        """It tells this quiz from any other, and does not give the seed away."""
        names = [pool.question.name for pool in self.pools]
        return sha256(f"{self.seed} {names}".encode()).hexdigest()[:12]

    @property
    def versions(self) -> dict[str, Sequence[Item]]:
        """Each version's questions, by a code that changes whenever they do."""
        versions = enumerate(zip(*(pool.items for pool in self.pools)), 1)
        return {f"{number:02}-{_mark(items)}": items for number, items in versions}


def chosen(choices: Sequence[str], for_platform: bool) -> tuple[list[Question], list[str]]:
    """The questions that lessons, names and Python files stand for, and what to tell the user."""
    found: dict[str, Question] = {}
    remarks = []
    for choice in (part for words in choices for part in separately(words)):
        if not (exercises := _exercises(choice)):
            remarks.append(f"Lesson {choice} has no drawn questions.")
        for exercise in exercises:
            if obstacle := _obstacle(exercise, for_platform):
                if choice == exercise.name:
                    raise ValueError(f"{choice} cannot be in this quiz: {obstacle}.")
                remarks.append(f"Left out {exercise.name}: {obstacle}.")
            elif isinstance(exercise, Question):
                known = found.setdefault(exercise.name, exercise)
                if known.pose.__code__ != exercise.pose.__code__:  # A file may be named twice.
                    raise ValueError(f"Two questions are called {exercise.name!r}. Rename one.")
    if not found:
        raise ValueError("\n".join(["There is no question to ask.", *remarks]))
    return list(found.values()), list(dict.fromkeys(remarks))


def pool(question: Question, seed: str, versions: int) -> Pool:
    """Asking for more versions, or for other questions, leaves these draws as they are."""
    items, seen = [], set()
    for version in range(versions):
        for drawn in _draws(question, f"{seed} {version}"):
            if repr(drawn) not in seen:
                break
        seen.add(repr(drawn))
        items.append(Item(drawn))
    return Pool(question, items)


def _draws(question: Question, seed: str) -> Iterator[Drawn]:
    for attempt in range(TRIES):
        try:
            drawn = question.draw(f"{seed} {attempt}")
            verdict = drawn.check(drawn.answer)
        except Exception as error:  # An instructor's code may fail on only some numbers.
            raise ValueError(f"{question.name!r} cannot always be drawn: {error!r}") from None
        if not verdict.passed:
            raise ValueError(f"{question.name!r} rejects its own right answer.\n{verdict.message}")
        if CONTROL.search(f"{question.title}{drawn!r}{drawn.worked}"):
            raise ValueError(
                f"{question.name!r} has a control character in its text. Write maths such as "
                '\\frac in a raw string: r"..." or rf"...".'
            )
        yield drawn


def _exercises(choice: str) -> list[Exercise]:
    if choice.endswith(".py"):
        return read_own_file(Path(choice))[0]
    return [*map(catalog.find, questions(choice) if choice[:1].isdigit() else [choice])]


def _obstacle(exercise: Exercise, for_platform: bool) -> str:
    if not isinstance(exercise, Question):
        return "it is not a question that can be drawn afresh"
    if (usual := Item(exercise.draw())).drawn.data:
        return "its data needs Python"
    if for_platform and usual.is_recast and len(usual.options) < FEWEST_OPTIONS:
        return "a platform cannot judge it, and it has too few mistakes to be multiple choice"
    return ""


def _mark(items: Sequence[Item]) -> str:
    return sha256(repr([item.drawn for item in items]).encode()).hexdigest()[:4].upper()
