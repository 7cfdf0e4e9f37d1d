"""What several of this lesson's exercises use."""

from collections.abc import Iterator

import numpy as np

from kmeans_edu.course.exercise import Case
from kmeans_edu.course.inputs import points_and_centers, shuffled_labels
from kmeans_edu.course.vocabulary import Rng


def clusterings(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        yield Case(trait, X=X, centers=centers, labels=shuffled_labels(rng, len(X), len(centers)))
    X = np.array([[0.0, 0], [2, 1], [7, 4], [9, 9]])
    for labels in ([0, 0, 2, 2], [1, 0, 1, 1], [2, 1, 1, 2]):
        yield Case("a centre that no point has", X=X, centers=X[:3] + 1, labels=np.array(labels))
