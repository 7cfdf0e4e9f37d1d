"""Standing in for many points with a few of them."""

import numpy as np

from kmeans_edu.core.vocabulary import Points, Rng


def sample(X: Points, size: int, rng: Rng, distinct: int = 1) -> Points:
    """`size` rows at random, or more if it takes more to hold that many `distinct` points."""
    size = max(size, distinct)
    while size < len(X):
        rows = X[rng.choice(len(X), size, replace=False)]
        if count_distinct(rows, distinct) == distinct:
            return rows
        size *= 4
    return X


def count_distinct(X: Points, enough: int) -> int:
    """How many different points X holds, counting no further than `enough`."""
    if len(np.unique(X[: 4 * enough, 0])) >= enough:  # The usual case, settled at a glance.
        return enough
    seen = set()
    for point in X:
        seen.add((point + 0.0).tobytes())  # Adding 0 turns -0.0 into 0.0.
        if len(seen) == enough:
            break
    return len(seen)
