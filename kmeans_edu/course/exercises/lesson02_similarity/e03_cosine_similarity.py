from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.comparing import same
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Floats, Rng


def pairs(rng: Rng) -> Iterator[Case]:
    yield Case(a=np.array([3.0, 4]), b=np.array([8.0, 6]))
    yield Case("opposite directions", a=np.array([1.0, 2]), b=np.array([-2.0, -4]))
    for trait, X, _ in points_and_centers(rng):
        a, b = X[X.any(axis=1)][:2]
        yield Case(trait, a=a, b=b)
    for m in (2, 3, 5):
        a = rng.uniform(1, 5, m)
        yield Case("opposite directions", a=a, b=rng.uniform(0, 1, m) - a)


def length(a: Floats) -> float:
    return float(np.sqrt(a @ a))


@function_exercise(
    title="Cosine similarity",
    cases=pairs,
    judge=lambda got, expected, **args: same(got, expected, tolerance=1e-6),
    hints=[
        "The formula has three parts: the dot product, and the length of each arrow.",
        "`(a * b).sum()` is the dot product. A length is the root of an arrow's dot product with "
        "itself.",
        "Divide the dot product by both lengths. Put brackets round their product.",
    ],
    explanation="""
    **Why it works.** Doubling `a` doubles the top and the bottom alike, so only its direction
    counts. NumPy has short forms for both parts: `a @ b` is the dot product, and
    `np.linalg.norm(a)` is the length.
    """,
)
def cosine_similarity(a, b):
    """
    Write `cosine_similarity(a, b)` for two arrays of shape (m,). Neither is all zeros, but their
    values may be negative. Return one number, from −1 to 1.

    For example, `cosine_similarity(np.array([3, 4]), np.array([8, 6]))` is `0.96`.
    """
    length_a = np.sqrt((a**2).sum())
    length_b = np.sqrt((b**2).sum())
    return (a * b).sum() / (length_a * length_b)


@cosine_similarity.mistake(
    "This is the dot product alone, which grows with the arrows' lengths.", share=0.25
)
def dot_product(a: Floats, b: Floats) -> Any:
    return a @ b


@cosine_similarity.mistake("This is the cosine distance, 1 minus the similarity.", share=0.75)
def cosine_distance(a: Floats, b: Floats) -> Any:
    return 1 - cosine_similarity(a, b)


@cosine_similarity.mistake(
    "It divides by squared lengths. Each length needs its square root.", share=0.5
)
def squared_lengths(a: Floats, b: Floats) -> Any:
    return a @ b / ((a @ a) * (b @ b))


@cosine_similarity.mistake(
    "`x / y * z` divides by y and multiplies by z. It needs brackets.", share=0.75
)
def missing_brackets(a: Floats, b: Floats) -> Any:
    return a @ b / length(a) * length(b)


@cosine_similarity.mistake(
    "It divides by the sum of the two lengths. Divide by their product.", share=0.5
)
def lengths_added(a: Floats, b: Floats) -> Any:
    return a @ b / (length(a) + length(b))


@cosine_similarity.mistake(
    "`a * b` multiplies feature by feature. The dot product adds those up.", share=0.25
)
def products_not_summed(a: Floats, b: Floats) -> Any:
    return a * b / (length(a) * length(b))
