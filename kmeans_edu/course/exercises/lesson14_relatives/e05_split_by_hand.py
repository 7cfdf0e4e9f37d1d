import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, redrawn, require, words
from kmeans_edu.course.wording import bullets, listed

from .shared import same_rows


def numbers(dice):
    def feature():
        values = dice.integer(0, 14, 4)
        require(values.sum() % 4 == 0 and values.var() in (1, 4, 9, 16, 25))
        return values

    return {"X": np.column_stack([redrawn(feature), redrawn(feature)])}


@question_exercise(
    title="A split by hand",
    numbers=numbers,
    usual={"X": np.array([[0, 1], [2, 1], [0, 9], [2, 9]])},
    hints=[
        "Find the mean, and then each feature's standard deviation: the root of the mean squared "
        "difference from it.",
        "Both new centres keep the mean's value in the narrower feature. In the wider one, add "
        "and subtract half of its deviation.",
    ],
    explanation="A split need only point the centres in different directions. Updates do the rest.",
)
def split_by_hand(X):
    mean, deviations = X.mean(axis=0), X.std(axis=0)
    require(deviations[0] != deviations[1] and len(set(map(tuple, X))) == 4)
    widest = deviations == deviations.max()
    half = widest * deviations / 2

    def either_side(shift):
        return np.array([mean - shift, mean + shift])

    slips = {
        "a whole deviation": (
            2 * half,
            "That is a whole deviation each way. The split moves them half as far.",
        ),
        "variance": (half * deviations, "That is half the variance. Take its root first."),
        "both features": (deviations / 2, "Move along the widest feature only."),
        "narrowest feature": (deviations / 2 - half, "That is the narrower of the features."),
    }
    return Problem(
        text=f"""
        ISODATA has decided to split the cluster {words(X)}. Where does it put the two new centres,
        before any update? For a standard deviation, divide by n, as NumPy's `std` does. Answer in
        the form `[[x, y], [x, y]]`, in either order.
        """,
        answer=either_side(half),
        judge=lambda got, expected: same_rows(got, expected, "Your answer"),
        worked=[
            f"The mean is {words(mean)}.",
            bullets(
                f"In {name} the points differ from it by {listed(map(words, offsets))}. The mean "
                f"square is {words(deviation**2)}, so the deviation is {words(deviation)}."
                for name, offsets, deviation in zip("xy", (X - mean).T, deviations)
            ),
            f"The wider is {'xy'[widest.argmax()]}, and half of its deviation is "
            f"{words(half.max())}. Going that far each way gives **{words(either_side(half))}**.",
        ],
        mistakes=[
            Mistake(name, either_side(sign * shift), diagnosis)
            for name, (shift, diagnosis) in slips.items()
            for sign in (1, -1)
        ],
    )
