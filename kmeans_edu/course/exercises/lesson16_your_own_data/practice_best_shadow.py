import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import table
from kmeans_edu.views.scene import Panel

DIRECTIONS = np.array([(1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7)])  # Each is 45° on from the last.


def numbers(dice):
    along = dice.integer(0, 3)
    length, gap = dice.pick([(6, 1.3), (6, 1.3), (2.6, 4.5)])
    lengthwise = dice.uniform(-length, length, 50)
    across = np.repeat([-gap, gap], 25) + dice.uniform(-0.4, 0.4, 50)
    X = np.outer(lengthwise, DIRECTIONS[along]) + np.outer(across, DIRECTIONS[(along + 2) % 4])
    return {"X": X.round(2), "lines": DIRECTIONS[dice.shuffled(range(4))]}


@question_exercise(
    title="Which shadow?",
    numbers=numbers,
    hints=[
        "Each point drops onto a line at a right angle. On which line would the shadows stretch "
        "farthest?",
        "To see the groups apart, the line must run from one group to the other.",
    ],
)
def best_shadow(X, lines):
    shadows = np.array([(X * line).sum(axis=1) / np.sqrt((line**2).sum()) for line in lines])
    kept = shadows.var(axis=1) / X.var(axis=0).sum()
    halves = shadows.reshape(4, 2, 25)
    gaps = halves.min(axis=2).max(axis=1) - halves.max(axis=2).min(axis=1)
    widest, clearest = kept.argmax(), gaps.argmax()
    require(np.diff(np.sort(kept))[-1] > 0.25)
    plot = Panel(xlim=(-9, 9), ylim=(-9, 9)).segments(-7.5 * lines, 7.5 * lines, "muted")
    plot.text(8.3 * lines, range(4), size=14).points(X, np.repeat([0, 1], 25), size=3.5)
    lengthwise = shadows[np.abs(lines @ lines[clearest]).argmin()].reshape(2, 25)
    ends = [group[[s.argmin(), s.argmax()]] for group, s in zip(X.reshape(2, 25, 2), lengthwise)]
    return Problem(
        text="""
        Two groups of points are to be projected onto one of these four lines. Give a list of two
        line numbers: the one whose shadow keeps the most spread, and the one whose shadow leaves
        the widest gap between the groups. They may be the same line.
        """,
        figure=plot,
        alt=f"Lines 0 to 3 run through the origin and {words(np.sign(lines))}. Each group is a "
        f"thin, even stripe. One has its ends at {words(ends[0], 1)}, and the other at "
        f"{words(ends[1], 1)}.",
        answer=[widest, clearest],
        worked=[
            "Drop every point onto each line at a right angle. You can judge the result by eye, "
            "and here it is measured.",
            table(
                ["Line", "Spread kept", "Gap between the groups"],
                [
                    [j, f"{kept[j]:.0%}", f"{gap:.1f}" if gap > 0 else "none"]
                    for j, gap in enumerate(gaps)
                ],
            ),
            f"Line **{widest}** runs the long way through the whole cloud, so it keeps the most "
            f"spread. Line **{clearest}** runs straight across the stripes, so it parts them best. "
            "PCA looks only for the first, which is sometimes the second too.",
        ],
        mistakes=[
            Mistake(
                "a border for a shadow",
                [widest, gaps.argmin()],
                "Your second line runs between the groups, so both cast their shadows on the same "
                "stretch of it.",
            ),
            Mistake(
                "narrowest",
                [kept.argmin(), clearest],
                "Your first line keeps the least spread. Look at how far the whole cloud, both "
                "groups together, stretches along each.",
            ),
        ],
    )
