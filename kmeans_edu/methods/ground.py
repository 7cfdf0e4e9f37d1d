"""Two shapes of ground that hold few points halfway between two centres, yet are no valley."""

import numpy as np

from kmeans_edu.core.vocabulary import Floats, Points

FEWEST = 5  # Points in a cluster. Fewer can hardly show a valley, so they are set aside.
ENOUGH = 150  # Points by which to judge a bend or a neck.


def bend(points: Points, line: Floats) -> float:
    """How far a line from 0 passes beside the points, in lengths of it: 0 if it goes through them.

    Seen end on, the line is a dot. It is among the points if it has a quarter of them as near to
    it as they have to each other.
    """
    if len(points) < FEWEST:
        return 0
    points = few(points)
    end_on, quarter = points - np.outer(points @ line, line) / (line @ line), len(points) // 4
    from_line = np.sort(np.square(end_on).sum(axis=1))[quarter - 1]
    from_points = np.median(np.sort(squared_between(end_on, end_on))[:, quarter])
    return float(max(from_line - from_points, 0) / (line @ line)) ** 0.5


def neck(first: Points, before: Points, after: Points, last: Points) -> float:
    """How much closer together the points lie just before and after halfway than at the ends.

    It compares the shares of close pairs, which at an end are the closest three in ten. Points
    huddle by chance too, so the ratio is marked down by about a standard error. It is at least 1.
    """

    def pair_distances(points: Points) -> Floats:
        return squared_between(points, points)[np.tri(len(points), k=-1, dtype=bool)]

    if not FEWEST <= (n := len(before) + len(after)) < min(len(first), len(last)):
        return 1
    halfway, *ends = (pair_distances(few(X)) for X in (np.vstack([before, after]), first, last))
    close = [np.partition(end, cut := len(end) * 3 // 10)[cut] for end in ends]
    if not np.any(squared_between(few(before), few(after)) < max(close)):
        return 1  # Two tips that do not touch.
    ratio = np.mean([halfway < each for each in close]) / 0.3
    return max(float(ratio / (1 + n**-0.5)), 1)


def few(points: Points) -> Points:
    return points[:: len(points) // ENOUGH + 1]


def squared_between(A: Points, B: Points) -> Floats:
    """`squared_distances` as a matrix product: quick with many features, but exact only near 0."""
    return np.square(A).sum(axis=1)[:, None] - 2 * A @ B.T + np.square(B).sum(axis=1)
