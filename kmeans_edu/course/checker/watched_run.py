"""Run a learner's `assign` and `update` in the library's loop, with each call checked."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from kmeans_edu.api.validation import as_points
from kmeans_edu.core.vocabulary import Centers, Labels, Points
from kmeans_edu.course.catalog import find
from kmeans_edu.course.checker.time_limit import TooSlow, time_limit
from kmeans_edu.course.checker.trial import Outcome, failure_of, outcome, undisturbed
from kmeans_edu.course.comparing import Wrong, numbers, whole_numbers
from kmeans_edu.course.exercise import Case, Code, Function
from kmeans_edu.course.judging import fault
from kmeans_edu.views.stories.lloyd_run import DEEDS, Moment, storyboard
from kmeans_edu.views.style import number

SECONDS = 2.0  # For a whole run.
DOES = {"assign": "labels each point.", "update": "moves the centres."}


def watched_run(
    X: Points, start: Centers, own: Mapping[str, Code], **options: Any
) -> tuple[list[Moment], str]:
    """The moments of the run, as far as it got, and what went wrong in it, if anything did.

    A wrong result that the loop can use gets a notice, and the run goes on to show its effect.
    """
    moments: list[Moment] = []
    notices: list[str] = []

    def checked(name: str, usable: Callable[[Any], Any], **args: Any) -> Any:
        case = Case(**args)
        try:
            got = outcome(own[name], case)
        except TooSlow as error:
            got = Outcome(failure=failure_of(error))
        if got.failure and got.failure.kind == "NotImplementedError":
            raise ValueError(f"Your {name}() is not written yet. Write it, then run this again.")
        wrong = fault(_exercise(name), case, got)
        place = f"Look at your {name}(), in half-step {len(moments)}."
        try:
            result = usable(got.value)
        except Wrong as unusable:
            raise ValueError(f"{place} {(wrong or unusable).problem}") from None
        if wrong and not notices:
            notices.append(f"{place} {wrong.problem}")
        return result

    def assign(X: Points, centers: Centers) -> Labels:
        return checked(
            "assign", lambda got: whole_numbers(got, len(X), len(centers)), X=X, centers=centers
        )

    def update(X: Points, labels: Labels, k: int) -> Centers:
        centers = checked("update", lambda got: numbers(got, (k, 2)), X=X, labels=labels, k=k)
        return as_points(centers, "centers")

    steps: dict[str, Any] = {name: {"assign": assign, "update": update}[name] for name in own}
    deeds = DEEDS | {name: f"{_author(name, own[name])} {DOES[name]}" for name in own}
    try:
        with undisturbed(), time_limit(SECONDS):
            for moment in storyboard(X, start, **steps, deeds=deeds, **options):
                moments.append(moment)
    except TooSlow:
        notices.append(f"Time ran out after {len(moments) - 1} half-steps. Try fewer points.")
    except ValueError as error:
        notices.append(str(error))
    if notices:
        notices += _rises(moments)[:1]
    return moments, "\n".join(notices).replace("`", "")


def _exercise(name: str) -> Function:
    exercise = find(name)
    assert isinstance(exercise, Function)
    return exercise


def _author(name: str, function: Code) -> str:
    return "the stand-in" if function is _exercise(name).reference else "your function"


def _rises(moments: list[Moment]) -> list[str]:
    return [
        f"The SSE rose from {number(a.sse)} to {number(b.sse)}. In k-means it never rises."
        for a, b in pairwise(moments)
        if b.sse > a.sse * (1 + 1e-6)
    ]
