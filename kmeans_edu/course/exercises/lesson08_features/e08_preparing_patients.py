from kmeans_edu.course.exercise import Written

preparing_patients = Written(
    name="preparing_patients",
    title="A clinic's table",
    question="""
    A clinic wants to group its patients. Its table has five columns:

    - patient number
    - age
    - yearly cost of care: mostly hundreds, with a few above 100,000
    - blood group, coded 1 to 4
    - weight, with 0 where it was not taken

    In a few sentences, say what you would do with each column before running k-means, and why.
    """,
    rubric=[
        "Leaves out the patient number, and one-hot encodes or leaves out the blood group, "
        "because differences between those numbers mean nothing.",
        "Treats a weight of 0 as missing, and fills it with a typical value or drops the row.",
        "Takes the logarithm of cost, because a few huge values would otherwise take the centres.",
        "Scales the numeric columns, after the other steps, so that no unit decides the clusters.",
    ],
    hints=[
        "For each column, ask what it means for two patients to differ by 1, and whether it means "
        "the same all along the column.",
        "Does the order of your steps matter? What would the zeros do to a standard deviation?",
    ],
    answer="""
    I would leave out the patient number, since close numbers do not mean similar patients. The
    blood group codes invent an order, so I would one-hot encode them, or leave the column out if it
    has no bearing on care. A weight of 0 is really a gap, and those patients would form a false
    cluster, so I would fill it with the median of the real weights. Cost has a long tail whose few
    huge values would take the centres, but they are real patients, so I would take log(1 + cost)
    and keep them. Last, I would standardise age, weight and log cost, so that their units do not
    decide the result.
    """,
)
