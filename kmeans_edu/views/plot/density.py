"""Clusters that are not round: convex sets, DBSCAN's neighbourhoods, and soft membership."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import kmeans_edu as km
from kmeans_edu.views.drawing import picture, pictured
from kmeans_edu.views.picture import Picture, Size
from kmeans_edu.views.scene import Panel, Scene, arc, as_plane, chart

__all__ = ["convex_sets", "crowds", "k_distances", "mixture"]

SURE = 0.9  # `mixture` rings each point whose largest share is below this.


def convex_sets(*, alt: str = "", size: Size = (760, 210)) -> Picture:
    """Two convex shapes and two that are not, each with a line between two of its points."""
    circle, arch = arc(), arc(-0.3, np.pi + 0.3)
    polygon = np.array([(-1, -0.6), (0.3, -0.95), (1, -0.1), (0.5, 0.9), (-0.7, 0.6)])
    shapes = [
        ("convex", 0, circle, [(-0.6, -0.4), (0.6, 0.5)]),
        ("convex", 0, polygon, [(-0.7, -0.4), (0.5, 0.55)]),
        ("not convex", 1, np.vstack([arch, 0.55 * arch[::-1]]), [(-0.77, 0.05), (0.77, 0.05)]),
        ("not convex", 1, np.vstack([circle, 0.55 * circle[::-1]]), [(-0.7, -0.35), (0.6, 0.5)]),
    ]
    panels = [
        Panel(title, around=circle, axes=False)
        .paths([outline], color, width=0, fill=0.45)
        .paths([ends])
        .points(ends, "ink", size=4, opacity=1)
        for title, color, outline, ends in shapes
    ]
    return picture(Scene(*panels), alt=alt, size=size)


@pictured
def crowds(X: ArrayLike, eps: float, min_samples: int = 5, **axes: Any) -> Panel:
    """DBSCAN on a few numbered points, with a disc of radius `eps` round each core point."""
    xy, fit = as_plane(X), km.dbscan(X, eps, min_samples)
    border = ~fit.core & ~fit.noise
    panel = Panel(**axes)
    panel.circles(xy[fit.core], eps, fit.labels[fit.core], opacity=0.5, fill=0.07)
    panel.points(xy[fit.core], fit.labels[fit.core], opacity=1, shape="circle")
    panel.points(xy[border], fit.labels[border], opacity=1, shape="circle", hollow=True)
    panel.points(xy[fit.noise], -1, opacity=1).text(xy, range(len(xy)), offset=(0, 13))
    return panel


@pictured
def k_distances(
    X: ArrayLike, min_samples: int = 5, *, eps: float | None = None, **axes: Any
) -> Panel:
    """How far each point must look to see `min_samples` points, in rising order.

    Try an eps from just above the bend. Points at or under the line at `eps` are core points.
    """
    reach = km.k_distances(X, min_samples)
    usual: dict[str, Any] = {
        "xlabel": "points, most crowded first",
        "ylabel": f"radius that holds {min_samples} points",
        "ylim": (0, 1.08 * max(reach[-1], eps or 0)),
    }
    panel = chart(**usual | axes).line(np.arange(1, len(reach) + 1), reach, dots=len(reach) <= 30)
    if eps is not None:
        panel.rule(y=eps).text([(1, eps)], [f"eps = {eps:g}"], offset=(0, 10), align="left")
    return panel


@pictured
def mixture(X: ArrayLike, model: Any, **axes: Any) -> Panel:
    """A fitted scikit-learn GaussianMixture, with an ellipse two deviations out from each mean.

    Each point has the colour of its largest share, and a ring if that share is under 90%.
    """
    if getattr(model, "covariance_type", None) != "full":
        raise ValueError('Pass a GaussianMixture with covariance_type="full", the default.')
    xy, shares = as_plane(X), model.predict_proba(X)
    stretches = np.linalg.cholesky(model.covariances_).transpose(0, 2, 1)
    ellipses = model.means_[:, None] + 2 * arc() @ stretches
    panel = Panel(**axes).paths(ellipses, np.arange(len(ellipses)), fill=0.08)
    panel.points(xy, shares.argmax(axis=1))
    panel.points(xy[shares.max(axis=1) < SURE], "ink", size=6.5, hollow=True)
    return panel
