from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.comparing import numbers, same
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import distinct_rows, shuffled_labels
from kmeans_edu.course.vocabulary import Floats, Labels, Points, Rng
from kmeans_edu.plain import squared_distances


def silhouette_cases(rng: Rng) -> Iterator[Case]:
    def case(trait: str, X: Points, k: int) -> Case:
        """No cluster here has fewer than two points."""
        labels = np.concatenate([np.arange(k), shuffled_labels(rng, len(X) - k, k)])
        return Case(trait, X=X, labels=rng.permutation(labels))

    for n, k, m in [(4, 2, 2), (5, 2, 2), (6, 3, 2), (7, 3, 1), (7, 3, 2), (8, 3, 3)] * 3:
        yield case("", distinct_rows(rng, n, m), k)
    for n, k, m in [(12, 4, 2), (14, 5, 5), (20, 3, 9), (40, 4, 3)]:
        yield case("", rng.uniform(-5, 5, (n, m)), k)
    for n, k in [(6, 2), (9, 3)]:
        yield case("integer arrays", distinct_rows(rng, n, 2).astype(int), k)
        yield case("very small values", distinct_rows(rng, n, 2) * 1e-9, k)
        yield case("very large values", distinct_rows(rng, n, 2) * 1e8, k)
    for labels in ([0, 0, 1, 0, 0], [2, 1, 1, 0, 1, 3, 3]):
        X = distinct_rows(rng, len(labels), 2)
        yield Case("a point alone in its cluster", X=X, labels=np.array(labels))
    X = distinct_rows(rng, 5, 2)[[0, 1, 2, 0, 3, 4, 3]]
    yield Case("repeated points", X=X, labels=np.array([0, 0, 1, 0, 1, 1, 1]))


def same_silhouettes(got: Any, expected: Floats, X: Points, labels: Labels) -> None:
    same(got, expected, tolerance=1e-6)


def of_silhouettes(got: Any, expected: Floats, X: Points, labels: Labels) -> Any:
    if X.shape[1] != 2 or len(X) > 12:
        return None
    panels = [
        km.plot.clusters(X, labels, names=[f"{one:.2f}" for one in s], title=title)
        for title, s in {"expected": expected, "yours": numbers(got, expected.shape)}.items()
    ]
    alt = "The points twice, marked with the expected silhouettes and then with yours."
    return km.plot.panels(*panels, alt=alt, size=(560, 270))


@naming_truncation
@function_exercise(
    title="Every point's silhouette",
    cases=silhouette_cases,
    judge=same_silhouettes,
    picture=of_silhouettes,
    may_use=["squared_distances", "distance_matrix"],
    hints=[
        "Deal with one point at a time. Start from an array `d` of its n distances to every "
        "point, itself included. A mask on `d` picks the distances to one cluster.",
        "Its distance to itself is 0, so for a you can add up over its whole cluster and divide "
        "by one less than the size. Deal with a size of 1 before you divide.",
        "For b, list `d[labels == j].mean()` for every cluster j but its own, and take the `min`.",
    ],
    explanation="""
    **Why it works.** `d` holds the distances from point i to every point. Its distance to itself is
    0 and adds nothing to the sum, so all that we need do to leave it out is divide by one less than
    the cluster's size. A lone point skips the `if`, and keeps the 0 that it started with.

    Notice the cost: n distances for each of n points. A round of k-means needs only k for each. On
    a large table, scoring the clusters takes far longer than finding them, so people score a random
    sample of the rows.
    """,
)
def silhouette_samples(X, labels):
    """
    Write `silhouette_samples(X, labels)`. `X` has shape (n, m). `labels` holds n integers from 0 to
    k − 1, each appears at least once, and k is 2 or more. Return the n silhouettes, using Euclidean
    distance.

    A point alone in its cluster gets 0. Two points of a cluster may be in the same place, and each
    then counts in the other's a. You may use `km.squared_distances`.

    For example, `silhouette_samples(np.array([[0], [2], [10]]), np.array([0, 0, 1]))` gives
    `[0.8, 0.75, 0]`.
    """
    s = np.zeros(len(X))
    for i, own in enumerate(labels):
        d = np.sqrt(km.squared_distances(X, X[[i]]))
        mates = (labels == own).sum() - 1
        if mates > 0:
            a = d[labels == own].sum() / mates
            b = min(d[labels == j].mean() for j in np.unique(labels) if j != own)
            s[i] = (b - a) / max(a, b)
    return s


def distances(X: Points) -> Floats:
    return np.sqrt(squared_distances(X, X))


def a_and_others(d: Floats, labels: Labels) -> tuple[Floats, Floats]:
    """From (n, n) distances: a, and the (n, k) means to each cluster with NaN for a point's own."""
    member = labels[:, None] == np.unique(labels)
    totals, sizes = d @ member, member.sum(axis=0)
    return totals[member] / (sizes[labels] - 1), np.where(member, np.nan, totals / sizes)


def a_and_b(d: Floats, labels: Labels) -> tuple[Floats, Floats]:
    a, others = a_and_others(d, labels)
    return a, np.nanmin(others, axis=1)


def alone(labels: Labels) -> Any:
    return np.bincount(labels)[labels] == 1


def score(a: Floats, b: Floats, labels: Labels, divisor: Callable[..., Any] = np.maximum) -> Any:
    return np.where(alone(labels), 0, (b - a) / divisor(a, b))


@silhouette_samples.mistake(
    "Each point is counted in its own a. Its distance of 0 to itself drags the mean down: average "
    "over the other points of its cluster.",
    share=0.5,
)
def counted_in_its_own_a(X: Points, labels: Labels) -> Any:
    a, b = a_and_b(distances(X), labels)
    return score(a * (1 - 1 / np.bincount(labels)[labels]), b, labels)


@silhouette_samples.mistake(
    "b is averaged over all the points outside the cluster. Take a mean for each other cluster, "
    "and keep the smallest.",
    share=0.5,
)
def b_from_all_other_points(X: Points, labels: Labels) -> Any:
    d = distances(X)
    return score(a_and_b(d, labels)[0], d.mean(axis=1, where=labels[:, None] != labels), labels)


@silhouette_samples.mistake(
    "b comes from the farthest other cluster. It should be the nearest.", share=0.5
)
def b_from_the_farthest_cluster(X: Points, labels: Labels) -> Any:
    a, others = a_and_others(distances(X), labels)
    return score(a, np.nanmax(others, axis=1), labels)


@silhouette_samples.mistake(
    "b is the distance to one point. It is a mean over a whole cluster.", share=0.5
)
def b_from_the_nearest_point(X: Points, labels: Labels) -> Any:
    d = distances(X)
    b = d.min(axis=1, where=labels[:, None] != labels, initial=np.inf)
    return score(a_and_b(d, labels)[0], b, labels)


@silhouette_samples.mistake(
    "A point's own cluster is among the candidates for b. Leave it out.", share=0.5
)
def b_from_its_own_cluster(X: Points, labels: Labels) -> Any:
    a, b = a_and_b(distances(X), labels)
    return score(a, np.minimum(b, a * (1 - 1 / np.bincount(labels)[labels])), labels)


def to_centres(X: Points, labels: Labels) -> tuple[Floats, Floats]:
    """Each point's distance to its own centre, and to the nearest other one."""
    d = np.sqrt(squared_distances(X, km.plain.update(X, labels, labels.max() + 1)))
    own = labels[:, None] == np.unique(labels)
    return d[own], np.where(own, np.inf, d).min(axis=1)


@silhouette_samples.mistake(
    "b is the distance to a centre. The silhouette has no centres in it: average the distances "
    "to the cluster's points.",
    share=0.5,
)
def b_from_centres(X: Points, labels: Labels) -> Any:
    return score(a_and_b(distances(X), labels)[0], to_centres(X, labels)[1], labels)


@silhouette_samples.mistake(
    "a and b are distances to centres. The silhouette has no centres in it: average the distances "
    "to the clusters' points.",
    share=0.25,
)
def both_from_centres(X: Points, labels: Labels) -> Any:
    return score(*to_centres(X, labels), labels)


@silhouette_samples.mistake(
    "The distances are squared. Take the root of each before averaging.", share=0.5
)
def squared(X: Points, labels: Labels) -> Any:
    return score(*a_and_b(distances(X) ** 2, labels), labels)


@silhouette_samples.mistake("These are Manhattan distances. Use Euclidean ones.", share=0.5)
def manhattan(X: Points, labels: Labels) -> Any:
    return score(*a_and_b(np.abs(X[:, None] - X).sum(axis=2), labels), labels)


@silhouette_samples.mistake(
    "It always divides by b. Divide by whichever of a and b is larger.", share=0.5
)
def divided_by_b(X: Points, labels: Labels) -> Any:
    return score(*a_and_b(distances(X), labels), labels, lambda a, b: b)


@silhouette_samples.mistake(
    "The signs are reversed. A well-placed point has b larger than a.", share=0.5
)
def wrong_sign(X: Points, labels: Labels) -> Any:
    return -silhouette_samples(X, labels)


@silhouette_samples.mistake("This is the mean silhouette. Return one for each point.", share=0.75)
def only_the_mean(X: Points, labels: Labels) -> Any:
    return km.silhouette(X, labels)


@silhouette_samples.mistake(
    "A point alone in its cluster scores 1, as if its a were 0. It has no a, and its silhouette "
    "is 0.",
    share=0.75,
)
def one_for_a_lone_point(X: Points, labels: Labels) -> Any:
    return silhouette_samples(X, labels) + alone(labels)


@silhouette_samples.mistake(
    "A point alone in its cluster has no others to average over, so its a is NaN. Give it a "
    "silhouette of 0.",
    share=0.75,
)
def nan_for_a_lone_point(X: Points, labels: Labels) -> Any:
    return np.where(alone(labels), np.nan, silhouette_samples(X, labels))


@silhouette_samples.mistake(
    "Every distance of 0 is left out of a. Leave out only the point itself: another point in the "
    "same place still counts.",
    share=0.75,
)
def twins_left_out(X: Points, labels: Labels) -> Any:
    d = distances(X)
    a = d.mean(axis=1, where=(labels[:, None] == labels) & (d > 0))
    return score(a, a_and_b(d, labels)[1], labels)


def counting_itself(b_of: Callable[..., Floats], X: Points, labels: Labels) -> Any:
    d = distances(X)
    return score(d.mean(axis=1, where=labels[:, None] == labels), b_of(X, d, labels), labels)


WRONG_BS: dict[str, Callable[..., Floats]] = {
    "b from centres": lambda X, d, labels: to_centres(X, labels)[1],
    "b from all other points": lambda X, d, labels: d.mean(axis=1, where=labels[:, None] != labels),
    "b from the farthest cluster": lambda X, d, labels: np.nanmax(a_and_others(d, labels)[1], 1),
    "b from the nearest point": lambda X, d, labels: d.min(
        axis=1, where=labels[:, None] != labels, initial=np.inf
    ),
}

for wrong_b, b_of in WRONG_BS.items():
    silhouette_samples.together(["counted in its own a", wrong_b], partial(counting_itself, b_of))
