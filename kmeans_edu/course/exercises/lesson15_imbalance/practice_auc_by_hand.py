import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, words
from kmeans_edu.course.wording import listed, table


def numbers(dice):
    return {
        "frauds": [n / 10 for n in dice.sample(range(3, 10), dice.integer(2, 4))],
        "honest": [n / 10 for n in dice.sample(range(1, 9), 5)],
    }


@question_exercise(
    title="An AUC by hand",
    numbers=numbers,
    hints=[
        "No threshold comes into it. Set each fraud against each honest payment.",
        "A fraud earns 1 for each honest score below its own, and a half for a tie. Divide the "
        "total by the number of pairs.",
    ],
)
def auc_by_hand(frauds, honest):
    wins = np.greater.outer(frauds, honest).sum(axis=1)
    ties = np.equal.outer(frauds, honest).sum(axis=1)
    pairs, total = len(frauds) * len(honest), wins.sum() + ties.sum() / 2
    right = sum(score > 0.5 for score in frauds) + sum(score <= 0.5 for score in honest)
    return Problem(
        text=f"""
        A classifier gives some frauds the scores {listed(frauds)}. It gives five honest payments
        {listed(honest)}. What is its AUC, to two decimal places?
        """,
        answer=total / pairs,
        tolerance=0.006,
        worked=[
            f"There are {len(frauds)} × 5 = {pairs} pairs of a fraud and an honest payment.",
            table(["Fraud's score", "Honest scores below it", "Ties"], zip(frauds, wins, ties)),
            f"A tie counts as half, so the frauds win {words(total)} pairs. The AUC is "
            f"{words(total)} / {pairs} = **{words(total / pairs)}**.",
        ],
        mistakes=[
            Mistake("ties lost", wins.sum() / pairs, "A tie counts as half a pair, not as none."),
            Mistake("ties won", (wins + ties).sum() / pairs, "A tie counts as only half a pair."),
            Mistake(
                "reversed",
                1 - total / pairs,
                "That is how often the honest payment scores higher. Count the fraud's wins.",
            ),
            Mistake(
                "accuracy",
                right / (len(frauds) + 5),
                "That is the accuracy at a threshold of 0.5. The AUC compares pairs.",
            ),
        ],
    )
