"""Runs a learner's `assign` and `update` inside the library's loop, and says what went wrong."""

import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from kmeans_edu.api.validation import LARGEST
from kmeans_edu.core import lloyd
from kmeans_edu.core.vocabulary import Centers, Labels, Points
from kmeans_edu.course.checker.time_limit import TooSlow

Function = Callable[..., Any] | None


class Mistake(Exception):
    """The run cannot go on. The message is for the learner."""


class LearnerBackend:
    """The library's half-steps, except where the learner has given their own."""

    def __init__(self, X: Points, assign: Function = None, update: Function = None) -> None:
        self.X = X
        self.own_assign, self.own_update = assign, update
        self.attempts: list[Labels] = []  # Each assignment since the last update.

    def assign(self, X: Points, centers: Centers) -> Labels:
        if len(self.attempts) > 2 * len(centers) + 2 and self.own_assign:
            raise Mistake("Your assign() leaves a centre with no points, even one put on a point.")
        self.attempts.append(
            self._labels(self.own_assign, centers) if self.own_assign else lloyd.assign(X, centers)
        )
        return self.attempts[-1]

    def update(self, X: Points, labels: Labels, k: int) -> Centers:
        self.attempts = []
        if not self.own_update:
            return lloyd.update(X, labels, k)
        result = _called("update", self.own_update, self.X.copy(), labels.copy(), k)
        centers = _numbers("update", result, (k, self.X.shape[1]), "a row for each centre")
        if not (np.abs(centers, dtype=float) <= LARGEST).all():
            raise Mistake(
                "Your update() returned a centre that is NaN or infinite. "
                "Is it dividing by zero, or taking the mean of no points?"
            )
        return centers.astype(float)

    def _labels(self, assign: Callable[..., Any], centers: Centers) -> Labels:
        result = _called("assign", assign, self.X.copy(), centers.copy())
        labels = _numbers("assign", result, (len(self.X),), "a label for each point")
        wrong = labels[~np.isin(labels, np.arange(len(centers)))]
        if len(wrong):
            raise Mistake(
                f"Your assign() returned the label {float(wrong[0]):.4g}. A label is the row of "
                f"the nearest centre: a whole number from 0 to {len(centers) - 1}."
            )
        return labels.astype(np.intp)


def _called(name: str, function: Callable[..., Any], *args: Any) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):  # A NaN gets a message of its own.
            return function(*args)
    except NotImplementedError:
        raise Mistake(
            f"Your {name}() is not written yet. Write it, run its cell, then run this one again."
        ) from None
    except TooSlow as error:
        raise Mistake(
            f"Your {name}() was still running when time ran out. Does it have a loop that never "
            f"ends?{_where(function, error)}"
        ) from None
    except (Exception, SystemExit) as error:
        what = f"{type(error).__name__}: {error!s:.300}"
        raise Mistake(f"Your {name}() raised {what}{_where(function, error)}") from None


def _where(function: Callable[..., Any], error: BaseException) -> str:
    """The last line that the error passed through in the cell which holds the function."""
    cell = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [line for line in traceback.extract_tb(error.__traceback__) if line.filename == cell]
    return f"\nLine {lines[-1].lineno}:  {lines[-1].line}" if lines else ""


def _numbers(name: str, result: Any, shape: tuple[int, ...], meaning: str) -> np.ndarray:
    if result is None:
        raise Mistake(f"Your {name}() returned None. Does it end with a return?")
    wanted = f"It should return {meaning}: an array of shape {shape}."
    try:
        array = np.asarray(result)
    except ValueError:
        raise Mistake(f"Your {name}() returned parts of unequal lengths. {wanted}") from None
    if array.dtype.kind not in "biuf":
        raise Mistake(f"Your {name}() returned {result!r:.60}, which is not numbers. {wanted}")
    if array.shape != shape:
        raise Mistake(f"Your {name}() returned shape {array.shape}. {wanted}")
    return array
