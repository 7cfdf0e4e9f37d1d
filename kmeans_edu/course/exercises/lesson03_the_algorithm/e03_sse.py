from typing import Any

import numpy as np

from kmeans_edu.course.exercise import function_exercise
from kmeans_edu.course.vocabulary import Centers, Labels, Points
from kmeans_edu.plain import squared_distances, squared_errors

from .shared import clusterings


@function_exercise(
    title="The score",
    cases=clusterings,
    may_use=["squared_distances"],
    hints=[
        "Point i's own centre is `centers[labels[i]]`, whether or not it is the nearest.",
        "`centers[labels]` has the same shape as X: each point's centre, in that point's row.",
        "Subtract that from X, square, and add up everything.",
    ],
    explanation="""
    **Why it works.** Indexing with an array picks one row for each entry, so `centers[labels]` has
    shape (n, m), with each point's centre in that point's row. A squared distance is a sum over
    features, and the SSE is a sum over points, so one `sum` does both. A loop over the points is
    just as right.
    """,
)
def sse(X, centers, labels):
    """
    Write `sse(X, centers, labels)`. `X` has shape (n, m), `centers` has shape (k, m), and `labels`
    is an array of n integers. Return one number: the sum of each point's squared distance to the
    centre that its label names. That need not be its nearest centre, and a centre need not be its
    cluster's mean.

    For example, `sse(np.array([[0, 0], [4, 0]]), np.array([[1, 0], [4, 2]]), np.array([0, 1]))` is
    `5`, from 1 + 4.
    """
    return ((X - centers[labels]) ** 2).sum()


@sse.mistake("This is the mean squared error. The S in SSE is for sum.", share=0.75)
def mean_over_points(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_errors(X, centers, labels).mean()


@sse.mistake("This is a mean over every coordinate. The S in SSE is for sum.", share=0.75)
def mean_over_coordinates(X: Points, centers: Centers, labels: Labels) -> Any:
    return ((X - centers[labels]) ** 2).mean()


@sse.mistake("This adds up distances, not squared distances.", share=0.5)
def not_squared(X: Points, centers: Centers, labels: Labels) -> Any:
    return np.sqrt(squared_errors(X, centers, labels)).sum()


@sse.mistake("This adds up Manhattan distances. Square each difference.", share=0.25)
def absolute_differences(X: Points, centers: Centers, labels: Labels) -> Any:
    return np.abs(X - centers[labels]).sum()


@sse.mistake("This is the square root of the SSE. There is no root anywhere in it.", share=0.75)
def root_at_the_end(X: Points, centers: Centers, labels: Labels) -> Any:
    return np.sqrt(squared_errors(X, centers, labels).sum())


@sse.mistake(
    "It measures to each point's nearest centre. Use the centre that `labels` names.", share=0.5
)
def nearest_centres(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_distances(X, centers).min(axis=1).sum()


@sse.mistake("It measures to every centre. Each point pays only for its own.", share=0.25)
def every_centre(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_distances(X, centers).sum()


@sse.mistake(
    "The differences are added before squaring, so they can cancel. Square first.", share=0.5
)
def summed_before_squaring(X: Points, centers: Centers, labels: Labels) -> Any:
    return ((X - centers[labels]).sum(axis=1) ** 2).sum()


@sse.mistake("It stops after the first point. Is the `return` inside the loop?", share=0.25)
def first_point_only(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_errors(X, centers, labels)[0]


@sse.mistake("This is one error for each point. Add them up.", share=0.5)
def not_added_up(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_errors(X, centers, labels)
