"""Lloyd's algorithm: assign each point to its nearest centre, move each centre to its mean."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.progress import tracked
from kmeans_edu.api.validation import as_count, as_k, as_length, as_option, as_points
from kmeans_edu.core.backend import Backend, backend_for
from kmeans_edu.core.empty import POLICIES, Repair, repaired
from kmeans_edu.core.results import Clustering, Step, frozen
from kmeans_edu.core.vocabulary import Centers, Labels, Points


def half_steps(
    backend: Backend,
    centers: Centers,
    max_iter: int = 300,
    tol: float = 0.0,
    on_empty: str = "farthest",
) -> Iterator[Step]:
    """Assign and update in turn, until no centre moves farther than `tol`."""
    X = backend.X
    for n_iter in range(1, max_iter + 1):
        centers, labels, repairs = assignment(backend, centers, on_empty)
        yield Step("assign", n_iter, X, centers, labels, repairs)

        old, centers = centers, backend.update(labels, len(centers))
        longest_move = float(np.linalg.norm(centers - old, axis=1).max())
        converged = longest_move <= tol
        yield Step("update", n_iter, X, centers, labels, converged=converged)
        if converged:
            break
    if longest_move > 0:  # Stopped while moving, so the labels are one step behind the centres.
        centers, labels, repairs = assignment(backend, centers, on_empty)
        yield Step("assign", n_iter, X, centers, labels, repairs, converged and not repairs)


def assignment(
    backend: Backend, centers: Centers, on_empty: str = "farthest"
) -> tuple[Centers, Labels, tuple[Repair, ...]]:
    """Assign the points, and repair empty clusters until none is left."""
    repairs: list[Repair] = []
    labels = backend.assign(centers)
    while not (sizes := backend.sizes(labels, len(centers))).all():
        # A centre put on a point keeps that point, and "mean" gets one try, so this ends.
        empty = int(sizes.argmin())
        policy = "farthest" if Repair(empty, "mean") in repairs else on_empty
        centers, repair = repaired(backend.X, centers, labels, empty, policy)
        repairs.append(repair)
        labels = backend.assign(centers)
    return centers, labels, tuple(repairs)


def outcome(steps: Iterator[Step]) -> Clustering:
    """Where a run ends."""
    [last] = deque(steps, maxlen=1)
    return Clustering(last.centers, last.labels, last.sse, last.n_iter, last.converged)


def fitted(
    X: Points, centers: Centers, max_iter: int = 300, tol: float = 0.0, on_empty: str = "farthest"
) -> Clustering:
    """`lloyd`, for arguments that have been checked already."""
    backend = backend_for(X, len(centers))
    steps = half_steps(backend, centers, max_iter, tol, on_empty)
    return outcome(backend.unwatched(tracked(steps, "Half-steps"), tol))


def lloyd(
    X: ArrayLike,
    centers: ArrayLike,
    *,
    max_iter: int = 300,
    tol: float = 0.0,
    on_empty: str = "farthest",
) -> Clustering:
    """Cluster X (n, m) by the textbook algorithm, starting from `centers` (k, m).

    It stops when no centre moves farther than `tol`, or after `max_iter` rounds. An empty
    cluster's centre goes to the "farthest" point or the "mean" of the others, or is "drop"ped.
    """
    points, start = _as_start(X, centers, on_empty)
    return fitted(points, start, *as_settings(max_iter, tol, on_empty))


def lloyd_steps(
    X: ArrayLike,
    centers: ArrayLike,
    *,
    max_iter: int = 300,
    tol: float = 0.0,
    on_empty: str = "farthest",
) -> Iterator[Step]:
    """The same run as `lloyd`, one half-step at a time. A Step never changes once given."""
    points, start = map(frozen, _as_start(X, centers, on_empty))
    steps = half_steps(
        backend_for(points, len(start)), start, *as_settings(max_iter, tol, on_empty)
    )
    return (replace(s, centers=frozen(s.centers), labels=frozen(s.labels)) for s in steps)


def as_settings(max_iter: int, tol: float, on_empty: str) -> tuple[int, float, str]:
    policy = as_option(on_empty, "on_empty", POLICIES)
    return as_count(max_iter, "max_iter"), as_length(tol, "tol"), policy


def _as_start(X: ArrayLike, centers: ArrayLike, on_empty: str) -> tuple[Points, Centers]:
    points = as_points(X)
    start = as_points(centers, "centers", m=points.shape[1])
    if on_empty != "drop":
        as_k(len(start), len(points))
    return points, start
