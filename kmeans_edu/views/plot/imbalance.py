"""What a classifier makes of a rare class, which is class 1 throughout."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.views.drawing import pictured
from kmeans_edu.views.scene import Panel, as_plane, chart
from kmeans_edu.views.style import color_of

__all__ = ["alarms", "trade_off"]

GRID = 160  # Places along each axis at which the classifier is asked.


@pictured
def alarms(X: ArrayLike, y: ArrayLike, predict: Callable[[Any], Any], **options: Any) -> Panel:
    """Two classes of points, over a tint wherever `predict` says class 1."""
    from matplotlib.colors import to_rgba

    points, rare = as_plane(X), np.asarray(y) == 1
    panel = Panel(around=points, **options)
    (left, bottom), _, (right, top), _ = panel.view().corners
    across, down = np.meshgrid(np.linspace(left, right, GRID), np.linspace(top, bottom, GRID))
    flagged = predict(np.column_stack([across.ravel(), down.ravel()])).reshape(GRID, GRID) == 1
    panel.image(
        flagged[..., None] * np.array(to_rgba(color_of(1), 0.3)), (left, right, bottom, top)
    )
    panel.points(points[~rare], 0, size=2, opacity=0.6).points(points[rare], 1, size=2.6, opacity=1)
    return panel


@pictured
def trade_off(y: ArrayLike, scores: Mapping[str, ArrayLike], **options: Any) -> Panel:
    """Rare rows caught against false alarms, at every threshold on each of {name: scores}.

    A marker shows the usual threshold, a score above 0.5.
    """
    rare = np.asarray(y) == 1
    panel = chart(xlabel="false alarms", ylabel="rare rows caught", **options)
    usual = []
    for j, (name, values) in enumerate(scores.items()):
        score = np.asarray(values, dtype=float)
        thresholds = np.append(-np.inf, np.unique(score))
        counts = [_above(score[rows], thresholds) for rows in (~rare, rare)]
        panel.line(counts[0], counts[1], j, width=1.5).key(name, j)
        usual.append([_above(score[rows], 0.5) for rows in (~rare, rare)])
    return panel.centers(usual, size=6)


def _above(scores: np.ndarray, thresholds: Any) -> Any:
    return len(scores) - np.searchsorted(np.sort(scores), thresholds, side="right")
