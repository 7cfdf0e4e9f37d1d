from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import shuffled_labels
from kmeans_edu.course.vocabulary import Floats, Labels, Rng


def fates(rng: Rng) -> Iterator[Case]:
    yield Case(survived=np.array([1, 0, 0, 0, 1]), labels=np.array([0, 0, 0, 0, 1]), k=2)
    for n, k in [(6, 2), (7, 3), (9, 1), (12, 4), (20, 3), (200, 6)]:
        yield Case(survived=shuffled_labels(rng, n, 2), labels=shuffled_labels(rng, n, k), k=k)
    labels = np.array([2, 0, 1, 0, 2, 0])
    yield Case("a cluster with no survivor", survived=(labels == 0) * 1, labels=labels, k=3)


def survivors(survived: Labels, labels: Labels, k: int) -> Floats:
    return np.bincount(labels, weights=survived, minlength=k).astype(float)


@naming_truncation
@function_exercise(
    title="Find the bug",
    cases=fates,
    hints=[
        "Add up the rates that it returns, for any input. Should they add up to that?",
        "Say in words what each number is a share of. What should it be a share of?",
        "The number above the line is right. The one below should count the people in cluster j.",
    ],
    explanation="""
    **What was wrong.** It found the share of the survivors who were in each cluster. We wanted the
    share of each cluster who were survivors. The sentences sound alike, but a large group can
    supply many survivors while most of its members die. Whenever you meet a percentage, ask what it
    is a percentage of.
    """,
)
def survival_rates(survived, labels, k):
    """
    `survival_rates(survived, labels, k)` should return, for each of the k clusters, the share of
    its members who survived. `survived` holds n zeros and ones, and no cluster is empty. For
    example, `survival_rates(np.array([1, 0, 0, 0, 1]), np.array([0, 0, 0, 0, 1]), 2)` should give
    `[0.25, 1]`.

    With this version, a report said that the men with cheap tickets were more likely to survive
    than the parents and children. Mend it.
    """
    rates = []
    for j in range(k):
        members = labels == j
        rates.append(survived[members].sum() / members.sum())
    return rates


@survival_rates.given
def share_of_survivors(survived, labels, k):
    rates = []
    for j in range(k):
        members = labels == j
        rates.append(survived[members].sum() / survived.sum())
    return rates


@survival_rates.mistake(
    "It divides by everyone aboard. (The length of a mask is n, however few of it are True.)"
)
def share_of_everyone(survived: Labels, labels: Labels, k: int) -> Any:
    return survivors(survived, labels, k) / len(labels)


@survival_rates.mistake(
    "These are the shares who died. A 1 in `survived` means a survivor.", share=0.5
)
def share_who_died(survived: Labels, labels: Labels, k: int) -> Any:
    return 1 - np.array(survival_rates(survived, labels, k))


@survival_rates.mistake(
    "These are numbers of survivors. Each needs dividing by something.", share=0.25
)
def numbers_of_survivors(survived: Labels, labels: Labels, k: int) -> Any:
    return survivors(survived, labels, k)


@survival_rates.mistake("These are percentages. Return shares, from 0 to 1.", share=0.75)
def percentages(survived: Labels, labels: Labels, k: int) -> Any:
    return 100 * np.array(survival_rates(survived, labels, k))
