"""A question that can be drawn afresh: from a seed to its numbers, and from those to a problem."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_lowercase as LETTERS
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from kmeans_edu.course import catalog
from kmeans_edu.course.checker.verdict import Verdict
from kmeans_edu.course.dice import Dice
from kmeans_edu.course.exercise import Choice, Code, Exercise, Mistake, Value
from kmeans_edu.course.judging import judge
from kmeans_edu.course.wording import bullets, listed

if TYPE_CHECKING:
    from kmeans_edu.views.picture import Picture
    from kmeans_edu.views.scene import Panel, Scene

Result = TypeVar("Result")
Numbers = Mapping[str, Any]
Prose = str | Sequence[str]  # Markdown, or a list of its paragraphs.

MOST_DRAWS = 10_000


@dataclass(kw_only=True)
class Problem:
    """What is asked about one set of numbers. `tolerance`, `judge` and `mistakes` are `Value`'s.

    For a choice, give each option's text and why it is right or wrong. They are lettered in
    order, and `answer` is then the right letter, or several.
    """

    text: Prose
    answer: Any
    worked: Prose  # The steps that lead to the answer.
    tolerance: float = 0.0
    judge: Code | None = None
    mistakes: Sequence[Mistake] = ()
    options: Sequence[tuple[str, str]] = ()
    figure: "Panel | Scene | None" = None
    alt: str = ""  # The figure in words, enough to answer from.
    data: Mapping[str, np.ndarray] = field(default_factory=dict)  # For the learner's own code.


class Unsuitable(Exception):
    """These numbers make a poor question, so others are drawn."""


def require(condition: Any, otherwise: str = "a `require` fails") -> None:
    """Draw again unless this holds, as when there is a tie or an awkward fraction."""
    if not condition:
        raise Unsuitable(otherwise)


def redrawn(draw: Callable[[], Result], what: str = "A question") -> Result:
    """Call `draw` until its `require`s hold. Use it to redraw one part, and keep the rest."""
    for _ in range(MOST_DRAWS):
        try:
            return draw()
        except Unsuitable as unsuitable:
            cause = str(unsuitable)
    raise ValueError(f"{what} found no numbers in {MOST_DRAWS:,} draws: {cause}.")


@dataclass(frozen=True, eq=False, repr=False)
class Drawn:
    """A question with its numbers filled in. In a notebook, it displays itself."""

    numbers: Numbers
    problem: Problem
    exercise: Value | Choice  # The same, as an ordinary exercise.

    @property
    def text(self) -> str:
        return self.exercise.question

    @property
    def statement(self) -> str:
        """The text, without a choice's options."""
        return _markdown(self.problem.text)

    @property
    def worked(self) -> str:
        return self.exercise.explanation

    @property
    def answer(self) -> Any:
        return self.exercise.right if isinstance(self.exercise, Choice) else self.exercise.answer

    @property
    def data(self) -> dict[str, np.ndarray]:
        return {name: np.array(values) for name, values in self.problem.data.items()}

    @property
    def figure(self) -> "Scene | None":
        from kmeans_edu.views.scene import Panel, Scene

        figure = self.problem.figure
        return Scene(figure) if isinstance(figure, Panel) else figure

    @cached_property
    def picture(self) -> "Picture | None":
        """The figure, drawn by matplotlib."""
        if not (scene := self.figure):
            return None
        from kmeans_edu.views.drawing import picture

        return picture(scene, alt=self.problem.alt)

    @property
    def illustrated(self) -> str:
        """The text, in Markdown that carries the picture too."""
        return f"{self.text}\n\n{self.picture.html}" if self.picture else self.text

    def check(self, answer: Any) -> Verdict:
        return judge(self.exercise, answer)

    def __repr__(self) -> str:
        return f"{self.text}\n\n{self.problem.alt}".strip()

    def _repr_markdown_(self) -> str:
        return self.illustrated


@dataclass(kw_only=True, eq=False)
class Question(Exercise):
    """Define one with `question_exercise`. Its hints serve every draw, so they hold no numbers."""

    numbers: Callable[[Dice], Numbers]
    pose: Callable[..., Problem]  # It takes the numbers, by name.
    usual: Numbers | None = None  # Those in a notebook. Without them, seed 0 draws some.
    praise: str = ""

    def draw(self, seed: int | str | None = None) -> Drawn:
        """A seed always gives the same question. Without one, it is the notebook's."""
        if seed is None:
            return self._usual
        dice = Dice(f"{self.name} {seed}")
        return redrawn(lambda: self._drawn(self.numbers(dice)), repr(self.name))

    def posed(self, seed: int | str | None = None) -> Exercise:
        return self.draw(seed).exercise

    @cached_property
    def _usual(self) -> Drawn:
        try:
            return self._drawn(self.usual) if self.usual else self.draw(0)
        except Unsuitable as cause:
            raise ValueError(f"{self.name!r} cannot use its `usual` numbers: {cause}.") from None

    def _drawn(self, numbers: Numbers) -> Drawn:
        problem = self.pose(**numbers)
        shared: dict[str, Any] = {
            "name": self.name,
            "title": self.title,
            "hints": self.hints,
            "question": _markdown(problem.text),
            "explanation": _markdown([_markdown(problem.worked), self.explanation]),
        }
        if problem.options:
            return Drawn(numbers, problem, _choice(problem, shared))
        return Drawn(numbers, problem, _value(problem, shared | {"praise": self.praise}))


def question_exercise(**details: Any) -> Callable[[Callable[..., Problem]], Question]:
    """Turn a function from numbers to a `Problem` into a question. See `Question` for `details`."""
    return lambda pose: Question(name=pose.__name__, pose=pose, **details)


def questions(lesson: str | int | None = None) -> list[str]:
    """The names of the questions that can be drawn afresh, in the course or in one lesson."""
    lessons = catalog.lesson_names() if lesson is None else [catalog.lesson_named(str(lesson))]
    names = catalog.every_file()
    chosen = [name for each in lessons for name in names if catalog.lesson_of(name) == each]
    return [name for name in chosen if isinstance(catalog.find(name), Question)]


def question(name: str, seed: int | str | None = None) -> Drawn:
    """A question with the numbers that this seed draws, or else with its notebook's.

    It has `.text` and `.worked`, in Markdown, `.answer` and `.check(answer)`. Some have a
    `.picture`, or `.data` for your own code.
    """
    if not isinstance(found := catalog.find(name), Question):
        raise ValueError(f"{name!r} cannot be drawn afresh. `km.questions()` names those that can.")
    return found.draw(seed)


def words(value: Any, places: int = 3) -> str:
    """A number, a point or several points, as in a sentence: 2.5, (1, 2), or (1, 2) and (3, 4)."""
    if np.ndim(value) == 0:
        return np.format_float_positional(round(float(value), places) + 0.0, trim="-")
    parts = [words(part, places) for part in value]
    return f"({', '.join(parts)})" if np.ndim(value) == 1 else listed(parts)


def _value(problem: Problem, shared: dict[str, Any]) -> Value:
    exercise = Value(
        answer=np.asarray(problem.answer).tolist(),
        tolerance=problem.tolerance,
        judge=problem.judge,
        mistakes=[replace(m, answer=np.asarray(m.answer).tolist()) for m in problem.mistakes],
        **shared,
    )
    for mistake in exercise.mistakes:
        if exercise.tolerance and np.shape(mistake.answer) == np.shape(exercise.answer):
            apart = np.abs(np.subtract(mistake.answer, exercise.answer)).max()
            near = 0 < apart <= 1.99 * exercise.tolerance
            require(not near, f"the answer for {mistake.name!r} might pass once it is rounded")
        verdict = judge(exercise, mistake.answer)
        other = "the right one" if verdict.passed else repr(verdict.mistake)
        require(verdict.mistake == mistake.name, f"the answer for {mistake.name!r} is {other} too")
    return exercise


def _choice(problem: Problem, shared: dict[str, Any]) -> Choice:
    texts, reasons = (dict(zip(LETTERS, column)) for column in zip(*problem.options))
    require(len(set(texts.values())) == len(texts), "two options are the same")
    if not (isinstance(problem.answer, str) and set() < set(problem.answer) <= texts.keys()):
        raise ValueError(f"The answer to {shared['name']!r} should be among {', '.join(texts)}.")
    options = bullets(f"**{letter}.** {text}" for letter, text in texts.items())
    shared = {**shared, "question": f"{shared['question']}\n\n{options}"}
    return Choice(right=problem.answer, explanations=reasons, **shared)


def _markdown(prose: Prose) -> str:
    paragraphs = [prose] if isinstance(prose, str) else prose
    return "\n\n".join(inspect.cleandoc(each).strip() for each in paragraphs if each)
