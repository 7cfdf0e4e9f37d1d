from typing import Any

import numpy as np

from kmeans_edu.course import comparing
from kmeans_edu.course.comparing import Wrong, same_groups
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require
from kmeans_edu.course.wording import bullets, listed


def same_crowds(got: Any, expected: list[int]) -> None:
    labels = comparing.numbers(got, (len(expected),), "Your answer")
    if ((labels == -1) != (np.array(expected) == -1)).any():
        raise Wrong("Your answer does not have the right points as noise.")
    same_groups(labels, expected, "Your answer")


def numbers(dice):
    eps = dice.integer(2, 4)
    return {"x": np.cumsum(dice.integer(1, eps + 3, 9)).tolist(), "eps": eps}


def crowds(x, eps, least=3):
    """Each point's count, and its label. On a line, a cluster is a run of core points."""
    near = np.abs(np.subtract.outer(x, x)) <= eps
    counts, labels = near.sum(axis=1), np.full(len(x), -1)
    for i in np.flatnonzero(counts >= least):
        labels[near[i]] = labels[i] if labels[i] >= 0 else labels.max() + 1
    return counts, labels


@question_exercise(
    title="DBSCAN by hand",
    numbers=numbers,
    usual={"x": [0, 2, 3, 5, 8, 9, 13, 15, 17], "eps": 2},
    hints=[
        "Under each point, write how many points are within `eps` of it, itself included. Ring "
        "those with `min_samples` or more.",
        "Ringed points within `eps` of each other share a cluster. Any other point within `eps` of "
        "a ringed one joins it, and the rest are noise.",
    ],
)
def dbscan_by_hand(x, eps):
    counts, labels = crowds(x, eps)
    require(labels.max() == 1)
    points, core = np.array(x), counts >= 3
    slips = []
    if ((uncounted := crowds(x, eps, least=4)[1]) != crowds(x, eps - 0.5)[1]).any():
        slips.append(Mistake("itself left out", uncounted, "A point counts itself as a neighbour."))
    return Problem(
        text=f"""
        Nine points lie on a line, at {listed(x)}. Run DBSCAN with a pencil, with `eps` = {eps} and
        `min_samples` = 3. Give a list of the nine labels in that order. Number the clusters from 0,
        and use −1 for noise.
        """,
        answer=labels,
        judge=same_crowds,
        worked=[
            f"Counting each point itself, the numbers within {eps} are {listed(counts)}. A core "
            "point needs 3.",
            bullets(
                f"Cluster {j} has its core at {listed(points[core & (labels == j)])}. With all "
                f"that is within reach of that, it holds {listed(points[labels == j])}."
                for j in (0, 1)
            ),
            "No core point reaches any of the rest, so they are noise, however close they are to "
            f"each other. The labels are **{labels.tolist()}**.",
        ],
        mistakes=[
            *slips,
            Mistake(
                "border points as noise",
                np.where(core, labels, -1),
                "Those are the core points. A point within eps of one joins its cluster too.",
            ),
            Mistake(
                "a pair as a cluster",
                crowds(x, eps, least=2)[1],
                "Every cluster needs a core point. Count the neighbours in your smallest cluster.",
            ),
            Mistake(
                "exactly eps left out",
                crowds(x, eps - 0.5)[1],
                "A point counts itself, and a neighbour at exactly eps counts too.",
            ),
        ],
    )
