"""Seeing many features on a flat page."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.validation import as_points
from kmeans_edu.core.vocabulary import Points
from kmeans_edu.methods.projection import widest_view
from kmeans_edu.views.drawing import pictured
from kmeans_edu.views.picture import Picture
from kmeans_edu.views.plot.general import clusters
from kmeans_edu.views.scene import Panel, as_plane

__all__ = ["projection", "shadow"]


@pictured
def shadow(X: ArrayLike, degrees: float, labels: ArrayLike | None = None, **options: Any) -> Panel:
    """Points with two features, and where they fall on a line at this angle, drawn beside them."""
    xy, angle = as_plane(X), np.radians(degrees)
    direction = np.array([np.cos(angle), np.sin(angle)])
    up = np.array([-direction[1], direction[0]]) * (1 if direction[0] > 0 else -1)
    along = xy @ direction
    floor = up * ((xy @ up).min() - 0.15 * np.ptp(xy, axis=0).max())
    feet, ends = (floor + np.outer(t, direction) for t in (along, [along.min(), along.max()]))
    title = f"{degrees:g}°: {along.var() / xy.var(axis=0).sum():.0%} of the spread"
    panel = Panel(options.pop("title", title), **options)
    panel.segments(xy, feet, "muted", opacity=0.15).paths([ends], width=1)
    panel.points(xy, "muted" if labels is None else labels, size=2.2)
    panel.points(feet, 0 if labels is None else labels, size=2.8, opacity=0.6)
    return panel


def projection(X: ArrayLike, labels: ArrayLike, **options: Any) -> Picture:
    """Points with two features or more, seen along the two directions of greatest spread.

    It takes the options of `clusters`.
    """
    flat, names = flattened(as_points(X))
    return clusters(flat, labels, **{"legend": True} | names | options)


def flattened(X: Points) -> tuple[Points, dict[str, Any]]:
    """The points along their two widest directions, and the labels of those axes."""
    if min(X.shape) < 2:
        raise ValueError(f"X has shape {X.shape}. A projection needs two points and two features.")
    flat, shares = widest_view(X)
    return flat, {
        "xlabel": f"widest direction ({shares[0]:.0%} of the spread)",
        "ylabel": f"next widest ({shares[1]:.0%})",
    }
