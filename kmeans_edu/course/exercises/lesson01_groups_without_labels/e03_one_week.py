import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import bullets, listed


def numbers(dice):
    return {"houses": sorted(dice.sample(range(25), 6)), "start": sorted(dice.sample(range(25), 2))}


def groups_for(houses, preachers):
    line = sum(preachers) / 2
    require(line not in houses and houses[1] < line < houses[-2])
    return [[x for x in houses if x < line], [x for x in houses if x > line]]


@question_exercise(
    title="One week, by hand",
    numbers=numbers,
    usual={"houses": [0, 1, 5, 6, 13, 17], "start": [3, 8]},
    praise="Next Sunday someone changes sides, so the story is not over yet.",
    hints=[
        "First decide who goes where. The dividing line is halfway between the two preachers.",
        "Average the addresses of the houses on each side of that line.",
    ],
)
def one_week(houses, start):
    groups = groups_for(houses, start)
    means = [sum(group) / len(group) for group in groups]
    require(all(mean % 0.5 == 0 for mean in means))
    movers = sorted(set(groups[0]) ^ set(groups_for(houses, means)[0]))
    require(len(movers) == 1)
    end = km.plain.lloyd(np.c_[houses] * 1.0, np.c_[start] * 1.0).centers.ravel()
    return Problem(
        text=f"""
        Six houses stand along a straight road, at {listed(houses)} km. Two preachers start at
        {start[0]} km and {start[1]} km. On Sunday each household goes to the nearer one, and on
        Monday the preachers move.

        Where do they stand after that one move? Give a list of two numbers, the smaller first.
        """,
        answer=means,
        tolerance=0.01,
        worked=[
            f"Halfway between the preachers is {words(sum(start) / 2)}. The houses before it go to "
            "the first, and the rest to the second.",
            bullets(
                f"The preacher from {place} gets {listed(group)}, and moves to their average, "
                f"{sum(group)} / {len(group)} = **{words(mean)}**."
                for place, group, mean in zip(start, groups, means)
            ),
            f"Halfway is now {words(sum(means) / 2)}, so next Sunday the house at {movers[0]} "
            f"switches. In the end the preachers settle at {listed(words(x, 2) for x in end)}.",
        ],
        mistakes=[
            Mistake("went on to the end", end, "That is where they end up. Stop after one move."),
            Mistake(
                "middle house",
                [np.median(group) for group in groups],
                "Those are the middle houses. A preacher goes to the average of the addresses.",
            ),
            Mistake(
                "midpoint of the ends",
                [(group[0] + group[-1]) / 2 for group in groups],
                "Those are halfway between the outermost houses. Every house counts in an average.",
            ),
            Mistake("swapped", means[::-1], "The right places. Give the smaller first."),
            Mistake(
                "sums",
                [sum(group) for group in groups],
                "Those are totals. Divide each by the number of houses.",
            ),
        ],
    )
