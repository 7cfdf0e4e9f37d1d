from kmeans_edu.course.exercise import Written

defending_k = Written(
    name="defending_k",
    title="How many newsletters?",
    question="""
    A shop can afford to write at most three different newsletters. On its customers, the silhouette
    peaks at k = 2, while the variance ratio and the gap peak at 5. Stability is near 1 at both 2
    and 5, and is 0.6 at 3. In a few sentences, say what you would recommend, and what you would
    check first.
    """,
    rubric=[
        "Explains the disagreement: there may be five groups that fall into two families, so "
        "both 2 and 5 can be real.",
        "Recommends a number of newsletters that the shop can afford, and ties it to the purpose.",
        "Uses the low stability at 3: that split would change with another sample of customers.",
        "Names a check, such as reading the clusters' profiles to see whether they call for "
        "different newsletters.",
    ],
    hints=[
        "Which data in the lesson had good scores at both 2 and 5? What did it look like?",
        "The shop may write fewer than three. What does a stability of 0.6 say about the third?",
    ],
    answer="""
    The scores need not be in conflict: there are probably five groups of customers that fall into
    two broad families. The shop cannot serve five, so I would recommend two newsletters, one for
    each family. It could afford a third, but a stability of 0.6 means that the third cluster would
    be drawn differently from another sample, so I would not let k-means choose it. First I would
    read the profiles at k = 2 and k = 5, to check that the families really want different news. If
    one of the five is especially valuable, the third newsletter could go to that group.
    """,
)
