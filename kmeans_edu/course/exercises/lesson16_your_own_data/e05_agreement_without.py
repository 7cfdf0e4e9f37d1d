from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Floats, Points, Rng

from .shared import centred


def sensitivity_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[0.0, 0], [0, 1], [9, 0], [9, 1]]), k=2)
    # Each feature parts the rows in its own way, and a wider one overrules a narrower.
    corners = np.array([[a, b, c] for a in (0, 3) for b in (0, 20) for c in (0, 8)])
    yield Case(X=corners + rng.uniform(0, 0.2, corners.shape), k=2)
    for n, k, m in [(14, 3, 4), (16, 4, 2)]:
        yield Case(X=rng.normal(size=(n, m)) * rng.permutation(np.linspace(1, 2, m)), k=k)


@function_exercise(
    title="What does it rest on?",
    cases=sensitivity_cases,
    may_use=["kmeans", "adjusted_rand"],
    praise="Try it on `result.prepared.X` from your own table.",
    hints=[
        "Cluster the whole of `X` once, before the loop, and keep its labels.",
        "`np.delete(X, j, axis=1)` is a copy of `X` without column j. There are `X.shape[1]` "
        "columns.",
        "For each j, cluster that copy, and give its labels and the first labels to "
        "`km.adjusted_rand`. Collect the scores in a list.",
    ],
    explanation="""
    **Why it works.** `np.delete` returns a copy, so each turn starts from the whole of `X`. The
    adjusted Rand index ignores the clusters' numbers, which two runs need not share.

    A *low* score marks a feature that the clusters depend on. A high one does not mark a useless
    feature: if two columns say the same thing, either can go unmissed.
    """,
)
def agreement_without(X, k):
    """
    Write `agreement_without(X, k)`, a sensitivity check. `X` has shape (n, m), with m at least 2,
    and is already prepared, so do not scale it. Cluster all of `X`. Then, for each feature in turn,
    cluster `X` without that one feature. Return m numbers: the adjusted Rand index of each of those
    clusterings against the first.

    Use `km.kmeans(points, k)`, with no other options, and `km.adjusted_rand`.

    For example, `agreement_without(np.array([[0, 0], [0, 1], [9, 0], [9, 1]]), 2)` gives
    `[-0.5, 1]`. The clusters rest wholly on the first feature.
    """
    ours = km.kmeans(X, k).labels
    others = [km.kmeans(np.delete(X, j, axis=1), k).labels for j in range(X.shape[1])]
    return [km.adjusted_rand(ours, labels) for labels in others]


def all_but_one(X: Points) -> list[Points]:
    return [np.delete(X, j, axis=1) for j in range(X.shape[1])]


def scores_of(versions: list[Points], X: Points, k: int, score: Any = None) -> Floats:
    ours, score = km.kmeans(X, k).labels, score or km.adjusted_rand
    return np.array([score(ours, km.kmeans(version, k).labels) for version in versions])


@agreement_without.mistake(
    "This clusters on each feature alone. Use all the others instead.", share=0.25
)
def one_feature_alone(X: Points, k: int) -> Any:
    return scores_of([X[:, [j]] for j in range(X.shape[1])], X, k)


@agreement_without.mistake(
    "This counts equal labels, but two runs may number the same clusters differently. Use the "
    "adjusted Rand index.",
    share=0.25,
)
def equal_labels(X: Points, k: int) -> Any:
    return scores_of(all_but_one(X), X, k, lambda ours, other: np.mean(ours == other))


@agreement_without.mistake(
    "Every score is 1, so each clustering is compared with itself. `np.delete` returns a new "
    "array and leaves `X` alone: cluster the new one."
)
def nothing_removed(X: Points, k: int) -> Any:
    return np.ones(X.shape[1])


@agreement_without.mistake("These are matched accuracies. Use the adjusted Rand index.", share=0.5)
def matched_accuracies(X: Points, k: int) -> Any:
    return scores_of(all_but_one(X), X, k, km.matched_accuracy)


@agreement_without.mistake("This is the average. Return a score for each feature.", share=0.5)
def averaged(X: Points, k: int) -> Any:
    return np.mean(agreement_without(X, k))


@agreement_without.mistake(
    "This standardises `X`, which changes the clusters. Use it as it is.", share=0.75
)
def scaled_again(X: Points, k: int) -> Any:
    return agreement_without(centred(X) / X.std(axis=0), k)
