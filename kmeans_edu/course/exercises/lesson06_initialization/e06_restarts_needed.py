from typing import Any

from kmeans_edu.course.comparing import Wrong, numbers, same
from kmeans_edu.course.exercise import Mistake, value_exercise


def whole_runs(got: Any, expected: int) -> None:
    if expected - 1 < numbers(got, (), "Your answer") < expected:
        raise Wrong("Your answer is not a whole number.", "not rounded")
    same(got, expected, "Your answer")


@value_exercise(
    title="How many restarts?",
    judge=whole_runs,
    mistakes=[
        Mistake(
            "not rounded",
            20.6,
            "That is where the chance crosses 99%, but you cannot make part of a run. Round up.",
        ),
        Mistake(
            "rounded down", 20, "Nearly. Work out the chance that all 20 fail: is it under 1%?"
        ),
        Mistake(
            "chances added",
            5,
            "Chances of success do not add: five runs can all fail. Multiply chances of failure.",
        ),
        Mistake("success for failure", 3, "0.2 is the chance that a run succeeds. Use failure's."),
    ],
    hints=[
        "You miss the best only if every run misses it. What is the chance of that, for r runs?",
        "Find the smallest r for which `0.8**r` is at most 0.01. A short loop will do it.",
    ],
    explanation="""
    **Why.** All r runs fail with chance $0.8^r$. That is 0.0115 for 20 runs and 0.0092 for 21. If
    the chance of success were 0.002, as it easily can be with many clusters, you would need about
    2,300 runs. That is when moving centres pays.
    """,
)
def restarts_needed():
    """
    On some data, one run finds the best clustering with chance 0.2. What is the smallest number of
    independent runs for which the chance that at least one finds it is 99% or more?
    """
    return min(r for r in range(1, 100) if 0.8**r <= 0.01)
