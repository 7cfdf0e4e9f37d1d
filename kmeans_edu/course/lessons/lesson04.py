"""Lesson 04: the two half-steps, and the loop around them."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.lloyd import squared_distances, squared_errors
from kmeans_edu.core.vocabulary import Centers, Labels, Points, Rng
from kmeans_edu.course.checker import pictures
from kmeans_edu.course.comparing import Wrong, numbers, parts, same, whole_numbers
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import distinct_rows, points_and_centers, points_and_labels

NOTEBOOK = "04_build_it"

Fit = tuple[Centers, Labels]


# assign


def assign_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        yield Case(trait, X=X, centers=centers)
    X = np.array([[2.0, 0], [2, 1], [2, 5], [0, 1], [4, 1]])
    yield Case("ties", X=X, centers=np.array([[0.0, 0], [4, 0]]))
    yield Case("more centres than points", X=distinct_rows(rng, 2, 2), centers=X)
    yield Case("a single point", X=distinct_rows(rng, 1, 2), centers=X)


def any_nearest(got: Any, expected: Any, X: Points, centers: Centers) -> None:
    labels = whole_numbers(got, len(X), len(centers))
    d2 = squared_distances(X, centers)
    if (squared_errors(X, centers, labels) > d2.min(axis=1) + 1e-9 * d2.max()).any():
        raise Wrong("Some points are given a centre that is not their nearest.")


@function_exercise(
    cases=assign_cases,
    judge=any_nearest,
    picture=pictures.of_labels,
    may_use=["squared_distances"],
    hints=[
        "Start from the table of squared distances, with a row for each point and a column for "
        "each centre. Which entry of a row do you want: its value, or its position?",
        "`argmin` gives the position of the smallest entry. With `axis=`, it does so for every "
        "row or for every column. You need n answers.",
        "`X[:, None, :] - centers` has shape (n, k, m). Square it, sum over the last axis, and "
        "take the `argmin` over the axis of length k.",
    ],
)
def assign(X: Points, centers: Centers) -> Labels:
    return km.plain.assign(X, centers)


@assign.mistake("Each point gets its farthest centre. You want the smallest distance.")
def farthest_centre(X: Points, centers: Centers) -> Any:
    return squared_distances(X, centers).argmax(axis=1)


@assign.mistake("This finds the nearest point to each centre. You want the other axis.")
def wrong_axis(X: Points, centers: Centers) -> Any:
    return squared_distances(X, centers).argmin(axis=0)


@assign.mistake("This is one position in the whole table. Give `argmin` an axis to work along.")
def no_axis(X: Points, centers: Centers) -> Any:
    return squared_distances(X, centers).argmin()


@assign.mistake("These are squared distances, not labels. You want which centre is nearest.")
def squared_distances_for_labels(X: Points, centers: Centers) -> Any:
    return squared_distances(X, centers).min(axis=1)


@assign.mistake("These are distances, not labels. You want which centre is nearest.")
def distances_for_labels(X: Points, centers: Centers) -> Any:
    return np.sqrt(squared_distances(X, centers).min(axis=1))


@assign.mistake("This is the whole table of distances. One step remains: pick from each row.")
def whole_table(X: Points, centers: Centers) -> Any:
    return squared_distances(X, centers)


@assign.mistake("These are the nearest centres themselves. A label is the centre's row number.")
def centres_for_labels(X: Points, centers: Centers) -> Any:
    return centers[km.plain.assign(X, centers)]


@assign.mistake("The labels start at 1. They are row numbers of `centers`, so they start at 0.")
def numbered_from_one(X: Points, centers: Centers) -> Any:
    return km.plain.assign(X, centers) + 1


@assign.mistake("This is nearest by Manhattan distance. k-means squares each difference.")
def manhattan(X: Points, centers: Centers) -> Any:
    return np.abs(X[:, None] - centers).sum(axis=2).argmin(axis=1)


@assign.mistake("The differences are added before squaring, so they can cancel. Square first.")
def summed_before_squaring(X: Points, centers: Centers) -> Any:
    return np.abs((X[:, None] - centers).sum(axis=2)).argmin(axis=1)


@assign.mistake("The differences keep their signs, so a far centre can score lowest. Square them.")
def signed_differences(X: Points, centers: Centers) -> Any:
    return (X[:, None] - centers).sum(axis=2).argmin(axis=1)


# update


def update_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, labels in points_and_labels(rng):
        yield Case(trait, X=X, labels=labels, k=int(labels.max()) + 1)
    X = np.array([[1.0, 1], [8, 2], [1, 1], [4, 7], [9, 5]])
    yield Case("repeated points", X=X, labels=np.array([1, 0, 1, 1, 0]), k=2)


@function_exercise(
    cases=update_cases,
    picture=pictures.of_centers,
    hints=[
        "Deal with one cluster first. `labels == 0` is an array of True and False. What does "
        "`X[labels == 0]` hold?",
        "A centre has one coordinate for each feature, so average down the rows: `axis=0`.",
        "Make a list with the mean of `X[labels == j]` for each j in `range(k)`, and turn it "
        "into an array.",
    ],
)
def update(X: Points, labels: Labels, k: int) -> Centers:
    return km.plain.update(X, labels, k)


def each_cluster(summary: Callable[..., Any], X: Points, labels: Labels, k: int) -> Any:
    return np.array([summary(X[labels == j], axis=0) for j in range(k)])


@update.mistake("These are medians. It is the mean that makes the squared distances smallest.")
def median(X: Points, labels: Labels, k: int) -> Any:
    return each_cluster(np.median, X, labels, k)


@update.mistake("These are sums. Divide each by the number of points in its cluster.")
def sums(X: Points, labels: Labels, k: int) -> Any:
    return each_cluster(np.sum, X, labels, k)


@update.mistake("Each sum is divided by n. Divide by the size of that cluster instead.")
def divided_by_n(X: Points, labels: Labels, k: int) -> Any:
    return each_cluster(np.sum, X, labels, k) / len(X)


@update.mistake("This averages across each point's features. Average down the points instead.")
def mean_across_features(X: Points, labels: Labels, k: int) -> Any:
    return np.array([X[labels == j].mean(axis=1) for j in range(k)])


@update.mistake("This averages across each point's features. Average down the points instead.")
def list_of_means_across_features(X: Points, labels: Labels, k: int) -> Any:
    return [X[labels == j].mean(axis=1) for j in range(k)]


@update.mistake("All of a cluster's coordinates are averaged into one number. Give an axis.")
def mean_of_everything(X: Points, labels: Labels, k: int) -> Any:
    return np.array([X[labels == j].mean() for j in range(k)])


@update.mistake("All of a cluster's coordinates are averaged into one number. Give an axis.")
def one_mean_for_every_feature(X: Points, labels: Labels, k: int) -> Any:
    return mean_of_everything(X, labels, k)[:, None] * np.ones(X.shape[1])


@update.mistake(
    "When X holds integers, the means lose their fractions: they are stored in an integer array. "
    "Make the result an array of floats, whatever X is."
)
def truncated(X: Points, labels: Labels, k: int) -> Any:
    return km.plain.update(X, labels, k).astype(X.dtype)


@update.mistake("The means lose their fractions. Use `/`, not `//`, and store them as floats.")
def rounded_down(X: Points, labels: Labels, k: int) -> Any:
    return np.floor(km.plain.update(X, labels, k))


@update.mistake(
    "The means are right, but come in the order that their labels first appear. Row j must be "
    "the centre of cluster j."
)
def order_of_appearance(X: Points, labels: Labels, k: int) -> Any:
    return km.plain.update(X, labels, k)[list(dict.fromkeys(labels))]


@update.mistake("It always makes two centres. Make one for each of the k clusters.")
def k_ignored(X: Points, labels: Labels, k: int) -> Any:
    return each_cluster(np.mean, X, labels, 2)


@update.mistake("It always makes three centres. Make one for each of the k clusters.")
def k_taken_as_three(X: Points, labels: Labels, k: int) -> Any:
    return each_cluster(np.mean, X, labels, 3)


# lloyd


def path(X: Points, centers: Centers) -> Iterator[Centers]:
    """The centres after each round, for ever."""
    while True:
        centers = km.plain.update(X, km.plain.assign(X, centers), len(centers))
        yield centers


def is_clear_cut(X: Points, centers: Centers) -> bool:
    """Whether every right loop takes the same route: no tie arises, and no cluster empties."""
    for step in km.lloyd_steps(X, centers):
        d2 = np.sort(squared_distances(X, step.centers), axis=1)
        if step.repairs or (d2[:, 1:2] - d2[:, :1] < 1e-8 * d2.max()).any():
            return False
    return True


def lloyd_cases(rng: Rng) -> Iterator[Case]:
    line = np.array([[1.0], [2], [10], [11]])
    yield Case(X=line, centers=line[:2])
    yield Case(X=line, centers=line[2:])
    yield Case("a centre at zero", X=line - 1, centers=line[:2] - 1)
    yield Case("integer arrays", X=line.astype(int), centers=np.array([[1], [2]]))
    yield Case("very small values", X=line * 1e-10, centers=line[:2] * 1e-10)
    far = np.array([[0.0], [1], [4], [9], [15], [90]])
    yield Case("a centre that never moves", X=far, centers=far[[0, 1, 5]])
    flat = np.column_stack([line, [3, 3, 3, 3]])
    yield Case("a constant feature", X=flat, centers=np.array([[0.0, 3], [3.5, 3]]))
    mirror = np.array([[-20.0], [-16], [-4], [-1], [1], [4], [16], [20]])
    yield Case("moves that cancel out", X=mirror, centers=np.array([[-3.0], [0], [3]]))
    doubling = np.array([[0.0], [1], [3], [8], [17], [36]])
    for max_iter in (1, 2):
        yield Case("a small max_iter", X=doubling, centers=doubling[:2], max_iter=max_iter)
    for trait, X, centers in points_and_centers(rng):
        if len(X) > 4 and is_clear_cut(X, X[: len(centers)]):
            yield Case(trait, X=X, centers=X[: len(centers)])
    crawl = slow_line(rng)
    for X in (crawl, crawl * 1e-9, crawl * 100 + 1e5):
        yield Case("slow convergence", X=X, centers=X[:6])


def slow_line(rng: Rng) -> Points:
    """Points on a line, on which a start from the first six takes many rounds."""
    while True:
        X = np.sort(rng.uniform(1, 2, (120, 1)), axis=0)
        if km.lloyd(X, X[:6]).n_iter > 25 and is_clear_cut(X, X[:6]):
            return X


def same_fit(got: Any, expected: Fit, X: Points, centers: Centers, max_iter: int = 300) -> None:
    final, labels = parts(got, 2)
    if numbers(labels, None).shape == centers.shape:
        raise Wrong("The two results are the wrong way round.", "labels first")
    # Measured from the data's middle, so that a small error counts far from the origin too.
    middle = X.mean(axis=0)
    found = numbers(final, centers.shape, "`centers`")
    same(found - middle, expected[0] - middle, "`centers`", tolerance=1e-7 * np.abs(X).max())
    # A run that is cut short may keep the labels from which its last centres were made.
    labels = whole_numbers(labels, len(X), len(centers), "`labels`")
    if not np.array_equal(km.plain.update(X, labels, len(centers)), expected[0]):
        any_nearest(labels, None, X, expected[0])


@function_exercise(
    cases=lloyd_cases,
    judge=same_fit,
    picture=pictures.of_fit,
    may_use=["squared_distances", "assign", "update"],
    praise="That is the whole algorithm, and it is yours.",
    hints=[
        "One round is your `assign` and then your `update`. Put a round inside "
        "`for _ in range(max_iter)`.",
        "Keep the old centres under one name and the new under another, and `break` when "
        "`np.array_equal` says they are the same. `np.allclose` calls any two tiny numbers equal.",
        "In the loop: get `labels` from `centers`, get `new` from `labels` and `len(centers)`, "
        "break if `new` equals `centers`, and otherwise let `centers = new`. Return after it.",
    ],
)
def lloyd(X: Points, centers: Centers, max_iter: int = 300) -> Fit:
    fit = km.lloyd(X, centers, max_iter=max_iter)
    return fit.centers, fit.labels


def stopping_when(
    done: Callable[[Centers, Centers], Any], X: Points, centers: Centers, max_iter: int
) -> Fit:
    """Lloyd's algorithm under another stopping rule, `done(old, new)`."""
    for new in islice(path(X, centers), max_iter):
        old, centers = centers, new
        if done(old, new) or np.array_equal(old, new):
            break
    return centers, km.plain.assign(X, centers)


@lloyd.mistake(
    "It stops after one round. If you do have a loop, look at what its test compares: after "
    "`old = centers`, changing `centers` in place changes `old` too, so they always look equal."
)
def one_round(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return lloyd.reference(X, centers, 1)


@lloyd.mistake("It stops after one round. Check where the `return` is, and what the test compares.")
def one_round_with_old_labels(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return next(path(X, centers)), km.plain.assign(X, centers)


@lloyd.mistake("It runs on past `max_iter` rounds. The cap is there so that a run always ends.")
def no_cap(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return lloyd.reference(X, centers)


@lloyd.mistake("When `max_iter` cuts the run short, it has made one round too many.")
def one_round_too_many(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return lloyd.reference(X, centers, max_iter + 1)


@lloyd.mistake("Return `centers, labels`, in that order.")
def labels_first(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return lloyd.reference(X, centers, max_iter)[::-1]


@lloyd.mistake("It adds up moves with their signs, so a move left counts as less than no move.")
def signed_moves(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return stopping_when(lambda old, new: (new - old).sum() < 1e-6, X, centers, max_iter)


@lloyd.mistake("It adds up moves with their signs, so two opposite moves cancel.")
def cancelling_moves(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return stopping_when(lambda old, new: (new - old).sum() == 0, X, centers, max_iter)


@lloyd.mistake(
    "It divides each move by a coordinate. That depends on where zero happens to be, and it can "
    "turn a move's sign. Compare the centres themselves."
)
def divides_by_a_coordinate(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return stopping_when(lambda old, new: ((new - old) / old).sum() < 1e-6, X, centers, max_iter)


@lloyd.mistake("It stops as soon as one centre rests. The others may still be moving.")
def any_centre_rests(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return stopping_when(lambda old, new: (new == old).all(axis=1).any(), X, centers, max_iter)


@lloyd.mistake("It stops as soon as one coordinate rests. The others may still be moving.")
def any_coordinate_rests(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return stopping_when(lambda old, new: (new == old).any(), X, centers, max_iter)


TOLERANCE = (
    "It takes a small move for no move, as `np.allclose` does. What counts as small depends on "
    "the data's units. The centres do come to rest exactly, so test for that."
)


@lloyd.mistake(TOLERANCE)
def fixed_tolerance(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return stopping_when(np.allclose, X, centers, max_iter)


@lloyd.mistake(TOLERANCE)
def fixed_tolerance_before_moving(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    for new in islice(path(X, centers), max_iter):
        labels = km.plain.assign(X, centers)
        if np.allclose(new, centers):
            break
        centers = new
    return centers, labels


@lloyd.mistake(TOLERANCE)
def fixed_tolerance_with_old_labels(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    old, labels = fixed_tolerance_before_moving(X, centers, max_iter)
    return km.plain.update(X, labels, len(old)), labels


# predict_one


def new_points(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        yield Case(trait, point=X[0], centers=centers)


def one_nearest(got: Any, expected: int, point: np.ndarray, centers: Centers) -> None:
    numbers(got, ())
    any_nearest([got], None, point[None], centers)


@function_exercise(
    cases=new_points,
    judge=one_nearest,
    may_use=["squared_distances"],
    hints=[
        "Try it with three centres, the nearest of them in the middle. Print `best` and "
        "`smallest` each time round the loop.",
        "`smallest` should be the smallest distance seen so far. When does it change?",
        "When the loop finds a nearer centre, it has two things to remember.",
    ],
)
def predict_one(point: np.ndarray, centers: Centers) -> int:
    return int(km.plain.assign(point[None], centers)[0])


@predict_one.given
def forgets_the_distance(point: np.ndarray, centers: Centers) -> int:
    d2 = squared_distances(point[None], centers)[0]
    return int(np.flatnonzero(d2 < d2[0]).max(initial=0))


@predict_one.mistake("It always picks the last centre, so the test in the loop is always true.")
def always_the_last(point: np.ndarray, centers: Centers) -> int:
    return len(centers) - 1


@predict_one.mistake("It picks the farthest centre. The comparison was the right way round.")
def picks_the_farthest(point: np.ndarray, centers: Centers) -> int:
    return int(squared_distances(point[None], centers).argmax())


@predict_one.mistake(
    "Each centre is compared with the one before it, not with the best so far. Change "
    "`smallest` only when you change `best`."
)
def compares_with_the_previous(point: np.ndarray, centers: Centers) -> int:
    d2 = squared_distances(point[None], centers)[0]
    return int((np.flatnonzero(np.diff(d2) < 0) + 1).max(initial=0))


@predict_one.mistake("It stops at the first centre that beats centre 0. A later one may be nearer.")
def stops_at_first_improvement(point: np.ndarray, centers: Centers) -> int:
    d2 = squared_distances(point[None], centers)[0]
    return int(np.argmax(d2 < d2[0]))


same_clustering = Choice(
    name="same_clustering",
    right="c",
    explanations={
        "a": "Every label differs, but a label is only a row number in `centers`. Look at which "
        "points share one.",
        "b": "Cluster numbers have no order and no size, so 2 is no nearer to 1 than to 0. Look "
        "at which points share a number.",
        "c": "Both put points 0 and 1 together, 2 and 4 together, and leave 3 alone. Only the "
        "order of the centres differs.",
        "d": "The centres are the means of the groups. If the groups are the same, so are the "
        "centres, in some order. The labels are all you need.",
    },
    hints=[
        "Would anything change about a clustering if you shuffled the rows of `centers`?",
        "Write each answer as groups of point numbers, such as {0, 1}, and compare the groups.",
    ],
)


def penguin_sizes(columns: list[str], max_iter: int = 300) -> Labels:
    X = km.datasets.penguins()[columns].dropna().to_numpy()
    return km.lloyd(X, X[[100, 200, 300]], max_iter=max_iter).sizes


def same_sizes(got: Any, expected: Labels) -> None:
    same(np.sort(numbers(got, (3,), "Your answer")), np.sort(expected), "Your answer")


BILL = ["bill_length_mm", "bill_depth_mm"]

bill_sizes = Value(
    name="bill_sizes",
    answer=lambda: penguin_sizes(BILL),
    judge=same_sizes,
    mistakes=[
        Mistake(
            "stopped after one round",
            lambda: penguin_sizes(BILL, max_iter=1),
            "These are the sizes after one round. Let the loop run until the centres rest.",
        ),
        Mistake(
            "the lesson's columns",
            lambda: penguin_sizes(["bill_length_mm", "flipper_length_mm"]),
            "These come from the lesson's two columns. Cluster `bills` instead.",
        ),
    ],
    hints=[
        "`bills[[100, 200, 300]]` picks the three starting rows.",
        "Your `lloyd` returns centres and labels. `np.bincount(labels)` counts each label.",
    ],
)

trusting_code = Written(
    name="trusting_code",
    question=(
        "A friend's k-means gives the right centres on the six points, and they say that this "
        "shows it works. Why does it not? Describe two more tests, and the fault that each "
        "could uncover."
    ),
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
)

EXERCISES = [assign, update, lloyd, predict_one, same_clustering, bill_sizes, trusting_code]
