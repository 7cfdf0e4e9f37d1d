from kmeans_edu.course.exercise import Choice

which_is_clustering = Choice(
    name="which_is_clustering",
    title="Which of these is clustering?",
    question="""
    - **a.** Sorting new email into spam and not spam, after seeing a thousand messages marked by
      users.
    - **b.** Looking through a year of receipts to see what kinds of shopper there are.
    - **c.** Splitting a school's pupils into under-tens and over-tens.
    - **d.** Grouping recordings of whale sounds, to learn how many different calls there might be.

    Give every letter that applies, in quotes, like `"xz"`.
    """,
    right="bd",
    explanations={
        "a": "The groups, spam and not spam, are known, and there are marked examples to learn "
        "from. That is classification.",
        "b": "Nobody has said what the kinds of shopper are. They have to be found in the data.",
        "c": "These groups come from a rule that someone chose in advance. Nothing is learned "
        "from the data, so it is neither clustering nor classification.",
        "d": "The sounds carry no names, and even their number is unknown.",
    },
    hints=[
        "All four put things in groups. Ask where the groups come from.",
        "In clustering nobody supplies the groups, by example or by rule. Two tasks are like that.",
    ],
    explanation="""
    **Why.** Ask where the groups come from. In (a) they come from marked examples, and in (c) from
    a rule. Only in (b) and (d) must they be found in the data.
    """,
)
