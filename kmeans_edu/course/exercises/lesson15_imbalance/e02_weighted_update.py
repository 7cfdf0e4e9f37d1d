from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker import pictures
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_labels
from kmeans_edu.course.vocabulary import Floats, Labels, Points, Rng


def weighted_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, labels in points_and_labels(rng):
        weights = rng.integers(1, 5, len(X)) / (1 if len(X) < 6 else 40)
        yield Case(trait, X=X, labels=labels, weights=weights, k=int(labels.max()) + 1)


@naming_truncation
@function_exercise(
    title="A weighted update",
    cases=weighted_cases,
    picture=lambda got, expected, weights, **args: pictures.of_centers(got, expected, **args),
    hints=[
        "A point of weight 3 should count as three copies of itself. What would the sum be then, "
        "and what would you divide by?",
        "One mask, `labels == j`, picks both a cluster's points and its weights. "
        "`weights[:, None] * X` multiplies each row by its weight.",
    ],
    explanation="""
    **Why it works.** A weight of 3 acts as three copies of the point: it adds three times to the
    sum, and 3 to the count. `assign` needs no change at all, because a point's nearest centre does
    not depend on its weight.
    """,
)
def weighted_update(X, labels, weights, k):
    """
    Write `weighted_update(X, labels, weights, k)`. `X` has shape (n, m), and may hold integers.
    `labels` and `weights` have shape (n,). Every label from 0 to k − 1 appears, and every weight is
    above 0. Return an array of shape (k, m) whose row j is the weighted mean of cluster j: the sum
    of weight × point over its points, divided by the sum of their weights.

    For example, `weighted_update(np.array([[0], [8]]), np.array([0, 0]), np.array([3, 1]), 1)`
    gives `[[2]]`.
    """
    centers = []
    for j in range(k):
        points, w = X[labels == j], weights[labels == j]
        centers.append((w[:, None] * points).sum(axis=0) / w.sum())
    return np.array(centers)


@weighted_update.mistake("These are plain means. The weights play no part.")
def unweighted(X: Points, labels: Labels, weights: Floats, k: int) -> Any:
    return km.plain.update(X, labels, k)


@weighted_update.mistake(
    "It divides by the number of points. Divide by their total weight.", share=0.5
)
def divided_by_the_count(X: Points, labels: Labels, weights: Floats, k: int) -> Any:
    return km.plain.update(X * weights[:, None], labels, k)


def weighted_sums(X: Points, labels: Labels, weights: Floats, k: int) -> Any:
    return np.eye(k)[labels].T @ (X * weights[:, None])


weighted_update.mistake("These are weighted sums. One division remains.", share=0.25)(weighted_sums)


@weighted_update.mistake(
    "It divides by the weight of all the points. Use that cluster's alone.", share=0.5
)
def divided_by_all_the_weight(X: Points, labels: Labels, weights: Floats, k: int) -> Any:
    return weighted_sums(X, labels, weights, k) / weights.sum()


@weighted_update.mistake(
    "The weights are lined up with the features. Make them a column, with `[:, None]`, so that "
    "each multiplies a row.",
    share=0.5,
)
def weights_along_the_features(X: Points, labels: Labels, weights: Floats, k: int) -> Any:
    masks = [labels == j for j in range(k)]
    return np.array([(X[own] * weights[own]).sum(axis=0) / weights[own].sum() for own in masks])
