"""Decide whether an answer is right. Everything judged here is plain data."""

import inspect
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from kmeans_edu.course.checker.habits import habits
from kmeans_edu.course.checker.likely_cause import Cause, agreement, both, likely_cause
from kmeans_edu.course.checker.trial import (
    Failure,
    Outcome,
    Trial,
    arguments,
    plain,
    trial,
    undisturbed,
)
from kmeans_edu.course.checker.verdict import Verdict, shown
from kmeans_edu.course.comparing import Wrong, as_meant, kind, numbers, same
from kmeans_edu.course.exercise import Case, Choice, Exercise, Function, Value, Written

BLANK = plain(...)
FEWEST_WORDS = 12
SAME_BUG = (
    "The code has changed, but its results have not: they are those of the code you were given. "
    "It is the same bug in other words."
)
MENDS: dict[str, Callable[[Outcome, Case], Outcome]] = {
    "changes its input": lambda got, case: replace(got, changed=[]),
    "ignores rng": lambda got, case: replace(got, repeatable=True),
    "floats for labels": lambda got, case: replace(got, value=_with_integers(got.value)),
    "labels first": lambda got, case: replace(
        got, value=[pair[::-1] for pair in got.value] if case.draws else got.value[::-1]
    ),
}


def judge(exercise: Exercise, answer: Any, seed: int = 0) -> Verdict:
    """The verdict on an answer that lives in this process."""
    if not isinstance(exercise, Function) or not callable(answer):
        return judge_value(exercise, plain(answer))
    cases = exercise.inputs(seed)
    return judge_trial(exercise, cases, trial(answer, cases))


def judge_value(exercise: Exercise, answer: Any) -> Verdict:
    """The verdict on anything but a function, once it has been through `plain`."""
    if answer is None or (isinstance(answer, str) and answer.strip() in (BLANK, "", "...")):
        return _not_attempted(exercise, "Put your answer in its cell, and run that cell.")
    match exercise := exercise.posed():
        case Value():
            return _judge_number(exercise, answer)
        case Choice():
            return _judge_choice(exercise, answer)
        case Written():
            return _judge_writing(exercise, answer)
    advice = (
        f"`{exercise.name}` should be a function, but is {kind(answer)}. Pass the function itself, "
        "with no brackets after it. If you reused its name, run its cell again."
    )
    return Verdict(exercise.name, "wrong", advice, "not a function")


def judge_trial(exercise: Function, cases: Sequence[Case], trial: Trial) -> Verdict:
    """The verdict on what a function did with these cases."""
    faults = [fault(exercise, case, got) for case, got in zip(cases, trial.outcomes)]
    failing = [i for i, found in enumerate(faults) if found]
    if not failing:
        return _judge_ownership(exercise, trial)
    case, got, wrong = cases[failing[0]], trial.outcomes[failing[0]], faults[failing[0]]
    assert wrong is not None
    if got.failure and got.failure.kind == "NotImplementedError":
        return _not_attempted(exercise, _unfinished(exercise, got.failure))
    if isinstance(got.value, str) and got.value == BLANK:
        return _not_attempted(exercise, "Replace the `...` with your code, and run the cell.")

    expected = _expected(exercise, case)
    example = {name: shown(value) for name, value in case.args.items()}
    if not case.draws:
        example["expected"] = shown(expected)
        example |= {} if got.failure else {"yours": shown(got.value)}
    same_bug = exercise.starter and agreement(exercise.starter, cases, trial.outcomes) == 1
    if same_bug and given_wording(exercise) in ("", trial.habits.wording):
        problem = "It behaves just like the code you were given, which goes wrong on this input."
        return Verdict(exercise.name, "not attempted", problem=problem, example=example)

    with undisturbed():
        cause = _cause(exercise, cases, trial, faults)
    if same_bug and not cause.whole:
        cause = Cause("same bug", SAME_BUG)
    finished = not any(got.failure and got.failure.kind == "TooSlow" for got in trial.outcomes)
    earns = cause.whole and finished and not same_bug and not _forbidden(exercise, trial)
    problem = wrong.problem
    if not got.failure:
        problem += f" It failed on {len(failing)} of {len(faults)} inputs. Here is the smallest."
    picture = partial(_picture, exercise, got.value, expected, case)
    verdict = Verdict(exercise.name, "wrong", cause.diagnosis, cause.name, problem, example)
    return replace(verdict, picture=picture, slips=cause.slips if earns else ())


def _cause(
    exercise: Function, cases: Sequence[Case], trial: Trial, faults: Sequence[Wrong | None]
) -> Cause:
    """A slip that can be put right in the results is put right, to see what else is wrong."""
    failing = [i for i, found in enumerate(faults) if found]
    if not (wrong := next(filter(None, faults), None)):
        return Cause("", "", whole=True)
    cause = likely_cause(exercise, cases, trial, failing, wrong)
    if not (mend := MENDS.get(wrong.mistake)):
        unexplained = any(cases[i].draws and not getattr(faults[i], "mistake", "") for i in failing)
        return cause._replace(whole=False) if unexplained else cause
    outcomes = [
        mend(got, case) if found and found.mistake == wrong.mistake else got
        for case, got, found in zip(cases, trial.outcomes, faults)
    ]
    left = [old and fault(exercise, case, got) for old, case, got in zip(faults, cases, outcomes)]
    if (still := left[failing[0]]) and still.mistake == wrong.mistake:
        return cause._replace(whole=False)
    rest = _cause(exercise, cases, replace(trial, outcomes=outcomes), left)
    first = Cause(wrong.mistake, cause.diagnosis, whole=True)
    return both(first, rest) if rest.whole else first._replace(whole=False)


def given_wording(exercise: Function) -> str:
    """Of a bug hunt's code. A handout's stand-in for it carries this, or "" if it is an old one."""
    given = inspect.unwrap(exercise.starter or exercise.reference)
    return getattr(given, "wording", habits(given).wording)


def fault(exercise: Function, case: Case, got: Outcome) -> Wrong | None:
    """What is wrong with one outcome, if anything."""
    if got.failure:
        return Wrong(_stopped(exercise, got.failure))
    if got.value is None or (case.draws and got.value[0] is None):
        return Wrong("It returned None.", "prints" if got.printed else "no return")
    if got.changed:
        return Wrong(f"It changed the caller's `{got.changed[0]}`.", "changes its input")
    if not got.repeatable:
        return Wrong("The same seed gave two different results.", "ignores rng")
    try:
        with np.errstate(all="ignore"):
            exercise.judge(got.value, _expected(exercise, case), **case.args)
    except Wrong as wrong:
        return wrong
    return None


def _expected(exercise: Function, case: Case) -> Any:
    """The reference's result. Draws are judged by their distribution, so they have none."""
    return None if case.draws else exercise.reference(*arguments(case))


def _forbidden(exercise: Function, trial: Trial) -> list[str]:
    return [name for name in trial.borrowed if name not in exercise.may_use]


def _judge_ownership(exercise: Function, trial: Trial) -> Verdict:
    if forbidden := _forbidden(exercise, trial):
        advice = (
            f"The results are right, but the library's `{forbidden[0]}` did the work. "
            "This exercise asks you to write that part yourself."
        )
        return Verdict(exercise.name, "wrong", advice, "calls the library", borrowed=forbidden[0])
    praise = f"It passed on all {len(trial.outcomes)} inputs. {exercise.praise}"
    return Verdict(exercise.name, "passed", praise.strip(), remark=exercise.remark(trial.efforts))


def _judge_number(exercise: Value, answer: Any) -> Verdict:
    compare = partial(same, what="Your answer", tolerance=exercise.tolerance)
    right = _computed(exercise.answer)
    answer = as_meant(answer, right)
    try:
        (exercise.judge or compare)(answer, right)
    except Wrong as wrong:
        for mistake in exercise.mistakes:
            with suppress(Wrong):
                if mistake.name != wrong.mistake:
                    compare(answer, _computed(mistake.answer))
                name = mistake.name
                return Verdict(exercise.name, "wrong", mistake.diagnosis, name, slips=(name,))
        advice = f'Work it through once more, or ask for `hint("{exercise.name}")`.'
        if _is_in_percent(answer, right, exercise.tolerance):
            advice = "It looks like a percentage. Give it out of 1, not 100."
        return Verdict(exercise.name, "wrong", f"{wrong.problem} {advice}", wrong.mistake)
    return Verdict(exercise.name, "passed", exercise.praise)


def _is_in_percent(answer: Any, right: Any, tolerance: float) -> bool:
    """Whether it would be right, if what belongs between 0 and 1 were divided by 100."""
    with suppress(Wrong, TypeError, ValueError):  # The right answer may be words.
        shares = np.greater(right, tolerance) & np.less(right, 1)
        meant = numbers(answer, shares.shape) / np.where(shares, 100, 1)
        same(meant, right, tolerance=tolerance)
        return bool(shares.any())
    return False


def _judge_choice(exercise: Choice, answer: Any) -> Verdict:
    text = " ".join(map(str, answer)) if isinstance(answer, list) else str(answer)
    picked, right = set(re.sub(r"\band\b|[\W_]", "", text.lower())), set(exercise.right)
    if not picked or not picked <= exercise.explanations.keys():
        advice = f"Answer in quotes, from the letters {', '.join(exercise.explanations)}."
        return Verdict(exercise.name, "wrong", advice, "not an option")
    if len(right) == 1 < len(picked):
        return Verdict(exercise.name, "wrong", "Pick one letter only.", "several options")
    if picked < right:
        advice = "What you picked is right, but there is more to pick."
        return Verdict(exercise.name, "wrong", advice, "missed an option")
    letters = sorted(picked - right or right)
    why = "\n".join(f"({letter}) {exercise.explanations[letter]}" for letter in letters)
    if picked == right:
        return Verdict(exercise.name, "passed", why)
    return Verdict(exercise.name, "wrong", why, f"option {', '.join(letters)}")


def _judge_writing(exercise: Written, answer: Any) -> Verdict:
    if not isinstance(answer, str) or len(answer.split()) < FEWEST_WORDS:
        return _not_attempted(
            exercise, f"An answer counts from {FEWEST_WORDS} words. Write a few full sentences."
        )
    rubric = "\n".join(f"• {line}" for line in exercise.rubric)
    advice = f"No program can mark prose. Give yourself a point for each that yours does:\n{rubric}"
    return Verdict(exercise.name, "written", advice)


def _not_attempted(exercise: Exercise, advice: str) -> Verdict:
    return Verdict(
        exercise.name, "not attempted", f'{advice} Stuck? Try `hint("{exercise.name}")`.'
    )


def _unfinished(exercise: Function, failure: Failure) -> str:
    if failure.function not in ("", exercise.name):
        return f"It calls `{failure.function}`, which is still to be written."
    return "Replace the `raise NotImplementedError` line with your code, and run the cell."


def _stopped(exercise: Function, failure: Failure) -> str:
    place = f" at line {failure.line_number}, in `{failure.function}`" if failure.function else ""
    line = f":\n`{failure.line}`" if failure.line else "."
    if failure.kind == "TooSlow":
        return f"It was still running after several seconds, and was stopped{place}{line}"
    if failure.kind == "TypeError" and not failure.function:
        return f"It could not be called as `{exercise.signature}`: {failure.text}."
    return f"It stopped{place}{line}\n{failure.kind}: {failure.text}"


def _picture(exercise: Function, got: Any, expected: Any, case: Case) -> Any:
    with suppress(Wrong):  # A result of the wrong shape cannot be drawn.
        return exercise.picture(got, expected, **case.args) if exercise.picture else None


def _with_integers(value: Any) -> Any:
    """The value, with integers for each row of floats that are all whole."""
    if isinstance(value, list):
        return [_with_integers(part) for part in value]
    is_row = isinstance(value, np.ndarray) and value.ndim == 1
    if (is_row or isinstance(value, float)) and np.all(np.mod(value, 1) == 0):
        return value.astype(int) if is_row else int(value)
    return value


def _computed(answer: Any) -> Any:
    return answer() if callable(answer) else answer
