"""Starting centres for a large job with many features, such as embeddings.

There, bounds skip few points and Lloyd's algorithm creeps for a hundred rounds. This gets next to a
good fixed point for the price of about ten, and leaves the exact loop to finish.

1. On growing samples, trade centres: take away those that are missed least, to split the clusters
   that gain most.
2. Move single points wherever that lowers the SSE (Hartigan's method). Each looks only at a
   shortlist of centres, and only once they have moved far enough that its choice may well change.
"""

from collections.abc import Callable

import numpy as np
from numpy import float32, ndarray

from kmeans_edu.fast.lloyd import cycles, read_only
from kmeans_edu.fast.runtime import over_rows
from kmeans_edu.fast.search import AT_ONCE
from kmeans_edu.fast.shortlists import LISTED, fill_halves, fill_shortlists, visit

SHARES = (8, 8, 8, 4, 4, 4, 2)  # Each sample is one row in so many.
# A trade is priced before the neighbours adjust, which makes it look worse than it is. On samples
# one may cost 1.4 times its gain. On all the rows, only a clear win is worth another round.
BOLD, WARY = 1.4, 0.7
MOST_TRADING = 16  # Rounds. With the sweeps' shortlists, the whole never passes 40.
SWEEPS, BETWEEN_LISTS = 64, 4


class HeadStart:
    """Finds `centers`, or None where float32 cannot tell the points apart."""

    def __init__(self, X: ndarray, k: int, rng: np.random.Generator, tick: Callable[[], None]):
        self.X, self.tick = read_only(X), tick
        self.rounds = 0.0  # One for each search of as many points as X has.
        self.centers = self._found(k, rng)

    def _found(self, k: int, rng: np.random.Generator) -> ndarray | None:
        X, (n, m) = self.X, self.X.shape
        largest = float(np.einsum("ij,ij->i", X, X).max())
        if not 1e-20 < largest < 1e20:
            return None
        centers = X[rng.choice(n, k, replace=False)].astype(float32)
        for share in SHARES:
            rows = np.sort(rng.choice(n, min(n, max(n // share, 16 * k)), replace=False))
            centers, _ = traded(X, rows, centers, *self._search(rows, centers), BOLD)
        rows, trades = np.arange(n), 1
        while trades:
            near, gaps = self._search(rows, centers)
            boldness = WARY if self.rounds < MOST_TRADING else 0
            centers, trades = traded(X, rows, centers, near, gaps, boldness)
        some = slice(None, None, 1 + n // 500)
        variance = float(np.square(X[some] - centers[near[some, 0]]).mean())
        if variance * m < 1e-3 * largest:
            return None
        return self._settled(centers, near, gaps[1], np.sqrt(variance)).astype(float)

    def _search(self, rows: ndarray, centers: ndarray) -> tuple[ndarray, ndarray]:
        self.rounds += len(rows) / len(self.X)
        self.tick()
        return shortlists(self.X, rows, centers)

    def _settled(self, centers: ndarray, near: ndarray, reach: ndarray, spread: float) -> ndarray:
        """The centres once hardly a point gains by moving. `reach` is each one's fourth gap."""
        n, m = self.X.shape
        sizes = np.bincount(near[:, 0], minlength=len(centers)).astype(float)
        # A centre that moves by d changes a squared distance by about 2 d spread. Allow twice that.
        wear, drift, due = 4 * spread, np.zeros(len(centers), float32), np.full(n, -1, float32)
        listed, lead, movers = centers.copy(), np.zeros_like(centers), n
        state = self.X, near, due, drift, centers, lead, sizes, np.empty(n, np.intp)
        for sweep in range(1, SWEEPS + 1):
            # At first points are too eager to move, and large clusters' centres run ahead of their
            # means. Both carry them through the long creep. Both then fade, so that all can rest.
            heat = max(0.0, 1 - sweep / (0.8 * SWEEPS))
            eager, before = 0.4 + 4 * heat**3, centers.copy()
            over_rows(visit, n, 3 + m * min(1, 20 * movers / n), *state, eager, False)
            if not (movers := visit(0, n, *state, eager, True)):
                break
            step = centers - before
            centers -= lead
            lead[:] = step * (0.85 * np.sqrt(heat) * sizes / (sizes + 50)).astype(float32)[:, None]
            centers += lead
            drift += wear * np.linalg.norm(centers - before, axis=1)
            if sweep % BETWEEN_LISTS == 0:
                reach -= wear * np.linalg.norm(centers - listed, axis=1).max()
                stale, listed = np.flatnonzero(reach <= 0), centers.copy()
                fresh, gaps = self._search(stale, centers)
                past_own = (fresh[:, :-1] == near[stale, :1]).cumsum(axis=1)  # It stays first.
                near[stale, 1:] = np.where(past_own, fresh[:, 1:], fresh[:, :-1])
                reach[stale], due[stale] = gaps[1], -1
        return centers - lead


def shortlists(X: ndarray, rows: ndarray, centers: ndarray) -> tuple[ndarray, ndarray]:
    """Each row's four nearest centres, and how much farther (squared) the second and fourth are."""
    k, m = centers.shape
    weights = np.zeros((-(-k // AT_ONCE) * AT_ONCE, m + 1), float32)
    weights[k:, m] = np.inf  # The centres that make up the number never win.
    weights[:k, :m], weights[:k, m] = -2 * centers, np.square(centers).sum(axis=1)
    near, gaps = np.empty((len(rows), LISTED), np.int32), np.empty((2, len(rows)), float32)
    over_rows(fill_shortlists, len(rows), cycles(centers), X, rows, weights, near, gaps)
    return near, gaps


def traded(
    X: ndarray, rows: ndarray, centers: ndarray, near: ndarray, gaps: ndarray, boldness: float
) -> tuple[ndarray, int]:
    """The means of the rows' clusters, with the idlest moved to split others, and how many were."""
    (k, m), labels = centers.shape, near[:, 0]
    members = rows[np.argsort(labels.astype(np.min_scalar_type(k)), kind="stable")]
    sizes = np.bincount(labels, minlength=k)
    halves, parts = np.empty((k, 2, m), float32), np.empty((k, 2), np.intp)
    ends = np.r_[0, sizes.cumsum()]
    over_rows(fill_halves, k, len(rows) / k * m, X, members, ends, centers, halves, parts)
    shares, across = parts / np.maximum(sizes, 1)[:, None], halves[:, 0] - halves[:, 1]
    means = halves[:, 1] + shares[:, :1].astype(float32) * across
    gains = np.square(across).sum(axis=1) * sizes * shares.prod(axis=1)

    # Without its centre, a cluster merges with its neighbour, or each point goes its own way.
    first, second = shortlists(read_only(means.astype(X.dtype)), np.arange(k), means)[0].T[:2]
    neighbours = np.where(first == np.arange(k), second, first)
    apart = np.square(means - means[neighbours]).sum(axis=1)
    merging = apart * sizes * sizes[neighbours] / np.maximum(sizes + sizes[neighbours], 1)
    costs = np.minimum(merging, np.bincount(labels, gaps[0], k))

    moved, needed = set[int](), set[int]()
    idlest = (a for a in costs.argsort(kind="stable") if a not in moved and a not in needed)
    for split in np.argsort(-gains, kind="stable"):
        if split not in moved:
            needed.add(split)
            idle = next(idlest, None)
            if idle is None or costs[idle] >= boldness * gains[split]:
                break
            means[[idle, split]] = halves[split]
            moved |= {idle, split}
            needed.add(neighbours[idle])
    return means, len(moved) // 2
