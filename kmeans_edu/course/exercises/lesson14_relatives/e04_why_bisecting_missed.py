from kmeans_edu.course.exercise import Choice

why_bisecting_missed = Choice(
    name="why_bisecting_missed",
    title="What would mend it?",
    question="""
    Nine points lie on a line, at 0, 2, 4, 6, 8, 30, 31, 36 and 37. Bisecting with k = 3 first parts
    the left five from the right four. It ends with {0, 2}, {4, 6, 8} and {30, 31, 36, 37}, at SSE
    47, although 41 is possible. Which change would get there? Work it out with a pencil.

    - **a.** Try many more starts for each split, and keep the best of them.
    - **b.** Run Lloyd's algorithm on all nine points, from the three centres.
    - **c.** Split the cluster whose split would lower the SSE most.
    - **d.** Split the cluster that has the most points.

    Give a letter in quotes, like `"z"`.
    """,
    right="c",
    explanations={
        "a": "Each cut was already the best cut of its cluster, so more starts only find it again.",
        "b": "That mended the lesson's example, but it cannot mend this one. Every point is "
        "already nearest to its own centre, so Lloyd's algorithm moves nothing.",
        "c": "The left cluster has the larger SSE, 40 against 37, but a cut saves only 30 of it. "
        "A cut on the right saves 36.",
        "d": "The left cluster has five points and the right has four, so this rule makes the "
        "same choice.",
    },
    hints=[
        "Work out the SSE of the left five and of the right four, before and after each is cut.",
        "The three centres are at 1, 6 and 33.5. Is any point nearer to another than to its own?",
    ],
    explanation="""
    **Why.** After the first cut, the left five have SSE 40 and the right four 37, so bisecting
    splits the left. But evenly spread points have no good place for a cut, and 40 falls only to 10.
    The right four are two tight pairs, and 37 would fall to 1. The largest SSE is only a guess at
    where a cut will save most.

    Lloyd's algorithm cannot help this time. With centres at 1, 6 and 33.5, every point is nearest
    to its own, so bisecting's answer is already a fixed point.
    """,
)
