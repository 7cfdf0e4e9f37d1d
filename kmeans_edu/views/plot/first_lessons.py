"""Figures for the first lessons: the preachers' valley, measures of distance, squared errors."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.kmeans import lloyd_steps
from kmeans_edu.views.drawing import pictured
from kmeans_edu.views.plot.general import columns_for
from kmeans_edu.views.scene import Panel, Scene, as_plane
from kmeans_edu.views.stories.valley import valley, walks

__all__ = ["arrows", "error_squares", "routes", "sundays"]


@pictured
def sundays(houses: ArrayLike, preachers: ArrayLike) -> Scene:
    """Who walks to which preacher on each Sunday, until the preachers stop moving."""
    services = [step for step in lloyd_steps(houses, preachers) if step.kind == "assign"]
    panels = []
    for step in services:
        walk = walks(step.X, step.centers).mean()
        panel = valley(f"Sunday {step.n_iter}: average walk {walk:.2f} km")
        panels.append(panel.clusters(step.X, step.labels, step.centers, errors=True))
    return Scene(*panels, columns=columns_for(len(panels)))


@pictured
def routes(a: ArrayLike, b: ArrayLike, **options: Any) -> Panel:
    """Two ways from a to b: straight, and along one feature at a time."""
    start, end = as_plane(np.array([a, b]))
    corner = np.array([end[0], start[1]])
    panel = Panel(**options).paths([[start, end]], 0, width=3, legend="Euclidean")
    panel.paths([[start, corner, end]], 1, width=3, dashed=True, legend="Manhattan")
    across, up = np.abs(end - start)
    panel.text([(start + corner) / 2], [f"{across:g}"], offset=(0, 12))
    panel.text([(corner + end) / 2], [f"{up:g}"], offset=(-12, 0))
    panel.text([(start + end) / 2], [f"{np.hypot(across, up):g}"], offset=(-10, 10))
    panel.points([start, end], "ink", opacity=1).text([start, end], "ab", offset=(-12, 8))
    return panel


@pictured
def arrows(named: Mapping[str, Sequence[float]], **options: Any) -> Panel:
    """Each of {name: point} at the end of a line from the origin."""
    tips, colors = as_plane(list(named.values())), np.arange(len(named))
    panel = Panel(**options).segments([[0, 0]], tips, colors, width=2)
    panel.points(tips, colors, size=6, opacity=1).text(tips, named, offset=(6, 14), align="left")
    return panel


@pictured
def error_squares(X: ArrayLike, centers: ArrayLike, labels: ArrayLike, **options: Any) -> Panel:
    """A square on the line from each point to its centre. Their areas add up to the SSE."""
    points, groups = as_plane(X), np.asarray(labels)
    own = as_plane(centers)[groups]
    side = (points - own) @ np.array([[0, -1], [1, 0]])  # The error, turned through a right angle.
    squares = np.stack([own, points, points + side, own + side], axis=1)
    panel = Panel(**options).paths(squares, groups, width=1, opacity=0.4, fill=0.2)
    return panel.clusters(points, groups, centers, errors=True)
