import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words


def numbers(dice):
    X = np.array(sorted(dice.points(5).tolist()))
    return {"X": X, "start": np.array(dice.sample(X, 2))}


@question_exercise(
    title="A round by hand",
    numbers=numbers,
    usual={
        "X": np.array([[0, 0], [0, 2], [3, 0], [7, 2], [8, 4]]),
        "start": np.array([[0, 0], [3, 0]]),
    },
    hints=[
        "Assign first. For each point, compare its squared distances to the two centres.",
        "Two points go to one centre and three to the other. Average each group's x, then its y.",
    ],
)
def first_round(X, start):
    d2 = km.plain.squared_distances(X, start).astype(int)
    labels = d2.argmin(axis=1)
    groups = [X[labels == j] for j in (0, 1)]
    require((d2[:, 0] != d2[:, 1]).all() and min(map(len, groups)) == 2)
    means = km.plain.update(X, labels, 2)
    require((means % 0.5 == 0).all())  # Nothing needs rounding.
    changing = km.plain.assign(X, means) != labels
    require(changing.any())  # Otherwise one round could not be told from a whole run.
    table = ["| Point | To centre 0 | To centre 1 | Joins |", "|---|---|---|---|"]
    table += [f"| {words(x)} | {a} | {b} | {j} |" for x, (a, b), j in zip(X, d2, labels)]
    return Problem(
        text=f"""
        The points are {words(X)}. Centre 0 starts at {words(start[0])} and centre 1 at
        {words(start[1])}. Do one assign step and one update step.

        Where are the centres now? Answer in the form `[[x0, y0], [x1, y1]]`.
        """,
        answer=means,
        tolerance=0.01,
        worked=[
            "**Assign.** Each point joins the centre with the smaller squared distance.",
            "\n".join(table),
            "**Update.** Each centre moves to the mean of its points.",
            "\n".join(
                f"- Centre {j} has {words(group)}. They add up to {words(group.sum(axis=0))}, and "
                f"dividing by {len(group)} gives **{words(means[j])}**."
                for j, group in enumerate(groups)
            ),
            f"The run is not over: {words(X[changing])} will change sides in the next round.",
        ],
        mistakes=[
            Mistake(
                "ran to the end", km.lloyd(X, start).centers, "That is where it ends. Do one round."
            ),
            Mistake(
                "sums",
                [group.sum(axis=0) for group in groups],
                "Those are sums. Divide each by its cluster's size.",
            ),
            Mistake("swapped", means[::-1], "The right centres. Put centre 0 first."),
            Mistake(
                "medians",
                [np.median(group, axis=0) for group in groups],
                "That is the middle value. Take the mean.",
            ),
        ],
    )
