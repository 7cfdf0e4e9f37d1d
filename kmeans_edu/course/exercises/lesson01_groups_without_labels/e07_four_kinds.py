from kmeans_edu.course.exercise import Written

four_kinds = Written(
    name="four_kinds",
    title="Four kinds of customer",
    question="""
    A shop runs k-means with k = 4 on its customers' spending, and announces: "We have discovered
    that there are four kinds of customer." What would you say, and what would you ask to see?

    Write a few sentences in the cell below.
    """,
    rubric=[
        "Points out that the four was put in: k-means returns k groups whatever the data.",
        "Says that the groups depend on which features were measured.",
        "Asks for evidence, such as gaps in a picture, other values of k, or a use for the groups.",
    ],
    hints=[
        "Where did the number four come from?",
        "Recall what k-means did to the houses that were scattered evenly. And would it find the "
        "same groups from other measurements?",
    ],
    answer="""
    The four was not discovered. The shop put it in, and k-means would have returned four groups
    even if spending varied smoothly. The groups also reflect only what was measured: cluster by
    time of day and you might get quite different ones. I would ask for a picture, to see whether
    there are gaps between the groups, and for the results with k = 3 and k = 5. The groups may
    still be handy for planning, like the four post offices.
    """,
)
