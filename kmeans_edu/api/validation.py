"""Turn what a caller passed into clean arrays, or say what is wrong with it and what to do."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.core.vocabulary import Centers, Labels, Points, Rng, Seed

LARGEST = 1e140  # Past this, a sum of squares can overflow.


def as_points(X: ArrayLike, name: str = "X", m: int | None = None, single: bool = False) -> Points:
    """X as an (n, m) array of floats. A flat list holds one feature, or one point if m > 1.

    With `single`, float32 is not copied. That is safe wherever X only ever meets float64 centres.
    """
    try:
        given = np.asarray(X)
        if given.dtype.kind in "cmM":  # NumPy would cast complex numbers and dates in silence.
            raise TypeError
        kind = np.float32 if single and given.dtype == np.float32 else np.float64
        points: Points = np.asarray(given, dtype=kind, order="C")
    except (TypeError, ValueError, OverflowError):
        raise ValueError(_why_not_numbers(X, name)) from None
    if isinstance(X, np.ma.MaskedArray):  # Its hidden values are missing ones.
        points = np.where(np.ma.getmaskarray(X), np.nan, points)
    if points.ndim == 1:
        points = points.reshape((1, m) if len(points) == m else (-1, 1))
    if points.ndim != 2 or points.size == 0:
        raise ValueError(
            f"{name} has shape {np.shape(X)}, but it needs a row for each point and a column "
            "for each feature, with at least one of each."
        )
    if m is not None and points.shape[1] != m:
        raise ValueError(
            f"{name} has {points.shape[1]} feature(s) in a row where {m} are expected. "
            "Give points and centres the same columns, in the same order."
        )
    surely_fine = float(np.einsum("ij,ij->", points, points)) <= LARGEST**2  # One quick pass.
    if not (surely_fine or float(np.abs([points.min(), points.max()]).max()) <= LARGEST):
        raise ValueError(_why_not_finite(X, points, name))
    return points


def as_pair(X: ArrayLike, centers: ArrayLike) -> tuple[Points, Centers]:
    """Points, and centres with the same columns."""
    points = as_points(X, single=True)
    return points, as_points(
        in_order(centers, column_names(X), "centers"), "centers", points.shape[1]
    )


def column_names(X: Any) -> tuple[str, ...] | None:
    """A table's headings, unless it has none or they are only numbers."""
    names = tuple(getattr(X, "columns", ()))
    return tuple(map(str, names)) if any(isinstance(name, str) for name in names) else None


def in_order(X: Any, names: tuple[str, ...] | None, name: str = "X") -> Any:
    """X with these columns in this order. If either side has no names, places have to do."""
    if names is not None and len(names) > 1 and hasattr(X, "to_frame") and hasattr(X, "index"):
        X = X.to_frame().T  # One row of a pandas table.
    given = column_names(X)
    if names is None or given is None or given == names:
        return X
    if lacking := [
        wanted for wanted in names if given.count(wanted) != 1 or names.count(wanted) > 1
    ]:
        raise ValueError(
            f"{name} needs exactly one column called {lacking[0]!r}. Its columns are "
            f"{list(given)!r:.200}, where {list(names)!r:.200} are expected."
        )
    return X[[X.columns[given.index(wanted)] for wanted in names]]


def as_init(init: ArrayLike, k: int, m: int, name: str = "init") -> Centers:
    """Starting centres that a caller gave beside k."""
    centers = as_points(init, name, m)
    if len(centers) != k:
        raise ValueError(f"{name} has {len(centers)} centre(s), but k is {k}. Make them agree.")
    return centers


def as_count(value: Any, name: str, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(value)


def as_length(value: Any, name: str) -> float:
    if not isinstance(value, Real) or not float(value) >= 0:
        raise ValueError(f"{name} must be a number, 0 or more, but it is {value!r}.")
    return float(value)


def as_rng(seed: Seed) -> Rng:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise ValueError(f"seed must be a whole number, 0 or more, but it is {seed!r}.") from None


def as_k(k: Any, n: int) -> int:
    if as_count(k, "k") > n:
        raise ValueError(f"k is {k}, but X has only {n} point(s). Choose k of {n} or less.")
    return int(k)


def as_option(value: Any, name: str, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} is {value!r}. Choose from {', '.join(map(repr, options))}.")
    return value


def as_labels(labels: ArrayLike, n: int, k: int, name: str = "labels") -> Labels:
    """Labels that point at rows of `centers`."""
    found = np.asarray(labels)
    if found.shape != (n,):
        raise ValueError(f"{name} has shape {found.shape}. Give one for each of the {n} points.")
    if found.dtype.kind not in "iub" or found.min() < 0 or found.max() >= k:
        raise ValueError(f"{name} must be integers from 0 to {k - 1}, the rows of centers.")
    return found.astype(np.intp, copy=False)


def as_groups(labels: Any, name: str = "labels", n: int | None = None) -> Labels:
    """Labels of any kind (numbers, text, a mixture), renumbered 0, 1, 2 and so on."""
    found = np.asarray(labels, dtype=None if hasattr(labels, "dtype") else object)
    if found.ndim != 1 or len(found) == 0 or n not in (None, len(found)):
        points = "point" if n is None else f"of the {n} points"
        raise ValueError(f"{name} has shape {found.shape}. Give one label for each {points}.")
    if found.dtype.kind in "iubUS":
        return np.unique(found, return_inverse=True)[1]
    numbers: dict[Any, int] = {}
    groups = np.array([numbers.setdefault(label, len(numbers)) for label in found.tolist()])
    for label, number in numbers.items():
        if _is_missing(label):
            row = np.argmax(groups == number)
            raise ValueError(f"{name} is missing at row {row}. Label that point or leave it out.")
    return groups


def _is_missing(value: Any) -> bool:
    return value is None or str(value) in ("<NA>", "NaT") or value != value


def _place(X: Any, row: int, column: int) -> str:
    return f"row {row}, column {X.columns[column] if hasattr(X, 'columns') else column!r}"


def _why_not_numbers(X: Any, name: str) -> str:
    try:
        rows = [np.atleast_1d(row) for row in np.asarray(X, dtype=object)]
    except (TypeError, ValueError):
        rows = []
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            return (
                f"Row {i} of {name} has {len(row)} value(s), but row 0 has {len(rows[0])}. "
                "Give every point the same features."
            )
        for j, value in enumerate(row.tolist()):
            try:
                float(value)
            except (TypeError, ValueError, OverflowError):
                return (
                    f"{name} holds {value!r:.60} at {_place(X, i, j)}, which is not a real number. "
                    "Leave that column out, or turn the table into numbers with km.prepare."
                )
    return (
        f"{name} must be a dense table of real numbers with a row for each point, such as an "
        f"array or a list of lists. This {type(X).__name__} is not one."
    )


def _why_not_finite(X: Any, points: Points, name: str) -> str:
    row, column = np.argwhere(~(np.abs(points) <= np.float64(LARGEST)))[0].tolist()
    value, place = points[row, column], _place(X, row, column)
    if np.isnan(value):
        return f"{name} has a missing value (NaN) at {place}. Drop the row, or use km.prepare."
    if np.isinf(value):
        return f"{name} has an infinite value at {place}. Drop the row, or correct the value."
    return f"{name} holds {value:g} at {place}, which is too large to square. Scale it down."
