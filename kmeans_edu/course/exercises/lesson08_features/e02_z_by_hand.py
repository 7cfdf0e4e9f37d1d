from kmeans_edu.course.exercise import Mistake, value_exercise


@value_exercise(
    title="A z-score by hand",
    tolerance=0.006,
    praise="That parcel is one and a half standard deviations heavier than the mean.",
    mistakes=[
        Mistake("variance", 6 / 16, "You divided by the variance. Take its square root first."),
        Mistake(
            "divides by n - 1",
            6 / 20**0.5,
            "Your variance divides by 4. Here it is the plain mean of the five squares.",
        ),
        Mistake("not centred", 13 / 4, "Subtract the mean before you divide."),
        Mistake("not scaled", 6, "That is how far it is from the mean. One step remains."),
        Mistake("wrong sign", -1.5, "Take the mean from the value: above the mean is positive."),
        Mistake(
            "sum of squares",
            6 / 80**0.5,
            "You took the root of the sum of the squares. The variance is their mean.",
        ),
        Mistake(
            "unsquared",
            6 / 3.2,
            "You averaged the distances from the mean. Square them, average, then take the root.",
        ),
    ],
    hints=[
        "Find the mean, and write down how far each of the five weights is from it.",
        "The variance is the mean of the squares of those five numbers, and the standard "
        "deviation is its square root. It comes out whole.",
    ],
    explanation="""
    **Working.** The mean is 7, so the parcels are −6, −2, 0, 2 and 6 from it. The squares add up to
    80, the variance is 80 / 5 = 16, and the standard deviation is 4. The heaviest is 6 / 4 = 1.5
    standard deviations above the mean. Weigh the parcels in grams and you get 6,000 / 4,000, the
    same.
    """,
)
def z_by_hand():
    """
    Five parcels weigh 1, 5, 7, 9 and 13 kg. With a pencil, find the z-score of the heaviest, to two
    decimal places. As in the lesson, the variance is the mean of the five squared distances from
    the mean.
    """
    return (13 - 7) / 4
