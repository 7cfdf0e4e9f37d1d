"""Would another sample of the same data give the same clusters?"""

from itertools import combinations

import numpy as np

from kmeans_edu.api.kmeans import kmeans
from kmeans_edu.core.vocabulary import Points, Rng
from kmeans_edu.methods.agreement import adjusted_rand
from kmeans_edu.methods.sampling import sample


def stability(X: Points, k: int, n_resamples: int, rng: Rng) -> float:
    """How alike the clusterings from random halves of X are: 1 if they always agree."""
    labelings = []
    for _ in range(n_resamples):
        half = sample(X, len(X) // 2, rng, distinct=k)
        fit = kmeans(half, k, seed=rng)
        labelings.append(fit.predict(X))  # This half's centres label every point.
    agreements = [adjusted_rand(a, b) for a, b in combinations(labelings, 2)]
    return float(np.mean(agreements))
