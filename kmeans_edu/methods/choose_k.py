"""How many clusters? Three criteria vote, and the winner must then do better than noise."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.kmeans import kmeans
from kmeans_edu.api.metrics import silhouette, variance_ratio
from kmeans_edu.api.progress import tracked
from kmeans_edu.api.results import Clustering
from kmeans_edu.api.validation import as_count, as_k, as_points, as_rng
from kmeans_edu.core.empty import too_few_points
from kmeans_edu.core.vocabulary import Points, Seed
from kmeans_edu.methods import criteria
from kmeans_edu.methods.sampling import count_distinct, sample

if TYPE_CHECKING:
    import pandas as pd

SAMPLE_SIZE = 5000  # The criteria are worked out on this many rows at most.
FEWEST_TO_TEST = 10  # With fewer points, noise too can look like anything.
CLEAR_BEND = 3  # The bends in the SSE curve of noise are seldom this sharp.
LEVEL = 0.06  # Gaps this close are level. It is about twice the usual error of one.


@dataclass(frozen=True, eq=False, repr=False)
class Choice:
    """A number of clusters, the reason for it, and the evidence."""

    k: int
    reason: str
    table: "pd.DataFrame"  # A row for each k, and a column for each criterion.
    votes: dict[str, int]
    fit: Clustering  # Of all of X, with k clusters.
    fits: dict[int, Clustering]  # Behind the table, so of the sample if X was `sampled`.
    sampled: bool

    def __repr__(self) -> str:
        return f"Choice(k={self.k}, votes={self.votes})"


def choose_k(
    X: ArrayLike, ks: Iterable[int] = range(1, 11), *, stability: bool = False, seed: Seed = 0
) -> Choice:
    """Try each of `ks` on X (n, m), and choose one: 1 if X is no more clustered than noise.

    `stability=True` adds that column to the table. It is slow, and has no vote.
    """
    import pandas as pd

    points = as_points(X)
    tried = as_ks(ks, points)
    # Every k gets the same seed, so that its row does not depend on which others are tried.
    seed = int(seed) if isinstance(seed, int) else int(as_rng(seed).integers(2**32))
    few = sample(points, SAMPLE_SIZE, as_rng(seed), distinct=tried[-1])
    references = criteria.noise_like(few, 10, np.random.default_rng([seed, 1]))

    @cache
    def fit(k: int) -> Clustering:
        return kmeans(few, k, seed=seed)

    def row(k: int) -> dict[str, float]:
        gap = criteria.gap_of(few, fit(k), references[:4], seed, refine=False)
        comparable = 1 < k < len(few)
        return {
            "sse": fit(k).sse,
            "silhouette": silhouette(few, fit(k).labels) if comparable else np.nan,
            "variance_ratio": variance_ratio(few, fit(k).labels) if comparable else np.nan,
            "gap": gap.gap,
            "gap_error": gap.error,
        } | ({"stability": criteria.stability(few, k, seed=seed)} if stability else {})

    @cache
    def is_tight(k: int) -> bool:
        rough = criteria.Gap(table["gap"][k], table["gap_error"][k])
        too_few = len(few) < FEWEST_TO_TEST
        return too_few or criteria.beats_noise(few, fit(k), rough, references, seed)

    def stands_out(k: int) -> bool:
        return (k in ranking and is_tight(k)) or criteria.has_valley(few, fit(k), references, seed)

    table = pd.DataFrame([row(k) for k in tracked(tried, "Trying k")], pd.Index(tried, name="k"))
    votes = votes_in(table.loc[2 : max(2, len(few) // 2)].dropna())
    edge = tried[-1] if count_distinct(few, tried[-1] + 1) > tried[-1] else None
    ranking = ranked(votes, edge, lambda k: bend(few, fit, k))
    # With many more groups than were tried, only the finest fit may have centres in them.
    last_resort = [edge] if ranking and edge and edge not in ranking else []
    winner = next(filter(stands_out, ranking + last_resort), 1)
    k = winner if winner in tried else (ranking or tried)[0]

    sentences = [_verdict(k, winner, votes, ranking), *_cautions(k, votes, tried, edge, len(few))]
    if winner in ranking and not is_tight(winner):
        sentences.append(
            "The clusters are not much tighter than those in noise, but the points clearly thin "
            "out between some of them."
        )
    if sampled := few is not points:
        sentences.append(f"The criteria used a random {len(few):,} of the {len(points):,} rows.")
    best = kmeans(points, k, seed=seed) if sampled else fit(k)
    return Choice(k, " ".join(sentences), table, votes, best, {k: fit(k) for k in tried}, sampled)


def votes_in(table: "pd.DataFrame") -> dict[str, int]:
    """Where each criterion peaks. For the gap, the smallest k that is level with the peak."""
    if table.empty:
        return {}
    level = table["gap"] >= table["gap"].max() - LEVEL
    scores = table[["silhouette", "variance_ratio"]].assign(gap=level)
    return {str(name): int(k) for name, k in scores.idxmax().items()}


def ranked(votes: dict[str, int], edge: int | None, bend: Callable[[int], float]) -> list[int]:
    """The values voted for, best first: a majority, and then by the bend in the SSE curve."""

    def merit(k: int) -> tuple[bool, bool, float]:
        voters = [name for name in votes if votes[name] == k]
        # Criteria that are still rising all vote for the largest k tried. That is not agreement.
        majority = len(voters) > 1 and k != edge
        # On lumpy data the gap drifts upwards, so on its own it needs an elbow to back it.
        return majority, voters != ["gap"] or bend(k) > CLEAR_BEND, bend(k)

    return sorted(sorted(set(votes.values())), key=merit, reverse=True)


def bend(X: Points, fit: Callable[[int], Clustering], k: int) -> float:
    """The elbow at k: how many times more the k-th cluster cuts log(SSE) than the next does."""
    if count_distinct(X, k + 1) == k:
        return np.inf
    logs = np.log([max(fit(j).sse, np.finfo(float).tiny) for j in (k - 1, k, k + 1)])
    return (logs[0] - logs[1]) / max(logs[1] - logs[2], 1e-12)


def as_ks(ks: Iterable[int], X: Points) -> list[int]:
    """The values of k in rising order, less any that X has too few distinct points for."""
    if not isinstance(ks, Iterable) or not (wanted := sorted({as_count(k, "Each k") for k in ks})):
        raise ValueError(f"ks is {ks!r}. Give the values of k to try, such as range(1, 11).")
    most = count_distinct(X, wanted[-1])
    if as_k(wanted[0], len(X)) > most:
        raise too_few_points(X, wanted[0])
    return [k for k in wanted if k <= most]


def _verdict(k: int, winner: int, votes: dict[str, int], ranking: list[int]) -> str:
    if not votes:
        return f"k = {k}, for want of a rival: the criteria need a k from 2 to half the points."
    if winner == 1:
        noise = "The clusters found do not stand out from those in uniform noise"
        if k == 1:
            return f"{noise}, so k = 1: k-means finds no round groups with the values tried."
        return f"{noise}, so there may be no groups at all. Of the values tried, k = {k} is best."
    if k not in ranking:
        return (
            "No k that the criteria vote for stands out from noise, but the points clearly thin "
            f"out between some of the clusters at k = {k}."
        )
    if len(ranking) == 1:
        return f"The silhouette, the variance ratio and the gap statistic all choose k = {k}."
    said = [f"the {name.replace('_', ' ')} says {vote}" for name, vote in votes.items()]
    if k != ranking[0]:
        why = "is the best of these that stands out from noise"
    elif list(votes.values()).count(k) > 1:
        why = "has the most votes"
    else:
        why = "has the best support from the elbow in the SSE curve"
    return f"The criteria disagree: {said[0]}, {said[1]} and {said[2]}. k = {k} {why}."


def _cautions(
    k: int, votes: dict[str, int], tried: list[int], edge: int | None, n: int
) -> list[str]:
    cautions = []
    if k == edge:
        cautions.append("That is at the edge of the range, so try larger values too.")
    elif list(votes.values()).count(edge or 0) > 1:
        cautions.append(f"Some criteria peak at {edge}, the edge of the range, so try a wider one.")
    if k == tried[0] > 2:
        cautions.append("That is at the lower edge of the range, so try smaller values too.")
    if n < FEWEST_TO_TEST and k > 1:
        cautions.append(f"{n} points are too few to tell clusters from noise.")
    return cautions
