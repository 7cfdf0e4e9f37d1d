import numpy as np

from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="By hand",
    tolerance=0.01,
    mistakes=[
        Mistake("no root", [49, 11], "The first is the squared distance. Take its square root."),
        Mistake("signs kept", [7, 5], "In the Manhattan distance, a step back counts as a step."),
        Mistake("signs kept", [7, -5], "In the Manhattan distance, a step back counts as a step."),
        Mistake("swapped", [11, 7], "Euclidean comes first. A straight line is never the longer."),
    ],
    hints=[
        "Write down the three differences, one for each feature.",
        "They are 2, -3 and 6. Square, add and root for one; drop the signs and add for the other.",
    ],
    explanation="""
    **Why.** The differences are 2, −3 and 6. Their squares add up to 49, whose root is 7, and their
    sizes add up to 11. The two distances are equal only when the points differ in a single feature.
    """,
)
def two_distances():
    """
    How far is (1, 5, 0) from (3, 2, 6)? Give a list of two numbers: the Euclidean distance, then
    the Manhattan distance.
    """
    return [np.sqrt(2**2 + 3**2 + 6**2), 2 + 3 + 6]
