"""What an exercise is. One definition serves `check`, `grade`, handouts and both notebooks."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from kmeans_edu.core.vocabulary import Rng
from kmeans_edu.course.comparing import same

Code = Callable[..., Any]

PLUS = " + "  # Joins the names of mistakes that are made together.


@dataclass(frozen=True)
class Seeded:
    """An argument that reaches the learner's function as a fresh NumPy Generator."""

    seed: int

    def __repr__(self) -> str:
        return f"np.random.default_rng({self.seed})"


class Case:
    """One input for a function: its arguments in order, under the names the statement uses.

    `trait` finishes the sentence "It goes wrong only on inputs with ...". With `draws`, the
    function is called that many times, and the judge gets the list of its results.
    """

    def __init__(self, trait: str = "", /, *, draws: int = 0, **args: Any) -> None:
        self.trait, self.draws, self.args = trait, draws, args

    @property
    def size(self) -> int:
        return sum(np.size(value) for value in self.args.values() if hasattr(value, "shape"))


@dataclass(frozen=True)
class Mistake:
    """A known wrong answer (a value, or a function), and what to tell someone who gives it.

    `share` is the part of the points that it earns in a new assignment: 0.75 for a slip in work
    that is otherwise right, 0.5 for the right method with a real error, 0.25 for a start.
    """

    name: str
    answer: Any
    diagnosis: str
    share: float = 0


@dataclass(kw_only=True, eq=False)
class Exercise:
    """Its prose is Markdown, in which a block fenced as {code-cell} becomes a cell of code."""

    name: str  # Unique in the course. The function or variable that holds the answer.
    hints: Sequence[str]  # Two or three, from a nudge to nearly the answer.
    title: str = ""  # Its heading. Without one, the name serves.
    question: str = ""  # The statement. A decorated solution gives its docstring.
    setup: Code | None = None  # Makes data to work on. Its body, less the `return`, is a cell.
    explanation: str = ""  # Follows the solution, in `solutions/`.
    afterword: str = ""  # Follows the check, in a whole lesson's notebook.
    needs: str = ""  # A package besides NumPy that it cannot do without. The website has no other.

    def __post_init__(self) -> None:
        self.title = self.title or self.name.replace("_", " ").capitalize()
        for prose in ("question", "explanation", "afterword"):
            setattr(self, prose, inspect.cleandoc(getattr(self, prose)).strip())

    def posed(self, seed: int | str | None = None) -> "Exercise":
        """The exercise as a learner meets it. Only a `Question` has numbers to fill in."""
        return self


@dataclass(kw_only=True, eq=False)
class Function(Exercise):
    """Write a function. Define one with the `function_exercise` decorator.

    `reference` is the solution that learners read, and its results are the expected ones.
    `judge(got, expected, **args)` raises `Wrong`; leave it out when only one result is right.
    `picture(got, expected, **args)` returns a figure of a failure, or None.
    `may_use` lists the course library's functions (or "sklearn") that an answer may call.
    `remark(efforts)` may add a word to a pass, from the calls made on the three smallest cases.
    """

    reference: Code
    cases: Callable[[Rng], Iterable[Case]]
    judge: Code = lambda got, expected, **args: same(got, expected)
    picture: Code | None = None
    may_use: Sequence[str] = ()
    praise: str = ""
    remark: Callable[[list[int]], str] = lambda efforts: ""
    mistakes: list[Mistake] = field(default_factory=list)
    starter: Code | None = None

    def __post_init__(self) -> None:
        self.question = self.question or self.reference.__doc__ or ""
        super().__post_init__()

    def __call__(self, *args: Any, **named: Any) -> Any:
        """Run the solution, so that a later one can call it just as a learner would."""
        return self.reference(*args, **named)

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(inspect.signature(self.reference).parameters)})"

    def inputs(self, seed: int = 0) -> list[Case]:
        """The cases for a seed, smallest first. `check` uses seed 0."""
        return sorted(self.cases(np.random.default_rng(seed)), key=lambda case: case.size)

    def mistake(self, diagnosis: str, share: float = 0) -> Callable[[Code], Code]:
        """Decorate a wrong answer: any function that behaves like it gets this diagnosis."""

        def register(wrong: Code) -> Code:
            self.mistakes.append(Mistake(wrong.__name__.replace("_", " "), wrong, diagnosis, share))
            return wrong

        return register

    def together(self, names: Sequence[str], wrong: Code) -> None:
        """Add an answer that makes several known mistakes, where they spoil the same results."""
        told = {each.name: each.diagnosis for each in self.mistakes}
        diagnosis = "\n".join(told[name] for name in names)
        self.mistakes.append(Mistake(PLUS.join(names), wrong, diagnosis))

    def given(self, buggy: Code) -> Code:
        """Decorate the code that a bug hunt starts from: left as it is, it is "not attempted"."""
        self.starter = buggy
        return buggy


def function_exercise(**details: Any) -> Callable[[Code], Function]:
    """Turn a right answer into the exercise of writing it. `details` are those of `Function`."""
    return lambda right: Function(name=right.__name__, reference=right, **details)


@dataclass(kw_only=True, eq=False)
class Value(Exercise):
    """Work out a number or an array. Feedback never shows the right one.

    An `answer` (a mistake's too) that is costly to compute can be a function of no arguments.
    `judge(got, expected)` raises `Wrong`; give one where many answers are right.
    """

    answer: Any
    tolerance: float = 0.0  # How far off an answer may be: say in the statement how to round.
    judge: Code | None = None
    praise: str = ""
    mistakes: Sequence[Mistake] = ()
    solution: Code | None = None  # What computes the answer. See `value_exercise`.


def value_exercise(**details: Any) -> Callable[[Code], Value]:
    """Turn a function that works out a value into the exercise of doing so.

    Its arguments are what `setup` returns, and its body is the solution that learners read.
    """

    def define(solution: Code) -> Value:
        @cache
        def answer() -> Any:
            given = details["setup"]() if "setup" in details else ()
            return solution(*given) if isinstance(given, tuple) else solution(given)

        name, question = solution.__name__, solution.__doc__ or ""
        return Value(name=name, question=question, answer=answer, solution=solution, **details)

    return define


@dataclass(kw_only=True, eq=False)
class Choice(Exercise):
    """Pick a letter, or several. The options themselves stand in the question."""

    right: str  # "b", or "bd" when both must be picked.
    explanations: dict[str, str]  # For each letter: why it is right, or the misconception in it.


@dataclass(kw_only=True, eq=False)
class Written(Exercise):
    """Answer in a Markdown cell. A person marks it against the rubric, a point a line."""

    rubric: Sequence[str]
    answer: str = ""  # One that would earn every point, for `solutions/`.
