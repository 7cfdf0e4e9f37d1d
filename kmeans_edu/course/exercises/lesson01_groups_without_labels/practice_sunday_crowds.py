import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, redrawn, require, words
from kmeans_edu.course.wording import bullets
from kmeans_edu.views.scene import Panel


def numbers(dice):
    preachers = dice.points(3)

    def house():
        spot = dice.integer(0, 9, 2)
        nearest, second, _ = np.sort(((preachers - spot) ** 2).sum(axis=1))
        require(nearest >= 2 and second >= 2 * nearest)  # Plain to the eye.
        return spot

    require(np.sort(km.plain.squared_distances(preachers, preachers))[:, 1].min() >= 16)
    return {"houses": np.array([redrawn(house) for _ in range(12)]), "preachers": preachers}


@question_exercise(
    title="Sunday's crowds",
    numbers=numbers,
    hints=[
        "Each household walks to the nearest preacher, however many others are going there.",
        "Between each two preachers, sketch the border that runs halfway. Count inside each part.",
    ],
)
def sunday_crowds(houses, preachers):
    require(len(set(map(tuple, houses))) == len(houses))
    labels = km.plain.assign(houses, preachers)
    sizes = np.bincount(labels, minlength=3)
    require(sizes.min() > 0)
    valley = Panel(xlabel="km east", ylabel="km north").points(houses).centers(preachers)
    return Problem(
        text="""
        The small dots are twelve houses, and the numbered markers are three preachers. How many
        households does each preacher get on Sunday? Give a list, for preachers 0, 1 and 2.
        """,
        figure=valley.text(preachers, range(3), offset=(0, 16)),
        alt=f"Preachers 0, 1 and 2 stand at {words(preachers)}. The houses are at {words(houses)}.",
        answer=sizes,
        worked=[
            "Give each house to the preacher who is nearest in a straight line.",
            bullets(
                f"Preacher {j}, at {words(place)}, is nearest to {words(houses[labels == j])}. "
                f"That makes **{sizes[j]}**."
                for j, place in enumerate(preachers)
            ),
            "Every house is counted once, so the three add up to 12. Nothing makes them equal.",
        ],
        mistakes=[
            Mistake("shared equally", [4, 4, 4], "Nothing evens out the crowds. Go by distance."),
            Mistake(
                "sorted", np.sort(sizes), "The right counts. Put preacher 0's first, then 1's."
            ),
        ],
    )
