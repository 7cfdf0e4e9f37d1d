"""The usual scores of a value of k: are its clusters tight, and do they survive resampling?"""

from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.kmeans import kmeans
from kmeans_edu.api.metrics import silhouette, variance_ratio
from kmeans_edu.api.progress import tracked
from kmeans_edu.api.results import Clustering
from kmeans_edu.api.validation import as_count, as_k, as_points, as_rng
from kmeans_edu.core.vocabulary import Floats, Points, Rng, Seed
from kmeans_edu.methods import resampling

MOST_NOISE = 1000  # Points in one set of noise. More would change its SSE very little.
MOST_COMPARED = 2000  # Points in a quick silhouette.

Scores = dict[str, list[float]]  # Each has a value for each k.


def scores_of(X: Points, fits: dict[int, Clustering], stable: bool, seed: int) -> Scores:
    """Each score of each fit of X. The slowest, stability, is included only if `stable`."""
    references = noise_like(X, 4, np.random.default_rng([seed, 1]))

    def row(k: int, fit: Clustering) -> dict[str, float]:
        gap, comparable = gap_of(X, fit, references, seed, refine=False), 1 < k < len(X)
        return {
            "sse": fit.sse,
            "silhouette": silhouette(X, fit.labels) if comparable else np.nan,
            "variance_ratio": variance_ratio(X, fit.labels) if comparable else np.nan,
            "gap": gap.gap,
            "gap_error": gap.error,
        } | ({"stability": stability(X, k, seed=seed)} if stable else {})

    rows = [row(k, fits[k]) for k in tracked(fits, "Scoring k")]
    return {name: [each[name] for each in rows] for name in rows[0]}


def best_slicing(X: Points, fits: dict[int, Clustering]) -> tuple[int, float]:
    """The k with the best silhouette, and that silhouette, leaving out any fit with a sliver."""
    rows = np.random.default_rng(0).permutation(len(X))[:MOST_COMPARED]
    ks = [k for k, fit in fits.items() if 1 < k < len(X) and fit.sizes.min() >= len(X) / k / 5]
    scored = [(k, silhouette(X[rows], fits[k].labels[rows])) for k in ks]
    return max(scored, key=itemgetter(1), default=(next((k for k in fits if k > 1), 1), 0.0))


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
    points = as_points(X)
    k, rounds = as_k(k, len(points)), as_count(n_resamples, "n_resamples", least=2)
    return resampling.stability(points, k, rounds, as_rng(seed))
