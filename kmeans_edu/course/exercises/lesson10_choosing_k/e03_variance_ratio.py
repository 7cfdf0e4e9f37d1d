from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_labels
from kmeans_edu.course.vocabulary import Labels, Points, Rng


def ratio_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, labels in points_and_labels(rng):
        if 1 < labels.max() + 1 < len(X) and between_and_within(X, labels)[0] > 1e-6 * X.var():
            yield Case(trait, X=X, labels=labels)
    yield Case(X=np.array([[0.0], [2], [10], [12]]), labels=np.array([0, 0, 1, 1]))


@function_exercise(
    title="The variance ratio",
    cases=ratio_cases,
    may_use=["update", "sse", "squared_distances"],
    hints=[
        "You need two SSEs: that of the clusters about their own means, and that of all the "
        "points about one overall mean. B is the second minus the first.",
        "`km.update(X, labels, k)` gives the clusters' means, and `X.mean(axis=0)` the overall "
        "one. k is one more than the largest label.",
    ],
    explanation="""
    **Why it works.** The one-cluster SSE is all the error there is. Clustering leaves $W$ of it,
    and so has removed $B$. You get the same $B$ by adding up each centre's squared distance from
    the overall mean, once for each of its points, which is why it is called the spread *between*
    the clusters.

    It takes one pass over the points, where the silhouette takes one for every point. On a large
    table, that makes it the cheap score to try first.
    """,
)
def variance_ratio(X, labels):
    r"""
    Write `variance_ratio(X, labels)`, which returns

    $$\frac{B / (k - 1)}{W / (n - k)}$$

    $W$ is the SSE of the clusters about their own means. $B$ is the SSE of all the points about
    their one overall mean, minus $W$. `X` has shape (n, m). `labels` holds n integers from 0 to k −
    1, and each appears at least once. You can rely on 1 < k < n, and on $W$ being above 0. You may
    use `km.update`, `km.sse` and `km.squared_distances`.

    For example, `variance_ratio(np.array([[0], [2], [10], [12]]), np.array([0, 0, 1, 1]))` gives
    `50`, since $W = 4$ and $B = 100$.
    """
    n, k = len(X), labels.max() + 1
    within = km.sse(X, km.update(X, labels, k), labels)
    between = ((X - X.mean(axis=0)) ** 2).sum() - within
    return (between / (k - 1)) / (within / (n - k))


def between_and_within(X: Points, labels: Labels) -> tuple[float, float]:
    within = ((X - km.plain.update(X, labels, labels.max() + 1)[labels]) ** 2).sum()
    return ((X - X.mean(axis=0)) ** 2).sum() - within, within


def ratio(between: float, within: float, labels: Labels) -> Any:
    n, k = len(labels), labels.max() + 1
    return (between / (k - 1)) / (within / (n - k))


@variance_ratio.mistake(
    "This is B / W, which rises with every extra cluster. Divide B by k − 1, and W by n − k.",
    share=0.25,
)
def no_charge_for_clusters(X: Points, labels: Labels) -> Any:
    return np.divide(*between_and_within(X, labels))


@variance_ratio.mistake(
    "The ratio is upside down. The spread between clusters goes on top.", share=0.5
)
def upside_down(X: Points, labels: Labels) -> Any:
    return 1 / km.variance_ratio(X, labels)


@variance_ratio.mistake(
    "The top uses the whole one-cluster SSE. B is what is left after taking W.", share=0.5
)
def total_for_between(X: Points, labels: Labels) -> Any:
    between, within = between_and_within(X, labels)
    return ratio(between + within, within, labels)


@variance_ratio.mistake(
    "The overall mean is one number for the whole table. It should be a point, with a mean for "
    "each feature.",
    share=0.5,
)
def one_mean_for_all_features(X: Points, labels: Labels) -> Any:
    within = between_and_within(X, labels)[1]
    return ratio(((X - X.mean()) ** 2).sum() - within, within, labels)


@variance_ratio.mistake(
    "B counts each centre's squared distance from the overall mean once. It should count once "
    "for each point in that cluster.",
    share=0.5,
)
def centres_not_weighted(X: Points, labels: Labels) -> Any:
    centers = km.plain.update(X, labels, labels.max() + 1)
    return ratio(((centers - X.mean(axis=0)) ** 2).sum(), between_and_within(X, labels)[1], labels)


@variance_ratio.mistake(
    "The whole fraction is divided by n − k, where only W should be. Bracket the bottom.",
    share=0.75,
)
def missing_brackets(X: Points, labels: Labels) -> Any:
    return km.variance_ratio(X, labels) / (len(X) - labels.max() - 1) ** 2
