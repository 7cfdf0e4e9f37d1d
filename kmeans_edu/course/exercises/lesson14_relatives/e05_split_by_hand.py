import numpy as np

from kmeans_edu.course.exercise import Mistake, value_exercise

from .shared import same_rows


@value_exercise(
    title="A split by hand",
    judge=lambda got, expected: same_rows(got, expected, "Your answer"),
    mistakes=[
        Mistake(name, rows, diagnosis)
        for name, pair, diagnosis in [
            (
                "a whole deviation",
                [[1, 1], [1, 9]],
                "That is a whole deviation each way, where the next update will take them. The "
                "split itself moves them half as far.",
            ),
            ("variance", [[1, -3], [1, 13]], "That is half the variance. Take its root first."),
            ("both features", [[0.5, 3], [1.5, 7]], "Move along the widest feature only."),
            ("narrowest feature", [[0.5, 5], [1.5, 5]], "That is the narrower of the features."),
        ]
        for rows in (np.array(pair), np.array(pair)[::-1])
    ],
    hints=[
        "Find the mean, and then each feature's standard deviation: the root of the mean squared "
        "difference from it.",
        "Both new centres keep the mean's value in the narrower feature. In the wider one, add "
        "and subtract half of its deviation.",
    ],
    explanation="""
    **Why.** The mean is (1, 5). Every point is 1 from it in the first feature and 4 in the second,
    so those are the deviations. The second is the wider, and half of 4 is 2, which gives (1, 3) and
    (1, 7). The next round moves them on to (1, 1) and (1, 9).
    """,
)
def split_by_hand():
    """
    ISODATA has decided to split the cluster (0, 1), (2, 1), (0, 9), (2, 9). Where does it put the
    two new centres, before any update? For a standard deviation, divide by n, as NumPy's `std`
    does. Answer in the form `[[x, y], [x, y]]`, in either order.
    """
    return [[1, 3], [1, 7]]
