from itertools import combinations

import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import bullets, table


def numbers(dice):
    return {
        "sizes": [dice.pick([1, 2, 3, 4, 6, 10, 12, 15, 20, 30]) for _ in range(3)],
        "places": sorted(dice.sample(range(13), 3)),
    }


@question_exercise(
    title="Ward's next merge",
    numbers=numbers,
    hints=[
        "Merging clusters of a and b points, whose centres are d apart, costs ab / (a + b) × d².",
        "Price all three pairs. The closest need not be the cheapest.",
    ],
)
def cheapest_merge(sizes, places):
    names = [" and ".join(pair) for pair in combinations("ABC", 2)]
    a, b = np.transpose(list(combinations(sizes, 2)))
    d = np.array([right - left for left, right in combinations(places, 2)])
    costs = a * b * d**2 / (a + b)
    require((costs % 0.5 == 0).all() and len(set(costs)) == len(set(d)) == 3)
    best = costs.argmin()
    return Problem(
        text=[
            "Three clusters lie on a line.",
            table(["Cluster", "Points", "Centre"], zip("ABC", sizes, places)),
            "Ward's rule merges two of them. By how much does the SSE rise?",
        ],
        answer=costs[best],
        tolerance=0.01,
        worked=[
            "Clusters of a and b points, whose centres are d apart, cost ab / (a + b) × d².",
            bullets(
                f"{name} cost {a[i] * b[i]} / {a[i] + b[i]} × {d[i]}² = {words(costs[i])}."
                for i, name in enumerate(names)
            ),
            f"Ward's rule takes the cheapest, {names[best]}, at **{words(costs[best])}**. They are "
            "not the closest pair, but fewer points have their centre moved far.",
        ],
        mistakes=[
            Mistake(
                "closest pair",
                costs[d.argmin()],
                "That is the cost for the closest pair. Sizes count too, so price the others.",
            ),
            Mistake("not squared", (costs / d).min(), "Square the distance between the centres."),
            Mistake("sizes ignored", d.min() ** 2, "Multiply each d² by ab / (a + b)."),
            Mistake(
                "dendrogram height",
                (2 * costs[best]) ** 0.5,
                "That is the merge's height in SciPy's dendrogram. Give the cost itself.",
            ),
        ],
    )
