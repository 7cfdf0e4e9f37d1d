"""Generated points. Each function returns (X, truth), the same ones for the same seed.

X is (n, m), in shuffled order. truth is (n,): the group that each point was drawn from.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.validation import as_count, as_length, as_points
from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.vocabulary import Centers, Labels, Points, Rng, Seed

Sample: TypeAlias = tuple[Points, Labels]

APART = 7.0  # The least distance between the centres that `blobs` chooses.


def blobs(
    n: int = 300,
    k: int = 3,
    *,
    m: int = 2,
    sizes: Sequence[int] | None = None,
    spreads: float | Sequence[float] = 1.0,
    centers: ArrayLike | None = None,
    seed: Seed = 0,
) -> Sample:
    """Round Gaussian clusters. `sizes` replaces n and k, and `centers` replaces k and m.

    `spreads` is one standard deviation for all, or one each. Centres are otherwise chosen at
    random, at least 7 apart, so a spread of 1 gives clear clusters and 2.5 overlapping ones.
    """
    rng = np.random.default_rng(seed)
    if centers is None:
        k = as_count(k if sizes is None else len(sizes), "k")
        centers = _centers_apart(k, as_count(m, "m"), rng)
    means = as_points(centers, "centers")
    k, m = means.shape
    counts = _shares(n, k) if sizes is None else [as_count(size, "A size") for size in sizes]
    deviations = [as_length(spread, "A spread") for spread in np.ravel(spreads).tolist()]
    if len(counts) != k or len(deviations) not in (1, k):
        raise ValueError(
            f"There are {k} centres, {len(counts)} sizes and {len(deviations)} spread(s). "
            "Give one of each for every cluster."
        )
    groups = zip(means, np.broadcast_to(deviations, k), counts)
    return _shuffled([rng.normal(mean, spread, (size, m)) for mean, spread, size in groups], rng)


def villages(*, seed: Seed = 0) -> Sample:
    """120 houses in four villages, on a map 10 km square."""
    greens = [(2.0, 7.6), (7.4, 7.9), (3.0, 2.4), (7.9, 3.3)]
    spreads = [0.65, 0.55, 0.8, 0.55]
    X, truth = blobs(sizes=[32, 24, 42, 22], spreads=spreads, centers=greens, seed=seed)
    return X.clip(0, 10).round(2), truth


def moons(n: int = 300, *, noise: float = 0.06, seed: Seed = 0) -> Sample:
    """Two half circles that hook into each other."""
    upper, lower = (_arc(size, np.pi) for size in _shares(n, 2))
    return _blurred([upper, (1, 0.5) - lower], noise, seed)


def rings(n: int = 400, *, noise: float = 0.05, seed: Seed = 0) -> Sample:
    """A circle of radius 0.4 inside one of radius 1."""
    inner, outer = (_arc(size, 2 * np.pi) for size in _shares(n, 2))
    return _blurred([0.4 * inner, outer], noise, seed)


def stretched(n: int = 300, *, seed: Seed = 0) -> Sample:
    """Three long, thin clusters that lie side by side on a slant."""
    X, truth = blobs(n, centers=[(0, -8), (0, 0), (0, 8)], seed=seed)
    turn = np.array([(1, 1), (-1, 1)]) / np.sqrt(2)
    return X * (3, 0.3) @ turn, truth


def unequal_spreads(n: int = 300, *, seed: Seed = 0) -> Sample:
    """A loose cluster between two tight ones, all of one size."""
    return blobs(n, centers=[(-5.5, 0), (0, 0), (5.5, 0)], spreads=[0.4, 2, 0.4], seed=seed)


def unequal_sizes(n: int = 520, *, ratio: float = 25, seed: Seed = 0) -> Sample:
    """Two clusters of one spread. Cluster 0 has `ratio` times as many points as cluster 1."""
    small = max(1, round(as_count(n, "n", 2) / (1 + as_length(ratio, "ratio"))))
    return blobs(sizes=[n - small, small], centers=[(0, 0), (4, 0)], seed=seed)


def uniform_noise(n: int = 300, *, m: int = 2, seed: Seed = 0) -> Sample:
    """Points spread evenly over the unit square (or cube): no clusters, so truth is all 0."""
    rng = np.random.default_rng(seed)
    return _shuffled([rng.random((as_count(n, "n"), as_count(m, "m")))], rng)


def outliers(n: int = 150, *, strays: int = 3, seed: Seed = 0) -> Sample:
    """Three clusters, and far from them a few of the n points, whose truth is -1."""
    rng = np.random.default_rng(seed)
    kept = as_count(n, "n", as_count(strays, "strays", 0) + 3) - strays
    X, truth = blobs(kept, centers=[(0, 0), (6, 0), (3, 5)], spreads=0.8, seed=rng)
    far = rng.normal((30, 18), 2.5, (strays, 2))
    order = rng.permutation(n)
    return np.vstack([X, far])[order], np.append(truth, np.full(strays, -1))[order]


def imbalanced(n: int = 1500, *, rare: float = 0.05, m: int = 2, seed: Seed = 0) -> Sample:
    """Two classes, of which class 1 has a share `rare` of the points.

    Class 0 has five subgroups of very different sizes, and class 1 two pockets that overlap
    them. Only the first two of the m features tell the classes apart.
    """
    if not 0 < as_length(rare, "rare") <= 0.5:
        raise ValueError(f"rare is {rare}. Give a share above 0 and no more than 0.5.")
    rng = np.random.default_rng(seed)
    few = max(2, round(as_count(n, "n", 20) * rare))
    subgroups = [(0, 0), (6, 1), (1, 6), (5.5, 5.5), (3, -3.5)]
    sizes = 1 + rng.multinomial(n - few - 5, [0.5, 0.27, 0.14, 0.05, 0.04])
    spreads = [1.3, 1.1, 1.0, 0.7, 0.7]
    common, _ = blobs(sizes=sizes.tolist(), spreads=spreads, centers=subgroups, seed=rng)
    scarce, _ = blobs(few, spreads=0.9, centers=[(3.6, 3.9), (3.4, -1.6)], seed=rng)
    X, truth = _shuffled([common, scarce], rng)
    return np.hstack([X, rng.normal(0, 2, (n, as_count(m, "m", 2) - 2))]), truth


def _shares(n: int, k: int) -> list[int]:
    """n split into k sizes, as evenly as it goes."""
    size, extra = divmod(as_count(n, "n", k), k)
    return [size + (group < extra) for group in range(k)]


def _centers_apart(k: int, m: int, rng: Rng) -> Centers:
    side = 1.5 * APART * k ** (1 / m)
    centers = rng.uniform(0, side, (1, m))
    while len(centers) < k:
        candidate = rng.uniform(0, side, (1, m))
        if squared_distances(centers, candidate).min() >= APART**2:
            centers = np.vstack([centers, candidate])
        else:
            side *= 1 + 0.02 / k  # A box that fills up grows, so the search always ends.
    return centers


def _arc(n: int, angle: float) -> Points:
    angles = np.linspace(0, angle, n, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _blurred(groups: list[Points], noise: float, seed: Seed) -> Sample:
    rng = np.random.default_rng(seed)
    return _shuffled([rng.normal(group, as_length(noise, "noise")) for group in groups], rng)


def _shuffled(groups: list[Points], rng: Rng) -> Sample:
    truth = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    order = rng.permutation(len(truth))
    return np.vstack(groups)[order], truth[order]
