from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="A silhouette by hand",
    tolerance=0.006,
    praise="a is 3 and b is 5.",
    mistakes=[
        Mistake(
            "counted in its own a",
            0.6,
            "Your a is too small. It is the mean distance to the other points of the cluster: "
            "the point itself does not count, and neither does the centre.",
        ),
        Mistake(
            "b from all other points",
            6 / 9,
            "Your b mixes both of the other clusters. Find a mean for each, and keep the smaller.",
        ),
        Mistake("b from the farthest cluster", 10 / 13, "b comes from the nearest other cluster."),
        Mistake("b from one point", 0, "b is the mean distance to a whole cluster, not one point."),
        Mistake("squared distances", 19 / 29, "The silhouette uses plain distances, not squares."),
        Mistake("wrong sign", -0.4, "The top of the fraction is b − a."),
        Mistake("not divided", 2, "That is b − a. Divide it by the larger of the two."),
    ],
    hints=[
        "a is the mean of two distances, from the point at 12 to each of its cluster-mates.",
        "Find its mean distance to the points of A, and then to those of C. b is the smaller.",
    ],
    explanation="""
    **Working.** Its cluster-mates are 4 and 2 away, so a = 3. Its mean distance to A is (14 + 12) /
    2 = 13, and to C is (3 + 7) / 2 = 5, so b = 5. Then s = (5 − 3) / 5 = 0.4. Cluster A plays no
    part in the result: only the nearest rival matters.
    """,
)
def silhouette_by_hand():
    """
    Seven points on a line are in three clusters: A is {−2, 0}, B is {8, 10, 12} and C is {15, 19}.
    With a pencil, find the silhouette of the point at 12, to two decimal places.
    """
    return (5 - 3) / 5
