from kmeans_edu.course.exercise import Choice

loudest_feature = Choice(
    name="loudest_feature",
    title="Who has the say?",
    question="""
    An estate agent clusters flats on three features, with no scaling.

    | Feature | Mean | Standard deviation |
    |---|---|---|
    | Year built | 2,010 | 3 |
    | Floor area, in square metres | 70 | 25 |
    | Bedrooms | 2 | 1 |

    Which feature does most to decide the clusters?

    - **a.** The year, because its values are much the largest.
    - **b.** The area, because its values differ the most.
    - **c.** The bedrooms, because their spread is the largest as a share of their mean.
    - **d.** None of them: each is one term of the distance, so each has a third of the say.

    Give a letter in quotes, like `"z"`.
    """,
    right="b",
    explanations={
        "a": "Its values are the largest, but a distance is made of differences. Take 2,000 from "
        "every year and no distance changes.",
        "b": "Its values differ the most from one row to the next. Its variance is 625, against 9 "
        "for the year and 1 for the bedrooms.",
        "c": "Its spread is the largest beside its own mean, but k-means never compares a "
        "difference with a mean. Two flats differ by a bedroom or two, and that is all it sees.",
        "d": "Each is one term of the sum, but the terms are of very different sizes. Work out "
        "the squared distance between two typical flats.",
    },
    hints=[
        "Make up two ordinary flats, and write out the three terms of their squared distance.",
        "Which of the two columns of the table tells you how much two flats are likely to differ?",
    ],
    explanation="""
    **Why.** The variances are 9, 625 and 1, so the area has 625 parts in 635, or 98%. The column of
    means plays no part, because a mean cancels in every difference.
    """,
)
