"""Name the likely cause of a function's failure, from how it behaves across all the cases."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kmeans_edu.course.checker.trial import Outcome, Trial, outcome, undisturbed
from kmeans_edu.course.comparing import Wrong, same
from kmeans_edu.course.exercise import Case, Code, Function

Cause = tuple[str, str]  # A short name, and what to tell the learner.

ALIKE = 0.85  # The share of cases on which to match a known mistake. Ties may break either way.
COINCIDENCE = 0.1
COMMON_CAUSES = {
    "prints": "It prints its result. That shows it to you; `return` hands it to the caller.",
    "no return": "It ends without a `return`, at least for this input.",
    "changes its input": (
        "It writes into an array that belongs to whoever called it. `b = a` only gives the same "
        "array a second name: work on `a.copy()`, or build a new array."
    ),
    "ignores rng": (
        "Some of its randomness does not come from the `rng` it is given. Draw everything from "
        "`rng`, not from `np.random` or a generator of your own."
    ),
    "floats for labels": "`np.zeros(n)` makes floats unless you pass `dtype=int`.",
    "endless loop": "A loop may never end. Check that its stopping test can become true.",
}


def likely_cause(
    exercise: Function, cases: Sequence[Case], trial: Trial, failing: list[int], wrong: Wrong
) -> Cause:
    failure = trial.outcomes[failing[0]].failure
    name = "endless loop" if failure and failure.kind == "TooSlow" else wrong.mistake
    named = COMMON_CAUSES | {mistake.name: mistake.diagnosis for mistake in exercise.mistakes}
    if name:
        return name, named.get(name, "")
    return (
        _known_mistake(exercise, cases, trial.outcomes, failing)
        or _outside_variable(trial)
        or _constant_result(trial.outcomes)
        or _shared_trait(cases[: len(trial.outcomes)], failing)
        or (
            "",
            "" if failure else f'Trace it by hand on this input, or try `hint("{exercise.name}")`.',
        )
    )


def agreement(function: Code, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> float:
    """The share of the cases on which `function` does what these outcomes record."""
    with undisturbed():
        alike = [_alike(got, outcome(function, case)) for case, got in zip(cases, outcomes)]
    return float(np.mean(alike))


def _known_mistake(
    exercise: Function, cases: Sequence[Case], outcomes: list[Outcome], failing: list[int]
) -> Cause | None:
    if all(got.failure for got in outcomes):
        return None  # Two functions that always crash need have nothing else in common.
    failed = [cases[i] for i in failing], [outcomes[i] for i in failing]
    suspects = [
        (agreement(mistake.answer, cases, outcomes), mistake)
        for mistake in exercise.mistakes
        if agreement(mistake.answer, failed[0][:1], failed[1][:1])
        and agreement(mistake.answer, *failed) >= ALIKE
    ]
    share, best = max(suspects, key=lambda suspect: suspect[0], default=(0, None))
    # Two functions that answer only yes or no often agree by luck.
    needed = 1 if all(isinstance(got.value, bool) for got in outcomes) else ALIKE
    return (best.name, best.diagnosis) if best and share >= needed else None


def _outside_variable(trial: Trial) -> Cause | None:
    ignored, outside = trial.habits.ignored, trial.habits.outside
    if not (ignored and outside):
        return None
    return "reads a notebook variable", (
        f"It never uses its argument `{ignored[0]}`, and reads the notebook's `{outside[0]}` "
        "instead. A function should work from what it is given."
    )


def _constant_result(outcomes: list[Outcome]) -> Cause | None:
    if len(outcomes) < 2 or not all(not o.failure and _alike(o, outcomes[0]) for o in outcomes):
        return None
    return "constant result", "It gives the same result whatever the input. Use the arguments."


def _shared_trait(cases: Sequence[Case], failing: list[int]) -> Cause | None:
    """Something that every failing input has, and too few others for that to be chance."""

    def share(trait: str) -> float:
        return sum(trait in _traits(case) for case in cases) / len(cases)

    shared = sorted(set.intersection(*(_traits(cases[i]) for i in failing)))
    trait = min(shared, key=share, default="")
    if not trait or share(trait) ** len(failing) > COINCIDENCE:
        return None
    return f"fails with {trait}", f"It goes wrong only on inputs with {trait}."


def _traits(case: Case) -> set[str]:
    traits = {case.trait} - {""}
    X, centers = case.args.get("X"), case.args.get("centers")
    if isinstance(X, np.ndarray) and X.ndim == 2:
        k = case.args.get("k", len(X) if centers is None else np.shape(centers)[0])
        traits |= {"other than two features"} if X.shape[1] != 2 else set()
        traits |= {"more than two features"} if X.shape[1] > 2 else set()
        traits |= {"n different from k"} if k != len(X) else set()
    return traits


def _alike(one: Outcome, other: Outcome) -> bool:
    if one.failure and other.failure:
        return one.failure.kind == other.failure.kind
    return not (one.failure or other.failure) and _equal(one.value, other.value)


def _equal(one: Any, other: Any) -> bool:
    if isinstance(other, list):  # Its members may have different shapes.
        fits = isinstance(one, list | np.ndarray) and len(one) == len(other)
        return fits and all(map(_equal, one, other))
    try:
        same(one, other)
    except Wrong:
        return False
    return True
