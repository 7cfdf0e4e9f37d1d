import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import table


def numbers(dice):
    """Several columns part group 0 from the other two, and just one parts those two."""
    groups = np.array(dice.shuffled([0, 1, 2] * 40))
    signals = [4 * np.array([0, -1, 1])[groups], *(gap * (groups == 0) for gap in (6, 7, 8, 9))]
    signals.append(30 * (groups == 0))
    columns = [
        (signal + dice.normal(120) * 0.7) * dice.pick([-1, 1]) + 50
        for signal in dice.shuffled(signals)
    ]
    return {"X": (np.column_stack(columns) * dice.integer(1, 9, 6)).round(1), "groups": groups}


@question_exercise(
    title="The column that it rests on",
    numbers=numbers,
    hints=[
        "Standardise, and cluster once with every column. Then do it again without each in turn.",
        "`np.delete(Z, j, axis=1)` leaves out column j, and `km.adjusted_rand` compares two "
        "clusterings.",
    ],
)
def column_it_rests_on(X, groups):
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    centers = km.plain.update(Z, groups, 3)
    require((km.plain.assign(Z, centers) == groups).all())
    column = np.abs(centers[1] - centers[2]).argmax()
    tightest = ((Z - centers[groups]) ** 2).sum(axis=0).argmin()
    return Problem(
        text="""
        `X` has 120 rows and six columns. Standardised, it falls into three clear clusters. Make a
        sensitivity check, with k = 3: the clusters survive the loss of any column but one. Which
        one? Give its number, counting from 0.
        """,
        data={"X": X},
        answer=column,
        worked=[
            "Cluster with every column, then without each in turn, and compare.",
            """
            ```python
            Z = (X - X.mean(axis=0)) / X.std(axis=0)
            full = km.kmeans(Z, 3).labels
            others = [km.kmeans(np.delete(Z, j, axis=1), 3).labels for j in range(6)]
            answer = np.argmin([km.adjusted_rand(full, labels) for labels in others])
            ```
            """,
            f"The index stays near 1, except without column **{column}**. The centres, in "
            "z-scores, show why. Your clusters may come in another order.",
            table(
                ["Column", *range(6)],
                [[f"Centre {j}", *(words(z, 1) for z in row)] for j, row in enumerate(centers)],
            ),
            "Five columns set cluster 0 apart, so each can stand in for the others. Only one tells "
            "clusters 1 and 2 apart.",
        ],
        mistakes=[
            Mistake(
                "sharpest column",
                tightest,
                "That column has the cleanest gap, but other columns make the same cut. Leave it "
                "out, and see whether anything changes.",
            )
        ],
    )
