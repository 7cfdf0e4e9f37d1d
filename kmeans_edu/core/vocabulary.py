"""The nouns of k-means. There are n points, each with m features, in k clusters."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Points: TypeAlias = Floats  # (n, m): a row for each point. Called X.
Centers: TypeAlias = Floats  # (k, m): a row for each cluster.
Labels: TypeAlias = NDArray[np.intp]  # (n,): the cluster of each point, from 0 to k - 1.
Rng: TypeAlias = np.random.Generator
Seed: TypeAlias = int | Rng | None  # None gives a different result each time.

Assign: TypeAlias = Callable[[Points, Centers], Labels]  # The first half of a round.
Update: TypeAlias = Callable[[Points, Labels, int], Centers]  # The second. Its int is k.
Distances: TypeAlias = Callable[[Points, Centers], Floats]  # A table, (n, k).
