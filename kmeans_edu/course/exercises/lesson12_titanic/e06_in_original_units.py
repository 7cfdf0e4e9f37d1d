from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Points, Rng


def standardised_centers(rng: Rng) -> Iterator[Case]:
    yield Case(centers=np.array([[1.0, -0.5]]), raw=np.array([[20.0, 0], [40, 8]]))
    for trait, raw, centers in points_and_centers(rng):
        yield Case(trait, centers=rng.integers(-4, 5, centers.shape) / 2, raw=raw)
    raw = np.array([[1.0, 5], [3, 5], [8, 5]])
    yield Case("a constant column", centers=np.array([[1.0, 0], [-0.5, 0]]), raw=raw)


@naming_truncation
@function_exercise(
    title="Back to years and pounds",
    cases=standardised_centers,
    hints=[
        "A standardised value of 0 means the column's mean. What does a value of 1 mean?",
        "Standardising subtracts the mean and then divides by the deviation. Undo the last step "
        "first. Both come from `raw`, with `axis=0`.",
    ],
    explanation="""
    **Why it works.** A standardised value counts deviations from the mean, so we multiply by the
    deviation and add the mean. The result is the plain mean of the cluster's raw rows.

    A log is different. Undo it on a centre, and you get a typical value that lies below the
    cluster's mean fare. That is one reason why the lesson made its profiles straight from the
    original table.
    """,
)
def in_original_units(centers, raw):
    """
    A centre with an age of −1.2 tells a reader nothing. Write `in_original_units(centers, raw)`.
    `raw` is the (n, m) array as it was before standardising, and `centers` is a (k, m) array found
    after. Return the centres in the units of `raw`, without changing either array.

    Standardising used each column's mean and the standard deviation that divides by n, as NumPy's
    `std` does. A constant column should come back as its one value.

    For example, `in_original_units(np.array([[1, -0.5]]), np.array([[20, 0], [40, 8]]))` gives
    `[[40, 2]]`.
    """
    return centers * raw.std(axis=0) + raw.mean(axis=0)


@in_original_units.mistake(
    "The steps are undone in the wrong order. Undo the last one first.", share=0.5
)
def wrong_order(centers: Centers, raw: Points) -> Any:
    return (centers + raw.mean(axis=0)) * raw.std(axis=0)


@in_original_units.mistake(
    "These are distances from the columns' means. Put the means back.", share=0.5
)
def mean_left_out(centers: Centers, raw: Points) -> Any:
    return centers * raw.std(axis=0)


@in_original_units.mistake(
    "The means are back, but a step of 1 is not yet one deviation.", share=0.25
)
def deviation_left_out(centers: Centers, raw: Points) -> Any:
    return centers + raw.mean(axis=0)


@in_original_units.mistake(
    "It scales by the variance. Standardising used the deviation.", share=0.5
)
def variance(centers: Centers, raw: Points) -> Any:
    return centers * raw.var(axis=0) + raw.mean(axis=0)


@in_original_units.mistake(
    "Its deviation divides by n − 1, as pandas does. Standardising divided by n, as NumPy does.",
    share=0.75,
)
def sample_deviation(centers: Centers, raw: Points) -> Any:
    return centers * raw.std(axis=0, ddof=1) + raw.mean(axis=0)


@in_original_units.mistake(
    "It uses one mean and deviation for everything. Each column has its own.", share=0.5
)
def one_scale(centers: Centers, raw: Points) -> Any:
    return centers * raw.std() + raw.mean()


@in_original_units.mistake(
    "It standardises the centres a second time. Go the other way.", share=0.25
)
def standardised_again(centers: Centers, raw: Points) -> Any:
    return (centers - raw.mean(axis=0)) / raw.std(axis=0)
