from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, words


def numbers(dice):
    n = dice.pick([20, 40, 50, 100])
    back, mean = n * dice.integer(3, 9) // 10, 50 * dice.integer(4, 16)
    return {"n": n, "back": back, "mean": mean}


@question_exercise(
    title="Those who never came back",
    numbers=numbers,
    hints=["What did the missing households spend?", "Find the segment's total first."],
)
def lost_customers(n, back, mean):
    answer = back * mean / n
    return Problem(
        text=f"""
        A segment had {n} households. You take its later trips, and `groupby("household")` gives
        {back} totals, whose mean is {mean} dollars. How much did the segment's average household
        go on to spend?
        """,
        answer=answer,
        tolerance=0.5,
        worked=f"""
        1. The other {n - back} households never came back, so they have no rows. They spent 0.
        2. The segment spent {back} × {mean} = {back * mean} in all.
        3. Over all {n} households, that is **{words(answer)}** each.
        """,
        mistakes=[
            Mistake("survivors only", mean, "That is the average of those who came back."),
            Mistake("total", back * mean, "That is the segment's total. Share it out."),
            Mistake("upside down", n * mean / back, "Households that spent 0 lower the average."),
        ],
    )
