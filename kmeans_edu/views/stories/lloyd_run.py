"""A run of Lloyd's algorithm as a list of moments, each with a sentence that tells it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from kmeans_edu.core.lloyd import Step, assign, lloyd_steps, squared_errors, update
from kmeans_edu.core.vocabulary import Assign, Centers, Labels, Points, Update

MOST_ROUNDS = 300
DEEDS = {
    "assign": "each point joins its nearest centre.",
    "update": "each centre moves to its points' mean.",
}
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
    numbers: Labels  # What each centre is called, which dropping another does not change.

    @property
    def colors(self) -> Labels | str:
        return "muted" if self.labels is None else self.numbers[self.labels]


def storyboard(
    X: Points,
    start: Centers,
    assign: Assign = assign,
    update: Update = update,
    on_empty: str = "farthest",
    deeds: Mapping[str, str] = DEEDS,
    numbers: Labels | None = None,
) -> Iterator[Moment]:
    """The moments of the run. `deeds` says what each half-step does."""
    attempts: list[Labels] = []  # Each assignment since the last update.

    def remembering(X: Points, centers: Centers) -> Labels:
        if len(attempts) > 4 * len(start):  # A right `assign` needs at most three for a centre.
            raise ValueError("assign() leaves a centre with no points, even one put on a point.")
        attempts.append(assign(X, centers))
        return attempts[-1]

    numbers = np.arange(len(start)) if numbers is None else numbers
    yield (last := Moment("start", start, None, np.nan, "No point has a centre yet.", numbers))
    for step in lloyd_steps(X, start, remembering, update, MOST_ROUNDS, on_empty=on_empty):
        heading = f"Round {step.n_iter}, "
        if step.kind == "update":
            attempts.clear()
            text = heading + "update: " + _updated(step, deeds["update"])
            yield (last := Moment("update", step.centers, step.labels, step.sse, text, numbers))
            continue
        # The loop mends an empty cluster within the half-step. Show it before the mending too.
        labels = attempts[0]
        text = heading + "assign: " + _assigned(last, labels, deeds["assign"])
        sse = float(squared_errors(X, last.centers, labels).sum())
        yield (last := Moment("assign", last.centers, labels, sse, text, numbers))
        if step.repairs:
            fixes = []
            for fix in step.repairs:
                fixes.append(f"centre {numbers[fix.cluster]} {REPAIRS[fix.policy]}")
                numbers = np.delete(numbers, fix.cluster) if fix.policy == "drop" else numbers
            text = f"{heading}repair: {', then '.join(fixes)}."
            yield (last := Moment("repair", step.centers, step.labels, step.sse, text, numbers))


def _assigned(before: Moment, labels: Labels, deed: str) -> str:
    if before.labels is None:
        text = deed
    elif changed := int((before.labels != labels).sum()):
        text = "1 point changes cluster." if changed == 1 else f"{changed:,} points change cluster."
    else:
        text = "no point changes cluster."
    empty = np.delete(before.numbers, labels).tolist()
    if len(empty) > 1:
        return f"{text} Centres {', '.join(map(str, empty[:-1]))} and {empty[-1]} have none."
    return f"{text} Centre {empty[0]} has none." if empty else text


def _updated(step: Step, deed: str) -> str:
    if step.converged:
        return "no centre moves, so the run has converged."
    if step.n_iter == MOST_ROUNDS:
        return "the centres are still moving, but the run stops here."
    return deed
