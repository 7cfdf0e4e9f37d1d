"""Name a slip that many exercises share: storing a fractional result in an array of integers."""

from typing import Any

import numpy as np

from kmeans_edu.course.comparing import Wrong
from kmeans_edu.course.exercise import Function, Mistake

TRUNCATED = (
    "The values have lost their fractions, because they were stored in an array of integers. "
    "`.copy()` and `np.zeros_like` keep an array's type, so use `.astype(float)` or `np.zeros`."
)


def is_truncated(got: Any, expected: Any) -> bool:
    """Whether `got` holds integers, and they are `expected` rounded towards zero."""
    try:
        values, right = np.asarray(got), np.asarray(expected)
    except ValueError:  # Rows of different lengths.
        return False
    if values.dtype.kind not in "iu" or values.shape != right.shape:
        return False
    # A whole number may have been worked out as a shade more or less than it is.
    low, high = np.trunc(right * (1 - 1e-9)), np.trunc(right * (1 + 1e-9))
    return bool(((values == low) | (values == high)).all() and not np.allclose(values, right))


def naming_truncation(exercise: Function) -> Function:
    """Decorate an exercise whose result is one array of floats."""
    usual = exercise.judge

    def judge(got: Any, expected: Any, **args: Any) -> None:
        if is_truncated(got, expected):
            raise Wrong("The result holds only whole numbers.", "truncated")
        usual(got, expected, **args)

    def truncated(*args: Any, **named: Any) -> Any:
        return np.asarray(exercise(*args, **named)).astype(int)

    exercise.judge = judge
    exercise.mistakes.append(Mistake("truncated", truncated, TRUNCATED, share=0.75))
    return exercise
