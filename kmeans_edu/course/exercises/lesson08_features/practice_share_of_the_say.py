from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise
from kmeans_edu.course.wording import table


def numbers(dice):
    return {
        "means": [10 * dice.integer(8, 30), 10 * dice.integer(90, 240)],
        "deviations": [dice.integer(2, 12), 10 * dice.integer(2, 9)],
    }


@question_exercise(
    title="Who gets the say now?",
    numbers=numbers,
    hints=[
        "A feature's say comes from its variance. What does the new unit do to the deviation?",
        "Square both deviations, and divide the width's square by the total.",
    ],
)
def share_of_the_say(means, deviations):
    width, length = deviations
    cm = length // 10

    def share(other):
        return 100 * width**2 / (width**2 + other)

    return Problem(
        text=[
            "Some planks are measured in millimetres.",
            table(
                ["Feature", "Mean", "Standard deviation"],
                zip(["Width", "Length"], means, deviations),
            ),
            "Before clustering them, someone turns the lengths into centimetres, and leaves the "
            "widths alone. What percentage of the total variance does the *width* have now? Give "
            "the nearest whole number.",
        ],
        answer=share(cm**2),
        tolerance=0.51,
        worked=f"""
        1. The means play no part, since distances are made of differences.
        2. Dividing the lengths by 10 divides their deviation by 10, which makes it {cm}.
        3. The variances are {width}² = {width**2} for width, and {cm}² = {cm**2} for length.
        4. The width has {width**2} / {width**2 + cm**2} of the total, which is
           **{share(cm**2):.0f}**%. Before the change it had {share(length**2):.1f}%.
        """,
        mistakes=[
            Mistake(
                "not squared",
                100 * width / (width + cm),
                "That is its share of the deviations. The say goes by their squares.",
            ),
            Mistake(
                "variance divided by 10",
                share(length**2 / 10),
                "Dividing a feature by 10 divides its variance by 100.",
            ),
            Mistake("unit ignored", share(length**2), "That was its share in millimetres."),
            Mistake("the other feature", 100 - share(cm**2), "That is the length's share."),
        ],
    )
