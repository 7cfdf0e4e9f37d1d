"""CUSBoost (Rayhan and others, arXiv:1712.04356): a classifier for when one class is rare.

It is AdaBoost, except that each tree sees only part of the largest class. k-means picks that
part, so that every region of the class is represented in it.
"""

from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmeans_edu.api.kmeans import kmeans
from kmeans_edu.api.progress import tracked
from kmeans_edu.api.validation import (
    as_count,
    as_groups,
    as_option,
    as_points,
    as_rng,
    column_names,
    in_order,
)
from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Floats, Labels, Points, Rng, Seed
from kmeans_edu.methods.sampling import count_distinct

if TYPE_CHECKING:
    from sklearn.tree import DecisionTreeClassifier

SAMPLINGS = ("clusters", "random", "none")


@dataclass(frozen=True, eq=False, repr=False)
class Ensemble:
    """Decision trees that vote on the class, each with its own `say`."""

    classes: NDArray[Any]
    trees: tuple["DecisionTreeClassifier", ...]
    say: Floats
    sampling: str
    levels: tuple[Floats, ...]  # The values that each feature took in training.
    columns: tuple[str, ...] | None = None

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(n, classes): each class's share of the vote. Good for ranking, but not calibrated."""
        ranks = ranked(as_points(in_order(X, self.columns), m=len(self.levels)), self.levels)
        votes = np.zeros((len(ranks), len(self.classes)))
        for tree, say in zip(self.trees, self.say):
            votes[np.arange(len(ranks)), tree.predict(ranks)] += say
        return votes / votes.sum(axis=1, keepdims=True)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """(n,): the class that wins the vote."""
        return self.classes[self.predict_proba(X).argmax(axis=1)]

    def __repr__(self) -> str:
        trees = counted(len(self.trees), "tree")
        return f"Ensemble({trees}, classes={self.classes.tolist()}, sampling={self.sampling!r})"


def cusboost(
    X: ArrayLike,
    y: ArrayLike,
    k: int = 5,
    *,
    n_rounds: int = 50,
    max_depth: int = 3,
    sampling: str = "clusters",
    keep: float = 0.5,
    seed: Seed = 0,
) -> Ensemble:
    """Learn to predict the classes y (n,) from X (n, m).

    Each round keeps the share `keep` of the largest class: from each of its k "clusters", or at
    "random" (which is RUSBoost). With `sampling="none"` it keeps everything, and is AdaBoost.
    """
    from sklearn.tree import DecisionTreeClassifier

    points, rng = as_points(X), as_rng(seed)
    classes, truth = as_classes(y, len(points))
    max_depth, n_rounds = as_count(max_depth, "max_depth"), as_count(n_rounds, "n_rounds")
    if not isinstance(keep, Real) or not 0 < float(keep) <= 1:
        raise ValueError(f"keep must be a share above 0 and up to 1, but it is {keep!r}.")
    groups = strata(
        points, truth, as_count(k, "k"), as_option(sampling, "sampling", SAMPLINGS), rng
    )
    levels = tuple(np.unique(x) for x in points.T)
    ranks, weights = ranked(points, levels), np.full(len(points), 1 / len(points))
    trees, say = [], []
    for _ in tracked(range(n_rounds), "Boosting"):
        rows = undersample(len(points), groups, keep, rng)
        tree = DecisionTreeClassifier(max_depth=max_depth, random_state=rng.integers(2**31))
        tree.fit(ranks[rows], truth[rows], sample_weight=weights[rows])
        wrong = tree.predict(ranks) != truth  # Judged on every row, seen or not.
        error = np.clip(weights[wrong].sum(), 1e-10, 1 - 1e-10)
        # α = ln((1 - ε) / ε), plus a term that is 0 for two classes.
        alpha = np.log((1 - error) / error) + np.log(len(classes) - 1)
        if alpha > 0:  # Otherwise the tree is no better than a guess.
            trees.append(tree)
            say.append(alpha)
            weights = weights * np.exp(alpha * wrong)
            weights /= weights.sum()
        if not wrong.any():
            break
    if not trees:
        raise ValueError("No tree did better than a guess: the features of X do not predict y.")
    return Ensemble(classes, tuple(trees), np.array(say), sampling, levels, column_names(X))


def strata(X: Points, truth: Labels, k: int, sampling: str, rng: Rng) -> list[Labels]:
    """The groups of rows to thin out: the largest class, whole or in up to k clusters."""
    majority = np.flatnonzero(truth == np.bincount(truth).argmax())
    if sampling == "none":
        return []
    if sampling == "random":
        return [majority]
    k = count_distinct(X[majority], k)  # Fewer than k, if the class has fewer distinct rows.
    labels = kmeans(X[majority], k, seed=rng).labels
    return [majority[labels == cluster] for cluster in range(k)]


def undersample(n: int, groups: list[Labels], keep: float, rng: Rng) -> Labels:
    """The rows for one round: the share `keep` of each group, and every row that is in none."""
    kept = np.ones(n, dtype=bool)
    for rows in groups:
        shuffled = rng.permutation(rows)
        quota = int(np.ceil(keep * len(rows)))
        kept[shuffled[quota:]] = False
    return np.flatnonzero(kept)


def ranked(X: Points, levels: tuple[Floats, ...]) -> Points:
    """X with each value replaced by its place among the `levels` of its feature.

    A tree cares only for order, but scikit-learn's round to float32, which makes neighbouring
    Unix times equal. Places survive the rounding.
    """
    return np.column_stack([np.interp(x, at, np.arange(len(at))) for x, at in zip(X.T, levels)])


def as_classes(y: ArrayLike, n: int) -> tuple[NDArray[Any], Labels]:
    """The classes in sorted order, and each point's place among them."""
    as_groups(y, "y", n)
    try:
        classes, truth = np.unique(np.asarray(y), return_inverse=True)
    except TypeError:
        raise ValueError("y mixes text with numbers. Name every class the same way.") from None
    if len(classes) < 2:
        raise ValueError("y has only one class, and a classifier needs two or more to tell apart.")
    return classes, truth
