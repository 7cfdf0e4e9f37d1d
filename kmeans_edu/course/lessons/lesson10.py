"""Lesson 10: ways to choose k, and what each can and cannot say."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.api import metrics
from kmeans_edu.core.vocabulary import Floats, Labels, Points, Rng
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import distinct_rows, points_and_labels

NOTEBOOK = "10_choosing_k"

# elbow_k


def depths(ks: Labels, sse: Floats) -> Floats:
    """How far each SSE lies below the chord."""
    return np.interp(ks, ks[[0, -1]], sse[[0, -1]]) - sse


def falling_curve(rng: Rng, ks: Labels) -> Floats:
    """Whole numbers that fall ever more slowly, with one clear deepest point."""
    while True:
        slopes = np.sort(rng.choice(np.arange(1, 15), len(ks) - 1, replace=False) ** 2)
        rises = np.cumsum(slopes * np.diff(ks)[::-1])
        sse = rng.integers(5, 400) + np.append(rises[::-1], 0.0)
        if np.diff(np.sort(depths(ks, sse)))[-1] > 0.5:
            return sse


def elbow_cases(rng: Rng) -> Iterator[Case]:
    yield Case(ks=np.arange(1, 6), sse=np.array([100.0, 60, 30, 25, 20]))
    for last in (4, 5, 6, 6, 7, 8, 8, 10, 12):
        ks = np.arange(1, last + 1)
        yield Case(ks=ks, sse=falling_curve(rng, ks))
        yield Case("ks that do not start at 1", ks=ks + 3, sse=falling_curve(rng, ks))
    for uneven in ([1, 2, 4, 8, 16], [2, 3, 5, 10, 20, 40], [1, 5, 6, 7, 8, 9]):
        ks = np.array(uneven)
        yield Case("unevenly spaced ks", ks=ks, sse=falling_curve(rng, ks))
    sse = np.array([100.0, 70, 45, 25, 20])
    yield Case("unevenly spaced ks", ks=np.array([1, 2, 3, 4, 20]), sse=sse)
    yield Case("unevenly spaced ks", ks=np.array([1, 2, 3, 8, 20]), sse=sse)
    yield Case(
        "a curve that rises above its chord",
        ks=np.arange(1, 6),
        sse=np.array([100.0, 98, 95, 30, 20]),
    )
    yield Case(
        "very small values", ks=np.arange(1, 7), sse=falling_curve(rng, np.arange(1, 7)) * 1e-12
    )


@function_exercise(
    cases=elbow_cases,
    hints=[
        "The chord is a straight line through `(ks[0], sse[0])` and `(ks[-1], sse[-1])`. What is "
        "its slope?",
        "Its height at k is `sse[0]` plus the slope times how far k is past `ks[0]`. With the "
        "array `ks` in place of k, you get all the heights at once.",
        "Take `sse` from those heights. `argmax` gives a position, and you want the k there.",
    ],
)
def elbow_k(ks: Labels, sse: Floats) -> int:
    return int(ks[depths(ks, sse).argmax()])


@elbow_k.mistake("This is the elbow's position in the array. Return the k at that position.")
def position_for_k(ks: Labels, sse: Floats) -> Any:
    return depths(ks, sse).argmax()


@elbow_k.mistake("It adds 1 to a position, which gives k only when `ks` is 1, 2, 3 and so on.")
def position_plus_one(ks: Labels, sse: Floats) -> Any:
    return depths(ks, sse).argmax() + 1


@elbow_k.mistake(
    "The chord falls by the same amount at each entry, but `ks` may have uneven steps."
)
def evenly_spaced(ks: Labels, sse: Floats) -> Any:
    return ks[depths(np.arange(len(ks)), sse).argmax()]


@elbow_k.mistake(
    "It always picks the last k, as the lowest SSE does. Measure each point from the chord."
)
def lowest_sse(ks: Labels, sse: Floats) -> Any:
    return ks[-1]


@elbow_k.mistake(
    "It picks the point that is least far below the chord. Check which way round you subtract."
)
def wrong_side(ks: Labels, sse: Floats) -> Any:
    return ks[depths(ks, sse).argmin()]


@elbow_k.mistake("This is the end of the steepest fall, which is nearly always the first one.")
def steepest_fall(ks: Labels, sse: Floats) -> Any:
    return ks[np.diff(sse).argmin() + 1]


@elbow_k.mistake("It counts distance above the chord too. An elbow lies below it.")
def either_side(ks: Labels, sse: Floats) -> Any:
    return ks[np.abs(depths(ks, sse)).argmax()]


# moving_elbow

moving_elbow = Value(
    name="moving_elbow",
    answer=[2, 3, 4],
    praise="The birds stayed the same, and the elbow moved.",
    mistakes=[
        Mistake(
            "positions",
            [1, 2, 3],
            "These are positions in the array. Each elbow should be the k at that position.",
        ),
        Mistake(
            "one range",
            [4, 4, 4],
            "You used the whole curve each time. Cut both arrays short, so that the chord ends "
            "at the last k of that range.",
        ),
    ],
    hints=[
        "`ks[:6]` and `sse[:6]` are the curve from k = 1 to k = 6.",
        "Call your `elbow_k` three times, on the first 6, 12 and 20 entries of both arrays.",
    ],
)

# variance_ratio


def ratio_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, labels in points_and_labels(rng):
        if 1 < labels.max() + 1 < len(X) and between_and_within(X, labels)[0] > 1e-6 * X.var():
            yield Case(trait, X=X, labels=labels)
    yield Case(X=np.array([[0.0], [2], [10], [12]]), labels=np.array([0, 0, 1, 1]))


@function_exercise(
    cases=ratio_cases,
    may_use=["update", "sse", "squared_distances"],
    hints=[
        "You need two SSEs: that of the clusters about their own means, and that of all the "
        "points about one overall mean. B is the second minus the first.",
        "`km.update(X, labels, k)` gives the clusters' means, and `X.mean(axis=0)` the overall "
        "one. k is one more than the largest label.",
    ],
)
def variance_ratio(X: Points, labels: Labels) -> float:
    return metrics.variance_ratio(X, labels)


def between_and_within(X: Points, labels: Labels) -> tuple[float, float]:
    within = ((X - km.plain.update(X, labels, labels.max() + 1)[labels]) ** 2).sum()
    return ((X - X.mean(axis=0)) ** 2).sum() - within, within


def ratio(between: float, within: float, labels: Labels) -> Any:
    n, k = len(labels), labels.max() + 1
    return (between / (k - 1)) / (within / (n - k))


@variance_ratio.mistake(
    "This is B / W, which rises with every extra cluster. Divide B by k − 1, and W by n − k."
)
def no_charge_for_clusters(X: Points, labels: Labels) -> Any:
    return np.divide(*between_and_within(X, labels))


@variance_ratio.mistake("The ratio is upside down. The spread between clusters goes on top.")
def upside_down(X: Points, labels: Labels) -> Any:
    return 1 / metrics.variance_ratio(X, labels)


@variance_ratio.mistake("The top uses the whole one-cluster SSE. B is what is left after taking W.")
def total_for_between(X: Points, labels: Labels) -> Any:
    between, within = between_and_within(X, labels)
    return ratio(between + within, within, labels)


@variance_ratio.mistake(
    "The overall mean is one number for the whole table. It should be a point, with a mean for "
    "each feature."
)
def one_mean_for_all_features(X: Points, labels: Labels) -> Any:
    within = between_and_within(X, labels)[1]
    return ratio(((X - X.mean()) ** 2).sum() - within, within, labels)


@variance_ratio.mistake(
    "B counts each centre's squared distance from the overall mean once. It should count once "
    "for each point in that cluster."
)
def centres_not_weighted(X: Points, labels: Labels) -> Any:
    centers = km.plain.update(X, labels, labels.max() + 1)
    return ratio(((centers - X.mean(axis=0)) ** 2).sum(), between_and_within(X, labels)[1], labels)


@variance_ratio.mistake(
    "The whole fraction is divided by n − k, where only W should be. Put brackets round the bottom."
)
def missing_brackets(X: Points, labels: Labels) -> Any:
    return metrics.variance_ratio(X, labels) / (len(X) - labels.max() - 1) ** 2


# gap_curve


def gap_cases(rng: Rng) -> Iterator[Case]:
    yield Case(sse=np.array([100.0, 10]), noise_sse=np.array([[100.0, 20], [100, 80]]))
    for sets, count in [(2, 3), (3, 2), (3, 3), (4, 4), (3, 5), (5, 4), (10, 8)]:
        noise = rng.integers(200, 900, (sets, count)) // np.arange(1, count + 1)
        sse = rng.integers(300, 900, count) // np.arange(1, count + 1) ** 2
        yield Case(sse=sse.astype(float), noise_sse=noise.astype(float))
    yield Case("very small values", sse=sse * 1e-12, noise_sse=noise * 1e-12)
    yield Case("data that is looser than noise", sse=sse * 50.0, noise_sse=noise * 1.0)
    yield Case("a single set of noise", sse=sse * 1.0, noise_sse=noise[:1] * 1.0)


@naming_truncation
@function_exercise(
    cases=gap_cases,
    hints=[
        "`np.log` works on a whole array. Take the logs first, and average afterwards.",
        "You want one average for each k, so the axis to use up is the one that runs over the "
        "sets of noise.",
    ],
)
def gap_curve(sse: Floats, noise_sse: Floats) -> Floats:
    return np.log(noise_sse).mean(axis=0) - np.log(sse)


@gap_curve.mistake("This is the log of the mean. The gap uses the mean of the logs.")
def log_of_the_mean(sse: Floats, noise_sse: Floats) -> Any:
    return np.log(noise_sse.mean(axis=0) / sse)


@gap_curve.mistake("The signs are reversed. Data that is tighter than noise has a positive gap.")
def wrong_sign(sse: Floats, noise_sse: Floats) -> Any:
    return -gap_curve.reference(sse, noise_sse)


@gap_curve.mistake("There are no logs, so the gap depends on the units, and shrinks with the SSE.")
def no_logs(sse: Floats, noise_sse: Floats) -> Any:
    return noise_sse.mean(axis=0) - sse


@gap_curve.mistake("These use logs to base 10. Use the natural logarithm, `np.log`.")
def base_ten(sse: Floats, noise_sse: Floats) -> Any:
    return gap_curve.reference(sse, noise_sse) / np.log(10)


@gap_curve.mistake("This is log(1 + SSE), which depends on the units. Use the plain `np.log`.")
def log_of_one_more(sse: Floats, noise_sse: Floats) -> Any:
    return gap_curve.reference(sse + 1, noise_sse + 1)


@gap_curve.mistake("The noise is averaged over every k at once. Each k needs its own average.")
def no_axis(sse: Floats, noise_sse: Floats) -> Any:
    return np.log(noise_sse).mean() - np.log(sse)


@gap_curve.mistake("This averages along each row, over the values of k. Use the other axis.")
def wrong_axis(sse: Floats, noise_sse: Floats) -> Any:
    return np.log(noise_sse).mean(axis=1) - np.log(sse)


# best_k


def clumps(rng: Rng, k: int) -> Points:
    """k tight groups of three, so evenly apart that any good run of k-means scores k highest."""
    return np.repeat(100.0 * np.eye(k), 3, axis=0) + distinct_rows(rng, 3 * k, k)


def best_k_cases(rng: Rng) -> Iterator[Case]:
    line = np.array([[0.0], [1], [20], [21], [50], [51]])
    yield Case(X=line, ks=[2, 3, 4])
    for k, ks in [(2, [2, 3]), (4, [2, 4]), (3, [3, 5]), (4, [5, 4, 2])]:
        yield Case(X=clumps(rng, k), ks=ks)


@function_exercise(
    cases=best_k_cases,
    may_use=["kmeans", "silhouette", "silhouette_samples"],
    hints=[
        "Print `scores` beside `ks`. Is the largest score where you expect? What comes back?",
        "`np.argmax` gives a position in `scores`. Which list turns a position into a k?",
    ],
)
def best_k(X: Points, ks: list[int]) -> int:
    return ks[int(np.argmax(silhouettes(X, ks)))]


def silhouettes(X: Points, ks: list[int]) -> list[float]:
    return [
        metrics.silhouette(X, km.kmeans(X, k, init="farthest", refine=False).labels) for k in ks
    ]


@best_k.given
def returns_the_position(X: Points, ks: list[int]) -> Any:
    return np.argmax(silhouettes(X, ks))


@best_k.mistake("Adding 2 to the position works only when `ks` is 2, 3, 4 and so on.")
def position_plus_two(X: Points, ks: list[int]) -> Any:
    return returns_the_position(X, ks) + 2


@best_k.mistake("Adding to the position works only when `ks` goes up in steps of 1.")
def position_plus_the_first(X: Points, ks: list[int]) -> Any:
    return returns_the_position(X, ks) + ks[0]


@best_k.mistake("This is the best score. Return the k that earned it.")
def score_for_k(X: Points, ks: list[int]) -> Any:
    return max(silhouettes(X, ks))


reading_the_curves = Choice(
    name="reading_the_curves",
    right="d",
    explanations={
        "a": "Noise has an elbow too, and the silhouette must peak somewhere. Neither is able to "
        "vote for one cluster, so their agreement cannot rule it out.",
        "b": "SSE falls with every extra centre, on any data, so its lowest value is always at "
        "the end of the range.",
        "c": "One oval cloud is cut across its length in the same place every time. A cut can be "
        "stable without there being any space between its two sides.",
        "d": "Only the gap asks whether there are clusters at all, and at no k do these points "
        "beat noise. You may still cut them up for a purpose, as with sizes of shirt.",
    },
    hints=[
        "What would each of these measures show for one oval cloud of points?",
        "Which of them is able to answer k = 1?",
    ],
)

defending_k = Written(
    name="defending_k",
    question=(
        "A shop can afford to write at most three different newsletters. On its customers the "
        "silhouette peaks at k = 2, the variance ratio and the gap peak at 5, and stability is "
        "near 1 at 2 and 5 but 0.6 at 3. What would you recommend, and what would you check?"
    ),
    rubric=[
        "Explains the disagreement: there may be five groups that fall into two families, so "
        "both 2 and 5 can be real.",
        "Recommends a number of newsletters that the shop can afford, and ties it to the purpose.",
        "Uses the low stability at 3: that split would change with another sample of customers.",
        "Names a check, such as reading the clusters' profiles to see whether they call for "
        "different newsletters.",
    ],
    hints=[
        "Which data in the lesson had good scores at both 2 and 5? What did it look like?",
        "The shop may write fewer than three. What does a stability of 0.6 say about the third?",
    ],
)

EXERCISES = [
    elbow_k,
    moving_elbow,
    variance_ratio,
    gap_curve,
    best_k,
    reading_the_curves,
    defending_k,
]
