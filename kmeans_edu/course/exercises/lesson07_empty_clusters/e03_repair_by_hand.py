import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.course.wording import listed


def numbers(dice):
    x = sorted(dice.sample(range(26), 5))
    return {"x": x, "start": [*sorted(dice.sample(x, 2)), 5 * dice.integer(9, 14)]}


def assigned(x, centers):
    gaps = np.abs(np.subtract.outer(x, centers))
    require(np.diff(np.sort(gaps))[:, 0].all())
    return gaps.argmin(axis=1)


def means(x, labels):
    require(len(set(labels)) == labels.max() + 1)
    return np.bincount(labels, x) / np.bincount(labels)


@question_exercise(
    title="A repair by hand",
    numbers=numbers,
    usual={"x": [0, 1, 7, 20, 21], "start": [1, 20, 50]},
    hints=[
        "Write each point's distance to its own centre. The largest says where centre 2 goes.",
        "After the repair, centre 2 sits on a point. Which points does each centre get now?",
    ],
    explanation="Where the empty centre happened to be plays no part in the choice.",
)
def repair_by_hand(x, start):
    before = assigned(x, start)
    errors = np.abs(np.array(x) - np.array(start)[before])
    require(before.max() == 1 and np.diff(np.sort(errors))[-1] > 0)
    worst = x[errors.argmax()]
    repaired = [*start[:2], worst]
    after = assigned(x, repaired)
    answer = means(x, after)
    require((answer % 0.5 == 0).all())

    def moved_to(point):
        require(point not in start)
        return means(x, assigned(x, [*start[:2], point]))

    return Problem(
        text=f"""
        The points are {listed(x)}. Centres 0, 1 and 2 are at {listed(start)}. Assign the points,
        and move the empty centre by the farthest-point rule. Then assign again, and update. Where
        are the three centres now? Give a list of three numbers, in the order of the centres.
        """,
        answer=answer,
        tolerance=0.01,
        worked=f"""
        1. The labels are {listed(before)}, so centre 2 is empty.
        2. The points are {listed(errors)} away from their own centres. The farthest is {worst}, so
           the centres become {listed(repaired)}.
        3. Assigning again gives the labels {listed(after)}.
        4. The means of those clusters are **{listed(map(words, answer))}**.
        """,
        mistakes=[
            Mistake(
                "before the update",
                repaired,
                "The repair is right. Now assign again, and move each centre to its mean.",
            ),
            Mistake(
                "not assigned again",
                [*means(x, before), worst],
                f"The repair is right, but {worst} still counts towards its old cluster. Assign "
                "again first.",
            ),
            Mistake(
                "farthest from the empty centre",
                moved_to(x[0]),
                f"{x[0]} is farthest from the empty centre. Measure each from its own centre.",
            ),
            Mistake(
                "nearest to the empty centre",
                moved_to(x[-1]),
                f"{x[-1]} is nearest to the empty centre. Take the point that is farthest from its "
                "own.",
            ),
            Mistake(
                "sorted",
                np.sort(answer),
                "The places are right. Keep the centres in their order: it is centre 2 that moved.",
            ),
        ],
    )
