from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker import pictures
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_labels
from kmeans_edu.course.vocabulary import Labels, Points, Rng


def update_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, labels in points_and_labels(rng):
        yield Case(trait, X=X, labels=labels, k=int(labels.max()) + 1)
    X = np.array([[1.0, 1], [8, 2], [1, 1], [4, 7], [9, 5]])
    yield Case("repeated points", X=X, labels=np.array([1, 0, 1, 1, 0]), k=2)


@function_exercise(
    title="Update",
    cases=update_cases,
    picture=pictures.of_centers,
    hints=[
        "Deal with one cluster first. `labels == 0` is an array of True and False. What does "
        "`X[labels == 0]` hold?",
        "A centre has one coordinate for each feature, so average down the rows: `axis=0`.",
        "Make a list with the mean of `X[labels == j]` for each j in `range(k)`, and turn it "
        "into an array.",
    ],
    explanation="""
    **Why it works.** `X[labels == j]` keeps the rows of cluster j, and `mean(axis=0)` averages down
    them, leaving one number for each feature. Going through `range(k)` puts cluster j in row j,
    which is what makes a label mean something.

    Building a new array also avoids a trap. If you begin with a copy of some rows of `X` and write
    the means into it, and `X` holds integers, NumPy silently turns 0.5 into 0.
    """,
    afterword="""
    The playground below runs the two functions you have just written, right or wrong. Run its cell
    again whenever you change them.

    ```{code-cell}
    km.widgets.playground(assign=assign, update=update)
    ```
    """,
)
def update(X, labels, k):
    """
    Write `update(X, labels, k)`. `labels` holds n integers from 0 to k − 1, and each of them
    appears at least once. Return an array of shape (k, m) whose row j is the mean of the points
    labelled j. `X` may hold integers, and their means can still have fractions.

    For example, `update(np.array([[0, 0], [9, 9], [1, 4]]), np.array([1, 0, 1]), 2)` is
    `[[9, 9], [0.5, 2]]`.
    """
    return np.array([X[labels == j].mean(axis=0) for j in range(k)])


def each_cluster(summary: Callable[..., Any], X: Points, labels: Labels, k: int) -> Any:
    return np.array([summary(X[labels == j], axis=0) for j in range(k)])


@update.mistake(
    "These are medians. It is the mean that makes the squared distances smallest.", share=0.5
)
def median(X: Points, labels: Labels, k: int) -> Any:
    return each_cluster(np.median, X, labels, k)


@update.mistake("These are sums. Divide each by the number of points in its cluster.", share=0.5)
def sums(X: Points, labels: Labels, k: int) -> Any:
    return each_cluster(np.sum, X, labels, k)


@update.mistake("Each sum is divided by n. Divide by the size of that cluster instead.", share=0.25)
def divided_by_n(X: Points, labels: Labels, k: int) -> Any:
    return each_cluster(np.sum, X, labels, k) / len(X)


@update.mistake(
    "This averages across each point's features. Average down the points instead.", share=0.25
)
def mean_across_features(X: Points, labels: Labels, k: int) -> Any:
    return np.array([X[labels == j].mean(axis=1) for j in range(k)])


@update.mistake(
    "This averages across each point's features. Average down the points instead.", share=0.25
)
def list_of_means_across_features(X: Points, labels: Labels, k: int) -> Any:
    return [X[labels == j].mean(axis=1) for j in range(k)]


@update.mistake(
    "All of a cluster's coordinates are averaged into one number. Give an axis.", share=0.25
)
def mean_of_everything(X: Points, labels: Labels, k: int) -> Any:
    return np.array([X[labels == j].mean() for j in range(k)])


@update.mistake(
    "All of a cluster's coordinates are averaged into one number. Give an axis.", share=0.25
)
def one_mean_for_every_feature(X: Points, labels: Labels, k: int) -> Any:
    return mean_of_everything(X, labels, k)[:, None] * np.ones(X.shape[1])


@update.mistake(
    "When X holds integers, the means lose their fractions: they are stored in an integer array. "
    "Make the result an array of floats, whatever X is.",
    share=0.75,
)
def truncated(X: Points, labels: Labels, k: int) -> Any:
    return km.plain.update(X, labels, k).astype(X.dtype)


@update.mistake(
    "The means lose their fractions. Use `/`, not `//`, and store them as floats.", share=0.75
)
def rounded_down(X: Points, labels: Labels, k: int) -> Any:
    return np.floor(km.plain.update(X, labels, k))


@update.mistake(
    "The means are right, but come in the order that their labels first appear. Row j must be "
    "the centre of cluster j.",
    share=0.5,
)
def order_of_appearance(X: Points, labels: Labels, k: int) -> Any:
    return km.plain.update(X, labels, k)[list(dict.fromkeys(labels))]


@update.mistake("It always makes two centres. Make one for each of the k clusters.", share=0.5)
def k_ignored(X: Points, labels: Labels, k: int) -> Any:
    return each_cluster(np.mean, X, labels, 2)


@update.mistake("It always makes three centres. Make one for each of the k clusters.", share=0.5)
def k_taken_as_three(X: Points, labels: Labels, k: int) -> Any:
    return each_cluster(np.mean, X, labels, 3)
