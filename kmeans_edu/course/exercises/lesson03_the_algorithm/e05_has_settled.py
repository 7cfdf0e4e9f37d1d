from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import shuffled_labels
from kmeans_edu.course.vocabulary import Labels, Rng


def rounds(rng: Rng) -> Iterator[Case]:
    yield Case(old_labels=np.array([0, 0, 1]), new_labels=np.array([0, 1, 0]))
    yield Case(
        "changes that cancel", old_labels=np.array([0, 2, 1]), new_labels=np.array([1, 1, 1])
    )
    for n, k in [(3, 2), (4, 2), (6, 3), (9, 3), (500, 4)]:
        old = shuffled_labels(rng, n, k)
        yield Case(old_labels=old, new_labels=old.copy())
        for row in (0, n // 2, n - 1):
            new = old.copy()
            new[row] = (old[row] + 1) % k
            yield Case("one changed label", old_labels=old, new_labels=new)
        swapped = old.copy()
        swapped[[old.argmin(), old.argmax()]] = old.max(), old.min()
        yield Case("two points that trade places", old_labels=old, new_labels=swapped)


@function_exercise(
    title="Find the bug",
    cases=rounds,
    hints=[
        "Find two different lists of labels with the same cluster sizes.",
        "Compare the labels themselves, point by point. `a == b` does that for arrays.",
        "`a == b` is an array of True and False. `.all()` asks whether every one is True.",
    ],
    explanation="""
    **What was wrong.** It compared the clusters' sizes. If one point leaves a cluster as another
    joins, the sizes stay the same, but the means will move. The labels must be compared point by
    point.
    """,
)
def has_settled(old_labels, new_labels):
    """
    `has_settled(old_labels, new_labels)` gets the labels from two rounds in a row, as arrays. It
    should return True if no point changed its cluster, and False otherwise. This version sometimes
    stops a run too soon. Mend it.

    For example, `has_settled(np.array([0, 0, 1]), np.array([0, 0, 1]))` should give `True`.
    """
    return (old_labels == new_labels).all()


@has_settled.given
def compares_sizes(old_labels, new_labels):
    old_sizes = np.bincount(old_labels)  # How many points have each label.
    new_sizes = np.bincount(new_labels)
    return list(old_sizes) == list(new_sizes)


@has_settled.mistake(
    "Sorting the labels, like counting them, keeps only the clusters' sizes. Two points that trade "
    "places go unnoticed. Compare the labels point by point."
)
def sizes_again(old_labels: Labels, new_labels: Labels) -> Any:
    return sorted(old_labels) == sorted(new_labels)


@has_settled.mistake("One unchanged label is enough for it. All of them must be unchanged.")
def any_for_all(old_labels: Labels, new_labels: Labels) -> Any:
    return (old_labels == new_labels).any()


@has_settled.mistake(
    "This is an answer for each point. Boil it down to one True or False.", share=0.5
)
def one_answer_a_point(old_labels: Labels, new_labels: Labels) -> Any:
    return old_labels == new_labels


@has_settled.mistake("It is the wrong way round: True should mean that nothing changed.", share=0.5)
def reversed_answer(old_labels: Labels, new_labels: Labels) -> Any:
    return (old_labels != new_labels).any()


@has_settled.mistake("It adds the labels up, so one that rises can cancel one that falls.")
def compares_sums(old_labels: Labels, new_labels: Labels) -> Any:
    return old_labels.sum() == new_labels.sum()


@has_settled.mistake(
    "`a.all() == b.all()` boils each array down first. Compare first, then `.all()`."
)
def all_before_comparing(old_labels: Labels, new_labels: Labels) -> Any:
    return old_labels.all() == new_labels.all()
