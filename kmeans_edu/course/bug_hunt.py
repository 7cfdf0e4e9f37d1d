"""Questions that show what a faulty program did, and ask which fault it has."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase as LETTERS
from typing import Any

from kmeans_edu.course.exercise import Code, Function
from kmeans_edu.course.question import Problem, require
from kmeans_edu.course.wording import table


def known(exercise: Function, name: str) -> Code:
    """One of the wrong answers that a function exercise recognises."""
    return {mistake.name: mistake.answer for mistake in exercise.mistakes}[name]


def name_the_bug(
    *,
    faults: Mapping[str, str],
    outcomes: Mapping[str, str],
    culprit: str,
    reasoning: Sequence[str],
    **details: Any,
) -> Problem:
    """`faults` describes each suspect. `outcomes` finishes "It would ..." for those on offer."""
    alike = [name for name in outcomes if outcomes[name] == outcomes[culprit]]
    require(alike == [culprit], "two faults leave the same trace")
    letters = dict(zip(outcomes, LETTERS))
    rows = [(letters[name], faults[name], outcome) for name, outcome in outcomes.items()]
    return Problem(
        options=[(fault, f"Such a program would {outcome}.") for _, fault, outcome in rows],
        answer=letters[culprit],
        worked=[
            *reasoning,
            table(["Option", "The program", "It would"], rows),
            f"Only **{letters[culprit]}** does what the trace shows.",
        ],
        **details,
    )
