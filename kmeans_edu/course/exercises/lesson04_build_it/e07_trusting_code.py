from kmeans_edu.course.exercise import Written

trusting_code = Written(
    name="trusting_code",
    title="Would you trust it?",
    question="""
    A friend's k-means gives the right centres on the six points, and they say that this shows it
    works. In a few sentences, say why it does not. Then describe two more tests, and the fault that
    each could uncover.
    """,
    rubric=[
        "Says why one easy example shows little: a faulty program can get it right.",
        "Gives one concrete test, with what the right outcome is and a fault that it would expose.",
        "Gives a second test, aimed at a different fault.",
    ],
    hints=[
        "The first attempt in the lesson got the six points right too. What caught it out?",
        "A test need not know the answer. What must be true of any finished run? What should "
        "happen when you mirror the data, or change its units?",
    ],
    answer="""
    One easy example shows little: the six points are so well separated that even a loop which
    stops too early gets them right. First, I would run it on data that needs many rounds, then
    apply one more round to its answer. A finished run does not move, so any change exposes a bad
    stopping rule. Second, I would give it the same points as integers and as floats, with three
    features and four centres. The answers should match each other and scikit-learn's from that
    start, or else it truncates the means or assumes two columns.
    """,
)
