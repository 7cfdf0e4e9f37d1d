"""What an answer has to look like, which can be told without telling whether it is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from kmeans_edu.course.checker.trial import plain
from kmeans_edu.course.checker.verdict import Verdict
from kmeans_edu.course.comparing import Wrong, as_meant, numbers
from kmeans_edu.course.exercise import Choice, Exercise, Value
from kmeans_edu.course.judging import judge_value

MARKED_LATER = "Whether it is right is marked only when you hand it in."


@dataclass(frozen=True)
class Form:
    letters: str = ""  # The options of a choice.
    several: bool = False  # Whether more than one may be picked.
    numeric: bool = False
    shape: tuple[int, ...] | None = None  # Unless it differs from draw to draw.

    def verdict(self, name: str, answer: Any) -> Verdict:
        answer = plain(answer)
        if self.letters:
            right = self.letters[: 1 + self.several]
            options = dict.fromkeys(self.letters, "")
            found = judge_value(
                Choice(name=name, hints=[], right=right, explanations=options), answer
            )
            if found.mistake in ("not an option", "several options"):
                return found
        elif self.numeric:
            try:
                numbers(as_meant(answer, np.zeros(self.shape or ())), self.shape, "Your answer")
            except Wrong as wrong:
                return Verdict(name, "wrong", wrong.problem, "wrong form")
        else:
            return Verdict(name, "written", MARKED_LATER)
        return Verdict(name, "written", f"It has the right form. {MARKED_LATER}")


def form_of(draws: Sequence[Exercise]) -> Form:
    """What all these draws have in common, so that it says nothing of any one's answer."""
    if choices := [each for each in draws if isinstance(each, Choice)]:
        letters = sorted({letter for each in choices for letter in each.explanations})
        several = any(len(each.right) > 1 for each in choices)
        return Form("".join(letters), several) if len(choices) == len(draws) else Form()
    answers = [np.asarray(each.answer) for each in draws if isinstance(each, Value)]
    if any(answer.dtype.kind not in "iuf" for answer in answers):
        return Form()
    shapes = {answer.shape for answer in answers}
    return Form(numeric=True, shape=shapes.pop() if len(shapes) == 1 else None)
