import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words


def numbers(dice):
    def job(rows, ks):
        return [
            dice.pick(rows),
            dice.pick([10, 20, 40]),
            dice.pick(ks),
            dice.pick([20, 30, 40, 60]),
        ]

    return {
        "seconds": dice.integer(2, 6),
        "trial": job([10_000, 20_000, 50_000], [4, 5, 8]),
        "real": job([200_000, 500_000, 1_000_000, 2_000_000], [10, 16, 20, 24, 40]),
    }


@question_exercise(
    title="Before you press Run",
    numbers=numbers,
    usual={"seconds": 3, "trial": [50_000, 20, 8, 30], "real": [2_000_000, 10, 40, 45]},
    hints=[
        "Take t, k, n and m in turn. By what factor has each changed?",
        "Multiply the four factors together, and then by the old time.",
    ],
    explanation="We never needed the speed of the machine, because the trial measured it for us.",
)
def predicted_seconds(seconds, trial, real):
    n, m, k, t = factors = np.divide(real, trial)
    ratio = factors.prod()
    require((factors % 0.5 == 0).all() and ratio % 1 == 0)
    answer = seconds * ratio
    return Problem(
        text=f"""
        A trial with plain Lloyd's algorithm takes {seconds} seconds: {trial[0]:,} rows, {trial[1]}
        features, k = {trial[2]}, and {trial[3]} rounds. The real job has {real[0]:,} rows,
        {real[1]} features and k = {real[2]}, and you expect {real[3]} rounds. About how many
        seconds will it take on the same machine?
        """,
        answer=answer,
        worked=f"""
        1. The rounds are multiplied by {words(t)}, k by {words(k)}, the rows by {words(n)} and
           the features by {words(m)}.
        2. Time follows $tknm$, so the four factors multiply, to make {words(ratio)}.
        3. The job takes {seconds} × {words(ratio)} = **{answer:,.0f}** seconds.
        """,
        mistakes=[
            Mistake(
                "the ratio", ratio, "That is how many times longer it takes. Now make it seconds."
            ),
            Mistake("rounds left out", answer / t, "The number of rounds has changed too."),
            Mistake(
                "features left out", answer / m, "The cost of each distance follows the features."
            ),
            Mistake(
                "k left out",
                answer / k,
                "Each point is compared with every centre, so k counts too.",
            ),
            Mistake(
                "n squared",
                answer * n,
                "No point is compared with another. Time follows n, not n².",
            ),
            Mistake(
                "factors added",
                seconds * factors.sum(),
                "The loops are nested, so their factors multiply.",
            ),
        ],
    )
