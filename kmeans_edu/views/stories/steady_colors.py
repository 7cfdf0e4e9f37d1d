"""Keep clusters' colours still from one fit to the next. Each fit numbers them as it pleases."""

from itertools import count

import numpy as np

from kmeans_edu.core.vocabulary import Labels
from kmeans_edu.views.style import PALETTE


def steady(labels: Labels, before: Labels | None, k: int = 0) -> Labels:
    """(k,): a colour for each cluster, given the colour that each point had `before`.

    The largest overlaps keep their colours, and other clusters take the lowest that are free.
    Noise, and a point that is new, has -1.
    """
    colors = np.full(max(k, labels.max(initial=-1) + 1), -1, dtype=np.intp)
    if before is not None:
        base = max(len(colors), len(PALETTE))  # A higher colour would repeat a hue for no need.
        both = (labels >= 0) & (before >= 0) & (before < base)
        pairs, shared = np.unique(labels[both] * base + before[both], return_counts=True)
        for pair in pairs[np.argsort(-shared, kind="stable")]:
            cluster, color = divmod(pair, base)
            if colors[cluster] < 0 and color not in colors:
                colors[cluster] = color
    free = (color for color in count() if color not in colors)
    for cluster in np.flatnonzero(colors < 0):
        colors[cluster] = next(free)
    return colors


def recolored(labels: Labels, before: Labels | None) -> Labels:
    """(n,): each point's steady colour. Noise stays -1."""
    return np.append(steady(labels, before), np.intp(-1))[labels]
