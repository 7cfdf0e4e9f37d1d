from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="A repair by hand",
    tolerance=0.01,
    mistakes=[
        Mistake(
            "before the update",
            [1, 20, 7],
            "The repair is right. Now assign again, and move each centre to its mean.",
        ),
        Mistake(
            "not assigned again",
            [8 / 3, 20.5, 7],
            "The repair is right, but 7 still counts towards its old cluster. Assign again first.",
        ),
        Mistake(
            "farthest from the empty centre",
            [4, 20.5, 0],
            "0 is farthest from the empty centre. Measure each point from its own centre.",
        ),
        Mistake(
            "nearest to the empty centre",
            [8 / 3, 20, 21],
            "21 is nearest to the empty centre. Take the point that is farthest from its own.",
        ),
        Mistake(
            "sorted",
            [0.5, 7, 20.5],
            "The places are right. Keep the centres in their order: it is centre 2 that moved.",
        ),
    ],
    hints=[
        "Write each point's distance to its own centre. The largest says where centre 2 goes.",
        "After the repair the centres are 1, 20 and 7. Which points does each get now?",
    ],
    explanation="""
    **Why.** The points are 1, 0, 6, 0 and 1 away from their own centres, so centre 2 moves to 7.
    The clusters are then {0, 1}, {20, 21} and {7}. Where the empty centre happened to be plays no
    part in the choice.
    """,
)
def repair_by_hand():
    """
    The points are 0, 1, 7, 20 and 21. Centres 0, 1 and 2 are at 1, 20 and 50. Assign the points,
    and move the empty centre by the farthest-point rule. Then assign again, and update. Where are
    the three centres now? Give a list of three numbers, in the order of the centres.
    """
    return [0.5, 20.5, 7]
