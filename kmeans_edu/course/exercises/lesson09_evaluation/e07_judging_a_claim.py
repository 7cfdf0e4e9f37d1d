from kmeans_edu.course.exercise import Written

judging_a_claim = Written(
    name="judging_a_claim",
    title="Are they real?",
    question="""
    A report says: "k-means found four customer types. The mean silhouette is 0.41, which is
    positive, so the types are real." In a few sentences, say what is wrong with the argument, and
    what you would ask to see.
    """,
    rubric=[
        "Says that a positive silhouette is no proof: k-means scores about 0.4 on two features "
        "of structureless noise.",
        "Asks for a baseline: the same procedure on noise that has no groups, but has the data's "
        "size, spreads and correlations.",
        "Asks for evidence beyond the mean, such as the silhouette plot or a picture of the "
        "points, and says what it would show. A column that was not used to cluster counts only "
        "as a sign that the cut means something, since slices of one cloud differ in it too.",
    ],
    hints=[
        "What did the lesson's evenly scattered points score?",
        "A score needs something to be compared with. And what can a mean hide?",
    ],
    answer="""
    k-means gives every point its nearest centre, so its silhouette is positive on almost any data.
    Evenly scattered points with two features score about 0.4, and one long cloud scores more. So I
    would ask for the same procedure to be run on noise with no groups, but with as many rows and
    the same spreads and correlations, to see whether 0.41 stands out. I would also ask for the
    silhouette plot and a picture of the points, since the mean might hide one clear type and three
    slices of a single crowd. If the types differ in something that was not used to make them, such
    as who came back next year, the cut is useful. That would not show that they are distinct,
    because slices of one cloud also differ in anything that is correlated with the features.
    """,
)
