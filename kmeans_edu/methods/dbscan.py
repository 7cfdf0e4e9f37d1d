"""DBSCAN (Ester and others, 1996): a cluster is a crowd of points, of any shape."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmeans_edu.api.progress import tracked
from kmeans_edu.api.validation import as_count, as_length, as_points
from kmeans_edu.api.wording import counted, described
from kmeans_edu.core.lloyd import squared_errors
from kmeans_edu.core.vocabulary import Floats, Labels, Points
from kmeans_edu.fast.choice import worth_a_tree
from kmeans_edu.fast.nearby import Nearby
from kmeans_edu.methods.stages import Stage

NOISE = -1
AT_ONCE = 2048  # Points whose neighbours are sought before progress is shown again.
BLOCK = 2**18  # The most pairs of points compared at once.


@dataclass(frozen=True, eq=False, repr=False)
class DensityClustering:
    """The cluster of each point, or -1 for noise, and whether it is a core point."""

    labels: Labels
    core: NDArray[np.bool_]
    steps: tuple[Stage, ...] = ()

    @property
    def k(self) -> int:
        return int(self.labels.max()) + 1

    @property
    def noise(self) -> NDArray[np.bool_]:
        return self.labels == NOISE

    @property
    def sizes(self) -> Labels:
        return np.bincount(self.labels[~self.noise])

    def __repr__(self) -> str:
        return described("DensityClustering", self.sizes, f"noise={self.noise.sum()}")


def dbscan(
    X: ArrayLike, eps: float, min_samples: int = 5, *, trace: bool = False
) -> DensityClustering:
    """Find the crowds in X (n, m), and call every other point noise.

    A core point has at least `min_samples` points, itself included, within distance `eps`.
    A cluster is a chain of core points within `eps` of one another, and all that they reach.
    """
    points = as_points(X)
    search = search_for(points, as_length(eps, "eps"))
    min_samples = as_count(min_samples, "min_samples")
    parts = tracked(in_parts(np.arange(len(points))), "Finding core points")
    core = np.concatenate([search.crowded(rows, min_samples) for rows in parts])
    labels, steps = np.full(len(points), NOISE), list[Stage]()
    for cluster, rows in tracked(waves(search, core), "Growing clusters"):
        labels[rows] = cluster
        if trace:
            is_new = (labels == cluster).sum() == len(rows)
            kind, verb = ("start", "starts from") if is_new else ("grow", "reaches")
            note = f"Cluster {cluster} {verb} {counted(len(rows), 'new point')}."
            steps.append(Stage(kind, note, points[:0], labels, np.sort(rows)))
    return DensityClustering(labels, core, tuple(steps))


def waves(search: "Search", core: NDArray[np.bool_]) -> Iterator[tuple[int, Labels]]:
    """Grow one cluster after another, giving its number and new rows each time that it spreads."""
    cluster = 0
    for first in np.flatnonzero(core):
        if search.free[first]:  # No cluster has claimed this core point, so it starts one.
            reached = claimed(search, np.array([first]))
            while len(reached) > 0:
                yield cluster, reached
                spreaders = reached[core[reached]]  # Only core points pass the cluster on.
                reached = claimed(search, spreaders)
            cluster += 1


class Search:
    """The two questions that DBSCAN asks about neighbours. No list of them is ever kept."""

    def __init__(self, X: Points, eps: float) -> None:
        self.near, self.free = Nearby(X, eps), np.ones(len(X), dtype=bool)

    def crowded(self, rows: Labels, min_samples: int) -> NDArray[np.bool_]:
        """Whether each of these rows has `min_samples` points within eps."""
        counts, unseen = np.zeros(len(rows), dtype=np.intp), np.arange(len(self.free))
        while len(unseen) and len(short := np.flatnonzero(counts < min_samples)):
            others, unseen = np.split(unseen, [BLOCK // len(short)])
            counts[short] += self.near(rows[short], others).sum(axis=1, dtype=np.int32)
        return counts >= min_samples

    def claim(self, rows: Labels) -> Labels:
        """The free points within eps of any of these rows. They are then no longer free."""
        free = np.flatnonzero(self.free)
        for others in in_parts(free, BLOCK // len(rows)):
            self.free[others] = ~self.near(rows, others).any(axis=0)
        return free[~self.free[free]]


def search_for(X: Points, eps: float) -> Search:
    """Compare all the pairs, unless there are enough points for a tree to rule out most."""
    if not worth_a_tree(X):
        return Search(X, eps)
    from kmeans_edu.fast.density import TreeSearch

    return cast(Search, TreeSearch(X, eps))


def claimed(search: Search, rows: Labels) -> Labels:
    """`search.claim`, a part at a time if there are many rows, so that it can be interrupted."""
    if len(rows) <= AT_ONCE:
        return search.claim(rows) if len(rows) else rows
    return np.concatenate([search.claim(part) for part in tracked(in_parts(rows), "Spreading")])


def in_parts(rows: Labels, size: int = AT_ONCE) -> list[Labels]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def k_distances(X: ArrayLike, min_samples: int = 5) -> Floats:
    """(n,), in rising order: the eps at which each point would become a core point.

    Plot them, and try an eps from where the curve turns upwards.
    """
    points = as_points(X)
    if as_count(min_samples, "min_samples") > len(points):
        raise ValueError(
            f"min_samples is {min_samples}, but X has only {len(points)} point(s). Lower it."
        )
    return np.sort(reach(points, min_samples))


def reach(X: Points, count: int) -> Floats:
    """(n,): how far each point must look to see `count` points, itself included."""
    from scipy.spatial import KDTree

    # A tree cannot split copies of one point, so each is searched once and counted many times.
    X, places, copies = np.unique(X, axis=0, return_inverse=True, return_counts=True)
    tree, ranks = KDTree(X), range(1, min(count, len(X)) + 1)
    last = np.empty(len(X), dtype=np.intp)
    at_once = max(1, min(2**28 // X.size, 2**16 // len(ranks)))  # Ctrl-C waits for one part.
    for rows in tracked(in_parts(np.arange(len(X)), at_once), "Neighbours"):
        nearest = tree.query(X[rows], k=ranks)[1]
        enough = (copies[nearest].cumsum(axis=1) >= count).argmax(axis=1)
        last[rows] = nearest[np.arange(len(rows)), enough]
    # Measured again, so that the last digit agrees with every other distance in the library.
    return np.sqrt(squared_errors(X, X, last))[places.ravel()]
