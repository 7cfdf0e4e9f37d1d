from kmeans_edu.course.exercise import Written

stopped_so_best = Written(
    name="stopped_so_best",
    title="It converged, so it is right?",
    question="""
    A colleague writes: "k-means is proved to converge, and my run converged, so these are the best
    clusters." Reply in a few sentences. Say what the proof gives them and what it does not, with an
    example, and suggest something that they could do.
    """,
    rubric=[
        "Says what is proved: the SSE never rises, and the run ends at a fixed point.",
        "Says that a fixed point need not be the global optimum, and gives a concrete example.",
        "Suggests a practical check, such as comparing the SSE from other starts.",
    ],
    hints=[
        "Which of the lesson's three kinds of resting place does the proof deliver?",
        "One small example with two converged runs and two different SSEs settles the matter.",
    ],
    answer="""
    The proof shows that the SSE never rises and that the run ends at a fixed point, where neither
    half-step can improve on the other. It does not compare that point with all the other
    partitions. On the corners of a 4 by 3 rectangle, one run converges to top and bottom at SSE 16,
    and another to left and right at SSE 9. I would run it again from many different starts and
    keep the lowest SSE. If many starts agree on it, that is good evidence, though still no proof.
    """,
)
