import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, redrawn, require

SPOTS = [(x, y) for x in range(0, 30, 10) for y in range(0, 30, 10)]


def numbers(dice):
    middles = np.array(dice.sample(SPOTS, 4)) + dice.uniform(-2, 2, (4, 2))
    groups = np.array(dice.shuffled(list(range(4)) * 20))
    X = (middles[groups] + dice.normal((80, 2))).round(3)
    best = km.plain.squared_errors(X, km.plain.update(X, groups, 4), groups).sum()

    def start(fails):
        rows = dice.sample(range(80), 4)
        steps = list(km.plain.lloyd_steps(X, X[rows]))
        require(not any(step.repairs for step in steps))  # The learner's own loop will do.
        require(steps[-1].sse > 2 * best if fails else steps[-1].sse < 1.001 * best)
        return rows

    bad = dice.integer(0, 11)
    return {"X": X, "starts": np.array([redrawn(lambda i=i: start(i == bad)) for i in range(12)])}


@question_exercise(
    title="The start that fails",
    numbers=numbers,
    hints=[
        "`X[starts[0]]` is the first start. Run Lloyd's algorithm from each, to the end.",
        "You need no answer key. Collect the twelve final SSEs, and see which stands out.",
    ],
)
def start_that_fails(X, starts):
    ends = np.array([km.plain.lloyd(X, X[rows]).sse for rows in starts])
    begins = np.array([km.plain.squared_distances(X, X[rows]).min(axis=1).sum() for rows in starts])
    bad = ends.argmax()
    return Problem(
        text="""
        `X` holds 80 points in four groups. Each of the twelve rows of `starts` names four rows of
        `X` to use as starting centres. From eleven of them, Lloyd's algorithm finds the groups.
        Which start fails? Give its row number in `starts`, counting from 0.
        """,
        data={"X": X, "starts": starts},
        answer=bad,
        worked=[
            "Run from every start, and compare where the runs end.",
            """
            ```python
            ends = [km.lloyd(X, X[rows]).sse for rows in starts]
            answer = np.argmax(ends)
            ```
            """,
            f"Eleven runs end at an SSE of {ends.min():,.0f}. Start **{bad}** ends at "
            f"{ends[bad]:,.0f}. Before any round it was start {begins.argmax()} that looked worst, "
            "and that one recovers: judge a start by where it ends.",
        ],
        mistakes=[
            Mistake(
                "worst at the start",
                begins.argmax(),
                "That start has the highest SSE before any round, but it recovers. Compare the "
                "ends of the runs.",
            ),
            Mistake(
                "counted from 1", bad + 1, "That start finds the groups. Did you count from 0?"
            ),
        ],
    )
