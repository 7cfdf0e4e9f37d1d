import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed, table


def numbers(dice):
    return {
        "rows": [100 * dice.integer(1, 5) for _ in range(3)],
        "counts": [10 * count for count in dice.sample(range(1, 8), 3)],
        "means": dice.sample(range(2, 21), 3),
    }


@question_exercise(
    title="One centre, three computers",
    numbers=numbers,
    hints=[
        "Each point of the cluster should have an equal say, wherever it is stored.",
        "Turn each mean back into a sum. Add the sums, add the counts, and divide once.",
    ],
)
def pooled_centre(rows, counts, means):
    sums = np.multiply(counts, means)
    centre = sums.sum() / sum(counts)
    require(centre % 0.5 == 0)
    return Problem(
        text=[
            "A table with one feature is spread over three computers. After an assign step, each "
            "reports on its own part of cluster 0.",
            table(
                ["Computer", "Rows held", "Of those, in cluster 0", "Their mean"],
                zip("ABC", rows, counts, means),
            ),
            "Where does the update put centre 0?",
        ],
        answer=centre,
        tolerance=0.01,
        worked=f"""
        1. A count times a mean is a sum, so the three sums are {listed(sums)}.
        2. Together, {sum(counts)} points add up to {sums.sum()}.
        3. The centre is {sums.sum()} / {sum(counts)} = **{words(centre)}**.

        The rows of other clusters play no part.
        """,
        mistakes=[
            Mistake(
                "mean of means",
                np.mean(means),
                "That gives each computer an equal say, however few of the points it has.",
            ),
            Mistake(
                "weighted by all rows",
                np.average(means, weights=rows),
                "Weigh each mean by its points in this cluster, and not by all the rows held.",
            ),
            Mistake(
                "divided by all rows",
                sums.sum() / sum(rows),
                "The total is right. Divide it by the size of the cluster, not of the table.",
            ),
        ],
    )
