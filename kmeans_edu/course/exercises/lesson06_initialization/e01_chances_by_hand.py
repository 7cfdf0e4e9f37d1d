from kmeans_edu.course.exercise import Mistake, value_exercise

from .shared import ADDED_UP, LAST_ONLY, NOT_SQUARED, shares


@value_exercise(
    title="The third centre, by hand",
    tolerance=0.006,
    mistakes=[
        Mistake("not squared", shares([0, 1, 4, 3, 0]), NOT_SQUARED),
        Mistake("last centre only", shares([100, 81, 36, 9, 0]), LAST_ONLY),
        Mistake("first centre only", shares([0, 1, 16, 49, 100]), "The centre at 10 counts too."),
        Mistake("all centres", shares([100, 82, 52, 58, 100]), ADDED_UP),
        Mistake("not shares", [0, 1, 16, 9, 0], "Those are the right weights. Make them sum to 1."),
        Mistake("percentages", 100 * shares([0, 1, 16, 9, 0]), "Give them out of 1, not 100."),
        Mistake("the farthest", [0, 0, 1, 0, 0], "That is farthest-first. Others have a chance."),
    ],
    hints=[
        "Write down each point's distance to the nearer of the two centres.",
        "Square those distances, and divide each by the total of the squares.",
    ],
    explanation="""
    **Why.** The distances to the nearer centre are 0, 1, 4, 3 and 0. Their squares are 0, 1, 16, 9
    and 0, which add up to 26. Farthest-first would take the 4 every time. k-means++ takes it about
    three times in five.
    """,
)
def chances_by_hand():
    """
    The points are 0, 1, 4, 7 and 10, and k-means++ has already chosen 0 and 10. What is each
    point's chance of being chosen next? Give a list of five numbers, in the order of the points, as
    fractions such as `1 / 3` or to two decimal places.
    """
    return [0, 1 / 26, 16 / 26, 9 / 26, 0]
