import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.views.scene import Panel

CLEAR = 1.27  # One distance must be this many times another, for the eye to be sure.


def numbers(dice):
    X = dice.points(8)
    return {"X": X, "labels": km.plain.assign(X, X[dice.sample(range(8), 2)])}


@question_exercise(
    title="Who changes sides?",
    numbers=numbers,
    hints=[
        "The colours come from the last assign step. The centres have moved since then.",
        "Imagine the line halfway between the centres. Which point is on the wrong side of it?",
    ],
)
def about_to_switch(X, labels):
    centers = km.plain.update(X, labels, 2)
    distances = np.sqrt(km.plain.squared_distances(X, centers))
    require(distances.min() > 1.31)  # No centre hides a point, or its number.
    own, other = distances[range(8), labels], distances[range(8), 1 - labels]
    *_, runner_up, mover = np.argsort(own / other, kind="stable")
    require(own[mover] > CLEAR * other[mover] and other[runner_up] > CLEAR * own[runner_up])
    places = (f"{i} at {words(x)} in cluster {j}" for i, (x, j) in enumerate(zip(X, labels)))
    return Problem(
        text="""
        An update step has just moved the two centres, which are the large markers. In the next
        assign step, exactly one point changes its cluster. Which one? Give its number.
        """,
        figure=Panel().clusters(X, labels, centers).text(X, range(8), offset=(0, 13)),
        alt=f"Centres 0 and 1 are at {words(centers, 1)}. The points are {', '.join(places)}.",
        answer=mover,
        worked=f"""
        1. An assign step gives each point to its nearest centre, whatever cluster it was in. So
           look for a point that is nearer to the other cluster's centre than to its own.
        2. Point {mover} is {own[mover]:.1f} from its own centre, and only {other[mover]:.1f} from
           the other.
        3. The next closest call is point {runner_up}, at {own[runner_up]:.1f} from its own and
           {other[runner_up]:.1f} from the other. It stays, so the answer is **{mover}**.
        """,
        mistakes=[
            Mistake(
                "farthest from its centre",
                own.round(6).argmax(),
                "That point is the farthest from its centre, but the other centre is farther "
                "still. A point moves only when another centre is nearer.",
            )
        ],
    )
