from itertools import combinations

import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed, table


def numbers(dice):
    n = dice.integer(5, 7)
    return {"classes": np.sort(dice.integer(0, 2, n)), "labels": dice.integer(0, 2, n)}


def together(groups):
    pairs = combinations(zip("ABCDEFG", groups), 2)
    return {first + second for (first, one), (second, other) in pairs if one == other}


@question_exercise(
    title="The Rand index by hand",
    numbers=numbers,
    hints=[
        "List the pairs that share a class, and then the pairs that share a cluster.",
        "A pair that is on just one of your lists is a disagreement. Every other pair agrees.",
    ],
)
def pairs_that_agree(classes, labels):
    by_class, by_cluster = together(classes), together(labels)
    both, one = by_class & by_cluster, by_class ^ by_cluster
    require(both and len(one) > 1 and max(len(by_class), len(by_cluster)) < 8)
    require(set(classes) >= {0, 1} and set(labels) >= {0, 1})
    n = len(labels)
    pairs = n * (n - 1) // 2
    rand = 1 - len(one) / pairs
    return Problem(
        text=[
            "Some birds have been clustered, and we know their classes.",
            table(["Bird", *"ABCDEFG"[:n]], [["Class", *classes], ["Cluster", *labels]]),
            "What is the plain Rand index, not adjusted for chance? Give two decimal places.",
        ],
        answer=rand,
        tolerance=0.006,
        worked=f"""
        1. There are {n} birds, which make {pairs} pairs.
        2. The pairs that share a class are {listed(sorted(by_class))}.
        3. The pairs that share a cluster are {listed(sorted(by_cluster))}.
        4. They disagree on the {len(one)} pairs that are on one list only: {listed(sorted(one))}.
        5. The rest agree, so the index is {pairs - len(one)} / {pairs} = **{words(rand)}**.
        """,
        mistakes=[
            Mistake(
                "numbers compared",
                np.mean(classes == labels),
                "That is the share of birds whose two numbers are equal. Cluster numbers are only "
                "names, so ask about pairs of birds.",
            ),
            Mistake(
                "only pairs together", len(both) / pairs, "A pair that is apart in both agrees too."
            ),
            Mistake(
                "only pairs apart", rand - len(both) / pairs, "A pair together in both agrees too."
            ),
            Mistake("disagreements", 1 - rand, "That is the share of pairs that disagree."),
            Mistake("not a share", pairs - len(one), "Divide that by the number of pairs."),
        ],
    )
