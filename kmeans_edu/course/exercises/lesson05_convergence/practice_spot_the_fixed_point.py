import numpy as np

import kmeans_edu as km
from kmeans_edu.course.question import Problem, question_exercise, redrawn, require, words
from kmeans_edu.course.wording import bullets
from kmeans_edu.views.scene import Panel, Scene

CLEAR = 1.61  # One squared distance must be this many times another, for the eye to be sure.
KINDS = ["fixed", "centre astray", "point astray"]


def squared_ratios(X, labels, centers):
    """Each point's squared distance to its own centre, over that to the other."""
    d2 = km.plain.squared_distances(X, centers)
    require(d2.min() > 0.41)  # No centre hides a point.
    return d2[range(len(X)), labels] / d2[range(len(X)), 1 - labels]


def clustering(dice, kind):
    X = dice.points(7)
    labels = km.plain.assign(X, X[:2])
    require(2 < labels.sum() < 5)
    centers = km.plain.update(X, labels, 2)
    if kind == "centre astray":
        centers[dice.integer(0, 1)] += dice.pick([(2, 1), (-1, 2), (-2, -1), (1, -2)])
    *_, second, worst = np.sort(squared_ratios(X, labels, centers))
    require(second < 1 / CLEAR < CLEAR < worst if kind == "point astray" else worst < 1 / CLEAR)
    require(centers.min() >= 0 and centers.max() <= 9.01)
    return X, labels, centers


def numbers(dice):
    kinds = dice.shuffled([*KINDS, dice.pick(KINDS[1:])])
    return {"panels": [redrawn(lambda kind=kind: clustering(dice, kind)) for kind in kinds]}


def flaw(X, labels, centers):
    means = km.plain.update(X, labels, 2)
    if (astray := np.abs(means - centers).max(axis=1) > 0.5).any():
        return (
            f"The centre at {words(centers[astray][0], 1)} is not at the mean of its points, "
            f"{words(means[astray][0], 1)}, so an update would move it."
        )
    if (astray := squared_ratios(X, labels, centers) > 1).any():
        return (
            f"The point at {words(X[astray])} is nearer to the other centre than to its own, so "
            "an assign step would move it."
        )
    return ""


@question_exercise(
    title="Which has come to rest?",
    numbers=numbers,
    hints=[
        "There are two things to check: one for the assign step, and one for the update.",
        "Is any point nearer to the other centre? Does each centre balance its own points?",
    ],
)
def spot_the_fixed_point(panels):
    flaws = dict(zip("abcd", (flaw(*panel) for panel in panels)))
    [fixed] = [letter for letter in flaws if not flaws[letter]]
    reasons = flaws | {fixed: "Every point has its nearest centre, and each centre is at its mean."}
    frame = {"xlim": (-1, 10), "ylim": (-1, 10)}
    return Problem(
        text="""
        Here are four clusterings, each of its own seven points. A line joins each point to its
        centre. Which one is a fixed point of Lloyd's algorithm?
        """,
        figure=Scene(
            *(Panel(name, **frame).clusters(*p, errors=True) for name, p in zip("abcd", panels)),
            columns=2,
        ),
        alt=" ".join(
            f"In {name}, a centre at {words(centers[0], 1)} has {words(X[labels == 0])}; one at "
            f"{words(centers[1], 1)} has {words(X[labels == 1])}."
            for name, (X, labels, centers) in zip("abcd", panels)
        ),
        options=[(f"Picture {letter}", reason) for letter, reason in reasons.items()],
        answer=fixed,
        worked=[
            "At a fixed point, neither half-step has anything to do. So try both on each picture.",
            bullets(f"Picture {letter}. {reason}" for letter, reason in reasons.items()),
            f"Only **{fixed}** passes both tests.",
        ],
    )
