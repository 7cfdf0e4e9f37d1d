from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words


def numbers(dice):
    half, gap = dice.pick([9, 19, 24, 39, 49, 99]), dice.pick([2, 4, 6])
    return {"half": half, "gap": gap, "loner": gap + dice.pick([5, 10, 15, 20, 25, 30, 40])}


@question_exercise(
    title="The crowd and the loner",
    numbers=numbers,
    usual={"half": 99, "gap": 2, "loner": 12},
    praise="k-means prefers the lower, so head counts matter as much as gaps do.",
    hints=[
        "Find each cluster's mean first. A cluster whose points are all in one place costs 0.",
        "In B, the lone point pulls its cluster's mean a little way out of the crowd. Both it and "
        "the crowd then have errors.",
    ],
    explanation="A grows with the size of the crowd, and B hardly does. A large crowd gets cut.",
)
def crowd_or_loner(half, gap, loner):
    reach = loner - gap
    require(10 * reach % (half + 1) == 0 and reach > 2 * gap)
    pull = reach / (half + 1)
    a, crowd, lone = 2 * half * (gap // 2) ** 2, half * pull**2, (reach - pull) ** 2
    b = crowd + lone
    choice = "set the lone point apart" if a < b else "cut the crowd, and swallow the lone point"
    return Problem(
        text=f"""
        On a line there are {half} points at 0, {half} points at {gap}, and one point at {loner}.
        Here are two ways to make two clusters.

        - **A.** The {2 * half} points together, and the lone point by itself.
        - **B.** The points at 0 together, and the points at {gap} with the lone point.

        Work out the SSE of each by hand, and give them as a list, `[A, B]`.
        """,
        answer=[a, b],
        tolerance=0.05,
        worked=f"""
        1. In A, {2 * half} points are each {gap // 2} from their centre, for an SSE of **{a}**.
        2. In B, the second cluster's mean is ({half} × {gap} + {loner}) / {half + 1},
           which is {words(gap + pull)}.
        3. Its SSE is {half} × {words(pull)}² + {words(reach - pull)}² = {words(crowd)} +
           {words(lone)} = **{words(b)}**. The points at 0 cost nothing.

        So here k-means would rather {choice}.
        """,
        mistakes=[
            Mistake("swapped", [b, a], "Both numbers are right. Give A first."),
            Mistake(
                f"centre left at {gap}",
                [a, reach**2],
                f"In B, the lone point pulls its cluster's mean a little way from {gap}. Find that "
                "mean.",
            ),
            Mistake(
                "only the lone point",
                [a, lone],
                f"In B, the {half} points at {gap} are no longer on their centre. Add their errors "
                "too.",
            ),
            Mistake(
                "not squared", [half * gap, 2 * half * pull], "Square each distance before adding."
            ),
        ],
    )
