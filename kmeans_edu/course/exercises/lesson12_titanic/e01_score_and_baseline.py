import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require
from kmeans_edu.course.wording import table


def numbers(dice):
    n = dice.pick([100, 200, 500])
    cuts = [0, *sorted(dice.sample(range(2, 99, 2), 3)), 100]
    return {"counts": np.diff(cuts).reshape(2, 2) * n // 100}


@question_exercise(
    title="A score by hand",
    numbers=numbers,
    usual={"counts": np.array([[30, 120], [20, 30]])},
    praise="So the clusters do worse than a guess that ignores them.",
    hints=[
        "There are two ways to pair the clusters with the classes: one for each diagonal.",
        "Take the diagonal with the larger total. For the baseline, take the larger row total. "
        "Divide each by the number of people.",
    ],
    explanation="""
    With two clusters and two classes the two pairings always add up to 1. So matched accuracy is
    never below 0.5, even for clusters drawn from a hat.
    """,
)
def score_and_baseline(counts):
    (a, b), (c, d) = counts
    n, commoner = counts.sum(), counts.sum(axis=1).max()
    straight, swapped, baseline = (a + d) / n, (b + c) / n, commoner / n
    require(a + d < b + c < commoner)
    outcome = "stayed" if a + b == commoner else "left"
    return Problem(
        text=[
            f"A shop clusters {n} customers, and then looks up which of them left within the year.",
            table(
                ["", "cluster 0", "cluster 1"],
                [["**stayed (class 0)**", a, b], ["**left (class 1)**", c, d]],
            ),
            "Give two shares in a list, like `[0.1, 0.2]`: first the matched accuracy, and then "
            "the score for giving every customer the commoner outcome.",
        ],
        answer=[swapped, baseline],
        tolerance=0.004,
        worked=f"""
        1. Taking cluster numbers as classes gets {a} + {d} right, which is {straight:.2f}.
        2. Swapping them gets {b} + {c}, which is better: **{swapped:.2f}**.
        3. But {commoner} of the {n} {outcome}, so "everyone {outcome}" scores **{baseline:.2f}**.
        """,
        mistakes=[
            Mistake(
                "numbers taken as classes",
                [straight, baseline],
                "The first number pairs cluster 0 with class 0. Try the other pairing too.",
            ),
            Mistake(
                "both clusters matched to one class",
                [baseline, baseline],
                "The first number gives both clusters the same class. Matching is one to one.",
            ),
            Mistake(
                "a coin for a baseline",
                [swapped, 0.5],
                "The second number is a coin toss. One class is commoner, and you may always guess "
                "it.",
            ),
            Mistake("wrong order", [baseline, swapped], "Give the matched accuracy first."),
            Mistake("percentages", [100 * swapped, 100 * baseline], "Give shares, from 0 to 1."),
        ],
    )
