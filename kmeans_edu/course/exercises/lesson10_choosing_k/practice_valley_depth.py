import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed
from kmeans_edu.views.scene import chart

PLACES = [-0.5, 0, 0.5, 1, 1.5]


def numbers(dice):
    first, last = dice.sample(range(20, 75), 2)
    middle = dice.integer(1, 50)
    return {
        "counts": [dice.integer(2, first // 3), first, middle, last, dice.integer(2, last // 3)]
    }


@question_exercise(
    title="How deep is the valley?",
    numbers=numbers,
    hints=[
        "Only the bars at 0, ½ and 1 matter. Compare the middle with the emptier end.",
        "Divide the difference of those two counts by the square root of their sum.",
    ],
)
def valley_depth(counts):
    _, first, middle, last, _ = counts
    end, fuller = sorted([first, last])
    root = round((end + middle) ** 0.5)
    depth = (end - middle) / root
    require(root**2 == end + middle and abs(depth - 2) > 0.4)
    bars = chart(xlabel="along the line", ylabel="points", xticks=PLACES, ylim=(0, 85))
    bars.bars(PLACES, counts, thickness=0.47).text(np.c_[PLACES, counts], counts, offset=(0, 9))
    verdict = "a valley, so they are two groups" if depth > 2 else "no valley, so we join them"
    return Problem(
        text="""
        The points of two neighbouring clusters are counted along the line between their centres,
        which are at 0 and 1. What is the depth of the valley between them, to one decimal place?
        It may be negative.
        """,
        figure=bars,
        alt=f"A histogram. The bars at {listed(PLACES)} hold {listed(counts)} points.",
        answer=depth,
        tolerance=0.06,
        worked=f"""
        1. The ends hold {first} and {last}, so the emptier has {end}. The middle has {middle}.
        2. Chance alone makes two such counts differ by about √({end} + {middle}) = {root}.
        3. The depth is ({end} − {middle}) / {root} = **{words(depth, 2)}**.

        It takes a depth of about 2 to count. Here there is {verdict}.
        """,
        mistakes=[
            Mistake(
                "the fuller end",
                (fuller - middle) / (fuller + middle) ** 0.5,
                "Use the emptier end. The slope of one skewed cloud is lower than its peak too.",
            ),
            Mistake("no root", depth / root, "Divide by the square root of the sum."),
            Mistake("not divided", end - middle, "Set that difference beside what chance gives."),
            Mistake(
                "wrong sign", -depth, "Take the middle from the end, so that a dip is positive."
            ),
        ],
    )
