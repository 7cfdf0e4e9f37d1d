"""Two half-steps for one long run. They remember enough between rounds to skip most points."""

import numpy as np
from numpy import ndarray

from kmeans_edu.fast.bounds import add_drift
from kmeans_edu.fast.lloyd import cycles, origin_of, problem, read_only
from kmeans_edu.fast.means import RunningMeans
from kmeans_edu.fast.runtime import in_parallel, row_ranges
from kmeans_edu.fast.search import reassign


class BoundedRun:
    """Keeps each point's lead from one `assign` to the next, and searches only unsafe points.

    Only the last step of the run may be looked at, and only after `settle`. Until then the steps
    share their labels, and hold estimated centres.
    """

    def __init__(self, X: ndarray, tol: float) -> None:
        self.X, self._origin, self._tol = read_only(X), origin_of(X), tol
        self._centers, self._drift = np.empty((0, 0)), np.empty(0)
        self._means: RunningMeans | None = None
        self._moved: list[ndarray] | None = None  # Since the last update, if that is known.

    def assign(self, X: ndarray, centers: ndarray) -> ndarray:
        means, self._moved = self._means, None
        if means is None or centers is not means.centers:
            self._search(centers)
            return self._labels
        self._moved, doubtful = self._search(centers, doubt=2 * means.doubt)
        if means.doubt > 0 and (doubtful or not self._sizes.all()):
            means.settle()  # A near tie, or a repair, must be decided by the exact centres.
            self._search(centers)
            self._moved = None
        return self._labels

    def update(self, X: ndarray, labels: ndarray, k: int) -> ndarray:
        if self._means is None or self._moved is None:
            self._means = RunningMeans(self.X, labels, k)
        elif len(moved := np.concatenate(self._moved)):
            self._means.advance(labels, self._sizes, moved, self._radius, self._tol)
        return self._means.centers

    def settle(self) -> None:
        """Overwrite the last centres with the exact means."""
        if self._means is not None:
            self._means.settle()

    def _search(self, centers: ndarray, doubt: float = 0.0) -> tuple[list[ndarray], bool]:
        """Update the labels. Returns the points that moved, and whether any lead is in doubt."""
        n, k = len(self.X), len(centers)
        old, self._centers = self._centers, np.array(centers, np.float64, order="C")
        if len(old) == k:
            add_drift(old, self._centers, self._drift)
        else:  # Start with every point in cluster 0, and unsafe.
            self._labels, self._sizes = np.full(n, 0, np.intp), np.zeros(k, np.intp)
            self._drift, self._safe_until = np.zeros(k), np.full(n, -np.inf)
            self._log, self._sizes[0], self.searched = np.empty(n, np.intp), n, n
        given = problem(self.X, self._centers, self._origin)
        state = self._labels, self._drift, doubt, self._safe_until, self._log

        def search(rows: tuple[int, int]) -> tuple[int, ndarray, int, float, ndarray]:
            growth = np.zeros(k, np.intp)
            searched, changed, doubtful, farthest = reassign(*rows, *given, *state, growth)
            return searched, self._log[rows[0] : rows[0] + changed], doubtful, farthest, growth

        ranges = row_ranges(n, 3 + self.searched / n * cycles(centers))
        searched, moved, doubtful, farthest, growth = zip(*in_parallel(search, ranges))
        self.searched, self._sizes = sum(searched), sum(growth, self._sizes)
        if len(old) != k:
            self._radius = max(farthest) + float(np.linalg.norm(self._origin))
        return list(moved), any(doubtful)
