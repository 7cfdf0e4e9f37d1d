import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed

ENDS = {"heaviest": -1, "second heaviest": -2, "second lightest": 1, "lightest": 0}


def numbers(dice):
    return {"weights": sorted(dice.sample(range(1, 25), 5)), "which": dice.pick(ENDS)}


@question_exercise(
    title="A z-score by hand",
    numbers=numbers,
    usual={"weights": [1, 5, 7, 9, 13], "which": "heaviest"},
    praise="That is how many standard deviations the parcel lies above the mean.",
    hints=[
        "Find the mean, and write down how far each of the five weights is from it.",
        "The variance is the mean of the squares of those five numbers, and the standard "
        "deviation is its square root. It comes out whole.",
    ],
    explanation="Weigh the parcels in grams and both top and bottom grow alike, so z is the same.",
)
def z_by_hand(weights, which):
    require(sum(weights) % 5 == 0)
    mean, weight = sum(weights) // 5, weights[ENDS[which]]
    offsets, offset = np.array(weights) - mean, weight - mean
    squares = (offsets**2).sum()
    deviation = round((squares / 5) ** 0.5)
    require(5 * deviation**2 == squares)
    z = offset / deviation
    return Problem(
        text=f"""
        Five parcels weigh {listed(weights)} kg. With a pencil, find the z-score of the {which}, to
        two decimal places. As in the lesson, the variance is the mean of the five squared distances
        from the mean.
        """,
        answer=z,
        tolerance=0.006,
        worked=f"""
        1. The mean is {mean}, so the parcels are {listed(offsets)} from it.
        2. The squares of those add up to {squares}, so the variance is {squares} / 5 =
           {deviation**2}, and the standard deviation is {deviation}.
        3. The {which} has z = ({weight} − {mean}) / {deviation} = **{words(z)}**.
        """,
        mistakes=[
            Mistake(
                "variance",
                z / deviation,
                "You divided by the variance. Take its square root first.",
            ),
            Mistake(
                "divides by n - 1",
                offset / (squares / 4) ** 0.5,
                "Your variance divides by 4. Here it is the plain mean of the five squares.",
            ),
            Mistake("not centred", weight / deviation, "Subtract the mean before you divide."),
            Mistake("not scaled", offset, "That is how far it is from the mean. One step remains."),
            Mistake("wrong sign", -z, "Take the mean from the value: above the mean is positive."),
            Mistake(
                "sum of squares",
                offset / squares**0.5,
                "You took the root of the sum of the squares. The variance is their mean.",
            ),
            Mistake(
                "unsquared",
                offset / np.abs(offsets).mean(),
                "You averaged the distances from the mean. Square them, average, then take the "
                "root.",
            ),
        ],
    )
