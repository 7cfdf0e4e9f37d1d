import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed

BACKWARDS = "In the Manhattan distance, a step back counts as a step."


def numbers(dice):
    return dict(zip("ab", dice.points(2, m=3, high=12)))


@question_exercise(
    title="By hand",
    numbers=numbers,
    usual={"a": (1, 5, 0), "b": (3, 2, 6)},
    hints=[
        "Write down the three differences, one for each feature.",
        "Square them, add and take the root for one. Drop the signs and add for the other.",
    ],
    explanation="The two distances are equal only when the points differ in a single feature.",
)
def two_distances(a, b):
    steps = np.subtract(b, a)
    squared, taxi = (steps**2).sum(), np.abs(steps).sum()
    crow = round(squared**0.5)
    require(crow**2 == squared and steps.all() and steps.min() < 0 < steps.max())
    return Problem(
        text=f"""
        How far is {words(a)} from {words(b)}? Give a list of two numbers: the Euclidean distance,
        then the Manhattan distance.
        """,
        answer=[crow, taxi],
        tolerance=0.01,
        worked=f"""
        1. The differences are {listed(steps)}.
        2. Their squares, {listed(steps**2)}, add up to {squared}. Its root is **{crow}**.
        3. Without their signs, the differences add up to **{taxi}**.
        """,
        mistakes=[
            Mistake(
                "no root",
                [squared, taxi],
                "The first is the squared distance. Take its square root.",
            ),
            Mistake("signs kept", [crow, steps.sum()], BACKWARDS),
            Mistake("signs kept", [crow, -steps.sum()], BACKWARDS),
            Mistake(
                "swapped",
                [taxi, crow],
                "Euclidean comes first. A straight line is never the longer.",
            ),
        ],
    )
