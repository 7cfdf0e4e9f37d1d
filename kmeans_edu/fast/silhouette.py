"""The silhouette's mean distances, visiting each pair of points once and storing none."""

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy import ndarray, uintp

from kmeans_edu.fast.runtime import in_parallel, kernel

ROWS, COLUMNS = 128, 256  # A tile of the distance matrix whose points stay in the cache.
WAVE = 16  # Bands of rows whose column totals are held at once.


@kernel(fastmath={"contract", "reassoc"})
def measure_band(
    start: int,
    stop: int,
    features: ndarray,
    labels: ndarray,
    ends: ndarray,
    own: ndarray,
    nearest: ndarray,
    column_totals: ndarray,
) -> None:
    """Measure from a band of points in one cluster to every point from `start` on.

    Points are sorted by cluster, and `features` has a row for each feature, in fours. For each
    point of the band, `own` gets its total distance to its own cluster, and `nearest` its least
    mean distance to a later one.
    """
    m, n = features.shape
    tile, running = np.empty((m, COLUMNS)), np.zeros(stop - start + 1)
    upper, lower = np.empty(COLUMNS), np.empty(COLUMNS)
    for left in range(start, n, COLUMNS):
        width = min(COLUMNS, n - left)
        for j in range(m):
            for t in range(width):
                tile[j, t] = features[j, uintp(left + t)]
        for p in range(start, stop, 2):  # Two points share each load from the tile.
            q = min(p + 1, stop - 1)
            for t in range(width):
                upper[t] = lower[t] = 0.0
            for j in range(0, m, 4):
                w, x, y, z = uintp(j), uintp(j + 1), uintp(j + 2), uintp(j + 3)
                pw, px, py, pz = features[w, p], features[x, p], features[y, p], features[z, p]
                qw, qx, qy, qz = features[w, q], features[x, q], features[y, q], features[z, q]
                for t in range(width):
                    tw, tx, ty, tz = tile[w, t], tile[x, t], tile[y, t], tile[z, t]
                    upper[t] += (tw - pw) ** 2 + (tx - px) ** 2 + (ty - py) ** 2 + (tz - pz) ** 2
                    lower[t] += (tw - qw) ** 2 + (tx - qx) ** 2 + (ty - qy) ** 2 + (tz - qz) ** 2
            for i in range(p, q + 1):
                d2, place = upper if i == p else lower, left
                while place < left + width:  # One cluster's stretch of the tile at a time.
                    c, total = labels[place], 0.0
                    end = min(ends[c], left + width)
                    for t in range(end - place):
                        distance = math.sqrt(d2[uintp(place - left + t)])
                        column_totals[uintp(place + t)] += distance
                        total += distance
                    running[i - start] += total
                    if end == ends[c]:
                        if c == labels[i]:
                            own[i] = running[i - start]
                        else:
                            nearest[i] = min(nearest[i], running[i - start] / (end - ends[c - 1]))
                        running[i - start] = 0.0
                    place = end


def mean_distances(
    X: ndarray, labels: ndarray, tracked: Callable[[range, str], Iterable[int]]
) -> tuple[ndarray, ndarray]:
    """Each point's mean distance: a to the rest of its cluster, b to the nearest other one."""
    sizes = np.bincount(labels)
    (n, m), order, ends = X.shape, np.argsort(labels, kind="stable"), np.cumsum(sizes)
    features, labels = np.zeros((-(-m // 4) * 4, n)), labels[order]
    features[:m] = X[order].T
    bands = [
        (start, min(start + ROWS, end), end, size)
        for end, size in zip(ends.tolist(), sizes.tolist())
        for start in range(end - size, end, ROWS)
    ]
    # A band measures to later points. Its column totals tell those points about earlier ones.
    own_later, own_earlier, to_cluster = np.zeros((3, n))
    nearest_later, nearest_earlier = np.full((2, n), np.inf)

    def measured(band: tuple[int, ...]) -> ndarray:
        totals = np.zeros(n)
        measure_band(*band[:2], features, labels, ends, own_later, nearest_later, totals)
        return totals

    for first in tracked(range(0, len(bands), WAVE), "Silhouette"):
        wave = bands[first : first + WAVE]
        for (_, stop, end, size), totals in zip(wave, in_parallel(measured, wave)):
            own_earlier[stop:end] += totals[stop:end]
            to_cluster[end:] += totals[end:]
            if stop == end:
                nearest_earlier[end:] = np.minimum(nearest_earlier[end:], to_cluster[end:] / size)
                to_cluster[end:] = 0
    a, b = np.empty((2, n))
    a[order] = (own_earlier + own_later) / np.maximum(sizes[labels] - 1, 1)
    b[order] = np.minimum(nearest_earlier, nearest_later)
    return a, b
