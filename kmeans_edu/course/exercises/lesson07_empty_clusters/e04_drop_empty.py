from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import distinct_rows
from kmeans_edu.course.vocabulary import Centers, Labels, Rng

from .e01_find_empty import find_empty
from .shared import gappy_labels


def drop_cases(rng: Rng) -> Iterator[Case]:
    for trait, labels, k in gappy_labels(rng):
        yield Case(trait, centers=distinct_rows(rng, k, 2 if k < 9 else 3), labels=labels)


@function_exercise(
    title="Find the bug",
    cases=drop_cases,
    hints=[
        "Try the example, and then `centers[labels]` with what comes back. What is a label?",
        "When a row of `centers` goes, the rows after it move up. A point's new label is the "
        "position of its old one in `kept`.",
        "`kept` is a list, and `kept.index(label)` gives that position.",
    ],
    explanation="""
    **What was wrong.** A label is a row number in `centers`. When row 1 goes, row 2 becomes row 1,
    and its points must be told. When the last row goes, nothing moves up, which is why the author's
    test passed.
    """,
)
def drop_empty(centers, labels):
    """
    `drop_empty(centers, labels)` should remove the centres that have no points, keeping the rest in
    their order, and return `centers, labels`. Every point must still have the centre that it had
    before. Any number of clusters may be empty.

    Its author tested it with the last cluster empty, and it worked. But
    `drop_empty(np.array([[1], [5], [9]]), np.array([0, 2, 0]))` returns a pair that makes the
    calling program stop with an `IndexError` at `centers[labels]`. Mend it.
    """
    kept = [j for j in range(len(centers)) if j in labels]
    return centers[kept], np.array([kept.index(label) for label in labels])


@drop_empty.given
def keeps_the_old_labels(centers, labels):
    kept = [j for j in range(len(centers)) if j in labels]
    return centers[kept], labels


@drop_empty.mistake(
    "Every label goes down by the same amount. A label should go down by the number of dropped "
    "clusters that came before it.",
    share=0.25,
)
def shifts_every_label(centers: Centers, labels: Labels) -> Any:
    kept = np.unique(labels)
    return centers[kept], labels - (len(centers) - len(kept))


@drop_empty.mistake("It allows for one dropped cluster only. There may be several.", share=0.5)
def allows_for_one(centers: Centers, labels: Labels) -> Any:
    first = find_empty(labels, len(centers)).min(initial=len(centers))
    return centers[np.unique(labels)], labels - (labels > first)


@drop_empty.mistake(
    "The labels are renumbered in the order that they first appear, which is not the order of the "
    "centres. Each point must keep the centre that it had.",
    share=0.5,
)
def order_of_appearance(centers: Centers, labels: Labels) -> Any:
    seen = list(dict.fromkeys(labels))
    return centers[np.unique(labels)], [seen.index(label) for label in labels]
