from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import bullets, listed


def numbers(dice):
    x, size = sorted(dice.sample(range(21), 5)), dice.integer(2, 4)
    return {"left": x[:size], "right": x[size:]}


def cost(group, centre):
    return sum((x - centre) ** 2 for x in group)


@question_exercise(
    title="A move that Lloyd would not make",
    numbers=numbers,
    hints=[
        "Write down the two new groups. Both of their means change.",
        "Add up each point's squared distance from the new mean of its group.",
    ],
)
def move_that_pays(left, right):
    mover, groups = left[-1], [left[:-1], [left[-1], *right]]
    old, new = ([sum(g) / len(g) for g in pair] for pair in ([left, right], groups))
    require(all(mean % 0.5 == 0 for mean in old + new))
    require(mover < sum(old) / 2 < right[0])  # It is a fixed point, with no tie.
    before, costs = cost(left, old[0]) + cost(right, old[1]), list(map(cost, groups, new))
    require(sum(costs) < before)
    return Problem(
        text=f"""
        On a line, the clusters {{{", ".join(map(str, left))}}} and {{{", ".join(map(str, right))}}}
        are a fixed point, with an SSE of {words(before)}. We move the {mover} to the other cluster
        anyway, and then update. What is the SSE now?
        """,
        answer=sum(costs),
        tolerance=0.01,
        worked=[
            bullets(
                f"One group is now {listed(group)}, with its mean at {words(mean)}. It costs "
                f"{' + '.join(f'{words(abs(x - mean))}²' for x in group)} = {words(part)}."
                for group, mean, part in zip(groups, new, costs)
            ),
            f"Together that is **{words(sum(costs))}**, down from {words(before)}. So the fixed "
            "point was not a local optimum. An assign step cannot see this, since it judges a move "
            "as if the centres would stay put.",
        ],
        mistakes=[
            Mistake(
                "no update",
                sum(map(cost, groups, old)),
                "That is the SSE with the centres where they were. Move each to its new mean.",
            ),
            Mistake(
                "old cluster not updated",
                cost(groups[0], old[0]) + costs[1],
                "The cluster that lost a point has a new mean too.",
            ),
            Mistake(
                "new cluster not updated",
                costs[0] + cost(groups[1], old[1]),
                "The cluster that gained a point has a new mean too.",
            ),
            Mistake("the saving", before - sum(costs), "That is the saving. Give the new SSE."),
        ],
    )
