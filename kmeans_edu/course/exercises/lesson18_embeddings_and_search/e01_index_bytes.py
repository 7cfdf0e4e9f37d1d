from kmeans_edu.course.exercise import Mistake
from kmeans_edu.course.question import Problem, question_exercise, words


def numbers(dice):
    return {
        "millions": dice.integer(2, 30),
        "m": dice.pick([384, 768, 1536]),
        "width": dice.pick([4, 12, 16, 32]),
        "bits": dice.pick([2, 4, 6, 8]),
    }


@question_exercise(
    title="Will it fit?",
    numbers=numbers,
    usual={"millions": 10, "m": 768, "width": 16, "bits": 6},
    hints=[
        "How many pieces has a row? Each is stored as one label.",
        "With b bits you can tell 2 to the power b labels apart, and 8 bits make a byte.",
    ],
)
def index_bytes(millions, m, width, bits):
    pieces = m // width
    row = pieces * bits / 8
    return Problem(
        text=f"""
        You have {millions} million embeddings of {m} features. Product quantisation cuts each into
        pieces of {width} features, with {2**bits} centres for each piece. How many megabytes
        (millions of bytes) do the labels take, with no bit wasted?
        """,
        answer=millions * row,
        tolerance=0.5,
        worked=f"""
        1. A row has {m} / {width} = {pieces} pieces.
        2. One label of {2**bits} takes {bits} bits, since 2 to the power {bits} is {2**bits}.
        3. So a row takes {pieces} × {bits} / 8 = {words(row)} bytes.
        4. {millions} million of them take **{words(millions * row)}** megabytes, where the
           originals took {words(millions * m * 4)}.
        """,
        mistakes=[
            Mistake("bits", millions * pieces * bits, "Those are megabits. A byte is 8 bits."),
            Mistake(
                "a label for each feature",
                millions * m * bits / 8,
                f"One label stands for a whole piece of {width} features.",
            ),
            Mistake(
                "a bit for each centre",
                millions * pieces * 2**bits / 8,
                f"Telling {2**bits} centres apart takes far fewer than {2**bits} bits.",
            ),
        ],
    )
