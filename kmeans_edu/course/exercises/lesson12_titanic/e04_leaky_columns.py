from kmeans_edu.course.exercise import Choice

leaky_columns = Choice(
    name="leaky_columns",
    title="Spot the leaks",
    question="""
    A hospital groups its patients, using last year's records. It hopes to tell, on the day that
    someone arrives, whether they will stay for more than a week. Which of these columns leak the
    answer?

    - **a.** The patient's age, which is strongly related to the length of stay.
    - **b.** The number of meals served to the patient.
    - **c.** The number of earlier stays in this hospital.
    - **d.** The ward on day eight, left blank if there was none.

    Give every letter that applies, in one pair of quotes, like `"xz"`.
    """,
    right="bd",
    explanations={
        "a": "Age may well say much about a stay, but it is known at the door. A strong clue is "
        "no leak if you would really have it in time.",
        "b": "Meals are counted as the stay goes on, so this is the length of stay in other units.",
        "c": "Earlier stays ended before this one began, so the number is known at the door.",
        "d": "The ward is harmless, but the gaps are not: the column is filled in only for those "
        "who stayed beyond a week, just as `boat` is only for those who reached one.",
    },
    hints=[
        "For each column, ask on which day somebody could first have written it down.",
        "A column can leak through its values, or through which rows have a value at all.",
    ],
    explanation="""
    **Why.** The test is when a value becomes known. Age and earlier stays are known at the door,
    however well they predict. Meals pile up during the stay, and the ward on day eight gives the
    answer away by being filled in at all.
    """,
)
