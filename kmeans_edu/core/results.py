"""What a run gives back: one half-step of it, or its outcome."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.validation import as_points
from kmeans_edu.api.wording import described
from kmeans_edu.core.backend import backend_for
from kmeans_edu.core.empty import Repair
from kmeans_edu.core.vocabulary import Centers, Labels, Points


@dataclass(frozen=True, eq=False)
class Step:
    """How things stand after one half of round `n_iter`."""

    kind: Literal["assign", "update"]
    n_iter: int
    X: Points = field(repr=False)
    centers: Centers
    labels: Labels
    repairs: tuple[Repair, ...] = ()
    converged: bool = False

    @cached_property
    def sse(self) -> float:
        return float(backend_for(self.X, 1).errors(self.centers, self.labels).sum())


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """k centres, the nearest of them to each point, and the sum of squared errors."""

    centers: Centers
    labels: Labels
    sse: float
    n_iter: int
    converged: bool

    @property
    def k(self) -> int:
        return len(self.centers)

    @property
    def sizes(self) -> Labels:
        """(k,): how many points each cluster has."""
        return np.bincount(self.labels, minlength=self.k)

    def predict(self, X: ArrayLike) -> Labels:
        """(n,): the cluster that each row of X would join."""
        points = as_points(X, m=self.centers.shape[1])
        return backend_for(points, self.k).assign_once(self.centers)

    def __repr__(self) -> str:
        ending = "converged" if self.converged else "not converged"
        run = f"{ending} after {self.n_iter} round{'s' * (self.n_iter != 1)}"
        return described(type(self).__name__, self.sizes, f"sse={self.sse:.6g}", run)


def frozen(array: ArrayLike) -> np.ndarray:
    """A copy that cannot be written to."""
    copy = np.array(array)
    copy.flags.writeable = False
    return copy
