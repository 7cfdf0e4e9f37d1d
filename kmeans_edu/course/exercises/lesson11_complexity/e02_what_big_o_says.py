from kmeans_edu.course.exercise import Choice

what_big_o_says = Choice(
    name="what_big_o_says",
    title="What big O promises",
    question="""
    Two programs for k-means both compute every distance, and both take $O(tknm)$ time. The data is
    large. What follows?

    - **a.** On the same data, from the same start, they take about equally long.
    - **b.** In both, ten times the rows makes a round about ten times as long.
    - **c.** One may be faster on small data, but their times draw together as n grows.
    - **d.** In both, ten times the rows makes the whole run about ten times as long.

    Give a letter in quotes, like `"z"`.
    """,
    right="b",
    explanations={
        "a": "Big O leaves out the constant factor. In the lesson's race, loops and compiled code "
        "had the same big O and very different times.",
        "b": "Ten times the rows is ten times the work in each round, whatever the constant.",
        "c": "The constant factor does not fade as n grows. On log-log axes, parallel lines never "
        "meet.",
        "d": "That holds for a round. The number of rounds depends on the data and the start, and "
        "may change too.",
    },
    hints=[
        "What does big O keep, and what does it throw away?",
        "Look again at the lesson's race, and at its table of rounds.",
    ],
    explanation="""
    **Why.** Big O describes how one program's cost grows. It cannot rank two programs that grow
    alike, because it drops the constant factor between them. Option d is the tempting one, but it
    assumes that $t$ stays the same, and in the lesson it did not.
    """,
)
