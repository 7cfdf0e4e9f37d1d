"""The whole recipe: seed, run Lloyd's algorithm, escape poor fixed points."""

from collections.abc import Callable

from kmeans_edu.core.lloyd import Lloyd, Step, lloyd
from kmeans_edu.core.refine import refined
from kmeans_edu.core.seeding import kmeans_plus_plus
from kmeans_edu.core.vocabulary import Centers, Points, Rng


def kmeans(
    X: Points,
    k: int,
    rng: Rng,
    n_init: int = 1,
    refine: bool = True,
    seeding: Callable[[Points, int, Rng], Centers] = kmeans_plus_plus,
    lloyd: Lloyd = lloyd,
) -> Step:
    """The best of `n_init` runs, improved by moving its centres about."""
    starts = (seeding(X, k, rng) for _ in range(n_init))
    runs = (lloyd(X, start) for start in starts)
    best = min(runs, key=lambda run: run.sse)
    return refined(X, best, rng, lloyd) if refine else best
