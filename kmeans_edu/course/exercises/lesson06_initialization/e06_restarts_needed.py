from itertools import count
from typing import Any

import numpy as np

from kmeans_edu.course import comparing
from kmeans_edu.course.comparing import Wrong, same
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words


def whole_runs(got: Any, expected: int) -> None:
    if expected - 1 < comparing.numbers(got, (), "Your answer") < expected:
        raise Wrong("Your answer is not a whole number.", "not rounded")
    same(got, expected, "Your answer")


def runs_until(chance: float, risk: float) -> int:
    require(all(abs(chance**r / risk - 1) > 0.011 for r in range(200)))  # No rounding decides it.
    return next(r for r in count(1) if chance**r <= risk)


def numbers(dice):
    return {"p": dice.integer(5, 40) / 100, "percent": dice.pick([90, 95, 98, 99])}


@question_exercise(
    title="How many restarts?",
    numbers=numbers,
    usual={"p": 0.2, "percent": 99},
    hints=[
        "You miss the best only if every run misses it. What is the chance of that, for r runs?",
        "Multiply the chance of failure by itself until it is small enough. A short loop will do "
        "it, or logarithms.",
    ],
    explanation="""
    If the chance of success were 0.002, as it easily can be with many clusters, you would need
    about 2,300 runs to be 99% sure. That is when moving centres pays.
    """,
)
def restarts_needed(p, percent):
    miss, risk = 1 - p, 1 - percent / 100
    runs = runs_until(miss, risk)
    return Problem(
        text=f"""
        On some data, one run finds the best clustering with chance {p}. What is the smallest
        number of independent runs for which the chance that at least one finds it is {percent}%
        or more?
        """,
        answer=runs,
        judge=whole_runs,
        worked=f"""
        1. One run fails with chance {words(miss)}, so r runs all fail with that to the power r.
        2. We need this to be at most {words(risk)}.
        3. It is {miss ** (runs - 1):.4f} for {runs - 1} runs, and {miss**runs:.4f} for **{runs}**.
        """,
        mistakes=[
            Mistake(
                "not rounded",
                np.log(risk) / np.log(miss),
                f"That is where the chance crosses {percent}%, but you cannot make part of a run. "
                "Round up.",
            ),
            Mistake(
                "rounded down",
                runs - 1,
                f"Nearly. Work out the chance that all {runs - 1} fail: is it under "
                f"{100 - percent}%?",
            ),
            Mistake(
                "chances added",
                -(-percent // round(100 * p)),
                "Chances of success do not add: any number of runs can all fail. Multiply chances "
                "of failure.",
            ),
            Mistake(
                "success for failure",
                runs_until(p, risk),
                f"{p} is the chance that a run succeeds. Use failure's.",
            ),
        ],
    )
