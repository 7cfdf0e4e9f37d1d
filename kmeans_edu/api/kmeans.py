"""k-means and its pieces as callers meet them: each checks its arguments, and calls `core`."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.progress import progress, ticking
from kmeans_edu.api.results import Clustering, frozen
from kmeans_edu.api.validation import (
    as_count,
    as_init,
    as_k,
    as_labels,
    as_length,
    as_option,
    as_pair,
    as_points,
    as_rng,
    column_names,
    in_order,
)
from kmeans_edu.core import kmeans as recipe
from kmeans_edu.core import lloyd as plain
from kmeans_edu.core.empty import POLICIES
from kmeans_edu.core.lloyd import Step
from kmeans_edu.core.polish import VERY_FEW
from kmeans_edu.core.seeding import SEEDINGS
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng, Seed
from kmeans_edu.fast.choice import half_steps_for, kernels_for, worth_a_head_start

HalfStep = Callable[..., ArrayLike] | None


def kmeans(
    X: ArrayLike,
    k: int,
    *,
    init: str | ArrayLike = "k-means++",
    n_init: int = 1,
    refine: bool = True,
    seed: Seed = 0,
    max_iter: int = 300,
    tol: float = 0.0,
    on_empty: str = "farthest",
) -> Clustering:
    """Split the rows of X (n, m) into k clusters with as low an SSE as can be found.

    `init` is a seeding that `initial_centers` knows, or the (k, m) centres themselves. The best
    of `n_init` runs is kept and, unless `refine` is false, improved by moving centres about.
    The last three arguments are those of `lloyd`. A run that `max_iter` cuts off is not refined.
    """
    points = as_points(X, single=True)
    k, n_init, rng = as_k(k, len(points)), as_count(n_init, "n_init"), as_rng(seed)
    settings, rounds = _as_settings(max_iter, tol, on_empty), list[int]()
    if not isinstance(init, str):
        init = as_init(in_order(init, column_names(X), "init"), k, points.shape[1])
    usual = isinstance(init, str) and init == "k-means++" and refine and max_iter >= 50
    if usual and (found := _after_head_starts(points, k, rng, n_init, settings)):
        return Clustering.ending_at(found[0], X, found[1])
    if kernels_for(points, k) is plain or len(points) <= VERY_FEW:  # Rows will meet rows.
        points = np.asarray(points, dtype=float)

    def start(X: Points, k: int, rng: Rng) -> Centers:
        return seeded(X, k, rng, init) if isinstance(init, str) else np.asarray(init)

    def run(X: Points, centers: Centers, **trial: Any) -> Step:
        tick()
        cap = {"max_iter": min(max_iter, trial.get("max_iter", max_iter))}
        last = fitted(X, centers, **(trial or settings) | cap)
        rounds.append(last.n_iter)
        return last

    with progress("Runs of k-means") as tick:
        best = recipe.kmeans(points, k, rng, n_init, refine, start, run)
    return Clustering.ending_at(best, X, max(rounds) if refine else best.n_iter)


def initial_centers(X: ArrayLike, k: int, *, init: str = "k-means++", seed: Seed = 0) -> Centers:
    """(k, m): rows of X to start from, by "first", "random", "farthest" or "k-means++"."""
    points = as_points(X)
    return seeded(points, as_k(k, len(points)), as_rng(seed), init)


def lloyd(
    X: ArrayLike,
    centers: ArrayLike,
    *,
    max_iter: int = 300,
    tol: float = 0.0,
    on_empty: str = "farthest",
    assign: HalfStep = None,
    update: HalfStep = None,
) -> Clustering:
    """Cluster X (n, m) by the textbook algorithm, starting from `centers` (k, m).

    It stops when no centre moves farther than `tol`, or after `max_iter` rounds. An empty
    cluster's centre goes to the "farthest" point or the "mean" of the others, or is "drop"ped.
    Your own `assign(X, centers)` or `update(X, labels, k)` can take the place of the library's.
    """
    points, start = _as_start(X, centers, on_empty)
    settings = _as_settings(max_iter, tol, on_empty)
    if assign is None and update is None:
        return Clustering.ending_at(fitted(points, start, **settings), X)
    with progress("Rounds") as tick:
        first, second = _as_half_steps(points, len(start), assign, update)
        last = plain.lloyd(points, start, assign=first, update=ticking(second, tick), **settings)
    return Clustering.ending_at(last, X)


def lloyd_steps(
    X: ArrayLike,
    centers: ArrayLike,
    *,
    max_iter: int = 300,
    tol: float = 0.0,
    on_empty: str = "farthest",
    assign: HalfStep = None,
    update: HalfStep = None,
) -> Iterator[Step]:
    """The same run as `lloyd`, one half-step at a time. A Step never changes once given."""
    points, start = map(frozen, _as_start(X, centers, on_empty))
    halves = _as_half_steps(points, len(start), assign, update)
    steps = plain.lloyd_steps(points, start, *halves, **_as_settings(max_iter, tol, on_empty))
    kind = kernels_for(points, len(start)).Step
    return (
        kind(**vars(step) | {"centers": frozen(step.centers), "labels": frozen(step.labels)})
        for step in steps
    )


def squared_distances(X: ArrayLike, centers: ArrayLike) -> Floats:
    """(n, k): the squared distance from each point to each centre."""
    points, means = as_pair(X, centers)
    return np.ascontiguousarray(plain.squared_distances(points, means))


def assign(X: ArrayLike, centers: ArrayLike) -> Labels:
    """(n,): the nearest centre to each point. A tie goes to the lower number."""
    points, means = as_pair(X, centers)
    return kernels_for(points, len(means)).assign(points, means)


def update(X: ArrayLike, labels: ArrayLike, k: int) -> Centers:
    """(k, m): the mean of each cluster's points."""
    points = as_points(X)
    groups = as_labels(labels, len(points), as_count(k, "k"))
    if not (sizes := np.bincount(groups, minlength=k)).all():
        raise ValueError(f"Cluster {sizes.argmin()} has no points, so it has no mean.")
    return kernels_for(points, 1).update(points, groups, k)


def seeded(X: Points, k: int, rng: Rng, init: str = "k-means++") -> Centers:
    """`initial_centers`, for X and k that have been checked already."""
    seeding = SEEDINGS[as_option(init, "init", SEEDINGS)]
    if init in ("first", "random"):
        return seeding(X, k, rng).astype(float)
    with progress("Choosing centres", k) as tick:
        measure = ticking(kernels_for(X, k).squared_distances, tick)
        return seeding(X, k, rng, measure).astype(float)


def fitted(X: Points, centers: Centers, tol: float = 0.0, **settings: Any) -> Step:
    """The last step of `lloyd`, for arguments that have been checked already."""
    with progress("Rounds") as tick, half_steps_for(X, len(centers), tol) as (assign, update):
        update = ticking(update, tick)
        last = plain.lloyd(X, centers, assign=assign, update=update, tol=tol, **settings)
    return kernels_for(X, len(centers)).Step(**vars(last))


def _after_head_starts(
    X: Points, k: int, rng: Rng, n_init: int, settings: dict[str, Any]
) -> tuple[Step, int] | None:
    """The best of the runs from `fast.head_start` and the rounds that it took, if X suits them."""
    if not worth_a_head_start(X, k):
        return None
    from kmeans_edu.fast.head_start import HeadStart

    best = None
    with progress("Rounds") as tick:
        for _ in range(n_init):
            start = HeadStart(X, k, rng, tick)
            if start.centers is None:
                return None
            spent = int(np.ceil(start.rounds))
            rest = {"max_iter": settings["max_iter"] - spent}
            last = fitted(X, start.centers, **settings | rest)
            if best is None or last.sse < best[0].sse:
                best = last, spent + last.n_iter
    return best


def _as_settings(max_iter: int, tol: float, on_empty: str) -> dict[str, Any]:
    return {
        "max_iter": as_count(max_iter, "max_iter"),
        "tol": as_length(tol, "tol"),
        "on_empty": as_option(on_empty, "on_empty", POLICIES),
    }


def _as_start(X: ArrayLike, centers: ArrayLike, on_empty: str) -> tuple[Points, Centers]:
    points, start = as_pair(X, centers)
    if on_empty != "drop":
        as_k(len(start), len(points))
    return points, start


def _as_half_steps(X: Points, k: int, assign: HalfStep, update: HalfStep) -> tuple[Any, Any]:
    """The caller's functions, given copies and with their results checked, or else our own."""
    kernels, tries = kernels_for(X, k), 0

    def checked_assign(X: Points, centers: Centers) -> Labels:
        nonlocal tries
        if assign is None:
            return kernels.assign(X, centers)
        if (tries := tries + 1) > 4 * k + 4:  # More than all the repairs of one round can need.
            raise ValueError("assign leaves a centre with no points, even one put on a point.")
        labels = assign(X.astype(float), centers.copy())
        return as_labels(labels, len(X), len(centers), "The result of assign")

    def checked_update(X: Points, labels: Labels, k: int) -> Centers:
        nonlocal tries
        tries = 0
        if update is None:
            return kernels.update(X, labels, k)
        centers = update(X.astype(float), labels.copy(), k)
        return as_init(centers, k, X.shape[1], "The result of update").copy()

    return checked_assign, checked_update
