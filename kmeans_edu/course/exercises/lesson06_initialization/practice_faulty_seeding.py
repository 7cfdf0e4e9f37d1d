from itertools import combinations

import numpy as np

from kmeans_edu.course.bug_hunt import name_the_bug
from kmeans_edu.course.question import question_exercise, require
from kmeans_edu.course.wording import listed, table
from kmeans_edu.views.scene import chart

from .shared import RIGHT_RULE, WRONG_RULES, shares

FAULTS = {
    "none": "It has no fault that shows here.",
    "not squared": "It weighs each point by its distance, and forgets to square it.",
    "no weights": "It gives every point that is not yet a centre the same chance.",
    "last centre only": "It measures to the latest centre only.",
    "all centres": "It adds up a point's squared distances to all the centres.",
}


def chances(x, chosen, name):
    rule = RIGHT_RULE if name == "none" else WRONG_RULES[name][0]
    return shares(rule.weights(np.subtract.outer(x, chosen) ** 2))


def numbers(dice):
    x, suspects = sorted(dice.sample(range(16), 5)), dice.shuffled(FAULTS)
    chosen, bug = dice.sample(x, 2), dice.pick(suspects)
    expected = {name: chances(x, chosen, name) for name in suspects}
    require(all(np.abs(a - b).max() > 0.1401 for a, b in combinations(expected.values(), 2)))
    drawn = expected[bug].cumsum().searchsorted(dice.uniform(0, 1, 1000))
    counts = np.bincount(drawn, minlength=5)
    require(np.abs(counts / 1000 - expected[bug]).max() < 0.0301)
    return {"x": x, "chosen": chosen, "counts": counts, "suspects": suspects}


@question_exercise(
    title="What is wrong with this k-means++?",
    numbers=numbers,
    hints=[
        "Look at the two points that are centres already. Should they ever be drawn?",
        "Work out the right chances, and compare the tallest bar with its share of the draws.",
    ],
)
def faulty_seeding(x, chosen, counts, suspects):
    expected = {name: 1000 * chances(x, chosen, name) for name in suspects}
    bars = chart(
        xlabel="the point drawn", ylabel="times in 1,000", xticks=dict(enumerate(map(str, x)))
    )
    bars.ylim = (0, 1.15 * counts.max())
    bars.bars(range(5), counts).text(np.c_[range(5), counts], counts, offset=(0, 9))
    return name_the_bug(
        text=f"""
        The points are {listed(x)}. Someone's k-means++ has chosen {chosen[0]} and
        then {chosen[1]}. To test it, they have it draw the third centre 1,000 times over, and count
        the results. Which of these describes the program?
        """,
        figure=bars,
        alt=f"A bar chart. The points {listed(x)} were drawn {listed(counts)} times.",
        faults=FAULTS,
        outcomes={
            name: f"draw them about {listed(expected[name].round(-1).astype(int))} times"
            for name in suspects
        },
        culprit=min(suspects, key=lambda name: np.abs(expected[name] - counts).max()),
        reasoning=[
            table(
                ["Point", *x],
                [[f"Squared distance to {c}", *(np.subtract(x, c) ** 2)] for c in chosen],
            ),
            "The right weight is the smaller number in each column. Find each suspect's weights, "
            "and share out 1,000 draws in proportion. Luck moves a count by a few tens at most.",
        ],
    )
