from kmeans_edu.course.exercise import Written

which_measure = Written(
    name="which_measure",
    title="Which measure?",
    question="""
    A music service counts the hours that each listener spends on each of 20 genres. One team wants
    to find listeners with similar taste. Another wants to plan for light and heavy users. In a few
    sentences: which measure should each use, and why?
    """,
    rubric=[
        "Chooses cosine (or distance after scaling each listener to length 1) for taste.",
        "Chooses Euclidean or Manhattan distance (or total hours) for light and heavy users.",
        "Explains both by what an arrow's length means here, and whether it should count.",
    ],
    hints=[
        "Picture two jazz lovers. One listens for 2 hours a week, the other for 40.",
        "Does each team want those two called alike? Which measure ignores the difference?",
    ],
    answer="""
    The direction of a listener's arrow is their mix of genres, and its length is how much they
    listen. The taste team should use cosine distance, so that two jazz lovers are alike whether
    they listen for 2 hours or 40. For the other team that difference is the whole point, and
    cosine would erase it. They should use Euclidean or Manhattan distance, or more simply
    replace the 20 features with one: total hours.
    """,
)
