"""What to do with a centre that no point chose: it has no mean to move to."""

from typing import NamedTuple

import numpy as np

from kmeans_edu.core.vocabulary import Assign, Centers, Floats, Labels, Points

POLICIES = ("farthest", "mean", "drop")


class Repair(NamedTuple):
    """Which cluster was empty, and the policy that was applied to it in the end."""

    cluster: int
    policy: str


def first_empty(labels: Labels, k: int) -> int | None:
    """The lowest cluster number that no point has, if there is one."""
    for enough in 32 * k, 1024 * k, len(labels):  # A few of the labels usually show all k.
        sizes = np.bincount(labels[:: max(1, len(labels) // enough)], minlength=k)
        if sizes.all():
            return None
    return int(sizes.argmin())


def repaired(
    X: Points, centers: Centers, errors: Floats, empty: int, policy: str, assign: Assign
) -> tuple[Centers, str]:
    """The centres with number `empty` dropped or moved, and the policy that did it."""
    others = np.delete(centers, empty, axis=0)
    if policy == "drop":
        return others, "drop"
    if policy == "mean":
        moved = np.insert(others, empty, others.mean(axis=0), axis=0)
        if empty in assign(X, moved):
            return moved, "mean"
    if not errors.any():
        raise too_few_points(X, len(centers))
    return np.insert(others, empty, X[errors.argmax()], axis=0), "farthest"


def too_few_points(X: Points, k: int) -> ValueError:
    """The error for when every point already lies on a centre, and more centres are wanted."""
    distinct = len(np.unique(X, axis=0))
    if distinct >= k:
        return ValueError("The points of X are too close to square their distances. Scale X up.")
    return ValueError(
        f"k is {k}, but X has only {distinct} distinct point(s). Choose k of {distinct} or less."
    )
