"""From clusters to groups: join the neighbours that have no valley between them."""

import numpy as np

from kmeans_edu.core.vocabulary import Labels
from kmeans_edu.methods.ground import FEWEST
from kmeans_edu.methods.valleys import Borders, Counts

# A valley must have its middle below this share of its ends, by this many standard errors.
EVERYWHERE = 1.0, 2.0  # When every border of the clustering passes.
SOMEWHERE = 0.6, 2.5  # When only some do, since the best of many looks deep by chance.
CHANCE = 4  # Points that each stretch of a border is given for its weight, since 0 or 2 is luck.
STRAY = -1  # The group of a cluster that was set aside.


def depth(end: float, middle: float, share: float = 1) -> float:
    """How far the middle count falls below a share of the end's, in standard errors."""
    return float((share * end - middle) / max(share**2 * end + middle, 1) ** 0.5)


def joined(sizes: Labels, borders: Borders, doubt: float = 0) -> Labels:
    """(k,): each cluster's group. `doubt` is added to the depth that a valley needs."""
    large = sizes >= FEWEST
    group = np.where(large, np.arange(len(large)), STRAY)
    share, needed = EVERYWHERE
    deep = (depth(end, middle, share) >= needed + doubt for end, middle, _ in borders.values())
    if large.all() and all(deep):
        return group
    share, needed = SOMEWHERE
    stretches = {pair: [counts] for pair, counts in borders.items()}
    depths = {pair: depth(end, middle, share) for pair, (end, middle, _) in borders.items()}
    while depths and min(depths.values()) < needed + doubt:
        a, b = min(depths, key=depths.__getitem__)  # The shallowest goes first.
        group[group == b] = a
        del depths[a, b]
        for old in [pair for pair in depths if b in pair]:  # b's borders are now a's.
            del depths[old]
            new = min(group[[*old]]), max(group[[*old]])
            stretches.setdefault(new, []).extend(stretches[old])
            depths[new] = depth(*pooled(stretches[new]), share)
    return group


def pooled(stretches: list[Counts]) -> tuple[float, float]:
    """The counts along a border of several stretches. If they are alike, that is their sum.

    Crowded ground weighs far more than empty ground, since one bridge is enough to join two groups.
    """
    ends, middles, areas = np.transpose(stretches)
    crowding = (np.minimum(ends, middles) + CHANCE) / areas
    weights = (crowding / crowding.max()) ** 2
    weights *= weights.sum() / (weights @ weights)
    return weights @ ends, weights @ middles
