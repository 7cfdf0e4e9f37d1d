from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.comparing import same
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_labels
from kmeans_edu.course.vocabulary import Centers, Floats, Labels, Points, Rng

from .shared import centred


def lean_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, labels in points_and_labels(rng):
        if labels.max() > 0 and np.ptp(X, axis=0).all():
            yield Case(trait, X=X, labels=labels)


def same_leans(got: Any, expected: Floats, X: Points, labels: Labels) -> None:
    same(got, expected, tolerance=1e-6)  # Every lean may be 0, which leaves no scale to go by.


@naming_truncation
@function_exercise(
    title="What stands out?",
    cases=lean_cases,
    judge=same_leans,
    may_use=["update"],
    hints=[
        "You have written both halves before, in lessons 08 and 04.",
        "Turn every column into z-scores, using all the rows. What is a cluster's mean z-score?",
        "Standardise `X` with `axis=0`. Then, for each j up to `labels.max()`, take the mean of "
        "the rows labelled j.",
    ],
    explanation="""
    **Why it works.** This is `standardize` followed by `update`: the centres, in z-scores. In the
    original units, 800 g would always look like a larger difference than 15 mm. On one ruler the
    features can be ranked, and the sign says "high" or "low". Use the leans to choose what to
    mention, and the original units to say it.
    """,
)
def cluster_leans(X, labels):
    """
    The report describes a cluster by the features in which it is most unusual. Write
    `cluster_leans(X, labels)`, with NumPy alone. `X` has shape (n, m), in the original units, and
    `labels` uses every integer from 0 to k − 1. Return an array of shape (k, m): how far each
    cluster's mean lies above the mean of all the rows, in standard deviations of all the rows (as
    `np.std` gives them). No column is constant.

    For example,
    `cluster_leans(np.array([[0, 100], [0, 300], [2, 100], [2, 300]]), np.array([1, 1, 0, 0]))`
    gives `[[1, 0], [-1, 0]]`. Cluster 0 is high in the first feature, and ordinary in the second.
    """
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return np.array([Z[labels == j].mean(axis=0) for j in range(labels.max() + 1)])


def means(X: Points, labels: Labels) -> Centers:
    return km.plain.update(X, labels, labels.max() + 1)


@cluster_leans.mistake(
    "These are in the original units. Divide by each standard deviation.", share=0.5
)
def not_scaled(X: Points, labels: Labels) -> Any:
    return means(centred(X), labels)


@cluster_leans.mistake(
    "The last cluster is missing. k is one more than the largest label.", share=0.75
)
def last_cluster_missing(X: Points, labels: Labels) -> Any:
    return cluster_leans(X, labels)[:-1]


@cluster_leans.mistake(
    "These are measured from 0. Measure from the mean of all the rows.", share=0.25
)
def not_centred(X: Points, labels: Labels) -> Any:
    return means(X, labels) / X.std(axis=0)


@cluster_leans.mistake(
    "This divides by the variance. The standard deviation is its square root.", share=0.5
)
def by_the_variance(X: Points, labels: Labels) -> Any:
    return means(centred(X), labels) / X.var(axis=0)


@cluster_leans.mistake(
    "This deviation divides by n - 1, as pandas does. `np.std` divides by n.", share=0.75
)
def sample_deviation(X: Points, labels: Labels) -> Any:
    return means(centred(X), labels) / X.std(axis=0, ddof=1)


@cluster_leans.mistake(
    "One standard deviation serves the whole table. Each feature needs its own.", share=0.5
)
def one_deviation(X: Points, labels: Labels) -> Any:
    return means(centred(X), labels) / X.std()


@cluster_leans.mistake(
    "This compares each cluster with the average of the centres, in which a small cluster counts "
    "as much as a large one. Compare with the mean of all the rows.",
    share=0.5,
)
def mean_of_the_centres(X: Points, labels: Labels) -> Any:
    return centred(means(X, labels)) / X.std(axis=0)


@cluster_leans.mistake(
    "Each cluster is measured by its own deviation. Use that of all the rows.", share=0.5
)
def own_deviation(X: Points, labels: Labels) -> Any:
    spreads = [X[labels == j].std(axis=0) for j in range(labels.max() + 1)]
    return means(centred(X), labels) / spreads


@cluster_leans.mistake(
    "The signs are lost, so high and low look alike. Below the mean is negative.", share=0.5
)
def unsigned_leans(X: Points, labels: Labels) -> Any:
    return np.abs(cluster_leans(X, labels))
