import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed, table

MEASURED = ["age in years", "height in cm", "weight in kg", "resting pulse"]


def numbers(dice):
    means = [dice.integer(*ends) for ends in [(40, 55), (162, 178), (66, 84), (58, 76)]]
    X = np.column_stack([means + [8, 8, 9, 7] * dice.normal((120, 4)), dice.integer(0, 3, 120)])
    X = X.round()
    X[dice.sample(range(120), dice.integer(6, 14)), dice.integer(0, 3)] = dice.pick([0, -1, 999])
    return {"X": X}


@question_exercise(
    title="The code for unknown",
    numbers=numbers,
    hints=[
        "Look at each column's smallest and largest value. Which of them is impossible?",
        "Mask out the code in that one column, and average what is left of the column.",
    ],
)
def hidden_code(X):
    impossible = (X[:, :4] <= 0) | (X[:, :4] == 999)
    column = impossible.any(axis=0).argmax()
    values, coded = X[:, column], impossible[:, column]
    require(X[:, :4][~impossible].min() >= 18)
    code, mean = values[coded][0], values[~coded].mean()
    mistakes = [
        Mistake("code kept", values.mean(), "That is the right column, with its codes still in."),
        Mistake(
            "real zeros dropped",
            values[~coded & (X[:, 4] > 0)].mean(),
            "You also dropped those with no children. In that column, 0 is a real answer.",
        ),
        Mistake(
            "the children",
            X[X[:, 4] > 0, 4].mean(),
            "Having no children is quite possible. Look for a value that no member could have.",
        ),
    ]
    if code:
        advice = "You put 0 in place of each code, and 0 is a measurement too. Leave them out."
        mistakes.append(Mistake("filled with 0", values[~coded].sum() / len(X), advice))
    return Problem(
        text=f"""
        `X` has a row for each of a gym's 120 adult members. Its columns are
        {listed([*MEASURED, "number of children"])}. In one column, the office typed a code
        whenever it did not know the value. Find it, before it gets a cluster of its own.

        What is the mean of that column's real values, to one decimal place?
        """,
        data={"X": X},
        answer=mean,
        tolerance=0.06,
        worked=[
            "Look at the extremes, with `X.min(axis=0)` and `X.max(axis=0)`.",
            table(
                ["Column", "Smallest", "Largest"],
                zip([*MEASURED, "children"], map(words, X.min(axis=0)), map(words, X.max(axis=0))),
            ),
            f"No member's {MEASURED[column]} is {words(code)}, yet {coded.sum()} rows say so.",
            f"""
            ```python
            values = X[:, {column}]
            answer = values[values != {words(code)}].mean()
            ```
            """,
            f"The other {(~coded).sum()} values have a mean of **{mean:.1f}**.",
        ],
        mistakes=mistakes,
    )
