"""Escape a poor fixed point by moving centres from where they are idle to where they are needed.

After breathing k-means (Fritzke, arXiv:2006.15666): add centres, run Lloyd, take as many away, run
Lloyd again, and keep the result if it is better. The first breath doubles the centres, and each
one that does not help halves the depth of the next.
"""

import numpy as np

from kmeans_edu.core.lloyd import Lloyd, Step
from kmeans_edu.core.polish import VERY_FEW, polished
from kmeans_edu.core.seeding import weighted_draw
from kmeans_edu.core.vocabulary import Centers, Points, Rng

WORTHWHILE = 1e-4  # A smaller fall in SSE, as a share of it, is no reason to go on.
ROUGHLY = 0.02  # A trial ends when centres move less than this share of a cluster's spread.
SMALL = 2500  # Up to this many numbers in X, single points are moved as well.
# A new centre goes this share of the way to one of the cluster's points, which cuts the cluster in
# half. With many features, a centre put right on a point would be nearest to that point alone.
NUDGE = 0.01
BRIEFLY = 8  # Rounds that the extra centres get to find their places.


def refined(X: Points, first: Step, rng: Rng, lloyd: Lloyd) -> Step:
    """A clustering at least as good as `first`."""
    if not first.converged:  # It was cut off, so there is no fixed point to escape.
        return first
    best, depth = first, first.k if first.k > 1 else 0
    while depth > 0 and best.sse > 0:
        tol = ROUGHLY * np.sqrt(best.sse / X.size)
        crowded = lloyd(X, with_more_centers(X, best, depth, rng), max_iter=BRIEFLY, tol=tol)
        trial = lloyd(X, with_fewer_centers(crowded, best.k), tol=tol)
        if trial.sse >= best.sse * (1 - WORTHWHILE):
            depth -= max(1, depth // 2)
        if trial.sse < best.sse:
            best = trial
    if (X.size <= SMALL or len(X) <= VERY_FEW) and 1 < best.k < len(X):
        best = polished(X, best, rng, lloyd)
    if best is first:
        return first
    finished = lloyd(X, best.centers)  # The trials stopped a little short of a fixed point.
    return finished if finished.sse < first.sse and finished.k == first.k else first


def with_more_centers(X: Points, fit: Step, depth: int, rng: Rng) -> Centers:
    """Give each of the `depth` clusters with the largest SSE a second centre, beside its own."""
    cluster_sse = np.bincount(fit.labels, weights=fit.errors)
    extra = []
    for cluster in np.argsort(-cluster_sse, kind="stable")[:depth]:
        members = np.flatnonzero(fit.labels == cluster)
        weights = fit.errors[members]
        all_copies = np.ptp(weights) == 0 and (X[members] == X[members[0]]).all()
        if weights.any() and not all_copies:  # Copies of one point cannot be split.
            center, point = fit.centers[cluster], X[members[weighted_draw(weights, rng)]]
            extra.append(center + NUDGE * (point - center))
    return np.vstack([fit.centers, *extra])


def with_fewer_centers(fit: Step, k: int) -> Centers:
    """Merge the two clusters whose merging raises the SSE least, until k are left (Ward, 1963)."""
    centers, sizes = fit.centers.copy(), np.bincount(fit.labels)
    # The least that merging each cluster can cost. Other merges only ever raise it.
    at_least, gone = np.zeros(fit.k), np.zeros(fit.k, dtype=bool)
    while fit.k - gone.sum() > k:
        a = at_least.argmin()
        # The rise in SSE is |a - b|² / (1 / size of a + 1 / size of b).
        costs = ((centers - centers[a]) ** 2).sum(axis=1) / (1 / sizes + 1 / sizes[a])
        costs[gone] = costs[a] = np.inf
        b = costs.argmin()
        if costs[b] > at_least[a]:  # Dearer than we knew, so another pair may be cheaper.
            at_least[a] = costs[b]
        else:
            sizes[a] += sizes[b]
            centers[a] += (centers[b] - centers[a]) * sizes[b] / sizes[a]
            at_least[b], gone[b] = np.inf, True
    return centers[~gone]
