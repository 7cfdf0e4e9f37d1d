import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import bullets
from kmeans_edu.views.scene import Panel

CLEAR = 1.7  # One squared distance must be this many times another, for the eye to be sure.


def numbers(dice):
    centers = dice.points(5, high=10)
    require(np.sort(km.plain.squared_distances(centers, centers))[:, 1].min() >= 8)
    empty = dice.integer(0, 4)
    places = np.array([(x, y) for x in range(11) for y in range(11)])
    d2 = km.plain.squared_distances(places, centers)
    nearest, second = np.sort(d2)[:, :2].T
    labels = d2.argmin(axis=1)
    plain = (nearest >= 2) & (second > CLEAR * nearest) & (labels != empty)
    X = places[plain]
    require(len(X) >= 9)
    return {"X": np.array(dice.sample(X, 9)), "centers": centers}


@question_exercise(
    title="Which centre gets nothing?",
    numbers=numbers,
    hints=[
        "Points choose centres, and not the other way round. Go through the points one by one.",
        "A centre can be near a point and still lose it. A far one may have no rival.",
    ],
)
def left_empty(X, centers):
    d2 = km.plain.squared_distances(X, centers)
    labels = d2.argmin(axis=1)
    unused = set(range(5)) - set(labels.tolist())
    require(len(unused) == 1)
    [empty] = unused
    close, lonely = d2[:, empty].argmin(), d2.min(axis=0).argmax()
    return Problem(
        text="""
        The small dots are nine points, and the numbered markers are five starting centres. After
        the first assign step, one cluster is empty. Which? Give its centre's number.
        """,
        figure=Panel().points(X).centers(centers).text(centers, range(5), offset=(0, 16)),
        alt=f"Centres 0 to 4 are at {words(centers)}. The points are at {words(X)}.",
        answer=empty,
        worked=[
            "Give each point to its nearest centre.",
            bullets(f"Centre {j} gets {words(X[labels == j])}." for j in sorted(set(labels))),
            f"That leaves nothing for centre **{empty}**. Even its nearest point, "
            f"{words(X[close])}, is {d2[close, empty] ** 0.5:.1f} from it and only "
            f"{d2[close].min() ** 0.5:.1f} from centre {labels[close]}.",
        ],
        mistakes=[
            Mistake(
                "farthest from the points",
                lonely,
                "No centre is farther from its nearest point, but some point has nowhere better to "
                "go. A centre is empty only when every point has a nearer one.",
            )
        ],
    )
