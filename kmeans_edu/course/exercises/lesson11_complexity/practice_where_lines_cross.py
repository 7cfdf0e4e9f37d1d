import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed
from kmeans_edu.views.scene import chart

GROWTH = {1: "10", 2: "100", 3: "1,000"}


def numbers(dice):
    """The first table's rows, A's time on it as a power of ten, and the steps to the crossing."""
    return {
        "first": dice.pick([10, 20, 50, 100, 200, 500, 1000, 2000]),
        "height": dice.integer(-1, 2),
        "slopes": dice.pick([(1, 2), (1, 2), (1, 3), (2, 3)]),
        "steps": dice.integer(3, 5),
    }


@question_exercise(
    title="When does the quick one lose?",
    numbers=numbers,
    hints=[
        "When the rows grow ten times, by what factor does each program's time grow?",
        "How many times quicker is B at the right-hand end? Each step to the right uses up the "
        "same factor of that lead.",
    ],
)
def where_lines_cross(first, height, slopes, steps):
    closing = slopes[1] - slopes[0]
    places = np.arange(3)
    a = height + slopes[0] * places
    b = a - closing * (steps - places)
    require(a[-1] - b[0] <= 8 and b[0] >= -5)
    rows, answer = first * 10**places, first * 10**steps
    times = {"A": 10.0**a, "B": 10.0**b}
    plot = chart(xlabel="rows", ylabel="seconds", logx=True, logy=True)
    plot.xticks = {int(n): f"{n:,}" for n in rows}
    plot.yticks = {10.0**p: words(10.0**p, 5) for p in range(b[0], a[-1] + 1)}
    rulers = [[(rows[0], level), (rows[-1], level)] for level in plot.yticks]
    plot.paths(rulers, "muted", width=0.5, opacity=0.5)
    for j, name in enumerate(times):
        plot.line(rows, times[name], j, dots=True, dashed=name == "B", legend=f"program {name}")
    return Problem(
        text="""
        Two programs are timed on the same tables, and drawn on log-log axes. B is the quicker on
        all three. If both lines go on as they are, at how many rows will the two take equally long?
        """,
        figure=plot,
        alt=f"Two straight lines on log-log axes. For {listed(plot.xticks.values())} rows, "
        + ", and ".join(
            f"{name} takes {listed(words(t, 5) for t in times[name])} seconds" for name in times
        )
        + ".",
        answer=answer,
        worked=f"""
        1. Ten times the rows takes A {GROWTH[slopes[0]]} times as long, a slope of {slopes[0]}. It
           takes B {GROWTH[slopes[1]]} times as long, a slope of {slopes[1]}.
        2. So each such step divides B's lead by {GROWTH[closing]}.
        3. At {rows[-1]:,} rows B is {10 ** (a[-1] - b[-1]):,} times as quick. That lead is gone
           at {10 ** (steps - 2):,} times as many rows, which is **{answer:,}**.

        A small constant wins on small jobs. The slope always wins in the end.
        """,
        mistakes=[
            Mistake(
                "A stands still",
                rows[-1] * 10 ** ((a[-1] - b[-1]) / slopes[1]),
                "That is where B reaches A's last time on the chart. A goes on growing too.",
            ),
            Mistake("a step short", answer // 10, "B is still ahead there. Count the steps again."),
            Mistake("a step over", answer * 10, "A is already ahead there. Count the steps again."),
        ],
    )
