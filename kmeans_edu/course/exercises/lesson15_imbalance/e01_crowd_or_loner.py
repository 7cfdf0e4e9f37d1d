from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="The crowd and the loner",
    tolerance=0.05,
    praise="The second is lower, so k-means would cut the crowd and swallow the lone point.",
    mistakes=[
        Mistake("swapped", [99, 198], "Both numbers are right. Give A first."),
        Mistake(
            "centre left at 2",
            [198, 100],
            "In B, the lone point pulls its cluster's mean a little way from 2. Find that mean.",
        ),
        Mistake(
            "only the lone point",
            [198, 98.01],
            "In B, the 99 points at 2 are no longer on their centre. Add their errors too.",
        ),
        Mistake("not squared", [198, 19.8], "Square each distance before adding."),
    ],
    hints=[
        "Find each cluster's mean first. A cluster whose points are all in one place costs 0.",
        "In B, the second cluster has 100 points, which add up to 99 × 2 + 12.",
    ],
    explanation="""
    **Why.** In A, 198 points are each 1 from their centre, for an SSE of 198. In B, the second
    cluster's mean is 2.1, and its SSE is 0.99 + 98.01 = 99. So k-means prefers to cut across a gap
    of 2 and to ignore a gap of 10. With 9 points in place of each 99, A would cost 18 and B 90: the
    places are the same, and only the head count has changed the answer.
    """,
)
def crowd_or_loner():
    """
    On a line there are 99 points at 0, 99 points at 2, and one point at 12. Here are two ways to
    make two clusters.

    - **A.** The 198 points together, and the lone point by itself.
    - **B.** The points at 0 together, and the points at 2 with the lone point.

    Work out the SSE of each by hand, and give them as a list, `[A, B]`.
    """
    return [198 * 1**2, 99 * 0.1**2 + 9.9**2]
