"""How many clusters? Fit each k, join those with no valley between them, and count what is left."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import itemgetter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.kmeans import kmeans
from kmeans_edu.api.progress import tracked
from kmeans_edu.api.results import Clustering
from kmeans_edu.api.validation import as_count, as_k, as_points, as_rng, column_names
from kmeans_edu.core.empty import too_few_points
from kmeans_edu.core.vocabulary import Points, Seed
from kmeans_edu.methods.agreement import adjusted_rand
from kmeans_edu.methods.criteria import Scores, best_slicing, scores_of
from kmeans_edu.methods.ground import FEWEST
from kmeans_edu.methods.joining import STRAY, joined
from kmeans_edu.methods.sampling import count_distinct, sample
from kmeans_edu.methods.valleys import steps_in, valleys

if TYPE_CHECKING:
    import pandas as pd

SAMPLE_SIZE = 5000  # k is judged on this many rows at most,
ROWS_EACH = 200  # or on this many for each cluster of the largest k, if that is more.
FINER = np.array([1.5, 2, 3])  # Fits past the end of the range, as multiples of its largest k.
DOUBTS = 0, 0.5, -0.5  # It is a close call if asking this much more of a valley changes the answer.
AGREEMENT = 0.7  # The adjusted Rand index at which k-means is said to follow the groups.
STRONG = 0.7  # A silhouette that speaks for itself, in clusters too small to count valleys in.
LEVEL = 0.06  # Gaps this close are level. It is about twice the usual error of one.


@dataclass(frozen=True, eq=False, repr=False)
class Choice:
    """A number of clusters, the reason for it, and the evidence."""

    k: int
    reason: str
    runner_up: int | None  # The other answer, if it is a close call.
    slices: int  # The best k for cutting X up, whether or not it has groups.
    cuts_cleanly: bool  # False if there are groups, but `fit` does not follow them.
    may_be_more: bool  # True if the range of k was too narrow to see all the groups.
    fit: Clustering  # Of all of X, with k clusters.
    fits: dict[int, Clustering]  # Behind the table, so of the sample if X was `sampled`.
    sampled: bool
    scores: Callable[[], Scores]  # The table's columns. They are slow, so wait to be asked for.

    @cached_property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.scores(), pd.Index(list(self.fits), name="k"))

    @property
    def votes(self) -> dict[str, int]:
        """Where each usual score peaks. For the gap, the smallest k that is level with its peak."""
        most = max(2, int(self.fits[min(self.fits)].sizes.sum()) // 2)
        table = self.table.loc[2:most, ["silhouette", "variance_ratio", "gap"]].dropna()
        table = table.assign(gap=table["gap"] >= table["gap"].max() - LEVEL)
        return {str(name): int(k) for name, k in table.idxmax().items()} if len(table) else {}

    def __repr__(self) -> str:
        return f"Choice(k={self.k}, runner_up={self.runner_up})"


class Trial:
    """A fit for each k, on a sample if X is large, and the valleys between its clusters."""

    def __init__(self, X: Points, ks: list[int], seed: int, look_ahead: bool = False) -> None:
        rows = max(SAMPLE_SIZE, ROWS_EACH * ks[-1])
        self.ks, self.X = ks, sample(X, rows, as_rng(seed), distinct=ks[-1]).copy()
        # With too few centres, several groups share each one and hide their valleys.
        n, most = len(self.X), count_distinct(self.X, len(self.X) // (3 * FEWEST) or 1)
        finer = {min(int(k), most) for k in (*FINER * ks[-1], n**0.5) if look_ahead}
        every = ks + sorted(k for k in finer if k > ks[-1])
        self.fits = {k: kmeans(self.X, k, seed=seed) for k in tracked(every, "Trying k")}
        centered, steps, rng = self.X - self.X.mean(axis=0), steps_in(self.X), partial(as_rng, seed)
        self.borders = {k: valleys(centered, self.fits[k].labels, steps, rng()) for k in every}

    def groups_left(self, doubt: float = 0) -> dict[int, int]:
        groups = {k: joined(fit.sizes, self.borders[k], doubt) for k, fit in self.fits.items()}
        return {k: len({*group.tolist()} - {STRAY}) or 1 for k, group in groups.items()}

    def agreement(self, k: int, fit: Clustering) -> float:
        """How well another fit follows the groups that are left at k."""
        groups = joined(self.fits[k].sizes, self.borders[k])[self.fits[k].labels]
        return adjusted_rand(groups[groups != STRAY], fit.predict(self.X[groups != STRAY]))

    def scores(self, stability: bool, seed: int) -> Scores:
        left, fits = self.groups_left(), {k: self.fits[k] for k in self.ks}
        return {"groups": [left[k] for k in fits], **scores_of(self.X, fits, stability, seed)}


def choose_k(
    X: ArrayLike, ks: Iterable[int] = range(1, 11), *, stability: bool = False, seed: Seed = 0
) -> Choice:
    """Try each of `ks` on X (n, m), and choose the most groups that valleys keep apart, or 1.

    k does not depend on `seed`, which is for `fit` and for a second trial that looks for a close
    call. `stability=True` adds that column to the table.
    """
    points = as_points(X)
    tried, rng = as_ks(ks, points), as_rng(seed)
    seed = int(seed) if isinstance(seed, int | np.integer) else int(rng.integers(2**32))
    trial, again = Trial(points, tried, 0, look_ahead=True), Trial(points, tried, seed + 1)
    few, fits, left = trial.X, {k: trial.fits[k] for k in tried}, trial.groups_left()
    finest, found = max(left.items(), key=itemgetter(1))
    slices, silhouette = best_slicing(few, fits)

    def nearest_tried(n: int) -> int:
        return slices if n == 1 < tried[0] else next((k for k in tried if k >= n), tried[-1])

    k, beyond = nearest_tried(found), finest > tried[-1]
    sentences = [_verdict(found, k, tried, slices, finest)]
    if slices > found and len(few) < 2 * FEWEST * slices and silhouette > STRONG:
        k, sentences = slices, [f"k = {slices} fits well, but has too few points to test."]
    columns = column_names(X)
    fit = replace(kmeans(points, k, seed=seed), columns=columns)
    fits = {n: replace(other, columns=columns) for n, other in fits.items()}
    if not (clean := k == 1 or k != found or trial.agreement(finest, fit) >= AGREEMENT):
        sentences.append(
            f"But k-means cannot cut them out: its {k} clusters do not follow the valleys seen at "
            f"k = {finest}. The groups may be long, curved or unequal, or hold smaller ones, or "
            "outliers may have taken a centre. Look at a picture, and try DBSCAN or a larger k."
        )
    counts = [t.groups_left(doubt) for doubt in DOUBTS for t in (trial, again)]
    rivals = [max(each[n] for n in tried) for each in counts]
    if silhouette > 0.999:  # A few points, each repeated, may be groups or mere categories.
        rivals.append(slices)
    runner_up = next((n for n in map(nearest_tried, rivals) if n != k and not beyond), None)
    if runner_up:
        sentences.append(f"It is a close call between {k} and {runner_up}.")
    if sampled := len(few) < len(points):
        sentences.append(f"k was judged on a random {len(few):,} of the {len(points):,} rows.")
    scores = partial(trial.scores, stability, seed)
    reason, more = " ".join(sentences), beyond or 1 < found == tried[-1]
    return Choice(k, reason, runner_up, slices, clean, more, fit, fits, sampled, scores)


def as_ks(ks: Iterable[int], X: Points) -> list[int]:
    """The values of k in rising order, less any that X has too few distinct points for."""
    if not isinstance(ks, Iterable) or not (wanted := sorted({as_count(k, "Each k") for k in ks})):
        raise ValueError(f"ks is {ks!r}. Give the values of k to try, such as range(1, 11).")
    most = count_distinct(X, wanted[-1])
    if as_k(wanted[0], len(X)) > most:
        raise too_few_points(X, wanted[0])
    return [k for k in wanted if k <= most]


def _verdict(found: int, k: int, tried: list[int], slices: int, finest: int) -> str:
    if found == 1:
        none = "At no k tried do the points clearly thin out between the clusters"
        if k > 1:
            return f"{none}, so there may be no groups at all. For slicing, k = {k} does best."
        advice = f" To slice them anyway, k = {slices} does best: ask for that k."
        return f"{none}, so k = 1: there is no sign of groups." + advice * (slices > 1)
    apart = f"The points thin out between {found} groups"
    if finest > tried[-1]:
        seen = f"It took k = {finest} to show them, which is past the edge of the range"
        return f"{apart}, and there may be more. {seen}, so try larger values of k."
    if found != k:
        advice = "try smaller values" if found < tried[0] else f"try {found}"
        return f"{apart}. The nearest k tried is {k}, so {advice} too."
    edge = " That is at the edge of the range, so try larger values too." * (k == tried[-1])
    return f"{apart}, and no k tried shows more, so k = {k}.{edge}"
