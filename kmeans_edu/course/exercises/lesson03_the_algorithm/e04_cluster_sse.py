from typing import Any

import numpy as np

from kmeans_edu.course.exercise import function_exercise
from kmeans_edu.course.vocabulary import Centers, Labels, Points
from kmeans_edu.plain import squared_distances, squared_errors

from .shared import clusterings


@function_exercise(
    title="Where is the error?",
    cases=clusterings,
    may_use=["squared_distances", "sse"],
    praise="Lesson 06 uses these to find where a centre is most needed.",
    hints=[
        "Start with `np.zeros(len(centers))`: a running total for each cluster.",
        "Go through the points. Add each one's squared error to the total that its label names.",
    ],
    explanation="""
    **Why it works.** It is the counting loop of lesson 01, adding a squared error in place of a 1.
    In the stuck valley, the centre that served two villages would stand out at once in this list.
    """,
)
def cluster_sse(X, centers, labels):
    """
    One total hides which clusters are tight and which are loose. Write
    `cluster_sse(X, centers, labels)`, with the same arguments as `sse`. Return k numbers: entry j
    is the part of the SSE that comes from the points labelled j, or 0 if there are none.

    For example,
    `cluster_sse(np.array([[0, 0], [4, 0]]), np.array([[1, 0], [4, 2]]), np.array([0, 1]))` gives
    `[1, 4]`.
    """
    totals = np.zeros(len(centers))
    for point, label in zip(X, labels):
        totals[label] += ((point - centers[label]) ** 2).sum()
    return totals


@cluster_sse.mistake("This is one total for all the points. Keep one for each cluster.", share=0.25)
def one_total(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_errors(X, centers, labels).sum()


@cluster_sse.mistake("Each total takes in every point. Count only the cluster's own.", share=0.25)
def every_point(X: Points, centers: Centers, labels: Labels) -> Any:
    return squared_distances(X, centers).sum(axis=0)


@cluster_sse.mistake("Each error replaces the one before. Add to the total, with `+=`.", share=0.5)
def last_point_only(X: Points, centers: Centers, labels: Labels) -> Any:
    totals = np.zeros(len(centers))
    totals[labels] = squared_errors(X, centers, labels)
    return totals


@cluster_sse.mistake("A centre that no point has is left out. Its total is 0.", share=0.75)
def unused_centre_left_out(X: Points, centers: Centers, labels: Labels) -> Any:
    return cluster_sse(X, centers, labels)[np.unique(labels)]


@cluster_sse.mistake(
    "The totals lose their fractions. Keep them in an array of floats.", share=0.75
)
def integer_totals(X: Points, centers: Centers, labels: Labels) -> Any:
    return np.bincount(labels, np.floor(squared_errors(X, centers, labels)), len(centers))
