"""The functions of `core.lloyd` that touch every point, compiled. They agree with it to the bit."""

from functools import cached_property

import numpy as np
from numpy import ndarray

from kmeans_edu.core import lloyd
from kmeans_edu.fast.exact import fill_errors
from kmeans_edu.fast.means import sums_and_sizes
from kmeans_edu.fast.runtime import over_rows
from kmeans_edu.fast.search import AT_ONCE, fill_weights, reassign

NO_FLOATS, NO_ROWS = np.empty(0), np.empty(0, np.intp)


def squared_distances(X: ndarray, centers: ndarray) -> ndarray:
    table = np.empty((len(centers), len(X)))
    for center, row in zip(centers, table):
        _fill(row, X, center[None], NO_ROWS)
    return table.T


def squared_errors(X: ndarray, centers: ndarray, labels: ndarray) -> ndarray:
    _fill(errors := np.empty(len(X)), X, centers, labels)
    return errors


def assign(X: ndarray, centers: ndarray) -> ndarray:
    labels, no_bounds = np.empty(len(X), np.intp), (NO_FLOATS, 0.0, NO_FLOATS, NO_ROWS, NO_ROWS)
    given = problem(read_only(X), _usual(centers), origin_of(X))
    over_rows(reassign, len(X), cycles(centers), *given, labels, *no_bounds)
    return labels


def update(X: ndarray, labels: ndarray, k: int) -> ndarray:
    sums, sizes = sums_and_sizes(read_only(X), _usual(labels, np.intp), k)
    return sums / sizes[:, None]


class Step(lloyd.Step):
    @cached_property
    def errors(self) -> ndarray:
        return squared_errors(self.X, self.centers, self.labels)


def problem(X: ndarray, centers: ndarray, origin: ndarray) -> tuple[ndarray | float, ...]:
    """The points and the centres, as `reassign` takes them."""
    k, m = centers.shape
    weights = np.zeros((-(-k // AT_ONCE) * AT_ONCE, m + 1), np.float32)
    return X, centers, origin, fill_weights(centers, origin, weights), weights


def origin_of(X: ndarray) -> ndarray:
    """Somewhere amid the points, whatever the outliers."""
    sample = np.sort(X[:: max(1, len(X) // 32)], axis=0)
    return _usual(sample[len(sample) // 2])


def cycles(centers: ndarray) -> float:
    """Roughly what it costs to search for one point's nearest centre."""
    k, m = centers.shape
    return 20 + 2 * m + k * (m + 4) / 12


def read_only(X: ndarray) -> ndarray:
    """Always so, or numba would compile once for X that can be written and once for the rest."""
    view = np.require(X, None, ["C", "A"]).view()
    view.flags.writeable = False
    return view


def _fill(errors: ndarray, X: ndarray, centers: ndarray, labels: ndarray) -> None:
    given = read_only(X), _usual(centers), _usual(labels, np.intp)
    over_rows(fill_errors, len(X), 2 * X.shape[1], *given, errors)


def _usual(array: ndarray, dtype: type = np.float64) -> ndarray:
    """The one kind of array that the kernels are compiled for."""
    return np.require(array, dtype, ["C", "A", "W"])
