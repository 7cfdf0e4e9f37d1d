import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, words


def numbers(dice):
    spend = [dice.pick([2, 4, 5]), *(10 * each for each in dice.sample(range(2, 9), 2))]
    return {"spend": spend, "fresh": [spend[0], dice.integer(0, 9), dice.integer(2, 19)]}


@question_exercise(
    title="One household",
    numbers=numbers,
    usual={"spend": [5, 60, 25], "fresh": [5, 3, 10]},
    hints=[
        "Add up each row of the table first.",
        "The basket is the total spend over the trips. The share is one total over the other.",
    ],
    explanation="The first trip was all fresh, and hardly matters, because it was so small.",
)
def household_row(spend, fresh):
    basket, share = sum(spend) / 3, sum(fresh) / sum(spend)
    return Problem(
        text=[
            "A household made three trips.",
            "| trip | 1 | 2 | 3 |\n|---|---|---|---|\n"
            f"| spend | {' | '.join(map(str, spend))} |\n"
            f"| of which fresh | {' | '.join(map(str, fresh))} |",
            "Give its average basket, and the share of its money that went on fresh food, to two "
            "places, like `[12.34, 0.56]`.",
        ],
        answer=[basket, share],
        tolerance=0.006,
        worked=f"""
        1. It spent {" + ".join(map(str, spend))} = {sum(spend)}, so the average basket is
           {sum(spend)} / 3, or **{words(round(basket, 2))}**.
        2. Fresh food took {" + ".join(map(str, fresh))} = {sum(fresh)}, so its share is
           {sum(fresh)} / {sum(spend)}, or **{words(round(share, 2))}**.
        """,
        mistakes=[
            Mistake(
                "mean of shares",
                [basket, np.mean(np.divide(fresh, spend))],
                "That averages the three trips' shares, so the tiny trip counts as much as a "
                "large one. Divide one total by the other.",
            ),
            Mistake("total spend", [sum(spend), share], "The first is the total, not the average."),
            Mistake(
                "fresh counted twice",
                [(sum(spend) + sum(fresh)) / 3, sum(fresh) / (sum(spend) + sum(fresh))],
                "The fresh food is already part of the spend.",
            ),
        ],
    )
