from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="Count the partitions",
    praise="Ten have sizes 3, 1, 1, and fifteen have sizes 2, 2, 1.",
    mistakes=[
        Mistake(
            "every labelling",
            243,
            "That is every list of labels. Some leave a group empty, and the rest count each "
            "partition once for every way to number its groups.",
        ),
        Mistake("n to the power k", 125, "That is 5³. It is the points that choose a group."),
        Mistake(
            "numbered groups",
            150,
            "That counts each partition once for every way to number its three groups.",
        ),
        Mistake("empty groups", 41, "That includes partitions into one or two groups."),
        Mistake(
            "pairs counted twice",
            40,
            "Nearly. {A, B}, {C, D}, {E} and {C, D}, {A, B}, {E} are the same partition.",
        ),
        Mistake("only 3, 1, 1", 10, "The groups can have sizes 3, 1, 1. What else can they have?"),
        Mistake("only 2, 2, 1", 15, "The groups can have sizes 2, 2, 1. What else can they have?"),
    ],
    hints=[
        "Which sizes can three non-empty groups have, if they add up to 5? Count each case apart.",
        "For sizes 3, 1, 1, choose the three. For 2, 2, 1, choose the lone point, and then count "
        "the ways to pair off the other four.",
    ],
    explanation="""
    **Why.** The sizes are 3, 1, 1 or 2, 2, 1. For the first, choose the two lone points: 10 ways.
    For the second, choose the lone point in 5 ways. Then pick any one of the other four and choose
    its partner in 3 ways, which settles the last pair too. That makes 25, far fewer than the
    lesson's rough bound of $3^5 = 243$. The proof needed only that the number is finite.
    """,
)
def split_count():
    """
    In how many ways can five points be split into three groups, none of them empty? The groups have
    no names or order, so {A, B}, {C, D}, {E} is the same partition as {E}, {A, B}, {C, D}. Work it
    out by hand.
    """
    return 10 + 5 * 3
