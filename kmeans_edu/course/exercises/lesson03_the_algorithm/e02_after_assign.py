from kmeans_edu.course.exercise import Choice

after_assign = Choice(
    name="after_assign",
    title="In mid-run",
    question="""
    An assign step has just finished, somewhere in the middle of a run. Which of these is certain?

    - **a.** No point is nearer to another centre than to its own.
    - **b.** Every centre is at the mean of the points that are labelled with it.
    - **c.** The clusters have roughly the same number of points.
    - **d.** The SSE is as low as it can be for this number of clusters.

    Give a letter in quotes, like `"z"`.
    """,
    right="a",
    explanations={
        "a": "The assign step has just made this so. The centres' turn comes next.",
        "b": "That is what an update makes true. Points may just have changed clusters.",
        "c": "Nothing in k-means evens out the sizes. The six points began with one against five.",
        "d": "It is the lowest for these centres. Moving them can lower it further.",
    },
    hints=[
        "Each half-step makes one thing true, and may spoil what the other made true.",
        "Look at the second assign step for the six points. Which statements hold there?",
    ],
    explanation="""
    **Why.** Assign makes (a) true, and may spoil (b). Update makes (b) true, and may spoil (a). A
    run has converged when both hold at once, and even then (d) may be false, as it was in the
    valley.
    """,
)
