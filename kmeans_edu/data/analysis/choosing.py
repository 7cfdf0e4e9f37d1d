"""Choosing k for a table, whose categories can pass for clusters."""

from dataclasses import replace

import numpy as np

from kmeans_edu.api.kmeans import kmeans
from kmeans_edu.api.progress import tracked
from kmeans_edu.core.vocabulary import Points, Seed
from kmeans_edu.data.preparing.prepare import Prepared
from kmeans_edu.methods.choose_k import FEWEST_TO_TEST, Choice, choose_k
from kmeans_edu.methods.sampling import count_distinct, sample

MOST_TRIED = 10
KS = range(1, MOST_TRIED + 1)
SAMPLE, SHUFFLES = 2000, 8
MARGIN = 0.02  # Of the SSE. A smaller gain over shuffling is not worth a cluster.
CLOSE = 0.9  # A runner-up has this share of the winner's scores.


def choice_for(prepared: Prepared, seed: Seed) -> Choice:
    """`choose_k`'s choice, unless that only counts combinations of unrelated categories.

    Even tossed coins put rows in tight lumps, so beating smooth noise is not enough.
    """
    X, choice = prepared.X, choose_k(prepared.X, KS, seed=seed)
    numbers, categories, start = [], [], 0
    for treatment in prepared.treatments.values():
        if treatment.kind == "category":
            categories.append(slice(start, start + len(treatment.features)))
        else:
            numbers.append(start)
        start += len(treatment.features)
    if choice.k == 1 or not categories or len(X) < FEWEST_TO_TEST:
        return choice
    spread = X.var(axis=0)
    if spread[numbers].sum() > 0.9 * spread.sum():  # The categories are too slight to mislead.
        return choice
    if _beats_shuffling(X, categories, choice.k, seed):
        return choice
    k = choose_k(X[:, numbers], KS, seed=seed).k if numbers else 1
    if k == choice.k:
        return choice
    rest = f"The numbers alone give k = {k}." if numbers else "So k = 1."
    reason = (
        f"The criteria favour {choice.k}, but those clusters are hardly tighter than with "
        f"each column of categories shuffled, so the categories say nothing about k. {rest}"
    )
    return replace(choice, k=k, reason=reason, fit=kmeans(X, k, seed=seed))


def runner_up(choice: Choice) -> int | None:
    """Another k that does nearly as well by both the silhouette and the variance ratio."""
    if len(set(choice.votes.values())) == 1:
        return None
    scores = choice.table[["silhouette", "variance_ratio"]]
    shares = (scores / scores.loc[choice.k]).min(axis=1).drop(choice.k).dropna()
    return int(shares.index[int(shares.argmax())]) if (shares >= CLOSE).any() else None


def _beats_shuffling(X: Points, categories: list[slice], k: int, seed: Seed) -> bool:
    rng = np.random.default_rng(seed)
    few = sample(X, SAMPLE, rng, distinct=k)

    def shuffled_sse() -> float:
        rows = few.copy()
        for features in categories:
            rows[:, features] = rng.permutation(few[:, features])
        return kmeans(rows, count_distinct(rows, k), seed=rng).sse

    chance = np.array([shuffled_sse() for _ in tracked(range(SHUFFLES), "Shuffling")])
    bar = chance.mean() - 3 * chance.std(ddof=1)
    return bool(kmeans(few, k, seed=rng).sse < bar * (1 - MARGIN))
