import numpy as np

from kmeans_edu.course.exercise import Case, Choice, Value, Written, function_exercise


def clouds(rng):  # Draw from rng, so that the hidden inputs differ from the practice ones.
    for n, m in [(2, 1), (5, 2), (40, 7)]:
        yield Case(X=rng.normal(size=(n, m)))
    yield Case("integer arrays", X=rng.integers(-9, 9, size=(6, 2)))


@function_exercise(cases=clouds, hints=["Find the mean first.", "Then take the largest distance."])
def radius(X):
    """Write `radius(X)`: the distance from the mean of `X` to its farthest row."""
    return np.linalg.norm(X - X.mean(axis=0), axis=1).max()


@radius.mistake("This is the squared distance. Take its root.")
def squared(X):
    return ((X - X.mean(axis=0)) ** 2).sum(axis=1).max()


by_hand = Value(name="by_hand", answer=7.5, tolerance=0.05, hints=["The mean is 2.5."])
shifted = Choice(
    name="shifted",
    right="b",
    explanations={"a": "The mean moves too.", "b": "The mean moves with the points."},
    hints=["Try it on two points."],
)
outliers = Written(
    name="outliers",
    question="Why is the radius a poor measure of a cluster's spread?",
    rubric=["Says that one point decides it.", "Offers a steadier measure."],
    hints=["Move one point far away."],
)

QUESTIONS = {
    "by_hand": "What is the radius of 0, 0, 0, 10?",
    "shifted": "Add 5 to every value. Does the radius **a.** grow by 5, or **b.** stay the same?",
}
EXERCISES = [radius, by_hand, shifted, outliers]
