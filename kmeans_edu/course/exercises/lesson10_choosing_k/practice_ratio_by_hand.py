from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, require, words


def numbers(dice):
    k = dice.integer(3, 6)
    within = 10 * dice.integer(2, 12)
    return {
        "n": k + dice.pick([10, 20, 30, 40, 60]),
        "k": k,
        "total": within + 20 * dice.integer(6, 45),
        "within": within,
    }


@question_exercise(
    title="A variance ratio by hand",
    numbers=numbers,
    hints=[
        "W is the SSE that is left, and B is the SSE that has been removed.",
        "Share B among the centres that were added. Share W among the points, less one a centre.",
    ],
)
def ratio_by_hand(n, k, total, within):
    between = total - within
    top, bottom = between / (k - 1), within / (n - k)
    require(top % 1 == bottom % 0.5 == top % bottom == 0)
    return Problem(
        text=f"""
        With one cluster, {n} points have an SSE of {total}. With {k} clusters, their SSE is
        only {within}. What is the variance ratio for k = {k}?
        """,
        answer=top / bottom,
        tolerance=0.05,
        worked=f"""
        1. The SSE left within the clusters is W = {within}, so B = {total} − {within} = {between}
           has been removed.
        2. The top is B / (k − 1) = {between} / {k - 1} = {words(top)}.
        3. The bottom is W / (n − k) = {within} / {n - k} = {words(bottom)}.
        4. Their ratio is **{words(top / bottom)}**. It means little until it is set beside the
           ratio for another k.
        """,
        mistakes=[
            Mistake(
                "total for B",
                total / (k - 1) / bottom,
                "B is the SSE that was removed. Take W from the SSE of one cluster.",
            ),
            Mistake("plain ratio", between / within, "Divide B by k − 1, and W by n − k, first."),
            Mistake(
                "divided by k",
                between / k / bottom,
                "There was one centre already, so only k − 1 were added.",
            ),
            Mistake("divided by n", top * n / within, "Divide W by n − k, and not by n."),
        ],
    )
