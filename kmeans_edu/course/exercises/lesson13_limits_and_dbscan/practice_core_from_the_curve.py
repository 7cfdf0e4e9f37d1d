import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed
from kmeans_edu.views.scene import chart


def numbers(dice):
    crowd = dice.integer(9, 17)
    X = np.vstack([dice.normal((crowd, 2)), dice.uniform(-7, 7, (20 - crowd, 2))])
    return {"X": X.round(2), "least": dice.integer(3, 5), "eps": dice.integer(2, 8) / 2}


@question_exercise(
    title="Read a k-distance plot",
    numbers=numbers,
    hints=[
        "A dot's height is how far that point must look to see `min_samples` points.",
        "Rule a line across at `eps`. Which side of it holds the points that see enough?",
    ],
)
def core_from_the_curve(X, least, eps):
    radii = np.sort(np.sqrt(np.sort(km.plain.squared_distances(X, X))[:, least - 1]))
    require(np.abs(radii - eps).min() > 0.2501 and radii.max() < 8)  # Plain to the eye.
    core = (radii < eps).sum()
    require(5 <= core <= 18)
    plot = chart(
        xlabel="the 20 points, sorted",
        ylabel=f"radius that holds {least} points",
        xticks=range(2, 21, 2),
        yticks=range(9),
        ylim=(0, radii.max() + 0.5),
    )
    rulers = [[(0, level), (21, level)] for level in np.arange(0.5, radii.max() + 0.5, 0.5)]
    plot.paths(rulers, "muted", width=0.5, opacity=0.5)
    return Problem(
        text=f"""
        Here is the k-distance plot of 20 points, for `min_samples` = {least}. We run DBSCAN with
        that and `eps` = {words(eps)}. How many of the points are either border points or noise?
        """,
        figure=plot.line(range(1, 21), radii, dots=True),
        alt=f"A rising curve of 20 dots, at heights {listed(words(r, 1) for r in radii)}.",
        answer=20 - core,
        worked=f"""
        1. A dot's height is the radius that its point needs, to see {least} points. So the point
           is core exactly when its dot is no higher than `eps`.
        2. Dot number {core} is at {radii[core - 1]:.1f}, and the next is at {radii[core]:.1f}. So
           the first {core} points are core.
        3. That leaves **{20 - core}**. Each is a border point if it is within `eps` of a core
           point, and noise if not. The plot does not show which.
        """,
        mistakes=[
            Mistake(
                "wrong side",
                core,
                "Those are the core points: a low dot is in a crowd. Count the others.",
            ),
            Mistake(
                "min_samples for eps",
                (radii >= least).sum(),
                "You cut the curve at `min_samples`. Its heights are radii, so cut it at `eps`.",
            ),
        ],
    )
