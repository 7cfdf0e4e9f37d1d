"""What several of this lesson's exercises use."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case
from kmeans_edu.course.inputs import shuffled_labels
from kmeans_edu.course.vocabulary import Rng


def from_table(rng: Rng, table: Any, trait: str = "") -> Case:
    """Shuffled classes and clusters that have this cross-table."""
    counts = np.array(table)
    cells = rng.permutation(np.repeat(np.arange(counts.size), counts.ravel()))
    truth, labels = np.divmod(cells, counts.shape[1])
    return Case(trait, truth=truth, labels=labels)


def groupings(rng: Rng) -> Iterator[Case]:
    def case(trait: str, n: int, classes: int, k: int) -> Case:
        truth, labels = shuffled_labels(rng, n, classes), shuffled_labels(rng, n, k)
        return Case(trait, truth=truth, labels=labels)

    yield from_table(rng, [[0, 2], [1, 1]])
    for n, k in [(5, 2), (6, 2), (7, 3), (9, 3), (12, 3), (20, 4), (30, 4), (45, 5)]:
        yield case("", n, k, k)
    for n, few, many in [(6, 2, 3), (8, 1, 3), (10, 2, 4), (14, 3, 4), (36, 3, 5)]:
        yield case("more clusters than classes", n, few, many)
        yield case("more classes than clusters", n, many, few)
