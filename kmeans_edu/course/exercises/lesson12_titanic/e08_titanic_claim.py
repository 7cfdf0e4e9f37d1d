from kmeans_edu.course.exercise import Written

titanic_claim = Written(
    name="titanic_claim",
    title="Reply to a claim",
    question="""
    A blog post uses the naive recipe and says: "Without ever seeing who survived, k-means predicts
    survival with 70% accuracy, so it has discovered the two kinds of passenger." Write a short
    reply. Say what is wrong with the claim, and what could fairly be said.
    """,
    rubric=[
        "Sets 70% against a baseline: 62% for guessing that all died, or 78% for sex alone.",
        "Says that the recipe did see the outcome, through the lifeboat column.",
        "Says that the groups depend on arbitrary choices (codes, features or k), or that "
        "k-means aims at low SSE and not at survival.",
        "Offers a fair claim: a description of the groups, with survival compared afterwards.",
    ],
    hints=[
        'Take the claim a phrase at a time: "without ever seeing", "70%", "the two kinds".',
        "What did we end up saying about the passengers, and when did we look at `survived`?",
    ],
    answer="""
    The recipe did see who survived, because it kept the lifeboat column, which was filled in
    afterwards and agrees with survival for 98% of passengers. Even so, 70% is weak: guessing that
    everyone died scores 62%, and sex alone scores 78%. Nor are these "the" two kinds. They change
    with the arbitrary codes given to the text, and k-means only seeks a low SSE, whatever we hope
    it will find. It would be fair to say that, on six features known at boarding, the passengers
    divide mainly into dear and cheap tickets, and then to report how many in each group survived.
    """,
)
