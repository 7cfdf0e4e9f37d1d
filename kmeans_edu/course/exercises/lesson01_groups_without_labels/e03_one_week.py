from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="One week, by hand",
    tolerance=0.01,
    praise="Next Sunday the house at 6 changes sides, so the story is not over yet.",
    mistakes=[
        Mistake("went on to the end", [3, 15], "That is where they end up. Stop after one move."),
        Mistake(
            "middle house",
            [1, 13],
            "Those are the middle houses. A preacher goes to the average of the addresses.",
        ),
        Mistake(
            "midpoint of the ends",
            [2.5, 11.5],
            "Those are halfway between the outermost houses. Every house counts in an average.",
        ),
        Mistake("swapped", [12, 2], "The right places. Give the smaller first."),
        Mistake("sums", [6, 36], "Those are totals. Divide each by the number of houses."),
    ],
    hints=[
        "First decide who goes where. The dividing line is halfway between the two preachers.",
        "The line is at 5.5. Average the houses on each side of it.",
    ],
    explanation="""
    **Why.** The house at 5 is 2 km from the first preacher and 3 km from the second. For the house
    at 6 it is the other way round. So the groups are 0, 1, 5 and 6, 13, 17, with means 2 and 12.

    The move leaves the house at 6 worse off: its preacher has gone from 2 km away to 6 km away.
    Next Sunday it switches, and the preachers settle at 3 and 15.
    """,
)
def one_week():
    """
    Six houses stand along a straight road, at 0, 1, 5, 6, 13 and 17 km. Two preachers start at 3 km
    and 8 km. On Sunday each household goes to the nearer one, and on Monday the preachers move.

    Where do they stand after that one move? Give a list of two numbers, the smaller first.
    """
    return [(0 + 1 + 5) / 3, (6 + 13 + 17) / 3]
