"""The kernels of `head_start`. They work in float32, and promise nothing but a good guess."""

import numpy as np
from numpy import float32, ndarray, uintp

from kmeans_edu.fast.lanes import LANES, gather, if_less, load, prefetch, spread, store
from kmeans_edu.fast.runtime import kernel
from kmeans_edu.fast.search import fill_scores

LISTED = 4  # Centres on each point's shortlist.
HALVING_ROUNDS = 3
FAST = {"contract", "reassoc"}


@kernel(inline="always")
def ordered(a, label_a, b, label_b):  # type: ignore[no-untyped-def]
    """The lower score with its label, and then the higher."""
    lower = if_less(b, a, b, a), if_less(b, a, label_b, label_a)
    return *lower, if_less(b, a, a, b), if_less(b, a, label_a, label_b)


@kernel
def fill_shortlists(
    start: int, stop: int, X: ndarray, rows: ndarray, weights: ndarray, near: ndarray, gaps: ndarray
) -> None:
    m = X.shape[1]
    tile, scores = np.empty((m, LANES), float32), np.empty((len(weights), LANES), float32)
    starts, found = np.empty(2 * LANES, np.intp), np.empty((LISTED + 2, LANES), float32)
    for first in range(start, stop, LANES):
        for lane in range(2 * LANES):
            starts[lane] = rows[min(first + lane, stop - 1)] * m
        for j in range(m):
            store(tile, j, gather(X, starts, j, 0.0, 1.0))
            prefetch(X, starts[LANES + j % LANES] + j)
        fill_scores(tile, weights, scores)
        s0 = s1 = s2 = s3 = spread(np.inf)
        c0 = c1 = c2 = c3 = spread(0)
        for c in range(len(weights)):
            s0, c0, score, label = ordered(s0, c0, load(scores, c), spread(c))
            s1, c1, score, label = ordered(s1, c1, score, label)
            s2, c2, score, label = ordered(s2, c2, score, label)
            s3, c3, score, label = ordered(s3, c3, score, label)
        for place, values in enumerate((c0, c1, c2, c3, s1 - s0, s3 - s0)):
            store(found, place, values)
        for lane in range(min(LANES, stop - first)):
            gaps[0, first + lane], gaps[1, first + lane] = found[4, lane], found[5, lane]
            for place in range(LISTED):
                near[first + lane, place] = found[place, lane]


@kernel(fastmath=FAST)
def fill_halves(
    start: int, stop: int, X: ndarray, members: ndarray, ends: ndarray, centers: ndarray,
    halves: ndarray, sizes: ndarray,
) -> None:  # fmt: skip
    """Cut each cluster in two by a few rounds of 2-means, first facing its farthest point."""
    m = X.shape[1]
    line, side, total = np.empty(m, float32), np.empty(m, float32), np.empty(m, float32)
    for c in range(start, stop):
        rows, center = members[ends[c] : ends[c + 1]], centers[c]
        n, total[:], farthest = len(rows), 0, float32(-1)
        for t in range(n):
            i, d2 = uintp(rows[t]), float32(0)
            for j in range(0, m, LANES):
                prefetch(X, rows[min(t + 4, n - 1)] * m + j)
            for j in range(m):
                total[j] += float32(X[i, j]) - center[j]
                d2 += (float32(X[i, j]) - center[j]) ** 2
            if d2 > farthest:
                farthest = d2
                for j in range(m):
                    line[j] = X[i, j] - center[j]
        cut = 0.0
        for _ in range(HALVING_ROUNDS):
            side[:], count = 0, 0
            for t in range(n):
                i, along = uintp(rows[t]), float32(0)
                for j in range(m):
                    along += (float32(X[i, j]) - center[j]) * line[j]
                if along > cut:
                    count += 1
                    for j in range(m):
                        side[j] += float32(X[i, j]) - center[j]
            cut, sizes[c, 0], sizes[c, 1] = 0.0, count, n - count
            for j in range(m):
                a, b = side[j] / max(count, 1), (total[j] - side[j]) / max(n - count, 1)
                halves[c, 0, j], halves[c, 1, j], line[j] = center[j] + a, center[j] + b, a - b
                cut += (a - b) * (a + b) / 2


@kernel(fastmath=FAST)
def visit(
    start: int, stop: int, X: ndarray, near: ndarray, due: ndarray, drift: ndarray,
    centers: ndarray, lead: ndarray, sizes: ndarray, rows: ndarray, eager: float, moving: bool,
) -> int:  # fmt: skip
    """Price each point that is due against its shortlist, and count those better off elsewhere.

    If `moving`, they move at once, and so do the two centres. Otherwise they stay due.
    Each centre stands `lead` ahead of its cluster's mean.
    """
    m, last, movers = X.shape[1], start, 0
    for row in range(start, stop):
        rows[uintp(last)] = i = uintp(row)
        last += drift[uintp(near[i, 0])] + drift[uintp(near[i, 1])] >= due[i]
    for t in range(start, last):
        for j in range(0, m, LANES):
            prefetch(X, rows[min(t + 6, last - 1)] * m + j)
        i = uintp(rows[t])
        a, b, c, d = uintp(near[i, 0]), uintp(near[i, 1]), uintp(near[i, 2]), uintp(near[i, 3])
        da = db = dc = dd = float32(0)
        for j in range(m):
            x = float32(X[i, j])
            da, db = da + (x - centers[a, j]) ** 2, db + (x - centers[b, j]) ** 2
            dc, dd = dc + (x - centers[c, j]) ** 2, dd + (x - centers[d, j]) ** 2
        # With `eager` at 1 these are the prices of `core.polish`, and at 0 they are Lloyd's.
        saved = 0.99999 * da * (1 + eager / (sizes[a] - 1)) if sizes[a] > 1 else 0.0
        cost, place = np.inf, 1
        for offer, (d2, rival) in enumerate(((db, b), (dc, c), (dd, d))):
            price = d2 / (1 + eager / max(sizes[rival], 1e-9))
            place = offer + 1 if price < cost else place
            cost = min(cost, float(price))
        b = uintp(near[i, place])
        near[i, place], near[i, 1] = near[i, 1], b
        due[i] = drift[a] + drift[b] + (abs(cost - saved) if moving else cost - saved)
        movers += cost < saved
        if moving and cost < saved:
            near[i, 0], near[i, 1], sizes[a], sizes[b] = b, a, sizes[a] - 1, sizes[b] + 1
            for cluster, pull in ((a, float32(-1 / sizes[a])), (b, float32(1 / sizes[b]))):
                for j in range(m):
                    mean = centers[cluster, j] - lead[cluster, j]
                    centers[cluster, j] += (float32(X[i, j]) - mean) * pull
    return movers
