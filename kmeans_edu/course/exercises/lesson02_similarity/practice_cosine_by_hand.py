import numpy as np

from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, redrawn, require, words
from kmeans_edu.course.wording import table

WORDS = ["serve", "court", "match", "coach"]


def numbers(dice):
    def counts():
        drawn = dice.integer(0, 8, 4)
        require((drawn**2).sum() in np.arange(3, 13) ** 2 and (drawn == 0).sum() <= 1)
        return drawn

    return {"a": redrawn(counts), "b": redrawn(counts)}


@question_exercise(
    title="The angle between two articles",
    numbers=numbers,
    hints=[
        "You need the dot product, and the length of each article's arrow. The lengths are whole.",
        "The similarity is the dot product over both lengths. The distance is 1 minus that.",
    ],
)
def cosine_by_hand(a, b):
    dot = a @ b
    first, second = (round((x @ x) ** 0.5) for x in (a, b))
    similarity = dot / (first * second)
    return Problem(
        text=[
            "Here is how often two articles use four words.",
            table(["Article", *WORDS], [["A", *a], ["B", *b]]),
            "What is the cosine *distance* between them, to two decimal places?",
        ],
        answer=1 - similarity,
        tolerance=0.006,
        worked=f"""
        1. The dot product is {" + ".join(f"{x} × {y}" for x, y in zip(a, b))} = {dot}.
        2. A's length is √{a @ a} = {first}, and B's is √{b @ b} = {second}.
        3. The similarity is {dot} / ({first} × {second}) = {words(similarity)}.
        4. The distance is 1 minus that: **{words(1 - similarity)}**.
        """,
        mistakes=[
            Mistake("similarity", similarity, "That is the similarity. Take it from 1."),
            Mistake(
                "no roots",
                1 - similarity / (first * second),
                "You divided by the squared lengths. Take their roots first.",
            ),
            Mistake(
                "totals for lengths",
                1 - dot / (a.sum() * b.sum()),
                "An arrow's length is its Euclidean distance from the origin, not its total.",
            ),
            Mistake(
                "lengths added", 1 - dot / (first + second), "Multiply the two lengths together."
            ),
        ],
    )
