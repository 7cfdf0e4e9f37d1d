"""Lesson 03: a round by hand, the SSE, the mean, and when to stop."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.core.lloyd import squared_distances, squared_errors
from kmeans_edu.core.vocabulary import Centers, Labels, Points, Rng
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import points_and_centers, shuffled_labels

NOTEBOOK = "03_the_algorithm"

first_round = Value(
    name="first_round",
    answer=[[0, 1], [6, 2]],
    tolerance=0.01,
    mistakes=[
        Mistake("ran to the end", [[1, 2 / 3], [7.5, 3]], "That is where it ends. Do one round."),
        Mistake("sums", [[0, 2], [18, 6]], "Those are sums. Divide each by its cluster's size."),
        Mistake("swapped", [[6, 2], [0, 1]], "The right centres. Put centre 0 first."),
        Mistake("medians", [[0, 1], [7, 2]], "That is the middle value. Take the mean."),
    ],
    hints=[
        "Assign first. For each point, compare its squared distances to (0, 0) and to (3, 0).",
        "Two points go to centre 0 and three to centre 1. Average each group's x, then its y.",
    ],
)

cost_of_moving = Value(
    name="cost_of_moving",
    answer=280,
    tolerance=0.01,
    praise="You never needed the points themselves.",
    mistakes=[
        Mistake("n left out", 55, "Every one of the points pays for the move, not just one."),
        Mistake("not squared", 80, "The extra cost goes with the square of the distance moved."),
        Mistake("only the extra", 250, "That is the extra cost. Add the SSE that it had before."),
        Mistake("manhattan", 520, "The centre moves in a straight line, by 3 and 4 at once."),
    ],
    hints=[
        "Look at the formula in 'Why the mean?'. It holds for each feature, and the features add.",
        "The new SSE is the old one, plus n times the squared distance from the mean.",
    ],
)


# sse and cluster_sse


def clusterings(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        yield Case(trait, X=X, centers=centers, labels=shuffled_labels(rng, len(X), len(centers)))
    X = np.array([[0.0, 0], [2, 1], [7, 4], [9, 9]])
    for labels in ([0, 0, 2, 2], [1, 0, 1, 1], [2, 1, 1, 2]):
        yield Case("a centre that no point has", X=X, centers=X[:3] + 1, labels=np.array(labels))


@function_exercise(
    cases=clusterings,
    may_use=["squared_distances"],
    hints=[
        "Point i's own centre is `centers[labels[i]]`, whether or not it is the nearest.",
        "`centers[labels]` has the same shape as X: each point's centre, in that point's row.",
        "Subtract that from X, square, and add up everything.",
    ],
)
def sse(X: Points, centers: Centers, labels: Labels) -> float:
    return float(squared_errors(X, centers, labels).sum())


@sse.mistake("This is the mean squared error. The S in SSE is for sum.")
def mean_over_points(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_errors(X, centers, labels).mean()


@sse.mistake("This is a mean over every coordinate. The S in SSE is for sum.")
def mean_over_coordinates(X: Points, centers: Centers, labels: Labels) -> Any:
    return ((X - centers[labels]) ** 2).mean()


@sse.mistake("This adds up distances, not squared distances.")
def not_squared(X: Points, centers: Centers, labels: Labels) -> Any:
    return np.sqrt(squared_errors(X, centers, labels)).sum()


@sse.mistake("This adds up Manhattan distances. Square each difference.")
def absolute_differences(X: Points, centers: Centers, labels: Labels) -> Any:
    return np.abs(X - centers[labels]).sum()


@sse.mistake("This is the square root of the SSE. There is no root anywhere in it.")
def root_at_the_end(X: Points, centers: Centers, labels: Labels) -> Any:
    return np.sqrt(squared_errors(X, centers, labels).sum())


@sse.mistake("It measures to each point's nearest centre. Use the centre that `labels` names.")
def nearest_centres(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_distances(X, centers).min(axis=1).sum()


@sse.mistake("It measures to every centre. Each point pays only for its own.")
def every_centre(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_distances(X, centers).sum()


@sse.mistake("The differences are added before squaring, so they can cancel. Square first.")
def summed_before_squaring(X: Points, centers: Centers, labels: Labels) -> Any:
    return ((X - centers[labels]).sum(axis=1) ** 2).sum()


@sse.mistake("It stops after the first point. Is the `return` inside the loop?")
def first_point_only(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_errors(X, centers, labels)[0]


@sse.mistake("This is one error for each point. Add them up.")
def not_added_up(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_errors(X, centers, labels)


@function_exercise(
    cases=clusterings,
    may_use=["squared_distances", "sse"],
    praise="Lesson 06 uses these to find where a centre is most needed.",
    hints=[
        "Start with `np.zeros(len(centers))`: a running total for each cluster.",
        "Go through the points. Add each one's squared error to the total that its label names.",
    ],
)
def cluster_sse(X: Points, centers: Centers, labels: Labels) -> np.ndarray:
    return np.bincount(labels, squared_errors(X, centers, labels), minlength=len(centers))


@cluster_sse.mistake("This is one total for all the points. Keep one for each cluster.")
def one_total(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_errors(X, centers, labels).sum()


@cluster_sse.mistake("Each total takes in every point. Count only the cluster's own.")
def every_point(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_distances(X, centers).sum(axis=0)


@cluster_sse.mistake("Each error replaces the one before. Add to the total, with `+=`.")
def last_point_only(X: Points, centers: Centers, labels: Labels) -> Any:
    totals = np.zeros(len(centers))
    totals[labels] = squared_errors(X, centers, labels)
    return totals


@cluster_sse.mistake("A centre that no point has is left out. Its total is 0.")
def unused_centre_left_out(X: Points, centers: Centers, labels: Labels) -> Any:
    return cluster_sse.reference(X, centers, labels)[np.unique(labels)]


@cluster_sse.mistake("The totals lose their fractions. Keep them in an array of floats.")
def integer_totals(X: Points, centers: Centers, labels: Labels) -> Any:
    return np.bincount(labels, np.floor(squared_errors(X, centers, labels)), len(centers))


# has_settled


def rounds(rng: Rng) -> Iterator[Case]:
    yield Case(old_labels=np.array([0, 0, 1]), new_labels=np.array([0, 1, 0]))
    yield Case(
        "changes that cancel", old_labels=np.array([0, 2, 1]), new_labels=np.array([1, 1, 1])
    )
    for n, k in [(3, 2), (4, 2), (6, 3), (9, 3), (500, 4)]:
        old = shuffled_labels(rng, n, k)
        yield Case(old_labels=old, new_labels=old.copy())
        for row in (0, n // 2, n - 1):
            new = old.copy()
            new[row] = (old[row] + 1) % k
            yield Case("one changed label", old_labels=old, new_labels=new)
        swapped = old.copy()
        swapped[[old.argmin(), old.argmax()]] = old.max(), old.min()
        yield Case("two points that trade places", old_labels=old, new_labels=swapped)


@function_exercise(
    cases=rounds,
    hints=[
        "Find two different lists of labels with the same cluster sizes.",
        "Compare the labels themselves, point by point. `a == b` does that for arrays.",
        "`a == b` is an array of True and False. `.all()` asks whether every one is True.",
    ],
)
def has_settled(old_labels: Labels, new_labels: Labels) -> bool:
    return np.array_equal(old_labels, new_labels)


@has_settled.given
def compares_sizes(old_labels: Labels, new_labels: Labels) -> bool:
    return sorted(old_labels) == sorted(new_labels)


@has_settled.mistake("One unchanged label is enough for it. All of them must be unchanged.")
def any_for_all(old_labels: Labels, new_labels: Labels) -> Any:
    return (old_labels == new_labels).any()


@has_settled.mistake("This is an answer for each point. Boil it down to one True or False.")
def one_answer_a_point(old_labels: Labels, new_labels: Labels) -> Any:
    return old_labels == new_labels


@has_settled.mistake("It is the wrong way round: True should mean that nothing changed.")
def reversed_answer(old_labels: Labels, new_labels: Labels) -> Any:
    return (old_labels != new_labels).any()


@has_settled.mistake("It adds the labels up, so one that rises can cancel one that falls.")
def compares_sums(old_labels: Labels, new_labels: Labels) -> Any:
    return old_labels.sum() == new_labels.sum()


@has_settled.mistake(
    "`a.all() == b.all()` boils each array down first. Compare first, then `.all()`."
)
def all_before_comparing(old_labels: Labels, new_labels: Labels) -> Any:
    return old_labels.all() == new_labels.all()


after_assign = Choice(
    name="after_assign",
    right="a",
    explanations={
        "a": "The assign step has just made this so. The centres' turn comes next.",
        "b": "That is what an update makes true. Points may just have changed clusters.",
        "c": "Nothing in k-means evens out the sizes. The six points began with one against five.",
        "d": "It is the lowest for these centres. Moving them can lower it further.",
    },
    hints=[
        "Each half-step makes one thing true, and may spoil what the other made true.",
        "Look at the second assign step for the six points. Which statements hold there?",
    ],
)

clinic_site = Written(
    name="clinic_site",
    question=(
        "Nine homes stand together in a village, and a tenth is 20 km away. A planner uses k-means "
        "with k = 1 to site a clinic. Where does it go, and is that the right place?"
    ),
    rubric=[
        "Says that it goes to the mean, about 2 km from the village towards the far home.",
        "Says that the total travel would be less in the village: k-means minimises squares.",
        "Makes a judgement that depends on the aim: least total travel, or sparing the farthest.",
    ],
    hints=[
        "Put the nine at 0 and the tenth at 20. What is the mean?",
        "Add up the ten journeys for a clinic at the mean, and for one at 0. Who gains, who loses?",
    ],
)

EXERCISES = [first_round, after_assign, sse, cluster_sse, has_settled, cost_of_moving, clinic_site]
