"""Mini-batch k-means (Sculley, 2010): move the centres after seeing only a few of the points."""

from dataclasses import dataclass
from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.kmeans import fitted, initial_centers, kmeans
from kmeans_edu.api.progress import tracked
from kmeans_edu.api.results import Clustering
from kmeans_edu.api.validation import (
    as_count,
    as_init,
    as_k,
    as_option,
    as_points,
    as_rng,
    column_names,
    in_order,
)
from kmeans_edu.api.wording import counted, described
from kmeans_edu.core.lloyd import with_none_empty
from kmeans_edu.core.seeding import SEEDINGS
from kmeans_edu.core.vocabulary import Centers, Labels, Points, Rng, Seed
from kmeans_edu.fast.choice import kernels_for
from kmeans_edu.methods.sampling import sample
from kmeans_edu.methods.stages import Stage


@dataclass(frozen=True, eq=False, repr=False)
class MiniBatchClustering(Clustering):
    """A clustering whose centres are near the means of their points, but not exactly on them."""

    steps: tuple[Stage, ...] = ()

    def __repr__(self) -> str:
        batches = counted(self.n_iter, "batch", "batches")
        return described("MiniBatchClustering", self.sizes, f"sse={self.sse:.6g}", batches)


def minibatch_kmeans(
    X: ArrayLike,
    k: int,
    *,
    batch_size: int = 1024,
    n_batches: int | None = None,
    init: str | ArrayLike = "sample",
    seed: Seed = 0,
    trace: bool = False,
) -> MiniBatchClustering:
    """Cluster X (n, m) from `n_batches` random batches, and only then look at every point.

    Unless given, `n_batches` is 50, or ten passes over X if that is fewer.
    `init` is "sample" (`kmeans` on a sample), a seeding that `initial_centers` knows, or centres.
    """
    points = as_points(X)
    n, k, rng = len(points), as_k(k, len(points)), as_rng(seed)
    batch_size = min(as_count(batch_size, "batch_size"), n)
    enough = min(50, 10 * n // batch_size)
    n_batches = enough if n_batches is None else as_count(n_batches, "n_batches")
    columns = column_names(X)
    centers, seen = (
        start(points, k, in_order(init, columns, "init"), rng),
        np.zeros(k, dtype=np.intp),
    )
    kernels, steps = kernels_for(points, k), []
    if trace:
        steps.append(
            Stage("start", "The starting centres.", centers, kernels.assign(points, centers))
        )
    for number in tracked(range(1, n_batches + 1), "Mini-batches"):
        rows = rng.choice(n, batch_size, replace=False, shuffle=False)
        centers, seen = nudged(centers, seen, points.take(rows, axis=0), kernels)
        if trace:
            note = f"Batch {number} pulls the centres towards its {counted(batch_size, 'point')}."
            steps.append(Stage("batch", note, centers, kernels.assign(points, centers), rows))
    labels = kernels.assign(points, centers)
    centers, labels, repairs = with_none_empty(points, centers, labels, kernels.assign, "farthest")
    if repairs:  # A centre has jumped, so its neighbours need a full round to make room.
        settled = fitted(points, centers, max_iter=1)
        centers, labels = settled.centers, settled.labels
        if trace:
            steps.append(Stage("repair", "Centres with no points are moved.", centers, labels))
    sse = float(kernels.squared_errors(points, centers, labels).sum())
    return MiniBatchClustering(
        centers, labels, sse, n_batches, False, tuple(steps), columns=columns
    )


def nudged(
    centers: Centers, seen: Labels, batch: Points, kernels: ModuleType
) -> tuple[Centers, Labels]:
    """Move each centre to the mean of all the points that it has `seen`, this batch included."""
    labels = kernels.assign(batch, centers)
    sizes = np.bincount(labels, minlength=len(centers))
    seen, chosen, moved = seen + sizes, np.flatnonzero(sizes), centers.copy()
    means = kernels.update(
        batch, (np.cumsum(sizes > 0) - 1)[labels], len(chosen)
    )  # Of the chosen only.
    # c ← c + (size / seen) (mean - c): the more points a centre has seen, the less it moves.
    moved[chosen] += (sizes[chosen] / seen[chosen])[:, None] * (means - centers[chosen])
    return moved, seen


def start(X: Points, k: int, init: str | ArrayLike, rng: Rng) -> Centers:
    if not isinstance(init, str):
        return as_init(init, k, X.shape[1])
    if as_option(init, "init", ["sample", *SEEDINGS]) == "sample":
        few = sample(X, max(2000, 20 * k), rng, distinct=k)
        return kmeans(few, k, seed=rng).centers
    return initial_centers(X, k, init=init, seed=rng)
