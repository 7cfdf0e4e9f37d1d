import numpy as np

import kmeans_edu as km
from kmeans_edu.course.bug_hunt import name_the_bug
from kmeans_edu.course.question import question_exercise, redrawn, require, words
from kmeans_edu.course.wording import listed, table

FAULTS = {
    "signed moves": "It stops once the moves, added with their signs, come to less than 0.0001.",
    "one centre rests": "It stops once any one centre stays where it was.",
    "fixed threshold": "It stops once no centre moves as far as 2.",
    "low cap": "It always stops after three rounds.",
}


def rounds(x, start):
    """The start, and the centres after each of six rounds."""
    X, path = np.c_[x], [np.array(start, dtype=float)]
    for _ in range(6):
        gaps = np.sort(np.abs(X - path[-1]))
        labels = np.abs(X - path[-1]).argmin(axis=1)
        require((gaps[:, 1] - gaps[:, 0]).min() > 0.01 and len(set(labels)) == 3)
        path.append(km.plain.update(X, labels, 3).ravel())
    return np.array(path)


def last_rounds(path, bug):
    """The round after which each suspect stops."""
    moves = np.diff(path, axis=0)
    total, longest = moves.sum(axis=1), np.abs(moves).max(axis=1)
    require(longest[-1] == 0 and (np.abs(longest - 2) > 0.051).all())
    require(((np.abs(total) > 0.051) | (longest == 0)).all())
    signs = [total < 0.0001, (moves == 0).any(axis=1), longest < 2, np.arange(6) == 2]
    stops = {name: int(sign.argmax()) + 1 for name, sign in zip(FAULTS, signs)}
    require(list(stops.values()).count(stops[bug]) == 1 and longest[stops[bug] :].any())
    return stops


def numbers(dice):
    bug = dice.pick(FAULTS)

    def run():
        x = sorted(dice.sample(range(31), 9))
        start = sorted(dice.sample(x, 3))
        last_rounds(rounds(x, start), bug)
        return {"x": x, "start": start}

    return redrawn(run) | {"suspects": dice.shuffled(FAULTS), "bug": bug}


@question_exercise(
    title="Why did this loop stop?",
    numbers=numbers,
    hints=[
        "Write down how far each centre moved in each round. A move to the left is negative.",
        "The rule must be true of the last round shown, and of no round before it.",
    ],
)
def faulty_loop(x, start, suspects, bug):
    path = rounds(x, start)
    stops = last_rounds(path, bug)
    last = stops[bug]
    headings = ["Centre 0", "Centre 1", "Centre 2"]
    names = ["Start", *(f"Round {r}" for r in range(1, last + 1))]
    moves = np.diff(path[: last + 1], axis=0)
    return name_the_bug(
        text=[
            f"Someone runs their k-means on the points {listed(x)}. Its assign and update are "
            "right. It prints the centres at the start and after every round, and then returns.",
            table(
                ["When", *headings], [[n, *(words(c, 2) for c in p)] for n, p in zip(names, path)]
            ),
            "The run was not finished: one more round would have moved a centre. Which stopping "
            "rule does it have?",
        ],
        faults=FAULTS,
        outcomes={
            name: f"stop after round {stops[name]}"
            if stops[name] <= last
            else f"still be going after round {last}"
            for name in suspects
        },
        culprit=bug,
        reasoning=[
            "Take each row from the next, to get the moves that the rule saw.",
            table(
                ["Moves in", *headings, "Total"],
                [[n, *(words(v, 2) for v in [*m, m.sum()])] for n, m in zip(names[1:], moves)],
            ),
            "For each rule, find the first round of which it is true.",
        ],
    )
