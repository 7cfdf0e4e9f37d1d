import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require
from kmeans_edu.course.wording import listed, table


def numbers(dice):
    distances = [dice.sample(range(2, 20), 3) for _ in range(6)]
    return {
        "distances": np.array(distances),
        "moves": dice.sample([0.25, 0.75, 1.25, 1.75, 2.25], 3),
    }


@question_exercise(
    title="Who need not be measured?",
    numbers=numbers,
    hints=[
        "A point's lead is the distance to its second nearest centre, minus that to its nearest.",
        "Its own centre may back away while a rival comes closer. How much lead can that use up?",
    ],
)
def who_is_safe(distances, moves):
    nearest, second, farthest = np.sort(distances).T
    leads, longest = second - nearest, max(moves)
    safe = (leads > 2 * longest) * 1
    require(2 <= safe.sum() <= 4)
    return Problem(
        text=[
            "Here are the plain distances from six points to three centres.",
            table(["Point", *"ABCDEF"], [[f"To centre {j}", *distances[:, j]] for j in range(3)]),
            f"The centres then move by {listed(moves)}. By the lesson's rule about leads, which "
            "points are sure to keep their cluster? (The rule uses only the longest move.) Give a "
            "list of six numbers, from A to F: 1 for a safe point, and 0 for any other.",
        ],
        answer=safe,
        worked=f"""
        1. In each column, take the smallest distance from the second smallest. The leads
           are {listed(leads)}.
        2. The longest move is {longest}. A point's own centre may back away by that much while a
           rival comes as much closer, so a lead can shrink by {2 * longest}.
        3. A point is safe if its lead is more than that, which gives **{safe.tolist()}**.
        """,
        mistakes=[
            Mistake(
                "one move",
                (leads > longest) * 1,
                "You allowed for one move. Two centres can move against a point at once.",
            ),
            Mistake(
                "lead over the farthest",
                (farthest - nearest > 2 * longest) * 1,
                "A lead is over the second nearest centre, since that is the closest threat.",
            ),
            Mistake("reversed", 1 - safe, "The other way round: give 1 for a safe point."),
        ],
    )
