"""Bisecting k-means: start with one cluster, and keep splitting the worst one in two."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.kmeans import fitted
from kmeans_edu.api.progress import tracked
from kmeans_edu.api.results import Clustering
from kmeans_edu.api.validation import as_count, as_k, as_points, as_rng, column_names, in_order
from kmeans_edu.api.wording import counted, described
from kmeans_edu.core.empty import too_few_points
from kmeans_edu.core.lloyd import Step
from kmeans_edu.core.seeding import kmeans_plus_plus
from kmeans_edu.core.vocabulary import Centers, Labels, Points, Rng, Seed
from kmeans_edu.fast.choice import kernels_for
from kmeans_edu.methods.sampling import count_distinct, sample
from kmeans_edu.methods.stages import Stage

TRIAL_SIZE = 1000  # Starts are compared on this many points, and only the best is run on all.
NEARLY_STILL = 0.01  # A split is done when its centres move less than this share of the radius.


class Split(NamedTuple):
    """Points of `cluster` that are nearer the second of `centers` left it for `new_cluster`."""

    cluster: int
    new_cluster: int
    centers: Centers
    sse: float  # Of the whole clustering, after this split.


@dataclass(frozen=True, eq=False, repr=False)
class Bisection(Clustering):
    """A clustering, and the splits that made it."""

    splits: tuple[Split, ...]
    steps: tuple[Stage, ...] = ()

    def predict(self, X: ArrayLike) -> Labels:
        """(n,): where the splits send each row of X, which is not always its nearest centre."""
        points = as_points(in_order(X, self.columns), m=self.centers.shape[1])
        members, assign = [np.arange(len(points))], kernels_for(points, 2).assign
        for split in self.splits:
            rows = members[split.cluster]
            side = assign(points.take(rows, axis=0), split.centers) if len(rows) else rows
            members[split.cluster] = rows[side == 0]
            members.append(rows[side == 1])
        return labelled(members)

    @property
    def tree(self) -> str:
        """The splits as an outline, for printing."""
        drawn = [
            (size, [f"cluster {j}: {counted(size, 'point')}"]) for j, size in enumerate(self.sizes)
        ]
        for split in reversed(self.splits):
            (kept, first), (left, second) = drawn[split.cluster], drawn.pop()
            lines = [f"split {split.new_cluster}: {kept + left:,} points"]
            lines += [("│  " if i else "├─ ") + line for i, line in enumerate(first)]
            lines += [("   " if i else "└─ ") + line for i, line in enumerate(second)]
            drawn[split.cluster] = kept + left, lines
        return "\n".join(drawn[0][1])

    def __repr__(self) -> str:
        splits = counted(len(self.splits), "split")
        return described("Bisection", self.sizes, f"sse={self.sse:.6g}", splits)


def bisecting_kmeans(
    X: ArrayLike, k: int, *, n_init: int = 3, seed: Seed = 0, trace: bool = False
) -> Bisection:
    """Split the cluster with the largest SSE by 2-means, until there are k clusters.

    Each split is the best of `n_init` starts, and is never undone. To let points cross the old
    borders, pass the result's `centers` to `lloyd`.
    """
    points = as_points(X)
    k, n_init, rng = as_k(k, len(points)), as_count(n_init, "n_init"), as_rng(seed)
    clusters = [cluster_of(points, np.arange(len(points)))]
    splits: list[Split] = []
    steps = [_stage("start", "All the points are in one cluster.", clusters)] if trace else []
    for new in tracked(range(1, k), "Splitting clusters"):
        worst = int(np.argmax([cluster.sse for cluster in clusters]))
        rows, _, sse = clusters[worst]
        if sse == 0:
            raise too_few_points(points, k)
        halves = halved(points.take(rows, axis=0), np.sqrt(sse / len(rows)), n_init, rng)
        clusters[worst] = cluster_of(points, rows[halves.labels == 0])
        clusters.append(cluster_of(points, rows[halves.labels == 1]))
        splits.append(Split(worst, new, halves.centers, sum(c.sse for c in clusters)))
        if trace:
            note = f"Cluster {worst} has the largest SSE, {sse:.4g}, so it is split in two."
            steps.append(_stage("split", note, clusters, rows))
    members, centers, errors = zip(*clusters)
    labels = labelled(list(members))
    outcome = np.array(centers), labels, sum(errors), k - 1, True
    return Bisection(*outcome, (*splits,), (*steps,), columns=column_names(X))


def halved(X: Points, radius: float, n_init: int, rng: Rng) -> Step:
    """The best split of X in two that `n_init` starts find."""

    def run(points: Points, centers: Centers) -> Step:
        return fitted(points, centers, tol=NEARLY_STILL * radius)

    few = sample(X, TRIAL_SIZE, rng, distinct=2)
    trials = (run(few, kmeans_plus_plus(few, 2, rng)) for _ in range(n_init))
    best = min(trials, key=lambda fit: fit.sse)
    return best if few is X else run(X, best.centers)


class Cluster(NamedTuple):
    rows: Labels
    center: Centers
    sse: float


def cluster_of(X: Points, rows: Labels) -> Cluster:
    points = X.take(rows, axis=0)
    if count_distinct(points, 2) == 1:  # Rounding in a mean must not make copies look splittable.
        return Cluster(rows, points[0], 0.0)
    kernels, labels = kernels_for(points, 1), np.zeros_like(rows)
    center = kernels.update(points, labels, 1)
    return Cluster(rows, center[0], float(kernels.squared_errors(points, center, labels).sum()))


def labelled(members: list[Labels]) -> Labels:
    """(n,): the cluster of each point, from the rows in each cluster."""
    labels = np.empty(sum(map(len, members)), dtype=np.intp)
    for cluster, rows in enumerate(members):
        labels[rows] = cluster
    return labels


def _stage(kind: str, note: str, clusters: list[Cluster], *rows: Labels) -> Stage:
    centers = np.array([cluster.center for cluster in clusters])
    return Stage(kind, note, centers, labelled([cluster.rows for cluster in clusters]), *rows)
