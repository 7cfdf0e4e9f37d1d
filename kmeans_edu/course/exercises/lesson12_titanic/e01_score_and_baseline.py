from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="A score by hand",
    tolerance=0.004,
    praise="So the clusters do worse than a guess that ignores them.",
    mistakes=[
        Mistake(
            "numbers taken as classes",
            [0.3, 0.75],
            "The first number pairs cluster 0 with class 0. Try the other pairing too.",
        ),
        Mistake(
            "both clusters matched to one class",
            [0.75, 0.75],
            "The first number gives both clusters the same class. Matching is one to one.",
        ),
        Mistake(
            "a coin for a baseline",
            [0.7, 0.5],
            "The second number is a coin toss. One class is commoner, and you may always guess it.",
        ),
        Mistake("wrong order", [0.75, 0.7], "Give the matched accuracy first."),
        Mistake("percentages", [70, 75], "Give shares, from 0 to 1."),
    ],
    hints=[
        "There are two ways to pair the clusters with the classes: one for each diagonal.",
        "Take the diagonal with the larger total. For the baseline, take the larger row total. "
        "Divide each by the number of people.",
    ],
    explanation="""
    **Why.** Taking cluster numbers as classes gets 30 + 30 right, which is 0.30. Swapping them gets
    120 + 20, which is 0.70. But 150 of the 200 stayed, so "everyone stays" scores 0.75.

    With two clusters and two classes the two pairings always add up to 1. So matched accuracy is
    never below 0.5, even for clusters drawn from a hat.
    """,
)
def score_and_baseline():
    """
    A shop clusters 200 customers, and then looks up which of them left within the year.

    | | cluster 0 | cluster 1 |
    |---|---|---|
    | **stayed (class 0)** | 30 | 120 |
    | **left (class 1)** | 20 | 30 |

    Give two shares in a list, like `[0.1, 0.2]`: first the matched accuracy, and then the score for
    giving every customer the commoner outcome.
    """
    return [(120 + 20) / 200, (30 + 120) / 200]
