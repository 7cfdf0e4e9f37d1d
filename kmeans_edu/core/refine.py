"""Escape a poor fixed point by moving centres from where they are idle to where they are needed.

This is breathing k-means (Fritzke, arXiv:2006.15666): add a few centres, run Lloyd, take as many
away, run Lloyd again, and keep the result if it is better.
"""

import numpy as np

from kmeans_edu.core.lloyd import Lloyd, Step
from kmeans_edu.core.polish import polished
from kmeans_edu.core.seeding import weighted_draw
from kmeans_edu.core.vocabulary import Centers, Floats, Points, Rng

DEEPEST_BREATH = 5  # The most centres moved at once.
WORTHWHILE = 1e-4  # A smaller fall in SSE, as a share of it, is no reason to go on.
ROUGHLY = 0.02  # A trial ends when centres move less than this share of a cluster's spread.
FEW_POINTS = 30  # Up to this many, single points are moved as well.
BRIEFLY = 8  # Rounds that the extra centres get to find their places.


def refined(X: Points, first: Step, rng: Rng, lloyd: Lloyd) -> Step:
    """A clustering at least as good as `first`."""
    depth = min(DEEPEST_BREATH, first.k) if first.k > 1 else 0
    latest = best = first
    while depth > 0 and best.sse > 0:
        tol = ROUGHLY * np.sqrt(best.sse / X.size)
        crowded = lloyd(X, with_more_centers(X, latest, depth, rng), max_iter=BRIEFLY, tol=tol)
        latest = lloyd(X, with_fewer_centers(crowded, best.k), tol=tol)
        if latest.sse >= best.sse * (1 - WORTHWHILE):
            depth -= 1
        if latest.sse < best.sse:
            best = latest
    if len(X) <= FEW_POINTS and 1 < best.k < len(X):
        best = polished(X, best, rng, lloyd)
    if best is first:
        return first
    finished = lloyd(X, best.centers)  # The trials stopped a little short of a fixed point.
    return finished if finished.sse < first.sse and finished.k == first.k else first


def with_more_centers(X: Points, fit: Step, depth: int, rng: Rng) -> Centers:
    """Give each of the `depth` clusters with the largest SSE a second centre, on a point."""
    cluster_sse = np.bincount(fit.labels, weights=fit.errors)
    extra = []
    for cluster in np.argsort(-cluster_sse, kind="stable")[:depth]:
        members = np.flatnonzero(fit.labels == cluster)
        weights = fit.errors[members]
        all_copies = np.ptp(weights) == 0 and (X[members] == X[members[0]]).all()
        if weights.any() and not all_copies:  # Copies of one point cannot be split.
            extra.append(members[weighted_draw(weights, rng)])
    return np.vstack([fit.centers, X[extra]])


def with_fewer_centers(fit: Step, k: int) -> Centers:
    """Keep k centres, taking away those that would be missed least."""
    cost = usefulness(fit)
    kept = np.ones(fit.k, dtype=bool)
    while kept.sum() > k:
        idlest = np.flatnonzero(kept)[cost[kept].argmin()]
        kept[idlest] = False
        gaps = ((fit.centers - fit.centers[idlest]) ** 2).sum(axis=1)
        gaps[idlest] = np.inf
        cost[gaps.argmin()] = np.inf  # Its neighbour has to cover for it, so must stay.
    return fit.centers[kept]


def usefulness(fit: Step) -> Floats:
    """(k,): how far SSE would rise if a centre's points had to go to their second nearest."""
    return np.bincount(fit.labels, weights=fit.rises())  # type: ignore[return-value]
