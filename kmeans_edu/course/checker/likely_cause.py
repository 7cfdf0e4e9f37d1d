"""Name the likely cause of a function's failure, from how it behaves across all the cases."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from kmeans_edu.course.checker.trial import Outcome, Trial, outcome, undisturbed
from kmeans_edu.course.comparing import Wrong, same
from kmeans_edu.course.exercise import PLUS, Case, Code, Function, Mistake

ALIKE = 0.85  # The share of cases on which to match a known mistake. Ties may break either way.
COINCIDENCE = 0.1
AWKWARD = "one awkward kind of input"
MORE_TO_FIND = "That explains the input shown. Something else goes wrong on others."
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


class Cause(NamedTuple):
    name: str
    diagnosis: str
    whole: bool = False  # Whether it is surely all that is wrong.
    priced_as: str = ""  # Its name among the shares of partial credit, if that is another.

    @property
    def slips(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.priced_as or self.name).split(PLUS)))


def likely_cause(
    exercise: Function, cases: Sequence[Case], trial: Trial, failing: list[int], wrong: Wrong
) -> Cause:
    failure, cases = trial.outcomes[failing[0]].failure, cases[: len(trial.outcomes)]
    name = "endless loop" if failure and failure.kind == "TooSlow" else wrong.mistake
    evidence = _Evidence(exercise, cases, trial.outcomes, failing)
    if name:
        return evidence.named(name)
    trace = f'Trace it by hand on this input, or try `hint("{exercise.name}")`.'
    return (
        evidence.one_mistake()
        or _outside_variable(trial)
        or _constant_result(trial.outcomes)
        or evidence.two_mistakes()
        or evidence.shown_mistake()
        or _shared_trait(exercise, cases, failing)
        or Cause("", "" if failure else trace)
    )


def both(first: Cause, second: Cause) -> Cause:
    name = PLUS.join(filter(None, [first.name, second.name]))
    diagnosis = f"{first.diagnosis}\n{second.diagnosis}".strip()
    return Cause(name, diagnosis, first.whole & second.whole, PLUS.join(first.slips + second.slips))


def agreement(function: Code, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> float:
    """The share of the cases on which `function` does what these outcomes record."""
    with undisturbed():
        alike = [_alike(got, outcome(function, case)) for case, got in zip(cases, outcomes)]
    return float(np.mean(alike))


@dataclass
class _Evidence:
    """A function's results, to set beside those of the known mistakes."""

    exercise: Function
    cases: Sequence[Case]
    outcomes: list[Outcome]
    failing: list[int]
    compared: dict[tuple[int, int], bool] = field(default_factory=dict)

    def named(self, name: str) -> Cause:
        """A judge names a mistake from one result, which says nothing of the rest of the work."""
        if not (known := [each for each in self.exercise.mistakes if each.name == name]):
            return Cause(name, COMMON_CAUSES.get(name, ""))
        if self.drawn:  # It went by the chances of many draws. No two functions draw alike.
            return Cause(name, known[0].diagnosis, bool(self.cases[self.failing[0]].draws))
        if any(self._share([each], self.failing) >= ALIKE for each in known):
            return Cause(name, known[0].diagnosis, whole=True)
        pair = self.two_mistakes()
        return pair if pair and name in pair.name.split(PLUS) else Cause(name, known[0].diagnosis)

    def one_mistake(self) -> Cause | None:
        if all(got.failure for got in self.outcomes):
            return None  # Two functions that always crash need have nothing else in common.
        everywhere = range(len(self.cases))
        suspects = [m for m in self._explaining_shown() if self._share([m], self.failing) >= ALIKE]
        best = max(suspects, key=lambda each: self._share([each], everywhere), default=None)
        # Two functions that answer only yes or no often agree by luck.
        needed = 1 if all(isinstance(got.value, bool) for got in self.outcomes) else ALIKE
        if best and self._share([best], everywhere) >= needed:
            return Cause(best.name, best.diagnosis, whole=True)
        return None

    def two_mistakes(self) -> Cause | None:
        """One explains some of the wrong results, and another the rest."""
        for first in self._suspects(self.failing):
            rest = [i for i in self.failing if not self._explains(first, i)]
            for second in self._suspects(rest):
                if self._share([first, second], self.failing) >= ALIKE:
                    whole = [Cause(each.name, each.diagnosis, True) for each in (first, second)]
                    return whole[0] if first.name == second.name else both(*whole)
        return None

    def shown_mistake(self) -> Cause | None:
        """One that explains the input shown, though not all the others."""
        shown = self._explaining_shown()
        best = next((each for each in self._suspects(self.failing) if each in shown), None)
        return Cause(best.name, f"{best.diagnosis}\n{MORE_TO_FIND}") if best else None

    @property
    def drawn(self) -> bool:
        return any(case.draws for case in self.cases)

    def _suspects(self, failing: list[int]) -> list[Mistake]:
        """Those that give one of these very results and go right where it does, likeliest first."""
        telling = [i for i in failing if not self.drawn and _is_telling(self.outcomes[i])]
        right = [i for i in range(len(self.cases)) if i not in self.failing]
        suspects = [
            each
            for each in self.exercise.mistakes
            if any(self._explains(each, i) for i in telling[:1] + telling[-1:])
            and self._share([each], right) >= ALIKE
        ]
        return sorted(suspects, key=lambda each: -self._share([each], failing))

    def _explaining_shown(self) -> list[Mistake]:
        return [each for each in self.exercise.mistakes if self._explains(each, self.failing[0])]

    def _share(self, mistakes: list[Mistake], among: Sequence[int]) -> float:
        explained = [any(self._explains(each, i) for each in mistakes) for i in among]
        return float(np.mean(explained)) if explained else 1

    def _explains(self, mistake: Mistake, i: int) -> bool:
        if (key := (id(mistake), i)) not in self.compared:
            self.compared[key] = _alike(self.outcomes[i], outcome(mistake.answer, self.cases[i]))
        return self.compared[key]


def _is_telling(got: Outcome) -> bool:
    """An exception, a yes or a single whole number is too easily matched by luck."""
    return not got.failure and not isinstance(got.value, int)


def _outside_variable(trial: Trial) -> Cause | None:
    ignored, outside = trial.habits.ignored, trial.habits.outside
    if not (ignored and outside):
        return None
    return Cause(
        "reads a notebook variable",
        f"It never uses its argument `{ignored[0]}`, and reads the notebook's `{outside[0]}` "
        "instead. A function should work from what it is given.",
    )


def _constant_result(outcomes: list[Outcome]) -> Cause | None:
    if len(outcomes) < 2 or not all(not o.failure and _alike(o, outcomes[0]) for o in outcomes):
        return None
    return Cause(
        "constant result", "It gives the same result whatever the input. Use the arguments."
    )


def _shared_trait(exercise: Function, cases: Sequence[Case], failing: list[int]) -> Cause | None:
    """Something that every failing input has, and too few others for that to be chance."""

    def share(trait: str) -> float:
        return sum(trait in _traits(case) for case in cases) / len(cases)

    shared = sorted(set.intersection(*(_traits(cases[i]) for i in failing)))
    trait = min(shared, key=share, default="")
    if not trait or share(trait) ** len(failing) > COINCIDENCE:
        return None
    # In a bug hunt, the awkward inputs are the whole exercise.
    minor = len(failing) <= len(cases) / 3 and not exercise.starter
    diagnosis = f"It goes wrong only on inputs with {trait}."
    return Cause(f"fails with {trait}", diagnosis, minor, AWKWARD)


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
