import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import table
from kmeans_edu.views.scene import Panel


def numbers(dice):
    star, *others = dice.points(6, high=8) + 1
    return {"star": star, "X": np.array(others)}


@question_exercise(
    title="Three measures, three neighbours",
    numbers=numbers,
    hints=[
        "For the two distances, count how far across and how far up each point is from the star.",
        "Cosine looks only at direction. Which point is at the smallest angle to the dashed line, "
        "seen from the origin?",
    ],
)
def three_neighbours(star, X):
    squared, taxi = ((X - star) ** 2).sum(axis=1), np.abs(X - star).sum(axis=1)
    require(squared.argmin() != taxi.argmin())
    cosine = X @ star / np.sqrt((X**2).sum(axis=1) * (star @ star))
    require(np.diff(np.sort(squared))[0] and np.diff(np.sort(taxi))[0])
    require(np.sort(cosine)[-1] > 0.9951 and np.sort(cosine)[-2] < 0.9779)  # Plain to the eye.
    crow, cab, aligned = nearest = [squared.argmin(), taxi.argmin(), cosine.argmax()]
    require(len(set(nearest)) == 3)
    plane = Panel(xlim=(0, 10), ylim=(0, 10), xticks=range(11), yticks=range(11))
    rulers = np.array([[(i, 0), (i, 10)] for i in range(1, 11)])
    plane.paths([*rulers, *rulers[..., ::-1]], "muted", width=0.5, opacity=0.5)
    plane.segments([[0, 0]], [star * 10 / star.max()], dashed=True)
    plane.points(X, 0).text(X, range(5), offset=(9, 11)).points([star], 1, shape="star", size=9)
    return Problem(
        text=f"""
        The star is at {words(star)}, and every coordinate is a whole number. Which numbered point
        is its nearest neighbour? Give a list of three: by Euclidean distance, by Manhattan
        distance, and by cosine distance.
        """,
        figure=plane,
        alt=f"Points 0 to 4 are at {words(X)}. A dashed line joins the origin and the star.",
        answer=nearest,
        worked=[
            table(
                ["Point", "At", "Squared distance", "Manhattan", "Cosine distance"],
                zip(range(5), map(words, X), squared, taxi, map(words, 1 - cosine)),
            ),
            f"The smallest entries belong to points **{crow}**, **{cab}** and **{aligned}**. You "
            "need not work out the last column: it is the point that is most nearly in line with "
            "the star, seen from the origin.",
        ],
        mistakes=[
            Mistake("swapped", [cab, crow, aligned], "Give the Euclidean neighbour first."),
            Mistake(
                "a crow for a taxi",
                [crow, crow, aligned],
                "Manhattan distance adds the steps across and up, so a diagonal costs more.",
            ),
            Mistake(
                "least similar",
                [crow, cab, cosine.round(9).argmin()],
                "Your last point is at the largest angle. A small distance is a large similarity.",
            ),
        ],
    )
