"""Clusters are separate groups only if the points thin out between them. Count the points there."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kmeans_edu.core.vocabulary import Floats, Labels, Points, Rng
from kmeans_edu.methods.ground import FEWEST, bend, neck, squared_between


class Counts(NamedTuple):
    end: float  # The points at the emptier of two centres.
    middle: float  # The points halfway.
    area: float  # Of the ground between the centres.


Borders = dict[tuple[int, int], Counts]  # For each two neighbouring clusters.


def valleys(X: Points, labels: Labels, steps: Floats, rng: Rng) -> Borders:
    """The counts between each two clusters that share a border. `steps` is `steps_in(X)`."""
    sizes = np.bincount(labels)
    members = labels == np.arange(len(sizes))[:, None]  # (k, n), as `squared` is.
    centers = members @ X / sizes[:, None]
    squared = squared_between(centers, X)
    # A point pulls its own centre towards it. With many features that alone digs a valley, so
    # measure to where the centre would be without the point.
    fair = np.where(members, squared * (sizes / np.maximum(sizes - 1, 1))[:, None] ** 2, squared)
    to_own, typical_step = fair.T[members.T], steps.mean(axis=0)
    jitter = rng.normal(0, 1 / 2, len(X))

    def between(a: int, b: int) -> Counts:
        line, pair = centers[b] - centers[a], members[a] | members[b]
        length = line @ line
        position = (fair[a] - fair[b]) / 2  # As X @ line, give or take a constant.
        start, stop = position[members[a]].mean(), position[members[b]].mean()
        if stop <= start:
            return Counts(0, 0, length)
        # Any column of ratings or of yes and no has gaps, which a blur of half a step fills.
        # A category steps in two columns at once, so take the two widest along this line.
        widest = np.argsort(abs(line) * typical_step)[-2:]
        blur = jitter * (steps[:, widest] @ abs(line[widest]))
        along = (position + blur - start) / (stop - start)
        # Count in a tube round the line, less the points that are nearer to a centre of their own.
        aside = squared[a] - length * ((squared[a] - squared[b]) / length + 1) ** 2 / 4
        width = np.quantile(aside[pair], 0.9, method="higher") + 1e-9 * length
        tube = (aside <= width) & (pair | (aside <= to_own))
        at_a, halfway, at_b = (abs(along - place) < 1 / 4 for place in (0, 1 / 2, 1))
        stretches = at_a, halfway & (along < 1 / 2), halfway & (along >= 1 / 2), at_b
        first, before, after, last = (X[tube & here] for here in stretches)
        end = min(len(first), len(last))  # One cloud, however skewed, is not thinnest halfway.
        # A bend or a neck holds fewer points than the ends, though its ground is just as crowded.
        middle = (len(before) + len(after)) * neck(first, before, after, last) ** 2
        middle *= 1 + 4 * bend(X[pair & halfway] - centers[a], line)
        # The 0.1 gives some area even to points in a perfect row.
        return Counts(end, middle, length * (abs(width / length) ** 0.5 + 0.1))

    large = np.flatnonzero(sizes >= FEWEST)
    if len(large) < 2:
        return {}
    # Two clusters share a border if a point of one is next nearest to the other.
    # Unless they are shaken, all the rows that share a value meet one and the same neighbour.
    shake = (centers * typical_step) @ rng.standard_normal(X.T.shape)
    second = large[np.where(members, np.inf, squared - 2 * shake)[large].argmin(axis=0)]
    pairs = np.column_stack([labels, second])[sizes[labels] >= FEWEST]
    # That may leave islands, and they too must show their valleys.
    pairs = np.vstack([pairs, large[list(shortest_links(centers[large]))]])
    return {(a, b): between(a, b) for a, b in sorted({*map(tuple, np.sort(pairs).tolist())})}


def shortest_links(centers: Points) -> Iterator[tuple[int, int]]:
    """The shortest lines that connect all the centres, grown from the first (Prim's algorithm)."""
    apart, reached = squared_between(centers, centers), np.arange(len(centers)) == 0
    while not reached.all():
        outward = np.where(reached[:, None] & ~reached, apart, np.inf)
        a, b = divmod(int(outward.argmin()), len(centers))
        reached[b] = True
        yield a, b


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
