"""Find nearest centres: roughly for sixteen points at once, then exactly where it is close.

The rough search works in float32 and uses |x - c|² = |x|² - 2 x·c + |c|², which takes one
instruction a feature but can lose most of its digits. How much it can lose is known, so its
verdict stands only where the winner leads by more than that.
"""

import math

import numpy as np
from numpy import ndarray, uintp

from kmeans_edu.fast.bounds import ROUND_UP, TINY, unsafe_points
from kmeans_edu.fast.exact import squared_distance
from kmeans_edu.fast.lanes import LANES, gather, if_less, load, prefetch, root, spread, store
from kmeans_edu.fast.runtime import kernel

BLOCK = 2048  # Points whose bounds are tested together, before the unsafe ones are searched.
AT_ONCE = 6  # Centres that share each load of a feature. More would not fit in AVX2's registers.
LABEL, LEAD, NORM, REACH = range(4)  # The rows of a verdict on sixteen points.


@kernel
def fill_weights(centers: ndarray, origin: ndarray, weights: ndarray) -> float:
    """Write -2c and then |c|² in a row for each centre, shifted and scaled to suit float32."""
    k, m = centers.shape
    extent = TINY
    for c in range(k):
        for j in range(m):
            extent = max(extent, abs(centers[c, j] - origin[j]))
    scale = 1 / extent
    for c in range(k):
        norm = 0.0
        for j in range(m):
            value = (centers[c, j] - origin[j]) * scale
            weights[c, j] = -2 * value
            norm += value * value
        weights[c, m] = norm
    return scale


@kernel(inline="always")
def fill_scores(tile: ndarray, weights: ndarray, scores: ndarray) -> None:
    """Score every centre for the sixteen points in `tile`, which has a row for each feature."""
    m = len(tile)
    for first in range(0, len(weights), AT_ONCE):
        a, b, c = uintp(first), uintp(first + 1), uintp(first + 2)
        d, e, f = uintp(first + 3), uintp(first + 4), uintp(first + 5)
        sa, sb, sc = spread(weights[a, m]), spread(weights[b, m]), spread(weights[c, m])
        sd, se, sf = spread(weights[d, m]), spread(weights[e, m]), spread(weights[f, m])
        for j in range(m):
            x = load(tile, j)
            sa, sb = sa + x * spread(weights[a, j]), sb + x * spread(weights[b, j])
            sc, sd = sc + x * spread(weights[c, j]), sd + x * spread(weights[d, j])
            se, sf = se + x * spread(weights[e, j]), sf + x * spread(weights[f, j])
        for place, score in enumerate((sa, sb, sc, sd, se, sf)):
            store(scores, first + place, score)


@kernel(inline="always")
def judge(scores: ndarray, k: int, m: int, verdict: ndarray) -> None:
    """Find the best of the k scores for each of sixteen points, and how safe its lead is."""
    best, second, label = spread(np.inf), spread(np.inf), spread(0)
    for c in range(k):
        score = load(scores, c)
        loser = if_less(score, best, best, score)
        second = if_less(loser, second, loser, second)
        label = if_less(score, best, spread(c), label)
        best = if_less(score, best, score, best)

    # A score plus |x|² is within `error` * (|x|² + d²) of d², the true squared distance.
    error = min(5 * (m + 8) * 2.0**-24, 1.0)
    up, down, norm = spread(1 / (1 - error)), spread(1 / (1 + error)), load(verdict, NORM)
    slack = norm * spread(error) + spread(1e-30)
    nearest_at_most = (best + norm + slack) * up
    second_at_least = (second + norm - slack) * down
    second_at_most = (second + norm + slack) * up
    store(verdict, LABEL, label)
    store(verdict, LEAD, root(second_at_least) - root(nearest_at_most))
    # A centre that scores more than this is neither the nearest nor the second.
    store(verdict, REACH, second_at_most * spread(1 + error) + slack - norm)


@kernel(inline="always")
def exact_search(
    X: ndarray, i: int, centers: ndarray, scores: ndarray, lane: int, reach: float
) -> tuple[int, float, float]:
    """Point i's nearest centre, and its two least squared distances, by the plain definition."""
    label, best, second = 0, np.inf, np.inf
    for c in range(len(centers)):
        if scores[c, lane] > reach:  # Never true of a NaN, which is what overflow leaves.
            continue
        d2 = squared_distance(X, i, centers, c)
        label = c if d2 < best else label
        best, second = min(best, d2), min(second, max(best, d2))
    return label, best, second


@kernel
def reassign(
    start: int,
    stop: int,
    X: ndarray,
    centers: ndarray,
    origin: ndarray,
    scale: float,
    weights: ndarray,
    labels: ndarray,
    drift: ndarray,
    doubt: float,
    safe_until: ndarray,
    moved: ndarray,
    growth: ndarray,
) -> tuple[int, int, int, float]:
    """Bring `labels` and `safe_until` up to date for a range of points.

    The points that change cluster are listed in `moved`, from place `start` on, and `growth`
    counts them in and out. With an empty `safe_until`, every point is searched and none listed.

    Returns how many points were searched, how many moved, how many have a lead within `doubt`,
    and how far from `origin` the farthest one searched may be.
    """
    m = X.shape[1]
    tile, verdict = np.empty((m, LANES), np.float32), np.empty((4, LANES), np.float32)
    scores, found = (
        np.empty((len(weights), LANES), np.float32),
        np.empty(BLOCK + 2 * LANES, np.intp),
    )
    starts = np.empty(LANES, np.intp)
    searched = changed = doubtful = 0
    largest, unscale = spread(0), 1 / scale
    keeps_bounds = len(safe_until) > 0
    for block in range(start, stop, BLOCK):
        count = min(BLOCK, stop - block)
        if keeps_bounds:
            count = unsafe_points(block, block + count, labels, safe_until, drift, doubt, found)
        else:
            for place in range(count):
                found[place] = block + place
        searched += count
        for spare in range(count, count + 2 * LANES):  # The last tile is filled up with any point.
            found[spare] = block
        for first in range(0, count, LANES):
            for lane in range(LANES):
                starts[lane] = found[uintp(first + lane)] * m
            norm = spread(0)
            for j in range(m):
                x = gather(X, starts, j, origin[j], scale)
                store(tile, j, x)
                ahead = first + LANES + 2 * (j % 8)  # Meanwhile, send for the next sixteen.
                prefetch(X, found[uintp(ahead)] * m + j)
                prefetch(X, found[uintp(ahead + 1)] * m + j)
                norm = norm + x * x
            store(verdict, NORM, norm)
            largest = if_less(largest, norm, norm, largest)
            fill_scores(tile, weights, scores)
            judge(scores, len(centers), m, verdict)

            for lane in range(min(LANES, count - first)):
                i = uintp(found[uintp(first + lane)])
                label, lead = int(verdict[LABEL, lane]), verdict[LEAD, lane] * unscale - TINY
                if not lead > doubt:
                    reach = verdict[REACH, lane]
                    label, best, second = exact_search(X, i, centers, scores, lane, reach)
                    lead = math.sqrt(second) / ROUND_UP - math.sqrt(best) * ROUND_UP - TINY
                    doubtful += lead <= doubt
                if not keeps_bounds:
                    labels[i] = label
                    continue
                safe_until[i] = drift[uintp(label)] + lead
                if label != labels[i]:
                    growth[uintp(labels[i])] -= 1
                    growth[uintp(label)] += 1
                    labels[i], moved[uintp(start + changed)] = label, i
                    changed += 1
    store(verdict, NORM, largest)
    farthest = 0.0
    for lane in range(LANES):
        farthest = max(farthest, verdict[NORM, lane])
    return searched, changed, doubtful, 2 * math.sqrt(farthest + 1e-30) * unscale
