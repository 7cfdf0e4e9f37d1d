from typing import Any

import numpy as np

from kmeans_edu.course.comparing import Wrong, numbers, same_groups
from kmeans_edu.course.exercise import Mistake, value_exercise


def same_crowds(got: Any, expected: list[int]) -> None:
    labels = numbers(got, (len(expected),), "Your answer")
    if ((labels == -1) != (np.array(expected) == -1)).any():
        raise Wrong("Your answer does not have the right points as noise.")
    same_groups(labels, expected, "Your answer")


@value_exercise(
    title="DBSCAN by hand",
    judge=same_crowds,
    mistakes=[
        Mistake(
            "border points as noise",
            [-1, 0, 0, -1, -1, -1, -1, 1, -1],
            "Those are the core points. A point within eps of one joins its cluster too.",
        ),
        Mistake(
            "a pair as a cluster",
            [0, 0, 0, 0, 1, 1, 2, 2, 2],
            "Every cluster needs a core point. Count the neighbours in your smallest cluster.",
        ),
        Mistake(
            "exactly eps left out",
            [-1] * 9,
            "A point counts itself, and a neighbour at exactly eps counts too.",
        ),
    ],
    hints=[
        "Under each point, write how many points are within 2 of it, itself included. Ring those "
        "with 3 or more.",
        "Ringed points within 2 of each other share a cluster. Any other point within 2 of a "
        "ringed one joins it, and the rest are noise.",
    ],
    explanation="""
    **Why.** Counting each point itself, the numbers within reach are 2, 3, 3, 2, 2, 2, 2, 3 and 2.
    So the core points are at 2, 3 and 15. The first two reach each other, and bring in 0 and 5 as
    border points. The point at 15 brings in 13 and 17. The points at 8 and 9 are as close as any
    pair here, but neither is core, so both are noise.
    """,
)
def dbscan_by_hand():
    """
    Nine points lie on a line, at 0, 2, 3, 5, 8, 9, 13, 15 and 17. Run DBSCAN with a pencil, with
    `eps` = 2 and `min_samples` = 3. Give a list of the nine labels in that order. Number the
    clusters from 0, and use −1 for noise.
    """
    return [0, 0, 0, 0, -1, -1, 1, 1, 1]
