from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="Before you press Run",
    mistakes=[
        Mistake("the ratio", 150, "That is how many times longer it takes. Now make it seconds."),
        Mistake("rounds left out", 300, "The number of rounds has changed too."),
        Mistake("features left out", 900, "Half as many features make each distance cheaper."),
        Mistake("k left out", 90, "Each point is compared with every centre, so k counts too."),
        Mistake("n squared", 18_000, "No point is compared with another. Time follows n, not n²."),
        Mistake("factors added", 141, "The loops are nested, so their factors multiply."),
    ],
    hints=[
        "Take t, k, n and m in turn. By what factor has each changed?",
        "Multiply the four factors together, and then by the old time.",
    ],
    explanation="""
    **Why.** Time follows $tknm$, so the four factors multiply: 1.5 × 5 × 40 × 0.5 = 150. That makes
    450 seconds, or seven and a half minutes. We never needed the speed of the machine, because the
    trial measured it for us.
    """,
)
def predicted_seconds():
    """
    A trial with plain Lloyd's algorithm takes 3 seconds: 50,000 rows, 20 features, k = 8, and 30
    rounds. The real job has 2,000,000 rows, 10 features and k = 40, and you expect 45 rounds. About
    how many seconds will it take on the same machine?
    """
    return 3 * (45 / 30) * (40 / 8) * (2_000_000 / 50_000) * (10 / 20)
