import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed

from .shared import ADDED_UP, LAST_ONLY, NOT_SQUARED, shares


def numbers(dice):
    x = sorted(dice.sample(range(13), 5))
    return {"x": x, "chosen": dice.sample(x, 2)}


@question_exercise(
    title="The third centre, by hand",
    numbers=numbers,
    usual={"x": [0, 1, 4, 7, 10], "chosen": [0, 10]},
    hints=[
        "Write down each point's distance to the nearer of the two centres.",
        "Square those distances, and divide each by the total of the squares.",
    ],
)
def chances_by_hand(x, chosen):
    first, last = (np.abs(np.subtract(x, centre)) for centre in chosen)
    nearer = np.minimum(first, last)
    weights = nearer**2
    require(np.diff(np.sort(nearer))[-1] > 0)
    chances = shares(weights)
    return Problem(
        text=f"""
        The points are {listed(x)}, and k-means++ has already chosen {listed(chosen)}. What is each
        point's chance of being chosen next? Give a list of five numbers, in the order of the
        points, as fractions such as `1 / 3` or to two decimal places.
        """,
        answer=chances,
        tolerance=0.006,
        worked=f"""
        1. The distances to the nearer centre are {listed(nearer)}.
        2. Their squares are {listed(weights)}, which add up to {weights.sum()}.
        3. Dividing by that gives **{listed(map(words, chances))}**.

        Farthest-first would take the {x[nearer.argmax()]} every time. k-means++ takes it
        {chances.max():.0%} of the time.
        """,
        mistakes=[
            Mistake("not squared", shares(nearer), NOT_SQUARED),
            Mistake("last centre only", shares(last**2), LAST_ONLY),
            Mistake(
                "first centre only", shares(first**2), f"The centre at {chosen[1]} counts too."
            ),
            Mistake("all centres", shares(first**2 + last**2), ADDED_UP),
            Mistake("not shares", weights, "Those are the right weights. Make them sum to 1."),
            Mistake("percentages", 100 * chances, "Give them out of 1, not 100."),
            Mistake(
                "the farthest",
                shares(nearer == nearer.max()),
                "That is farthest-first. Others have a chance.",
            ),
        ],
    )
