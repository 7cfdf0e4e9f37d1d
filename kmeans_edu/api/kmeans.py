"""The whole recipe: seed, run Lloyd's algorithm, escape poor fixed points."""

from numpy.typing import ArrayLike

from kmeans_edu.api.progress import tracked
from kmeans_edu.api.validation import as_count, as_init, as_k, as_option, as_points, as_rng
from kmeans_edu.core.lloyd import as_settings, fitted
from kmeans_edu.core.refine import refined
from kmeans_edu.core.results import Clustering
from kmeans_edu.core.seeding import SEEDINGS
from kmeans_edu.core.vocabulary import Centers, Seed


def initial_centers(X: ArrayLike, k: int, *, init: str = "k-means++", seed: Seed = 0) -> Centers:
    """(k, m): rows of X to start from, by "first", "random", "farthest" or "k-means++"."""
    points = as_points(X)
    seeding = SEEDINGS[as_option(init, "init", SEEDINGS)]
    return seeding(points, as_k(k, len(points)), as_rng(seed))


def kmeans(
    X: ArrayLike,
    k: int,
    *,
    init: str | ArrayLike = "k-means++",
    n_init: int = 1,
    refine: bool = True,
    seed: Seed = 0,
    max_iter: int = 300,
    tol: float = 0.0,
    on_empty: str = "farthest",
) -> Clustering:
    """Split the rows of X (n, m) into k clusters with as low an SSE as can be found.

    `init` is a seeding that `initial_centers` knows, or the (k, m) centres themselves. The best
    of `n_init` runs is kept and, unless `refine` is false, improved by moving centres about.
    The last three arguments are those of `lloyd`.
    """
    points = as_points(X)
    k = as_k(k, len(points))
    settings = as_settings(max_iter, tol, on_empty)
    rng = as_rng(seed)

    def start() -> Centers:
        if isinstance(init, str):
            return SEEDINGS[as_option(init, "init", SEEDINGS)](points, k, rng)
        return as_init(init, k, points.shape[1])

    def run(centers: Centers) -> Clustering:
        return fitted(points, centers, *settings)

    restarts = range(as_count(n_init, "n_init"))
    best = min((run(start()) for _ in tracked(restarts, "Runs")), key=lambda fit: fit.sse)
    return refined(points, best, run, rng) if refine else best
