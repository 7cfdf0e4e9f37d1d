from kmeans_edu.course.exercise import Choice

thinned_too_soon = Choice(
    name="thinned_too_soon",
    title="Thinned too soon",
    question="""
    Of 100,000 payments, 1,000 are frauds. An analyst keeps the frauds and 1,000 random honest
    payments, and cross-validates on those 2,000 rows. Recall and precision both come out at 90%.
    What should the bank expect when the model meets all its new payments?

    - **a.** Both near 90%, since no row was tested on a model that had seen it.
    - **b.** Precision near 90%, and a far lower recall.
    - **c.** Both far lower, since the model has seen so few of the honest payments.
    - **d.** Recall near 90%, and a far lower precision.

    Give a letter in quotes, like `"z"`.
    """,
    right="d",
    explanations={
        "a": "No row is tested on a model that saw it, but the test rows are half rare, and real "
        "payments are not. Count the alarms that the missing rows would have raised.",
        "b": "Recall looks only at the rare rows, and all of those were kept.",
        "c": "The model is the same one. More honest payments cannot change how it treats a fraud, "
        "but each is another chance of a false alarm.",
        "d": "It flags 1 in 10 honest payments. Among 99,000 that is 9,900 false alarms beside 900 "
        "frauds caught, a precision of about 8%. Thin the training rows only.",
    },
    hints=[
        "Which of the two scores depends on how many honest payments there are?",
        "In the test, 900 frauds were caught and 100 of the 1,000 honest payments were flagged. "
        "How many would be flagged out of 99,000?",
    ],
    explanation="""
    **Why.** The test had 900 true alarms and 100 false ones, so the model flags a tenth of honest
    payments. In real life there are 99 times as many of those, and precision falls to 900 / (900 +
    9,900), about 8%. Under-sampling is a part of training, so it belongs inside each fold, after
    the test rows have been set aside.
    """,
)
