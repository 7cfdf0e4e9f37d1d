from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Points, Rng

from .e03_standardize import division_by_zero, standardize
from .shared import tables, varied


def scale_like_cases(rng: Rng) -> Iterator[Case]:
    for trait, X in tables(rng):
        rows = rng.integers(len(X), size=(rng.integers(2, 5), X.shape[1]))
        new = np.take_along_axis(X, rows, axis=0) + X[0] - X[1]
        yield Case(trait, new=new, X=X)
    for n, m in [(6, 2), (5, 3)]:
        X = varied(rng, n, m)
        yield Case("a single new row", new=X.max(axis=0, keepdims=True) + 1, X=X)


@naming_truncation
@function_exercise(
    title="The old ruler",
    cases=scale_like_cases,
    praise="A new row now lands in the same place whatever rows arrive with it.",
    hints=[
        "The centres were found among standardised rows of `X`. What was done to those rows? "
        "Exactly that must be done to the new ones.",
        "The means and the standard deviations both come from `X`. `new` is only shifted and "
        "divided by them.",
    ],
    explanation="""
    **Why it works.** The means and standard deviations are part of what was learned from `X`, as
    much as the centres are. Here are the lesson's three Gentoos again, with the right ruler.

    ```{code-cell}
    birds = km.datasets.penguins()[["bill_length_mm", "flipper_length_mm"]].dropna().to_numpy()
    gentoos = np.array([[45.0, 211], [50, 215], [49, 224]])
    fit = km.kmeans(standardize(birds), 3)
    labels = fit.predict(scale_like(gentoos, birds))
    print(labels, "and the Gentoos are", fit.centers[:, 1].argmax())
    ```
    """,
)
def scale_like(new, X):
    """
    You clustered `standardize(X)`, and now new rows have arrived. Write `scale_like(new, X)`, which
    converts them so that they can be compared with your centres. `X` has shape (n, m) and no
    constant column. `new` has shape (p, m), where p may be 1, and so has the result.

    For example, `scale_like(np.array([[4, 30]]), np.array([[1, 10], [3, 50]]))` gives `[[2, 0]]`.
    """
    return (new - X.mean(axis=0)) / X.std(axis=0)


@scale_like.mistake(
    "The new rows are scaled by their own mean and spread, so where a row lands depends on which "
    "others came with it. The ruler must be the one that `X` was measured with."
)
def own_statistics(new: Points, X: Points) -> Any:
    return standardize(new)


@scale_like.mistake(
    "The new rows are scaled by their own mean and spread, which for one row is 0 divided by 0. "
    "The ruler must be the one that `X` was measured with."
)
def own_statistics_unguarded(new: Points, X: Points) -> Any:
    return division_by_zero(new)


@scale_like.mistake(
    "The mean and spread come from old and new rows together. That moves the ruler, and the "
    "centres were found with the old one.",
    share=0.25,
)
def pooled_statistics(new: Points, X: Points) -> Any:
    return standardize(np.vstack([X, new]))[len(X) :]


@scale_like.mistake("The spread comes from `X`, but the mean comes from the new rows.", share=0.5)
def own_mean(new: Points, X: Points) -> Any:
    return (new - new.mean(axis=0)) / X.std(axis=0)


@scale_like.mistake("The mean comes from `X`, but the spread comes from the new rows.", share=0.5)
def own_spread(new: Points, X: Points) -> Any:
    return (new - X.mean(axis=0)) / new.std(axis=0)


@scale_like.mistake(
    "This scales `X` by the new rows. It should be the other way round.", share=0.25
)
def roles_swapped(new: Points, X: Points) -> Any:
    return scale_like(X, new)


@scale_like.mistake(
    "One mean and one spread serve the whole table. Each column needs its own.", share=0.25
)
def one_ruler_for_all_columns(new: Points, X: Points) -> Any:
    return (new - X.mean()) / X.std()


@scale_like.mistake(
    "This divides by the variance. The standard deviation is its square root.", share=0.5
)
def new_rows_by_variance(new: Points, X: Points) -> Any:
    return (new - X.mean(axis=0)) / X.var(axis=0)


@scale_like.mistake(
    "Its variance divides by n − 1. Divide by n, as `standardize` does.", share=0.75
)
def new_rows_by_n_minus_one(new: Points, X: Points) -> Any:
    return (new - X.mean(axis=0)) / X.std(axis=0, ddof=1)


@scale_like.mistake(
    "The new rows come back unchanged. Once `X` is standardised its means are 0 and its spreads "
    "are 1, so take them from `X` as it was given."
)
def ruler_from_standardised_rows(new: Points, X: Points) -> Any:
    return new
