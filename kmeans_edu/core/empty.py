"""What to do with a centre that no point chose: it has no mean to move to."""

from typing import NamedTuple

import numpy as np

from kmeans_edu.api.validation import too_few_points
from kmeans_edu.core.backend import backend_for
from kmeans_edu.core.vocabulary import Centers, Labels, Points

POLICIES = ("farthest", "mean", "drop")


class Repair(NamedTuple):
    """Which cluster was empty, and the policy that was applied to it in the end."""

    cluster: int
    policy: str


def repaired(
    X: Points, centers: Centers, labels: Labels, empty: int, policy: str
) -> tuple[Centers, Repair]:
    """The centres, with number `empty` dropped or moved to where it attracts a point."""
    backend = backend_for(X, len(centers))
    others = np.delete(centers, empty, axis=0)
    if policy == "drop":
        return others, Repair(empty, "drop")
    if policy == "mean":
        moved = np.insert(others, empty, others.mean(axis=0), axis=0)
        if empty in backend.assign(moved):
            return moved, Repair(empty, "mean")
    errors = backend.errors(centers, labels)
    if not errors.any():
        raise too_few_points(X, len(centers))
    return np.insert(others, empty, X[errors.argmax()], axis=0), Repair(empty, "farthest")
