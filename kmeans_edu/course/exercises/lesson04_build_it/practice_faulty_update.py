import numpy as np

import kmeans_edu as km
from kmeans_edu.course.bug_hunt import known, name_the_bug
from kmeans_edu.course.question import question_exercise, require, words
from kmeans_edu.course.wording import bullets, table

from .e02_update import update

FAULTS = {
    "median": "It takes each feature's median.",
    "divided by n": "It divides each cluster's sums by the number of rows in `X`.",
    "rounded down": "It stores the means in an array of integers.",
    "order of appearance": "It lists the means in the order that their labels first appear.",
    "one mean for every feature": "It calls `mean` with no axis, and fills the row with that.",
}


def numbers(dice):
    suspects = dice.shuffled(FAULTS)
    labels = np.array([1, *dice.shuffled([0, 0, 0, 0, 1, 1, 1])])
    return {"X": dice.points(8), "labels": labels, "suspects": suspects, "bug": dice.pick(suspects)}


@question_exercise(
    title="What is wrong with this update?",
    numbers=numbers,
    hints=[
        "Work out where centre 0 should go, and set that beside where it went.",
        "Is it too near the origin, a little short, on the diagonal, or in the other's place?",
    ],
)
def faulty_update(X, labels, suspects, bug):
    means = km.plain.update(X, labels, 2)
    results = {name: words(known(update, name)(X, labels, 2)) for name in suspects}
    require(len({words(means), *results.values()}) == len(suspects) + 1)
    groups = [X[labels == j] for j in (0, 1)]
    return name_the_bug(
        text=[
            "Someone tests their `update` on these eight rows.",
            table(["Point", "Label"], zip(map(words, X), labels)),
            f"It puts centres 0 and 1 at {results[bug]}. What is its fault?",
        ],
        faults=FAULTS,
        outcomes={name: f"return {result}" for name, result in results.items()},
        culprit=bug,
        reasoning=[
            "First find what it should have returned.",
            bullets(
                f"Cluster {j}'s four points add up to {words(group.sum(axis=0))}, so their mean "
                f"is {words(means[j])}."
                for j, group in enumerate(groups)
            ),
            "Then try each fault.",
        ],
    )
