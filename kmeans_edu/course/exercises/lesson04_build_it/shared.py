"""What several of this lesson's exercises use."""

from typing import Any

from kmeans_edu.course.comparing import Wrong, whole_numbers
from kmeans_edu.course.vocabulary import Centers, Points
from kmeans_edu.plain import squared_distances, squared_errors


def any_nearest(got: Any, expected: Any, X: Points, centers: Centers) -> None:
    labels = whole_numbers(got, len(X), len(centers))
    d2 = squared_distances(X, centers)
    if (squared_errors(X, centers, labels) > d2.min(axis=1) + 1e-9 * d2.max()).any():
        raise Wrong("Some points are given a centre that is not their nearest.")
