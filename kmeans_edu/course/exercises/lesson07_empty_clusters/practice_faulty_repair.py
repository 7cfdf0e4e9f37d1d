import numpy as np

import kmeans_edu as km
from kmeans_edu.course.bug_hunt import name_the_bug
from kmeans_edu.course.question import question_exercise, require
from kmeans_edu.course.wording import listed, table

FAULTS = {
    "none": "It has no fault that shows here.",
    "farthest from the empty centre": "It takes the point farthest from the empty centre.",
    "nearest to the empty centre": "It takes the point nearest to the empty centre.",
    "smallest error": "It takes the point with the smallest error: `argmin` for `argmax`.",
    "farthest from any centre": "It measures each point to the farther of the two centres in use.",
}


def numbers(dice):
    spots, suspects = dice.points(8), dice.shuffled(FAULTS)
    centers = np.array([*spots[:2], dice.shuffled([dice.integer(13, 16), dice.integer(0, 9)])])
    return {"X": spots[2:], "centers": centers, "suspects": suspects, "bug": dice.pick(suspects)}


@question_exercise(
    title="What is wrong with this repair?",
    numbers=numbers,
    hints=[
        "A point's error is the smallest number in its row. Which point should have been taken?",
        "Look at the row of the point that was taken. Is one of its numbers a record of some kind?",
    ],
)
def faulty_repair(X, centers, suspects, bug):
    d2 = km.plain.squared_distances(X, centers).astype(int)
    errors = d2.min(axis=1)
    require(np.diff(np.sort(d2))[:, 0].all() and set(d2.argmin(axis=1)) == {0, 1})
    scores = dict(zip(FAULTS, [errors, d2[:, 2], -d2[:, 2], -errors, d2[:, :2].max(axis=1)]))
    require(all(np.diff(np.sort(score))[-1] for score in scores.values()))
    taken = {name: scores[name].argmax() for name in suspects}
    require(len(set(taken.values())) == len(suspects))
    return name_the_bug(
        text=[
            "Someone's k-means is meant to repair an empty cluster by the farthest-point rule. It "
            "prints these squared distances, and finds that centre 2 is empty.",
            table(
                ["Point", "To centre 0", "To centre 1", "To centre 2"],
                [[i, *row] for i, row in enumerate(d2)],
            ),
            f"Then it moves centre 2 onto point {taken[bug]}. Which describes the program?",
        ],
        faults=FAULTS,
        outcomes={
            name: f"take point {i}, going by the {abs(scores[name][i])} in its row"
            for name, i in taken.items()
        },
        culprit=bug,
        reasoning=[
            f"An error is the smallest number in its row, so the errors are {listed(errors)}."
            f" The rule takes the largest of these, which is point {errors.argmax()}'s. Each fault "
            "looks for a different record."
        ],
    )
