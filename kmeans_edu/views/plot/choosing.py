"""The curves that help to choose k."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.views.drawing import picture, pictured
from kmeans_edu.views.picture import Picture, Size
from kmeans_edu.views.scene import Panel, Scene, chart

__all__ = ["criteria", "elbow"]

NAMES = {
    "groups": "groups left",
    "sse": "SSE",
    "silhouette": "silhouette",
    "variance_ratio": "variance ratio",
    "gap": "gap",
    "stability": "stability",
}
CLEAR_GAP = 0.5  # On an axis that fitted them, the chance gaps of noise would look like peaks.


@pictured
def elbow(ks: ArrayLike, sse: ArrayLike, **options: Any) -> Panel:
    """SSE against k, with the chord between its ends and each point's depth below that."""
    x, y = np.asarray(ks, dtype=float), np.asarray(sse, dtype=float)
    if x.ndim != 1 or x.shape != y.shape or len(x) < 3 or (np.diff(x) <= 0).any():
        raise ValueError("An elbow needs three or more rising values of k, and an SSE for each.")
    chord = np.interp(x, x[[0, -1]], y[[0, -1]])
    curve, above = np.column_stack([x, y]), np.column_stack([x, chord])
    deepest = [int((chord - y).argmax())]
    panel = chart(**{"xlabel": "k", "ylabel": "SSE", "xticks": _each_k(x)} | options)
    panel.line(x, chord, "muted", width=1, dashed=True).segments(curve, above, "muted", opacity=0.5)
    panel.segments(curve[deepest], above[deepest], 1, width=3).line(x, y, dots=True)
    panel.text(curve[deepest], [f"k = {x[deepest[0]]:g}"], offset=(-5, -10), align="right")
    return panel


def criteria(choice: Any, *, alt: str = "", size: Size = None) -> Picture:
    """Every curve of a result of `km.choose_k`, with a dashed line at the k that it chose."""
    if not hasattr(choice, "scores"):
        raise ValueError("Pass the result of km.choose_k, as in km.plot.criteria(km.choose_k(X)).")
    panels = criterion_panels(list(choice.fits), choice.scores(), choice.k)
    alt = alt or f"Each criterion against k. A dashed line marks the choice, k = {choice.k}."
    return picture(Scene(*panels, columns=3), alt=alt, size=size)


def criterion_panels(
    tried: ArrayLike, scores: Mapping[str, ArrayLike], k: int, shape: float = 1.6
) -> list[Panel]:
    """A panel for each of the scores, which have a value for each k tried, with this k marked."""
    ks = np.asarray(tried, float)
    panels = []
    for column in (name for name in NAMES if name in scores):
        values = np.asarray(scores[column], float)
        known = np.isfinite(values)  # Some have no value at k = 1, or when the SSE is 0.
        xy = np.column_stack([ks, values])[known]
        panel = chart(xlabel="k", ylabel=NAMES[column], xticks=_each_k(ks), shape=shape)
        panel.xlim = ks.min() - 0.5, ks.max() + 0.5
        if column == "groups":
            panel.ylim = 0.5, values.max() + 0.5
            panel.yticks = _each_k(np.arange(values.max()) + 1)
        if column == "gap":
            error = np.asarray(scores["gap_error"], float)[known, None] * (0, 1)
            panel.rule(y=0, color="muted", dashed=False).segments(xy - error, xy + error, 0)
            panel.points([[np.nan, CLEAR_GAP]])  # Not drawn, but the axis makes room for it.
        panel.rule(x=k).line(xy[:, 0], xy[:, 1], dots=True)
        panels.append(panel.centers(xy[xy[:, 0] == k], 1, shape="circle", size=5))
    return panels


def _each_k(ks: Any) -> Any:
    return ks if len(ks) <= 12 else None
