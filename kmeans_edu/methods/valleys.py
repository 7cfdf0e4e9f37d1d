"""Clusters are separate groups only if the points thin out between them. Count the points there."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kmeans_edu.core.vocabulary import Floats, Labels, Points, Rng

FEWEST = 5  # Points in a cluster. Fewer can hardly show a valley, so they are set aside.
ENOUGH = 150  # Points by which to judge a bend or a neck.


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
        first, middle, last = (X[tube & here] for here in (at_a, halfway, at_b))
        end = min(len(first), len(last))  # One cloud, however skewed, is not thinnest halfway.
        # A bend or a neck holds fewer points than the ends, though its ground is just as crowded.
        allowance = 1 + 4 * bend(X[pair & halfway] - centers[a], line)
        allowance *= neck(first, middle, last) ** 2
        return Counts(end, len(middle) * allowance, length * (abs(width / length) ** 0.5 + 0.1))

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


def bend(points: Points, line: Floats) -> float:
    """How far a line from 0 passes beside the points, in lengths of it: 0 if it goes through them.

    Seen end on, the line is a dot. It is among the points if it has a quarter of them as near to
    it as they have to each other.
    """
    if len(points) < FEWEST:
        return 0
    points = points[:: len(points) // ENOUGH + 1]
    end_on, quarter = points - np.outer(points @ line, line) / (line @ line), len(points) // 4
    from_line = np.sort(np.square(end_on).sum(axis=1))[quarter - 1]
    from_points = np.median(np.sort(squared_between(end_on, end_on))[:, quarter])
    return float(max(from_line - from_points, 0) / (line @ line)) ** 0.5


def neck(first: Points, middle: Points, last: Points) -> float:
    """How much closer together the middle points lie than those at the ends: at least 1.

    It compares the shares of close pairs, which at an end are the closest three in ten. Points
    huddle by chance too, so the ratio is marked down by about a standard error.
    """

    def pair_distances(points: Points) -> Floats:
        points = points[:: len(points) // ENOUGH + 1]
        return squared_between(points, points)[np.tri(len(points), k=-1, dtype=bool)]

    if not FEWEST <= len(middle) < min(len(first), len(last)):
        return 1
    *ends, halfway = map(pair_distances, (first, last, middle))
    close = [np.partition(end, cut := len(end) * 3 // 10)[cut] for end in ends]
    ratio = np.mean([halfway < each for each in close]) / 0.3
    return max(float(ratio / (1 + len(middle) ** -0.5)), 1)


def shortest_links(centers: Points) -> Iterator[tuple[int, int]]:
    """The shortest lines that connect all the centres, grown from the first (Prim's algorithm)."""
    apart, reached = squared_between(centers, centers), np.arange(len(centers)) == 0
    while not reached.all():
        outward = np.where(reached[:, None] & ~reached, apart, np.inf)
        a, b = divmod(int(outward.argmin()), len(centers))
        reached[b] = True
        yield a, b


def squared_between(A: Points, B: Points) -> Floats:
    """`squared_distances` as a matrix product: quick with many features, but exact only near 0."""
    return np.square(A).sum(axis=1)[:, None] - 2 * A @ B.T + np.square(B).sum(axis=1)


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
