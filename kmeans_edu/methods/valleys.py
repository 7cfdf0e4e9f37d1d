"""Clusters are separate groups only if the points thin out between them: a valley."""

from collections import defaultdict

import numpy as np

from kmeans_edu.core.vocabulary import Floats, Labels, Points, Rng

# A valley must have its middle below this share of its ends, by this many standard errors.
EVERYWHERE = 1, 1.8  # When every border of the clustering passes.
SOMEWHERE = 2 / 3, 2.5  # When only some do, since the best of many looks deep by chance.
BRIDGE = -1.5  # A border with this depth or less is plainly no valley.
FEWEST = 5  # Points in a cluster. Fewer can hardly show a valley, so they are set aside.
STRAY = -1  # The group of a cluster that was set aside.

# For each two neighbouring clusters: the points at the emptier centre, and the points halfway.
Valleys = dict[tuple[int, int], tuple[int, int]]


def depth(end: int, middle: int, share: float = 1) -> float:
    """How far the middle count falls below a share of the end's, in standard errors."""
    return float((share * end - middle) / max(share**2 * end + middle, 1) ** 0.5)


def valleys(X: Points, labels: Labels, steps: Floats, rng: Rng) -> Valleys:
    """The counts between each two clusters that share a border. `steps` is `steps_in(X)`."""
    sizes = np.bincount(labels)
    members = labels == np.arange(len(sizes))[:, None]  # (k, n), as `squared` is.
    centers = members @ X / sizes[:, None]
    squared = np.square(X).sum(axis=1) - 2 * centers @ X.T + np.square(centers).sum(axis=1)[:, None]
    # A point pulls its own centre towards it. With many features that alone digs a valley, so
    # measure to where the centre would be without the point.
    fair = np.where(members, squared * (sizes / np.maximum(sizes - 1, 1))[:, None] ** 2, squared)
    to_own, typical_step = fair.T[members.T], steps.mean(axis=0)

    def between(a: int, b: int) -> tuple[int, int]:
        line, pair = centers[b] - centers[a], members[a] | members[b]
        position = (fair[a] - fair[b]) / 2  # As X @ line, give or take a constant.
        start, stop = position[members[a]].mean(), position[members[b]].mean()
        if stop <= start:
            return 0, 0
        # Any column of ratings or of yes and no has gaps. Blur the widest step along this line.
        j = np.argmax(np.abs(line) * typical_step)
        blur = rng.normal(size=len(X)) * steps[:, j] * line[j]
        along = (position + blur - start) / (stop - start)
        # Count in a tube round the line, less the points that are nearer to a centre of their own.
        length = line @ line
        aside = squared[a] - length * ((squared[a] - squared[b]) / length + 1) ** 2 / 4
        width = np.quantile(aside[pair], 0.9, method="higher") + 1e-9 * length
        along = along[(aside <= width) & (pair | (aside <= to_own))]
        first, middle, last = (int(np.sum(abs(along - place) < 1 / 4)) for place in (0, 1 / 2, 1))
        return min(first, last), middle  # One cloud, however skewed, is not thinnest in the middle.

    large = sizes >= FEWEST
    # Unless they are shaken, all the rows that share a value meet one and the same neighbour.
    shake = (centers * typical_step) @ rng.spawn(1)[0].standard_normal(X.T.shape)
    second = np.where(members | ~large[:, None], np.inf, squared - 2 * shake).argmin(axis=0)
    borders = set(zip(*np.sort([labels, second], axis=0).tolist(), strict=True))
    return {(a, b): between(a, b) for a, b in sorted(borders) if a != b and large[a] and large[b]}


def joined(sizes: Labels, borders: Valleys, doubt: float = 0) -> Labels:
    """(k,): each cluster's group, once neighbours with no valley between them are joined.

    The shallowest border goes first. `doubt` is added to the depth that a valley needs.
    """
    large = sizes >= FEWEST
    group = np.where(large, np.arange(len(large)), STRAY)
    share, needed = EVERYWHERE if large.all() else SOMEWHERE
    while borders:
        a, b = min(borders, key=lambda pair: depth(*borders[pair], share))
        if depth(*borders[a, b], share) >= needed + doubt:
            break
        group[group == b] = a
        share, needed = SOMEWHERE
        meetings = defaultdict(list)
        for pair, counts in borders.items():
            meetings[min(group[[*pair]]), max(group[[*pair]])].append(counts)
        borders = {(c, d): pooled(each, share) for (c, d), each in meetings.items() if c != d}
    return group


def pooled(borders: list[tuple[int, int]], share: float) -> tuple[int, int]:
    """Where two groups meet in several places the counts add up, unless one place is a bridge."""
    ends, middles = zip(*borders, strict=True)
    worst = min(borders, key=lambda counts: depth(counts[0], counts[1], share))
    return worst if depth(*worst, share) < BRIDGE else (sum(ends), sum(middles))


def steps_in(X: Points) -> Floats:
    """(n, m): how coarse each value is. That is 1 for a rating, and 0 if it is never repeated.

    It is how far one must go from a repeated value to pass half as many rows as share it, or
    half of those on that side.
    """
    steps = np.zeros_like(X)
    for j, column in enumerate(X.T):
        values, places, counts = np.unique(column, return_inverse=True, return_counts=True)
        ordered, end = np.repeat(values, counts), np.cumsum(counts)
        start = end - counts
        down = values - ordered[start - np.minimum(counts, start + 1) // 2]
        up = ordered[end - 1 + np.minimum(counts, len(X) - end + 1) // 2] - values
        steps[:, j] = np.where((down > 0) & (up > 0), np.minimum(down, up), down + up)[places]
    return steps
