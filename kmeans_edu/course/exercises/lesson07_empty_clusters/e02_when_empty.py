from kmeans_edu.course.exercise import Choice

when_empty = Choice(
    name="when_empty",
    title="When are you safe?",
    question="""
    Which of these is always true? Assume that no repair is made.

    - **a.** After a k-means++ start, no cluster is empty in any round of the run.
    - **b.** If there are more than k distinct points, no cluster can become empty.
    - **c.** If the centres start on k different rows of the table, the first assign leaves no
      cluster empty.
    - **d.** If the centres start on k points that all differ, the first assign leaves no cluster
      empty.

    Give a letter in quotes, like `"z"`.
    """,
    right="d",
    explanations={
        "a": "k-means++ starts on different points, which makes the first assign safe. After an "
        "update the centres are off the points, and one can be squeezed out.",
        "b": "Having enough points makes a repair possible, and no more. The lesson's seven "
        "points left one of three centres empty.",
        "c": "Two different rows can hold the same values. Then two centres coincide, and the tie "
        "gives all their points to one of them.",
        "d": "Each centre is at distance 0 from its own point, and every other centre is farther. "
        "That holds only until the centres move.",
    },
    hints=[
        "What makes it certain that a centre gets at least one point?",
        "Try each statement on 1, 1, 5, 6 and on 1, 18, 19, 9, 10, 9, 9.",
    ],
    explanation="""
    **Why.** A centre that sits on a point, and shares it with no other centre, is sure to get that
    point. In (c), two rows may hold the same values. In (a), the promise lasts only until the first
    update moves the centres off their points.
    """,
)
