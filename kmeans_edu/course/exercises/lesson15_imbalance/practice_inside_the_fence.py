from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words
from kmeans_edu.views.scene import Panel


def numbers(dice):
    corner = dice.integer(0, 4, 2)
    X = dice.points(22)
    return {"X": X, "frauds": dice.integer(4, 8), "box": [corner, corner + dice.integer(3, 5, 2)]}


@question_exercise(
    title="Inside the fence",
    numbers=numbers,
    hints=[
        "Count three things: the frauds, the alarms, and the frauds among the alarms.",
        "Recall is a share of the frauds. Precision is a share of the alarms.",
    ],
)
def inside_the_fence(X, frauds, box):
    (left, bottom), (right, top) = low, high = box[0] - 0.5, box[1] + 0.5
    inside = ((low < X) & (high > X)).all(axis=1)
    caught, alarms = inside[:frauds].sum(), inside.sum()
    require(2 <= caught < min(frauds, alarms))
    recall, precision = caught / frauds, caught / alarms
    fence = [(left, bottom), (right, bottom), (right, top), (left, top)]
    plot = Panel().paths([fence], "muted", fill=0.15)
    plot.points(X[frauds:], 0, legend="honest").points(X[:frauds], 1, legend="fraud")
    return Problem(
        text="""
        Here are 22 test payments. A classifier raises the alarm for every payment in the tinted
        box. Give its recall and then its precision, as a list of two shares, to two decimal places.
        """,
        figure=plot,
        alt=f"The box runs from {words(low)} to {words(high)}. The frauds are at "
        f"{words(X[:frauds])}. The honest payments are at {words(X[frauds:])}.",
        answer=[recall, precision],
        tolerance=0.006,
        worked=f"""
        1. There are {frauds} frauds. The box holds {alarms} payments, of which {caught} are frauds.
        2. Recall is the share of the frauds that were caught: {caught} / {frauds} =
           **{words(recall)}**.
        3. Precision is the share of the alarms that were frauds: {caught} / {alarms} =
           **{words(precision)}**.
        """,
        mistakes=[
            Mistake(
                "swapped",
                [precision, recall],
                "Swap them. Recall is out of the frauds, and precision out of the alarms.",
            ),
            Mistake(
                "accuracy for precision",
                [recall, 1 - (frauds + alarms - 2 * caught) / 22],
                "Your second number is the accuracy. Precision looks only inside the box.",
            ),
            Mistake(
                "false alarms",
                [recall, 1 - precision],
                "Your second number is the share of the alarms that were false.",
            ),
        ],
    )
