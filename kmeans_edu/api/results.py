"""What a fit gives back."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.validation import as_points, column_names, in_order
from kmeans_edu.api.wording import described
from kmeans_edu.core.lloyd import Step
from kmeans_edu.core.vocabulary import Centers, Labels
from kmeans_edu.fast.choice import kernels_for


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """k centres, the nearest of them to each point, and the sum of squared errors."""

    centers: Centers
    labels: Labels
    sse: float
    n_iter: int
    converged: bool
    columns: tuple[str, ...] | None = field(default=None, kw_only=True)  # If X had names.

    @classmethod
    def ending_at(cls, last: Step, X: ArrayLike, n_iter: int = 0) -> Self:
        """The outcome of a run on X, the table as the caller gave it."""
        rounds = n_iter or last.n_iter
        return cls(
            last.centers, last.labels, last.sse, rounds, last.converged, columns=column_names(X)
        )

    @property
    def k(self) -> int:
        return len(self.centers)

    @property
    def sizes(self) -> Labels:
        """(k,): how many points each cluster has."""
        return np.bincount(self.labels, minlength=self.k)

    def predict(self, X: ArrayLike) -> Labels:
        """(n,): the cluster that each row of X would join. Named columns are matched by name."""
        points = as_points(in_order(X, self.columns), m=self.centers.shape[1], single=True)
        return kernels_for(points, self.k).assign(points, self.centers)

    def __repr__(self) -> str:
        ending = "converged" if self.converged else "not converged"
        run = f"{ending} after {self.n_iter} round{'s' * (self.n_iter != 1)}"
        return described(type(self).__name__, self.sizes, f"sse={self.sse:.6g}", run)


def frozen(array: ArrayLike) -> np.ndarray:
    """A copy that cannot be written to."""
    copy = np.array(array)
    copy.flags.writeable = False
    return copy
