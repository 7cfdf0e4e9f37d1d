"""A run of Lloyd's algorithm as a list of moments, each with a sentence that tells it."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass

import numpy as np

from kmeans_edu.core.lloyd import Step, assign, lloyd_steps, squared_errors, update
from kmeans_edu.core.vocabulary import Centers, Labels, Points
from kmeans_edu.course.checker.time_limit import TooSlow, time_limit
from kmeans_edu.views.learner import Function, LearnerBackend, Mistake
from kmeans_edu.views.style import number

SECONDS = 2.0  # For a whole run of the learner's functions.
MOST_ROUNDS = 300
ROUNDING = 1e-6  # Loose enough for a right answer that was worked out in float32.
REPAIRS = {
    "farthest": "moves to the point with the largest error",
    "mean": "moves to the mean of the other centres",
    "drop": "is dropped",
}


@dataclass(frozen=True, eq=False)
class Moment:
    kind: str  # "start", "assign", "repair" or "update".
    centers: Centers
    labels: Labels | None
    sse: float
    text: str


def storyboard(
    X: Points,
    start: Centers,
    assign: Function = None,
    update: Function = None,
    on_empty: str = "farthest",
) -> tuple[list[Moment], str]:
    """The moments of the run, as far as it got, and what went wrong in it, if anything did."""
    moments = [Moment("start", start, None, np.nan, "No point has a centre yet. Step to assign.")]
    if len(X) < len(start):
        return moments, f"There are {len(start)} centres, so paint at least {len(start)} points."
    doubt = stop = ""
    try:
        with time_limit(SECONDS) if assign or update else nullcontext():
            for moment in _moments(LearnerBackend(X, assign, update), moments[0], on_empty):
                own = update if moment.kind == "update" else assign
                if own and not doubt and (doubt := _doubt(X, moments[-1], moment)):
                    doubt = f"Look at half-step {len(moments)}. {doubt}"
                moments.append(moment)
    except TooSlow:
        stop = f"Time ran out after {len(moments) - 1} half-steps. Try fewer points."
    except (Mistake, ValueError) as error:  # The loop itself refuses too few distinct points.
        stop = str(error)
    return moments, "\n".join(filter(None, [doubt, stop]))


def _moments(backend: LearnerBackend, last: Moment, on_empty: str) -> Iterator[Moment]:
    halves = backend.assign, backend.update
    for step in lloyd_steps(backend.X, last.centers, *halves, MOST_ROUNDS, on_empty=on_empty):
        heading = f"Round {step.n_iter}, "
        if step.kind == "update":
            text = heading + "update: " + _updated(step, backend.own_update)
            yield (last := Moment("update", step.centers, step.labels, step.sse, text))
            continue
        # The loop mends an empty cluster within the half-step. Show it before the mending too.
        labels = backend.attempts[0]
        text = heading + "assign: " + _assigned(last, labels, backend.own_assign)
        sse = float(squared_errors(step.X, last.centers, labels).sum())
        yield (last := Moment("assign", last.centers, labels, sse, text))
        if step.repairs:
            fixes = (f"centre {fix.cluster} {REPAIRS[fix.policy]}" for fix in step.repairs)
            text = f"{heading}repair: {', then '.join(fixes)}."
            yield (last := Moment("repair", step.centers, step.labels, step.sse, text))


def _assigned(before: Moment, labels: Labels, own: Function) -> str:
    if before.labels is None:
        text = "your function labels each point." if own else "each point joins its nearest centre."
    elif changed := int((before.labels != labels).sum()):
        text = "1 point changes cluster." if changed == 1 else f"{changed:,} points change cluster."
    else:
        text = "no point changes cluster."
    sizes = np.bincount(labels, minlength=len(before.centers))
    return text if sizes.all() else f"{text} Centre {sizes.argmin()} has none."


def _updated(step: Step, own: Function) -> str:
    if step.converged:
        return "no centre moves, so the run has converged."
    if step.n_iter == MOST_ROUNDS:
        return "the centres are still moving, but the run stops here."
    return "your function moves the centres." if own else "each centre moves to its points' mean."


def _doubt(X: Points, before: Moment, now: Moment) -> str:
    """How a learner's half-step differs from k-means. The run goes on, to show the effect."""
    if now.labels is None or now.kind == "repair":
        return ""
    if now.kind == "update":
        best = squared_errors(X, update(X, now.labels, len(now.centers)), now.labels)
        fault = "Your update() did not put each centre at the mean of its points"
    else:
        best = squared_errors(X, now.centers, assign(X, now.centers))
        fault = "Your assign() gave some points a centre that is not their nearest"
    if now.sse <= best.sum() * (1 + ROUNDING) + ROUNDING**2 * (X**2).sum():
        return ""
    if now.sse > before.sse:
        rise = f"from {number(before.sse)} to {number(now.sse)}"
        return f"{fault}, and the SSE rose {rise}. In k-means it never rises."
    return f"{fault}: the SSE is {number(now.sse)}, where it could be {number(best.sum())}."
