"""What several of this lesson's exercises use."""

from kmeans_edu.course.vocabulary import Centers, Labels, Points
from kmeans_edu.plain import squared_errors

PIECES = ["assign", "squared_distances", "sse", "update"]


def total(X: Points, centers: Centers, labels: Labels) -> float:
    return float(squared_errors(X, centers, labels).sum())
