"""k-medoids: the centres are points of X, chosen to make the total distance small.

The search is by swaps, priced as in FasterPAM (Schubert and Rousseeuw, 2021): knowing each
point's nearest two medoids, one look at a candidate prices its swap with all k of them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.progress import tracked
from kmeans_edu.api.validation import as_count, as_k, as_option, as_rng, column_names, in_order
from kmeans_edu.api.wording import counted, described
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng, Seed
from kmeans_edu.methods.pairwise import METRICS, as_measurable, distance_matrix, distances_to
from kmeans_edu.methods.stages import Stage

MOST_FOR_MEDOIDS = 20_000  # It compares every pair of points.
CANDIDATES = 32  # How many points are priced before the best of them is swapped in.
ROUNDING = 1e-12  # A smaller saving, as a share of the cost, may be no saving at all.
KEPT_PER_FEATURE = 2**20  # Distances: at most 512 MB. Past that, they are worked out afresh.

Distances = Callable[[Labels], Floats]  # From some rows of X to all n of them.


@dataclass(frozen=True, eq=False, repr=False)
class Medoids:
    """k rows of X, the nearest of them to each point, and the total distance to them."""

    medoids: Labels
    centers: Centers
    labels: Labels
    cost: float
    n_swaps: int
    metric: str
    steps: tuple[Stage, ...] = ()
    columns: tuple[str, ...] | None = None

    @property
    def k(self) -> int:
        return len(self.medoids)

    @property
    def sizes(self) -> Labels:
        return np.bincount(self.labels, minlength=self.k)

    def distances(self, X: ArrayLike) -> Floats:
        """(n, k): how far each row of X is from each medoid."""
        points = as_measurable(in_order(X, self.columns), self.metric, m=self.centers.shape[1])
        if self.metric == "precomputed":
            return points[:, self.medoids]
        return distance_matrix(points, self.centers, self.metric)

    def predict(self, X: ArrayLike) -> Labels:
        """(n,): the nearest medoid to each row of X."""
        points = as_measurable(in_order(X, self.columns), self.metric, m=self.centers.shape[1])
        parts = np.array_split(points, min(len(points), 1 + len(points) * self.k // 2**20))
        return np.concatenate([self.distances(part).argmin(axis=1) for part in parts])

    def cost_of(self, X: ArrayLike) -> float:
        """The total distance from the rows of X to their nearest medoids."""
        return float(self.distances(X).min(axis=1).sum())

    def __repr__(self) -> str:
        swaps = counted(self.n_swaps, "swap")
        return described("Medoids", self.sizes, f"cost={self.cost:.6g}", swaps)


def kmedoids(
    X: ArrayLike,
    k: int,
    *,
    metric: str = "euclidean",
    n_init: int | None = None,
    seed: Seed = 0,
    trace: bool = False,
) -> Medoids:
    """Choose k rows of X so that no swap with another row lowers the total distance to them.

    `metric` is "euclidean", "manhattan", "cosine", or "precomputed" if X holds (n, n) distances.
    The best of `n_init` runs is kept: by default three, or up to eight for very few points.
    """
    points = as_measurable(X, as_option(metric, "metric", [*METRICS, "precomputed"]))
    k, rng = as_k(k, len(points)), as_rng(seed)
    if len(points) > MOST_FOR_MEDOIDS:
        raise ValueError(
            f"k-medoids compares every pair of points, so it takes {MOST_FOR_MEDOIDS:,} at most, "
            f"and X has {len(points):,}. Fit a random sample of the rows, and predict the rest."
        )
    distances = distances_within(points, metric)

    def run() -> Medoids:
        medoids, steps = spread_medoids(distances, len(points), k, rng), []
        for n_swaps, (labels, cost) in enumerate(swaps(distances, medoids, rng)):
            if trace:
                lead = f"After swap {n_swaps}" if n_swaps else "At the start"
                kind, note = (
                    "swap" if n_swaps else "start",
                    f"{lead}, the total distance is {cost:.6g}.",
                )
                steps.append(Stage(kind, note, points[medoids], labels, medoids))
        return Medoids(medoids, points[medoids], labels, cost, n_swaps, metric, tuple(steps))

    # Any run can be trapped. With few points that is more likely, and repeats are cheaper.
    runs = int(np.clip(600 // len(points), 3, 8)) if n_init is None else as_count(n_init, "n_init")
    best = min((run() for _ in range(runs)), key=lambda fit: fit.cost)
    best = replace(best, columns=column_names(X))
    if metric == "precomputed":  # As `predict` does, in case rounding left X not quite symmetric.
        return replace(best, labels=best.predict(points))
    return best


def swaps(distances: Distances, medoids: Labels, rng: Rng) -> Iterator[tuple[Labels, float]]:
    """Improve `medoids` in place, giving the labels and cost at first and after each swap."""
    D = distances(medoids)
    (k, n), (labels, nearest, second) = D.shape, nearest_two(D)
    yield labels, float(nearest.sum())
    groups, idle = np.array_split(rng.permutation(n), -(-n // CANDIDATES)), 0
    for candidates in tracked(cycle(groups), "Trying swaps"):
        offers = distances(candidates)
        changes = swap_costs(offers, labels, nearest, second, k)
        if (lowest := changes.min()) < -(rounding := ROUNDING * nearest.sum()):
            # The first of the best, so that the order of adding up never settles a tie.
            best, leaving = divmod(int((changes <= lowest + rounding / 2).argmax()), k)
            stale = np.flatnonzero(np.minimum(D[leaving], offers[best]) <= second)
            medoids[leaving], D[leaving], idle = candidates[best], offers[best], 0
            labels[stale], nearest[stale], second[stale] = nearest_two(D[:, stale])
            yield labels, float(nearest.sum())
        elif (idle := idle + 1) == len(groups):  # Every point has been tried since the last swap.
            return


def swap_costs(D: Floats, labels: Labels, nearest: Floats, second: Floats, k: int) -> Floats:
    """(candidates, k): the change in cost if a candidate, a row of D, replaced each medoid."""
    # Points that are nearer to the candidate go over to it, whichever medoid leaves.
    joined = np.minimum(D, nearest)
    # The leaver's other points go to the candidate or their second medoid, and pay the extra.
    extra = np.minimum(D, second)
    extra -= joined
    members = labels == np.arange(k)[:, None]
    return extra @ members.T.astype(float) + (joined.sum(axis=1, keepdims=True) - nearest.sum())


def nearest_two(D: Floats) -> tuple[Labels, Floats, Floats]:
    """From (k, n) distances: each point's medoid, how far it is, and how far the next one is."""
    labels, points, others = D.argmin(axis=0), np.arange(D.shape[1]), D.copy()
    others[labels, points] = np.inf
    return labels, D[labels, points], others.min(axis=0)


def spread_medoids(distances: Distances, n: int, k: int, rng: Rng) -> Labels:
    """k rows to start from, each drawn in proportion to its distance from those before it."""
    chosen, nearest = [int(rng.integers(n))], np.full(n, np.inf)
    while len(chosen) < k:
        nearest = np.clip(distances(np.array(chosen[-1:]))[0], 0, nearest)
        nearest[chosen[-1]] = 0
        if not nearest.any():
            raise ValueError(
                f"k is {k}, but by this metric X has only {len(chosen)} distinct point(s). "
                f"Choose k of {len(chosen)} or less."
            )
        chosen.append(int(rng.choice(n, p=nearest / nearest.sum())))
    return np.array(chosen)


def distances_within(X: Points, metric: str) -> Distances:
    """Look distances up in a matrix, unless it is large or working them out is as quick."""
    if metric == "precomputed":
        return as_distances(X).__getitem__
    if len(X) ** 2 <= KEPT_PER_FEATURE * min(X.shape[1], 64):
        return distance_matrix(X, metric=metric).__getitem__
    measure = distances_to(X, metric, len(X))
    return lambda rows: measure(X[rows])


def as_distances(D: Points) -> Floats:
    if D.shape[0] != D.shape[1]:
        raise ValueError(f"X has shape {D.shape}, but precomputed distances must be (n, n).")
    some = slice(None, None, 1 + len(D) // 100)
    rounding = 1e-6 * np.abs(D[some]).max()
    if max(-D.min(), D.diagonal().max(), np.abs(D[some] - D.T[some]).max()) > rounding:
        raise ValueError(
            "Precomputed distances must be 0 or more, the same both ways, and 0 from each point "
            "to itself. If X holds similarities, turn them into distances first."
        )
    return D
