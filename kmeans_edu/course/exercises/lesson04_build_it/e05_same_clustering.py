from kmeans_edu.course.exercise import Choice

same_clustering = Choice(
    name="same_clustering",
    title="Do they agree?",
    question="""
    On the same five points, your code gives the labels `[0, 0, 1, 2, 1]` and scikit-learn gives
    `[2, 2, 0, 1, 0]`. Both runs have converged. What can you conclude?

    - **a.** They disagree on every point, so one of them has a bug.
    - **b.** They nearly agree on points 2, 3 and 4, and differ badly on points 0 and 1.
    - **c.** They found the same clustering.
    - **d.** Nothing, until you have seen the centres.

    Give a letter in quotes, like `"z"`.
    """,
    right="c",
    explanations={
        "a": "Every label differs, but a label is only a row number in `centers`. Look at which "
        "points share one.",
        "b": "Cluster numbers have no order and no size, so 2 is no nearer to 1 than to 0. Look "
        "at which points share a number.",
        "c": "Both put points 0 and 1 together, 2 and 4 together, and leave 3 alone. Only the "
        "order of the centres differs.",
        "d": "The centres are the means of the groups. If the groups are the same, so are the "
        "centres, in some order. The labels are all you need.",
    },
    hints=[
        "Would anything change about a clustering if you shuffled the rows of `centers`?",
        "Write each answer as groups of point numbers, such as {0, 1}, and compare the groups.",
    ],
    explanation="""
    **Why.** Rename 0 as 2, 1 as 0 and 2 as 1, and your labels become the others. That is why
    `(mine == theirs).all()` is a fair test only when both runs start from the same centres in the
    same order.
    """,
)
