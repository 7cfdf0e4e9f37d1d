"""Lloyd's algorithm: assign each point to its nearest centre, move each centre to its mean."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np

from kmeans_edu.core.empty import Repair, first_empty, repaired
from kmeans_edu.core.vocabulary import Assign, Centers, Floats, Labels, Points, Update

CHUNK = 2**15  # The most distances held at once, so that memory never grows as n * k.


def squared_distances(X: Points, centers: Centers) -> Floats:
    """(n, k): the squared distance from each point to each centre."""
    # d²(x, c) = Σⱼ (xⱼ - cⱼ)². Subtracting first keeps it exact far from the origin.
    total = np.zeros((len(centers), len(X)))  # On its side, because NumPy likes long rows.
    for j in range(X.shape[1]):
        total += (X[:, j] - centers[:, j, None]) ** 2
    return total.T


def squared_errors(X: Points, centers: Centers, labels: Labels) -> Floats:
    """(n,): the squared distance from each point to its own centre. Their sum is the SSE."""
    total = np.zeros(len(X))
    for j in range(X.shape[1]):
        total += (X[:, j] - centers[labels, j]) ** 2
    return total


def chunks(X: np.ndarray, k: int) -> list[np.ndarray]:
    """X in pieces, each short enough to hold k distances for every row."""
    rows = max(1, CHUNK // k)
    return [X[start : start + rows] for start in range(0, len(X), rows)]


def assign(X: Points, centers: Centers) -> Labels:
    """(n,): the nearest centre to each point. A tie goes to the lower number."""
    pieces = chunks(X, len(centers))
    return np.concatenate([squared_distances(piece, centers).argmin(axis=1) for piece in pieces])


def update(X: Points, labels: Labels, k: int) -> Centers:
    """(k, m): the mean of each cluster's points. No cluster may be empty."""
    # cⱼ = (sum of the points in cluster j) / (how many there are)
    sums = np.column_stack([np.bincount(labels, weights=x, minlength=k) for x in X.T])
    return sums / np.bincount(labels, minlength=k)[:, None]


def lloyd_steps(
    X: Points,
    centers: Centers,
    assign: Assign = assign,
    update: Update = update,
    max_iter: int = 300,
    tol: float = 0.0,
    on_empty: str = "farthest",
) -> Iterator["Step"]:
    """Lloyd's algorithm, a half-step at a time. Step 1, choosing `centers`, is the caller's."""
    for n_iter in range(1, max_iter + 1):
        # 2. Assign each point to its nearest centre.
        labels = assign(X, centers)
        centers, labels, repairs = with_none_empty(X, centers, labels, assign, on_empty)
        yield Step("assign", n_iter, X, centers, labels, repairs)

        # 3. Update each centre to the mean of its points.
        old, centers = centers, update(X, labels, len(centers))
        longest_move = float(np.linalg.norm(centers - old, axis=1).max())
        converged = longest_move <= tol
        yield Step("update", n_iter, X, centers, labels, converged=converged)

        # 4. If any centre moved, go back to step 2.
        if converged:
            break

    if longest_move > 0:  # Stopped while moving, so the labels are one step behind the centres.
        labels = assign(X, centers)
        centers, labels, repairs = with_none_empty(X, centers, labels, assign, on_empty)
        yield Step("assign", n_iter, X, centers, labels, repairs, converged and not repairs)


def lloyd(X: Points, centers: Centers, **settings: Any) -> "Step":
    """Where the run ends: the last of its steps."""
    return deque(lloyd_steps(X, centers, **settings), maxlen=1).pop()


def with_none_empty(
    X: Points, centers: Centers, labels: Labels, assign: Assign, on_empty: str
) -> tuple[Centers, Labels, tuple[Repair, ...]]:
    """Repair empty clusters one at a time, and assign again, until none is left."""
    repairs: list[Repair] = []
    while (empty := first_empty(labels, len(centers))) is not None:
        # A centre put on a point keeps that point, and "mean" gets one try, so this ends.
        policy = "farthest" if Repair(empty, "mean") in repairs else on_empty
        errors = squared_errors(X, centers, labels)
        centers, applied = repaired(X, centers, errors, empty, policy, assign)
        repairs.append(Repair(empty, applied))
        labels = assign(X, centers)
    return centers, labels, tuple(repairs)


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

    @property
    def k(self) -> int:
        return len(self.centers)

    @cached_property
    def sse(self) -> float:
        return float(self.errors.sum())

    @cached_property
    def errors(self) -> Floats:
        """(n,): each point's share of the SSE."""
        return squared_errors(self.X, self.centers, self.labels)


Lloyd: TypeAlias = Callable[..., Step]  # A function like `lloyd`.
