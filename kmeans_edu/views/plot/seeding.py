"""Which point a seeding is likely to choose next."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.validation import as_option, as_points
from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.vocabulary import Centers, Floats, Points
from kmeans_edu.views.drawing import pictured
from kmeans_edu.views.scene import Panel

__all__ = ["seeding_chances"]

RULES = {"Random": "random", "Farthest-first": "farthest", "k-means++": "k-means++"}


@pictured
def seeding_chances(
    X: ArrayLike, chosen: ArrayLike, init: str = "k-means++", **options: Any
) -> Panel:
    """The centres `chosen` so far, and round each point a disc that grows with its chance."""
    points, rule = as_points(X, m=2), as_option(init, "init", RULES.values())
    room = 0.08 * np.ptp(points, axis=0).max()  # For the largest disc, on a point at the edge.
    usual: dict[str, Any] = {"around": [points.min(axis=0) - room, points.max(axis=0) + room]}
    panel = draw_chances(Panel(**usual | options), points, as_points(chosen, "chosen", m=2), rule)
    return panel


def chances(X: Points, chosen: Centers, init: str) -> Floats:
    """(n,): each point's chance of being the next centre."""
    d2 = squared_distances(X, chosen).min(axis=1) if len(chosen) else np.ones(len(X))
    if init == "random":
        d2 = np.sign(d2)
    elif init == "farthest" and len(chosen):
        d2 = np.sign(d2) * (np.arange(len(X)) == d2.argmax())
    return d2 / (d2.sum() or 1)


def draw_chances(panel: Panel, X: Points, chosen: Centers, init: str) -> Panel:
    radii = np.minimum(3.5 * np.sqrt(len(X) * chances(X, chosen, init)), 15)
    panel.points(X, "#d55e00", size=radii, opacity=0.25).points(X, "ink", size=1.2, opacity=0.6)
    # Hollow, because a solid marker would hide the discs of the very group that it stands in.
    return panel.centers(chosen, "ink", shape="circle", size=7, hollow=True, outline=False)
