import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words


def numbers(dice):
    centers = sorted(dice.sample(range(2, 30, 2), 3))
    return {
        "x": sorted(dice.sample(range(32), dice.integer(9, 14))),
        "centers": centers,
        "wanted": dice.pick([4, 5, 8]),
        "query": dice.integer(3, 28),
    }


@question_exercise(
    title="An index on a line",
    numbers=numbers,
    usual={"x": [1, 3, 6, 8, 10, 13, 19, 24, 27], "centers": [4, 14, 26], "query": 11, "wanted": 4},
    hints=[
        "The borders are halfway between the centres. Which rows share the query's cell?",
        "Then forget the cells, and find the rows that are truly nearest.",
    ],
)
def line_recall(x, centers, query, wanted):
    x, borders = np.array(x), np.add(centers[:-1], centers[1:]) / 2
    gaps = np.abs(x - query)
    require(not np.isin([*x, query], borders).any() and query not in x)
    require(np.sort(gaps)[wanted - 1] < np.sort(gaps)[wanted])
    cell = np.searchsorted(borders, query)
    opened, best = x[np.searchsorted(borders, x) == cell], x[gaps <= np.sort(gaps)[wanted - 1]]
    found = np.intersect1d(opened, best)
    require(0 < len(found) < wanted)

    def listed(values):
        return ", ".join(map(str, values))

    return Problem(
        text=f"""
        An index holds the rows {listed(x)}, in cells whose centres are {listed(centers)}. A query
        at {query} opens one cell. How many rows does it measure, and what is its recall of the
        {wanted} nearest rows? Answer to two places, like `[5, 0.25]`.
        """,
        answer=[len(opened), len(found) / wanted],
        tolerance=0.006,
        worked=f"""
        1. The borders are at {words(borders[0])} and {words(borders[1])}, so the query opens the
           cell of centre {centers[cell]}.
        2. That cell holds {listed(opened)}, so the rows measured are **{len(opened)}**.
        3. The {wanted} nearest of all are {listed(best)}. The cell has {len(found)} of them, so the
           recall is **{words(len(found) / wanted)}**.
        """,
        mistakes=[
            Mistake(
                "count for share",
                [len(opened), len(found)],
                "That counts the rows found. Recall is their share of those wanted.",
            ),
            Mistake(
                "share of the cell",
                [len(opened), len(found) / len(opened)],
                "Divide by the rows that were wanted, not by those that were measured.",
            ),
            Mistake(
                "every row", [len(x), 1], "That is the sure way. The index opens only one cell."
            ),
        ],
    )
