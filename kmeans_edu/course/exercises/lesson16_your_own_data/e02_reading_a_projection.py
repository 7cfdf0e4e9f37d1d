from kmeans_edu.course.exercise import Choice

reading_a_projection = Choice(
    name="reading_a_projection",
    title="Read the picture",
    question="""
    A report on 12 features draws its projection, whose axes keep 30% and 15% of the spread. Cluster
    0 stands well clear of the others. Clusters 1 and 2 lie on top of each other. What can you
    conclude?

    - **a.** Clusters 1 and 2 are really one group, so k should be lowered to 2.
    - **b.** Nothing about any of them, since more than half of the spread is out of sight.
    - **c.** k-means used only 45% of the data, so it should be run again on the rest.
    - **d.** Cluster 0 is really apart, and 1 and 2 may or may not be.

    Give a letter in quotes, like `"z"`.
    """,
    right="d",
    explanations={
        "a": "They overlap in two directions out of twelve. Think of the stripes, whose widest "
        "shadow mixed three separate groups.",
        "b": "Much is hidden, but can the hidden directions ever bring two points closer than "
        "their shadows are?",
        "c": "The projection is drawn afterwards, for our eyes. k-means used all 12 features.",
        "d": "A projection can only shorten distances. A gap that you see is real, and an overlap "
        "may be parted in a direction that you cannot see.",
    },
    hints=[
        "Can two things that touch have shadows that are far apart? Can two things that are far "
        "apart have shadows that touch?",
        "Take the gap and the overlap separately. One is evidence, and one is not.",
    ],
    explanation="""
    **Why.** A squared distance is the part that you can see plus the part that you cannot, and
    neither is negative. So a gap in the picture is at least as wide in the data. An overlap settles
    nothing. To judge clusters 1 and 2, read their silhouettes and profiles, which use every
    feature, or project just their rows.
    """,
)
