from kmeans_edu.course.exercise import Choice

what_cells_allow = Choice(
    name="what_cells_allow",
    title="What the cells allow",
    question="""
    Which of these is true of k-means, run on the features as they are?

    - **a.** If every true group is convex, the lowest SSE belongs to the true groups.
    - **b.** On groups that are not convex, it may go round for ever without converging.
    - **c.** It can never find a group that is not convex.
    - **d.** No start lets it part a ring from a blob inside that ring, with k = 2.

    Give a letter in quotes, like `"z"`.
    """,
    right="d",
    explanations={
        "a": "The three stripes of the gallery are convex, and k-means cut across them. Cells "
        "that fit the groups may exist and still not have the lowest SSE.",
        "b": "It converges on any data, as lesson 05 proved. On the moons it converges to an "
        "answer that we did not want.",
        "c": "The cells must be convex, but the groups inside them need not be. Two moons far "
        "enough apart each fit in a cell.",
        "d": "A cell holds the whole line between any two of its points. So a cell that holds all "
        "the outer ring holds everything inside it, whatever the start.",
    },
    hints=[
        "For three of these, the lesson has a picture or a number that shows it false.",
        "What has to be convex: the groups, or the cells?",
    ],
    explanation="""
    **Why.** Convexity is a fact about the cells. It rules out any grouping in which one group
    surrounds another. It makes no promise about the groupings that remain: among those the SSE
    chooses, and it chose to cut the convex stripes. Convergence does not depend on shape at all.
    """,
)
