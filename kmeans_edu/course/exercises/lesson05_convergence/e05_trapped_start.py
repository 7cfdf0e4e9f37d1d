from itertools import combinations

import numpy as np

import kmeans_edu as km
from kmeans_edu.course import comparing
from kmeans_edu.course.comparing import Wrong
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed


def numbers(dice):
    gaps = [dice.integer(0, 6)]
    for _ in range(3):
        gaps += [dice.integer(1, 2), dice.integer(5, 19)]
    return {"x": np.cumsum(gaps[:6]).tolist()}


@question_exercise(
    title="Set a trap",
    numbers=numbers,
    usual={"x": [0, 1, 10, 11, 20, 21]},
    praise="Two centres share a pair, and nothing draws either of them away.",
    hints=[
        "Picture the end first. If one centre covers two pairs, what are the other two doing?",
        "Put two centres on one outer pair, and the third where it takes all the other points. "
        "Will it keep them once it has moved?",
    ],
    explanation="""
    Sharing a pair is not always enough. If one of the two centres also attracts points from outside
    the pair, they pull it away, and the run may recover.
    """,
)
def trapped_start(x):
    best = sum((b - a) ** 2 / 2 for a, b in zip(x[::2], x[1::2]))

    def ending(start):
        return km.plain.lloyd(np.c_[x] * 1.0, np.reshape(start, (3, 1)) * 1.0).sse

    def is_trapped(got, expected):
        start = comparing.numbers(got, None, "Your answer").ravel()
        if len(start) != 3 or len(set(start)) != 3 or not np.isin(start, x).all():
            raise Wrong("Give three different numbers, each one of the points.", "not points")
        if ending(start) < best + 0.5:
            raise Wrong("That start finds the pairs.", "finds the pairs")

    for start in combinations(x, 3):  # No tie decides whether a start is trapped.
        require((ending(start) < best + 0.5) == (ending(start[::-1]) < best + 0.5))
    outer, inner, *rest = x if x[2] - x[1] >= x[4] - x[3] else x[::-1]  # The lonelier pair first.
    start, middle = sorted([outer, inner, rest[0]]), sum(rest) / 4
    return Problem(
        text=f"""
        The points {listed(x)} form three pairs, and the best SSE for k = 3 is {words(best)}.
        Choose three different points as starting centres so that Lloyd's algorithm ends with a
        higher SSE. Give them as a list, like `{x[::2]}`. Try to reason it out before you run
        anything.
        """,
        answer=start,
        judge=is_trapped,
        worked=f"""
        1. Spend two centres on one outer pair, and start from **{listed(start)}**.
        2. The centres on {outer} and {inner} keep a point each. The third takes the other four,
           and moves to {words(middle)}.
        3. The point {rest[0]} is then {words(abs(rest[0] - middle))} from its own centre and
           {abs(rest[0] - inner)} from the next, so it stays.
        4. Nothing more can change, and the run ends at SSE {words(ending(start))}. Other starts
           are trapped too.
        """,
        mistakes=[
            Mistake(
                "finds the pairs",
                x[::2],
                "From there the run finds the three pairs. Try to make two centres share one pair, "
                "in such a way that neither attracts a point from outside it.",
            ),
            Mistake(
                "not points",
                [x[0], (x[1] + x[2]) // 2, x[4]],
                "Give three different numbers, all from the six points.",
            ),
        ],
    )
