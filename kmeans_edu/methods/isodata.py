"""ISODATA (Ball and Hall, 1965): k-means that deletes, splits and merges clusters as it goes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.kmeans import fitted, initial_centers, kmeans
from kmeans_edu.api.progress import tracked
from kmeans_edu.api.results import Clustering
from kmeans_edu.api.validation import (
    as_count,
    as_k,
    as_length,
    as_points,
    as_rng,
    column_names,
    in_order,
)
from kmeans_edu.api.wording import counted, described
from kmeans_edu.core.lloyd import squared_errors, update
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng, Seed
from kmeans_edu.fast.choice import kernels_for
from kmeans_edu.methods.pairwise import euclidean
from kmeans_edu.methods.sampling import count_distinct, sample
from kmeans_edu.methods.stages import Stage


class Rules(NamedTuple):
    """The settings of a run, whether given or taken from the data."""

    k: int
    min_size: int
    max_spread: float
    merge_distance: float
    max_merges: int


class Event(NamedTuple):
    """A "delete", "split" or "merge" of `clusters`, numbered as they were just before it."""

    n_pass: int
    kind: str
    clusters: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Isodata(Clustering):
    """A clustering, with the rules that it followed and the changes that they led to."""

    rules: Rules
    events: tuple[Event, ...]
    steps: tuple[Stage, ...] = ()

    def __repr__(self) -> str:
        kinds = [event.kind for event in self.events]
        counts = [counted(kinds.count(kind), kind) for kind in ("split", "merge", "delete")]
        return described("Isodata", self.sizes, f"sse={self.sse:.6g}", *counts)


def isodata(
    X: ArrayLike,
    k: int | None = None,
    *,
    min_size: int | None = None,
    max_spread: float | None = None,
    merge_distance: float | None = None,
    max_merges: int = 2,
    n_passes: int = 20,
    init: str | ArrayLike = "k-means++",
    seed: Seed = 0,
    trace: bool = False,
) -> Isodata:
    """Cluster X (n, m) into roughly k clusters, letting the data settle the exact number.

    Clusters under `min_size` points are deleted, those whose standard deviation along a feature
    passes `max_spread` may split, and centres closer than `merge_distance` merge. Settings left
    out are taken from X. `init` is a seeding, or any number of starting centres.
    """
    points, rng = as_points(X), as_rng(seed)
    n, n_passes = len(points), as_count(n_passes, "n_passes")
    k = count_distinct(points, min(8, int(np.ceil(np.sqrt(n / 2))))) if k is None else as_k(k, n)
    if isinstance(init, str):
        centers = initial_centers(points, k, init=init, seed=rng)
    else:
        centers = as_points(in_order(init, column_names(X), "init"), "init", m=points.shape[1])
    unit = fine_spread(points, k, rng) if None in (max_spread, merge_distance) else 0.0
    # A twentieth of the wanted size, or a handful of strays if the clusters can spare them.
    small = max(1, n // (20 * k), min(5, n // (5 * k)))
    rules = Rules(
        k,
        as_count(small if min_size is None else min_size, "min_size"),
        as_length(2 * unit if max_spread is None else max_spread, "max_spread"),
        as_length(3 * unit if merge_distance is None else merge_distance, "merge_distance"),
        as_count(max_merges, "max_merges", least=0),
    )
    if rules.min_size > n:
        raise ValueError(f"min_size is {min_size}, but X has only {n} point(s). Lower it.")

    assign, events, steps = kernels_for(points, k).assign, [], []
    for n_pass, kind, changed, latest in passes(points, centers, rules, n_passes):
        events += [Event(n_pass, kind, clusters) for clusters in changed]
        if trace:
            steps.append(Stage(kind, _note(n_pass, kind, changed), latest, assign(points, latest)))
    fit = fitted(points, latest, max_iter=1, on_empty="drop")
    outcome = fit.centers, fit.labels, fit.sse, n_passes, fit.converged
    return Isodata(*outcome, rules, (*events,), (*steps,), columns=column_names(X))


Changed = list[tuple[int, ...]]  # The clusters that took part in each change.


def passes(
    X: Points, centers: Centers, rules: Rules, n_passes: int
) -> Iterator[tuple[int, str, Changed, Centers]]:
    """Each move of the algorithm: its pass, its kind, what it changed, and the centres after it."""
    kernels = kernels_for(X, rules.k)
    yield 0, "start", [], centers
    for n_pass in tracked(range(1, n_passes + 1), "ISODATA passes"):
        last = n_pass == n_passes
        while True:
            if last:  # Run to a fixed point, so that the result is one.
                centers = fitted(X, centers, on_empty="drop").centers
            labels = kernels.assign(X, centers)
            sizes = np.bincount(labels, minlength=len(centers))
            if sizes.min() >= rules.min_size:
                break
            centers = np.delete(centers, sizes.argmin(), axis=0)
            yield n_pass, "delete", [(int(sizes.argmin()),)], centers
        centers = kernels.update(X, labels, len(centers))
        yield n_pass, "update", [], centers
        if last:
            return

        k, changed = len(centers), Changed()
        if k <= rules.k / 2 or (n_pass % 2 == 1 and k < 2 * rules.k):
            kind, (centers, changed) = "split", split(X, centers, labels, rules)
        if not changed:
            kind, (centers, changed) = "merge", merged(centers, sizes, rules)
        if changed:
            yield n_pass, kind, changed, centers


def split(X: Points, centers: Centers, labels: Labels, rules: Rules) -> tuple[Centers, Changed]:
    """Cut each cluster that is too wide across its widest feature."""
    k, sizes = len(centers), np.bincount(labels)
    spread = spreads(X, centers, labels)
    distance = np.sqrt(squared_errors(X, centers, labels))
    loose = np.bincount(labels, weights=distance) / sizes > distance.mean()
    allowed = (k <= rules.k / 2) | (loose & (sizes > 2 * rules.min_size))
    chosen = np.flatnonzero(allowed & (spread.max(axis=1) > rules.max_spread))
    shift = np.zeros_like(centers)
    shift[chosen, spread[chosen].argmax(axis=1)] = spread[chosen].max(axis=1) / 2
    return np.vstack([centers - shift, (centers + shift)[chosen]]), [(int(j),) for j in chosen]


def merged(centers: Centers, sizes: Labels, rules: Rules) -> tuple[Centers, Changed]:
    """Replace the closest pairs of centres by their weighted means, each centre once at most."""
    gaps, centers, pairs = euclidean(centers, centers), centers.copy(), Changed()
    np.fill_diagonal(gaps, np.inf)
    while len(pairs) < rules.max_merges and gaps.min() < rules.merge_distance:
        a, b = divmod(int(gaps.argmin()), len(gaps))
        centers[a] = np.average(centers[[a, b]], axis=0, weights=sizes[[a, b]])
        gaps[[a, b], :] = gaps[:, [a, b]] = np.inf
        pairs.append((a, b))
    return np.delete(centers, [b for _, b in pairs], axis=0), pairs


def spreads(X: Points, centers: Centers, labels: Labels) -> Floats:
    """(k, m): each cluster's standard deviation along each feature."""
    return np.sqrt(update((X - centers[labels]) ** 2, labels, len(centers)))


def fine_spread(X: Points, k: int, rng: Rng) -> float:
    """The data's own scale: how wide a cluster typically is when there are twice too many."""
    few = sample(X, max(2000, 40 * k), rng, distinct=k)
    fit = kmeans(few, count_distinct(few, 2 * k), seed=rng)
    return float(spreads(few, fit.centers, fit.labels).max(axis=1)[fit.labels].mean())


def _note(n_pass: int, kind: str, changed: Changed) -> str:
    which = ", ".join(" with ".join(map(str, clusters)) for clusters in changed)
    return {
        "start": "The starting centres.",
        "update": f"Pass {n_pass}: assign the points and move the centres.",
        "delete": f"Pass {n_pass}: too small, so deleted: cluster {which}.",
        "split": f"Pass {n_pass}: too wide, so split: cluster {which}.",
        "merge": f"Pass {n_pass}: too close, so merged: cluster {which}.",
    }[kind]
