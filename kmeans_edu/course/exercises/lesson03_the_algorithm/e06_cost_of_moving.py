import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, words


def numbers(dice):
    mean, spot = dice.points(2, high=6)
    return {"n": dice.integer(4, 12), "sse": 5 * dice.integer(4, 16), "mean": mean, "spot": spot}


@question_exercise(
    title="The cost of standing elsewhere",
    numbers=numbers,
    usual={"n": 10, "sse": 30, "mean": (2, 1), "spot": (5, 5)},
    praise="You never needed the points themselves.",
    hints=[
        "Look at the formula in 'Why the mean?'. It holds for each feature, and the features add.",
        "The new SSE is the old one, plus n times the squared distance from the mean.",
    ],
    explanation="""
    Read backwards, this tells you exactly what an update step gains: each cluster's size, times the
    square of how far its centre moves.
    """,
)
def cost_of_moving(n, sse, mean, spot):
    dx, dy = np.abs(np.subtract(spot, mean))
    d2 = dx**2 + dy**2
    return Problem(
        text=f"""
        A cluster has {n} points. Its mean is {words(mean)}, and with the centre there its SSE
        is {sse}. We move the centre to {words(spot)}, and keep the same points. What is the SSE
        now?
        """,
        answer=sse + n * d2,
        tolerance=0.01,
        worked=f"""
        The SSE at any spot is the SSE at the mean, plus n times the squared distance to the mean.

        1. The squared distance from {words(mean)} to {words(spot)} is {dx}² + {dy}² = {d2}.
        2. So the SSE is {sse} + {n} × {d2} = **{sse + n * d2}**.
        """,
        mistakes=[
            Mistake(
                "n left out", sse + d2, "Every one of the points pays for the move, not just one."
            ),
            Mistake(
                "not squared",
                sse + n * np.sqrt(d2),
                "The extra cost goes with the square of the distance moved.",
            ),
            Mistake(
                "only the extra", n * d2, "That is the extra cost. Add the SSE that it had before."
            ),
            Mistake(
                "manhattan",
                sse + n * (dx + dy) ** 2,
                f"The centre moves in a straight line, by {dx} and {dy} at once.",
            ),
        ],
    )
