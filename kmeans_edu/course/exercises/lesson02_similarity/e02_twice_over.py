from kmeans_edu.course.exercise import Choice

twice_over = Choice(
    name="twice_over",
    title="Twice over",
    question="""
    Someone pastes an article after itself, so that it is twice as long. We compare the word counts
    of the doubled article with those of the original. Which is true?

    - **a.** The Euclidean distance and the cosine distance are both 0.
    - **b.** The cosine distance is 0, and the Euclidean distance is not.
    - **c.** The Euclidean distance is 0, and the cosine distance is not.
    - **d.** Neither the Euclidean distance nor the cosine distance is 0.

    Give a letter in quotes, like `"z"`.
    """,
    right="b",
    explanations={
        "a": "Every count has doubled, so the point has moved away from the origin.",
        "b": "The point moves outwards along its own arrow. The gap is large, and the angle is 0.",
        "c": "It is the other way round. Which measure ignores an arrow's length?",
        "d": "Doubling every count leaves the proportions alone. What does that do to the angle?",
    },
    hints=[
        "Take an article with counts (3, 1). What are the counts of the doubled one?",
        "Draw (3, 1) and (6, 2) as arrows from the origin.",
    ],
    explanation="""
    **Why.** The counts go from $a$ to $2a$, which points the same way. The Euclidean distance
    between them is the whole length of $a$: the doubled article is as far from the original as a
    blank page is.
    """,
)
