from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="A round by hand",
    tolerance=0.01,
    mistakes=[
        Mistake("ran to the end", [[1, 2 / 3], [7.5, 3]], "That is where it ends. Do one round."),
        Mistake("sums", [[0, 2], [18, 6]], "Those are sums. Divide each by its cluster's size."),
        Mistake("swapped", [[6, 2], [0, 1]], "The right centres. Put centre 0 first."),
        Mistake("medians", [[0, 1], [7, 2]], "That is the middle value. Take the mean."),
    ],
    hints=[
        "Assign first. For each point, compare its squared distances to (0, 0) and to (3, 0).",
        "Two points go to centre 0 and three to centre 1. Average each group's x, then its y.",
    ],
    explanation="""
    **Why.** (0, 2) pays 4 at centre 0 and 13 at centre 1, so it joins (0, 0), and their mean is
    (0, 1). The other three go to centre 1, which moves to ((3 + 7 + 8) / 3, (0 + 2 + 4) / 3) =
    (6, 2).

    The run is not over. (3, 0) now pays 10 at centre 0 and 13 at centre 1, so it will change sides.
    """,
)
def first_round():
    """
    The points are (0, 0), (0, 2), (3, 0), (7, 2) and (8, 4). Centre 0 starts at (0, 0) and centre 1
    at (3, 0). Do one assign step and one update step.

    Where are the centres now? Answer in the form `[[x0, y0], [x1, y1]]`.
    """
    return [[0, 1], [6, 2]]
