import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require
from kmeans_edu.course.wording import table


def numbers(dice):
    left = (dice.uniform(0, 1, 150) < 0.4) * 1
    leak, honest, patchy = dice.sample(range(9), 3)
    X = dice.normal((150, 9))
    X[:, honest] += 1.1 * left
    missing = dice.uniform(0, 1, (150, 9)) < dice.uniform(0, 0.4, 9)
    missing[:, patchy] = dice.uniform(0, 1, 150) < 0.75
    missing[:, honest] = False
    copy = left != (dice.uniform(0, 1, 150) < 0.03)
    if dice.pick(["gaps", "values"]) == "gaps":
        missing[:, leak] = copy == dice.pick([True, False])
    else:
        X[:, leak] += dice.pick([-5, 5]) * copy
        missing[:, leak] = False
    X = ((X + 10) * dice.integer(1, 9, 9)).round(1)
    return {"X": np.where(missing, np.nan, X), "left": left}


def matched(rules, left):
    """How well each column of yes and no gives the outcome, read either way round."""
    agree = (rules == left[:, None]).sum(axis=0)
    return np.maximum(agree, len(left) - agree) / len(left)


@question_exercise(
    title="Find the leak",
    numbers=numbers,
    hints=[
        "A column can give the answer away by its values, or by where its gaps are. Try both.",
        "Score two rules on each column: `np.isnan(column)`, and `column > np.nanmean(column)`. "
        "Remember that a score near 0 is as telling as one near 1.",
    ],
)
def find_the_leak(X, left):
    by_gaps, by_values = matched(np.isnan(X), left), matched(np.nanmean(X, axis=0) < X, left)
    scores = np.maximum(by_gaps, by_values)
    *_, honest, leak = scores.argsort(kind="stable")
    require(scores[leak] > 0.93 and scores[honest] < 0.78)
    return Problem(
        text="""
        `X` holds nine facts about each of 150 customers, with NaN in the gaps. `left` is 1 for
        those who left within the year. One column was filled in afterwards, and by itself gives
        the outcome for more than nine customers in ten. Which? Give its number, counting from 0.
        """,
        data={"X": X, "left": left},
        answer=leak,
        worked=[
            "Try two rules on every column: is there a gap, and is the value above the mean? Match "
            "each to the outcome in the better of the two ways.",
            """
            ```python
            rules = np.array([np.isnan(X), X > np.nanmean(X, axis=0)])
            agree = (rules == left[:, None]).mean(axis=1)
            answer = np.maximum(agree, 1 - agree).max(axis=0).argmax()
            ```
            """,
            table(
                ["Column", "By its gaps", "By its values"],
                [[j, f"{by_gaps[j]:.2f}", f"{by_values[j]:.2f}"] for j in range(9)],
            ),
            f"Column **{leak}** leaks through its "
            f"{'gaps' if by_gaps[leak] > by_values[leak] else 'values'}. The next best scores "
            f"{scores[honest]:.2f}, as an honest clue might.",
        ],
        mistakes=[
            Mistake(
                "an honest clue",
                honest,
                f"That column is a fair clue, but it scores only about {scores[honest]:.1f}. Have "
                "you tried each column's gaps as well as its values, and both ways round?",
            ),
            Mistake(
                "most gaps",
                np.isnan(X).sum(axis=0).argmax(),
                "That column has the most gaps, but they fall on leavers and stayers alike.",
            ),
        ],
    )
