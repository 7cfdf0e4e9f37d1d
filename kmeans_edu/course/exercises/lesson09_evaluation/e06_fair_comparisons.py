from kmeans_edu.course.exercise import Choice

fair_comparisons = Choice(
    name="fair_comparisons",
    title="Fair comparisons",
    question="""
    Each of these is about one table of penguins. Which conclusions follow from the evidence given?
    Pick all that do.

    - **a.** k = 5 has a lower SSE than k = 3, so five clusters describe the birds better.
    - **b.** With the same points and k = 3, seed 1 has a lower SSE than seed 0, so it found the
      tighter clusters.
    - **c.** The SSE is far lower after standardising, so standardising improved the clusters.
    - **d.** The adjusted Rand index against species is higher after standardising, so those
      clusters are closer to the species.
    - **e.** k = 12 has a higher purity than k = 3, so its clusters are closer to the species.

    Give the letters in quotes, like `"yz"`.
    """,
    right="bd",
    explanations={
        "a": "The best SSE falls whenever k rises, whether or not the new cluster is any use. It "
        "can rank clusterings only at one k.",
        "b": "Same points and same k: this is the comparison that SSE is made for, and the one "
        "that restarts rely on.",
        "c": "Standardising changes the distances, so the two SSEs are in different units. "
        "Dividing every value by 10 would cut the SSE a hundredfold and improve nothing.",
        "d": "The adjusted Rand index looks only at which points share a group, and allows for "
        "chance. Neither the units nor k can flatter it.",
        "e": "Purity rewards small clusters, and reaches 1 when each point is alone. A larger k "
        "tends to win whatever its merits.",
    },
    hints=[
        "For each one, ask whether you could improve the score without improving the clusters.",
        "What happens to each score as k grows towards n? What if you change the units?",
    ],
    explanation="""
    **Why.** In a, c and e the score would improve even if the clusters did not: more centres lower
    the SSE and raise the purity, and smaller numbers lower the SSE. In b nothing changes but the
    clustering. In d the units do change, but the adjusted Rand index never looks at a distance.
    """,
)
