from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import Wrong, numbers
from kmeans_edu.course.exercise import Mistake, value_exercise

PAIRS = np.array([[0.0], [1], [10], [11], [20], [21]])


def is_trapped(got: Any, expected: Any) -> None:
    start = numbers(got, None, "Your answer").reshape(-1, 1)
    if len(start) != 3 or len(np.unique(start)) != 3 or not np.isin(start, PAIRS).all():
        raise Wrong("Give three different numbers, each of them one of the points.", "not points")
    if km.lloyd(PAIRS, start).sse < 2:
        raise Wrong("That start finds the pairs.", "finds the pairs")


@value_exercise(
    title="Set a trap",
    judge=is_trapped,
    praise="Two centres share a pair, and nothing draws either of them away.",
    mistakes=[
        Mistake(
            "finds the pairs",
            [0, 10, 20],
            "From there the run finds the three pairs. Try to make two centres share one pair, "
            "in such a way that neither attracts a point from outside it.",
        ),
        Mistake("not points", [0, 5, 20], "Give three different numbers, all from the six points."),
    ],
    hints=[
        "Picture the end first. If one centre covers two pairs, what are the other two doing?",
        "Put two centres on one outer pair, and the third where it takes all the other points.",
    ],
    explanation="""
    **Why.** The centres on 0 and 1 keep a point each. The third takes the other four and moves to
    15.5. The point 10 is then 5.5 from its own centre and 9 from the next, so it stays, and the run
    ends at SSE 101. The mirror image works too.

    Sharing a pair is not always enough. From `[0, 10, 11]` the centre on 11 also attracts 20 and
    21, they pull it away, and the run recovers.
    """,
)
def trapped_start():
    """
    The points 0, 1, 10, 11, 20 and 21 form three pairs, and the best SSE for k = 3 is 1.5. Choose
    three different points as starting centres so that Lloyd's algorithm ends with a higher SSE.
    Give them as a list, like `[0, 10, 20]`. Try to reason it out before you run anything.
    """
    return [0, 1, 10]
