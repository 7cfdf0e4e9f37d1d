import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import table

UNITS = [2.54, 1 / 2.54, 2.2, 1 / 2.2, 1.61, 1 / 1.61]  # Inches, pounds and miles.


def numbers(dice):
    means = np.array([dice.integer(12, 80) * dice.pick([0.1, 1, 10, 100]) for _ in range(9)])
    rows = means * (1 + dice.uniform(0.08, 0.22, 9) * dice.normal((120, 9)))
    rows[80:, dice.integer(0, 8)] *= dice.pick(UNITS)
    return {"old": rows[:80].round(2), "new": rows[80:].round(2)}


@question_exercise(
    title="The feature in the wrong unit",
    numbers=numbers,
    hints=[
        "The columns have very different sizes, so their raw changes cannot be compared.",
        "Standardise `new` with the means and deviations of `old`. Every column should then "
        "average about 0.",
    ],
)
def wrong_unit(old, new):
    require(min(old.min(), new.min()) > 0)
    change = new.mean(axis=0) - old.mean(axis=0)
    z = change / old.std(axis=0)
    *_, second, column = np.abs(z).argsort()
    require(abs(z[column]) > 2 and abs(z[second]) < 0.5)
    return Problem(
        text="""
        A factory clustered the 80 parts in `old`, by nine measurements. The 40 parts in `new` are
        from the same production line, yet nearly all are far from every centre. One column of
        `new` was recorded in another unit. Which? Give its number, counting from 0.
        """,
        data={"old": old, "new": new},
        answer=column,
        worked=[
            "Measure the new parts with the old ruler. A column that has not changed will still "
            "average about 0.",
            """
            ```python
            z = (new - old.mean(axis=0)) / old.std(axis=0)
            answer = np.abs(z.mean(axis=0)).argmax()
            ```
            """,
            table(["Column", *range(9)], [["Mean z-score", *(words(each, 1) for each in z)]]),
            f"Column **{column}** stands out. Its values are about "
            f"{new[:, column].mean() / old[:, column].mean():.1f} times what they were.",
        ],
        mistakes=[
            Mistake(
                "largest raw change",
                np.abs(change).argmax(),
                "That column's mean moved most in its own unit, but all of its values are large. "
                "Set each change beside that column's spread.",
            ),
            Mistake("counted from 1", column + 1, "That column is sound. Did you count from 0?"),
        ],
    )
