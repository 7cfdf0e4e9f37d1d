from kmeans_edu.course.exercise import Choice

what_is_proved = Choice(
    name="what_is_proved",
    title="What did we prove?",
    question="""
    Which of these are true of every run of Lloyd's algorithm? Pick all that are.

    - **a.** No point's squared error ever rises from one half-step to the next.
    - **b.** Once the run has left a partition, it never comes back to it.
    - **c.** Two runs on the same points, with the same k, end at the same SSE.
    - **d.** At the end, moving any one point to another cluster and updating the centres cannot
      lower the SSE.
    - **e.** If `max_iter` cuts the run short, its SSE is no higher than it was after the first
      assign.

    Give the letters in quotes, like `"yz"`.
    """,
    right="be",
    explanations={
        "a": "The SSE is a total. When a centre moves to the mean, it moves away from some of its "
        "points, and their errors rise.",
        "b": "Coming back to a partition would mean coming back to its SSE, and the SSE has "
        "fallen since.",
        "c": "The proof says that the run ends, and nothing about where. The rectangle has runs "
        "that end at 16 and at 9.",
        "d": "That is a local optimum, which is more than a fixed point. {0, 2}, {3.5} is fixed, "
        "and moving the 2 improves it.",
        "e": "The SSE never rises, so wherever you stop, it is no higher than at any earlier time.",
    },
    hints=[
        "For each statement, look for a line of the proof that gives it, or an example in the "
        "lesson that breaks it.",
        "Three are broken by the bar chart of errors, by 0, 2 and 3.5, and by the rectangle.",
    ],
    explanation="""
    **Why.** (e) is steps 1 and 2 of the proof, and (b) is step 3. The lesson has an example against
    each of the others: the bar chart of errors for (a), the rectangle for (c), and 0, 2 and 3.5 for
    (d).
    """,
)
