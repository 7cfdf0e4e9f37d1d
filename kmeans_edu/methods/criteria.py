"""Tests of a value of k: are its clusters tight, are they apart, and do they survive resampling?"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.kmeans import kmeans
from kmeans_edu.api.progress import tracked
from kmeans_edu.api.results import Clustering
from kmeans_edu.api.validation import as_count, as_k, as_points, as_rng
from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.vocabulary import Floats, Points, Rng, Seed
from kmeans_edu.methods.agreement import adjusted_rand
from kmeans_edu.methods.sampling import sample

MOST_NOISE = 1000  # Points in one set of noise. More would change its SSE very little.
OUTLINE = 0.05  # Uniform points in a ball or triangle can beat a box by this share of the fall.
DEEP = 3  # Standard errors. Chance seldom digs a valley this deep.


class Gap(NamedTuple):
    """How much tighter the clusters are than those of noise, and how much noise itself varies."""

    gap: float
    error: float

    def __repr__(self) -> str:
        return f"Gap(gap={self.gap:.3f}, error={self.error:.3f})"


def gap_statistic(X: ArrayLike, k: int, *, n_references: int = 10, seed: Seed = 0) -> Gap:
    """log(SSE of uniform noise) - log(SSE of X), with k clusters (Tibshirani and others, 2001).

    The noise is as spread out as X in every direction, so the gap is 0 at k = 1. It stays near 0,
    or below, unless X has clusters.
    """
    points, rng = as_points(X), as_rng(seed)
    fit = kmeans(points, k, seed=seed)
    references = noise_like(points, as_count(n_references, "n_references", least=2), rng)
    return gap_of(points, fit, references, rng)


def gap_of(
    X: Points, fit: Clustering, references: list[Points], seed: Seed, refine: bool = True
) -> Gap:
    """The gap of one fit. Without `refine` it is quicker, and a few hundredths too high."""
    if fit.k in (1, len(X)):  # One cluster, or one for each point, fits noise just as well.
        return Gap(0.0, 0.0)
    if fit.sse == 0:
        return Gap(np.inf, 0.0)
    rng = as_rng(seed)
    fits = [kmeans(R, fit.k, refine=refine, seed=rng) for R in tracked(references, "Noise")]
    logs = np.log([noise.sse / len(noise.labels) for noise in fits])
    gap = logs.mean() - np.log(fit.sse / len(X))
    return Gap(float(gap), float(logs.std(ddof=1) * np.sqrt(1 + 1 / len(logs))))


def beats_noise(
    X: Points, fit: Clustering, rough: Gap, references: list[Points], seed: Seed
) -> bool:
    """Whether the gap is too large for chance, and too large for a mere difference of outline."""
    if fit.sse == 0:
        return True
    fall = np.log(X.var(axis=0).sum() * len(X) / fit.sse)  # In log(SSE), since k = 1.
    close_call = OUTLINE * fall < rough.gap < 4 * (rough.error + OUTLINE * fall)
    gap, error = gap_of(X, fit, references, seed) if close_call else rough
    # One skewed cloud is tighter than a box too, but it only ever thins out towards its tail.
    return gap > 3 * error + OUTLINE * fall and valley_depth(X, fit) > 0


def has_valley(X: Points, fit: Clustering, references: list[Points], seed: Seed) -> bool:
    """Whether the points thin out between two of the centres, more than they do in noise.

    This sees groups that differ in one feature of many, and so save too little SSE for the gap.
    """
    rng = as_rng(seed)
    depth = valley_depth(unrounded(X, rng), fit)
    if depth < DEEP:
        return False
    # With few points in many features, k-means finds a line with a valley even in noise.
    chance = [valley_depth(R, kmeans(R, fit.k, seed=rng)) for R in tracked(references, "Noise")]
    return bool(depth > np.mean(chance) + DEEP)


def valley_depth(X: Points, fit: Clustering) -> float:
    """The deepest dip between neighbouring centres, in standard errors.

    Points are counted in three equal lengths of a tube: round each centre, and halfway. In one
    cloud, the middle count is never much below both of the others.
    """
    nearest = squared_distances(fit.centers, fit.centers).argsort(axis=1)[:, 1:3]
    depths = []
    for a, b in {(min(i, j), max(i, j)) for i in range(fit.k) for j in nearest[i]}:
        offsets, line = X - fit.centers[a], fit.centers[b] - fit.centers[a]
        along = offsets @ line / (line @ line)  # 0 at one centre, and 1 at the other.
        aside = np.square(offsets - np.outer(along, line)).sum(axis=1)
        width = np.quantile(aside[np.isin(fit.labels, (a, b))], 0.9)
        inside = along[aside <= width + 1e-12 * (line @ line)]
        first, middle, last = (np.sum(np.abs(inside - place) < 1 / 6) for place in (0, 0.5, 1))
        depths.append(np.sqrt(2 * min(first, last)) - np.sqrt(2 * middle))  # Its error is 1.
    return float(max(depths))


def unrounded(X: Points, rng: Rng) -> Points:
    """X with each value spread over the step to the next, or ratings would be all valleys."""
    steps = np.zeros_like(X)
    for j, column in enumerate(X.T):
        values, places = np.unique(column, return_inverse=True)
        steps[:, j] = np.gradient(values)[places] if len(values) > 1 else 0
    return X + steps * rng.uniform(-0.5, 0.5, X.shape)


def noise_like(X: Points, count: int, rng: Rng) -> list[Points]:
    """Boxes of uniform noise, with exactly the spread that X has along each principal axis."""
    spread: Floats = np.linalg.svd(X - X.mean(axis=0), compute_uv=False) / np.sqrt(len(X))
    n = min(len(X), MOST_NOISE)
    spread = spread[: max(1, n - 1)]
    boxes = (rng.uniform(size=(n, len(spread))) for _ in range(count))
    # QR removes the chance correlations between columns, and leaves each with length 1.
    return [np.linalg.qr(box - box.mean(axis=0)).Q * np.sqrt(n) * spread for box in boxes]


def stability(X: ArrayLike, k: int, *, n_resamples: int = 6, seed: Seed = 0) -> float:
    """How alike the clusterings from random halves of X are: 1 if they always agree.

    Each half's centres label all of X, and the result is the mean adjusted Rand index of the pairs.
    """
    points, rng = as_points(X), as_rng(seed)
    k, rounds = as_k(k, len(points)), range(as_count(n_resamples, "n_resamples", least=2))
    halves = (
        sample(points, max(k, len(points) // 2), rng, distinct=k)
        for _ in tracked(rounds, "Resampling")
    )
    labelings = [kmeans(half, k, seed=rng).predict(points) for half in halves]
    return float(np.mean([adjusted_rand(a, b) for a, b in combinations(labelings, 2)]))
