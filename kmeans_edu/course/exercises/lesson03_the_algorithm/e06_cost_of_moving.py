from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="The cost of standing elsewhere",
    tolerance=0.01,
    praise="You never needed the points themselves.",
    mistakes=[
        Mistake("n left out", 55, "Every one of the points pays for the move, not just one."),
        Mistake("not squared", 80, "The extra cost goes with the square of the distance moved."),
        Mistake("only the extra", 250, "That is the extra cost. Add the SSE that it had before."),
        Mistake("manhattan", 520, "The centre moves in a straight line, by 3 and 4 at once."),
    ],
    hints=[
        "Look at the formula in 'Why the mean?'. It holds for each feature, and the features add.",
        "The new SSE is the old one, plus n times the squared distance from the mean.",
    ],
    explanation="""
    **Why.** The SSE at any spot is the SSE at the mean, plus n times the squared distance to the
    mean: 30 + 10 × 25 = 280. Read backwards, this tells you exactly what an update step gains: each
    cluster's size, times the square of how far its centre moves.
    """,
)
def cost_of_moving():
    """
    A cluster has 10 points. Its mean is (2, 1), and with the centre there its SSE is 30. We move
    the centre to (5, 5), and keep the same points. What is the SSE now?
    """
    return 30 + 10 * (3**2 + 4**2)
