"""Voronoi cells: for each centre, the part of a box that is nearer to it than to any other."""

import numpy as np

from kmeans_edu.core.vocabulary import Centers, Floats


def voronoi_cells(centers: Centers, box: Floats) -> list[Floats]:
    """The corners of each cell, found by cutting the box along one bisector after another."""
    cells = []
    for i, center in enumerate(centers):
        corners = (box - center).tolist()
        for j, (x, y) in enumerate((centers - center).tolist()):
            if x or y:
                corners = _nearer_to_origin(corners, x, y)
            elif j < i:  # A tie goes to the lower number.
                corners = []
        cells.append(np.reshape(corners, (-1, 2)) + center)
    return cells


def _nearer_to_origin(corners: list[list[float]], x: float, y: float) -> list[list[float]]:
    """The part of a convex polygon that is nearer to (0, 0) than to (x, y)."""
    past = [(a - x / 2) * x + (b - y / 2) * y for a, b in corners]
    kept = []
    for i, (a, b) in enumerate(corners):
        if (past[i - 1] > 0) != (past[i] > 0):
            share, (a0, b0) = past[i] / (past[i] - past[i - 1]), corners[i - 1]
            kept.append([a + share * (a0 - a), b + share * (b0 - b)])
        if past[i] <= 0:
            kept.append([a, b])
    return kept
