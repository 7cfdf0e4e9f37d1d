"""A run on one feature, drawn as a stack of number lines with time going down the page."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.validation import as_count, as_points
from kmeans_edu.core.vocabulary import Points
from kmeans_edu.views.drawing import picture
from kmeans_edu.views.picture import Picture
from kmeans_edu.views.scene import Panel, chart
from kmeans_edu.views.stories.lloyd_run import Moment, storyboard
from kmeans_edu.views.style import number

__all__ = ["timeline"]

BELOW, STACKED = 0.26, 0.15  # In rows: centres hang under the line, and copies pile up on it.


def timeline(
    X: ArrayLike,
    centers: ArrayLike,
    *,
    rows: int = 6,
    alt: str = "",
    **options: Any,
) -> Picture:
    """The first half-steps and repairs of a run on X (n, 1). An empty centre has a ring."""
    points = as_points(X)
    if points.shape[1] != 1:
        raise ValueError(f"A timeline shows one feature, but X has {points.shape[1]}.")
    start = as_points(centers, "centers", m=1)
    shown = list(storyboard(points, start))[1 : as_count(rows, "rows") + 1]
    names = [f"{moment.kind}: SSE {number(moment.sse)}" for moment in shown]
    panel = timeline_panel(points, shown, names, **{"shape": 8 / len(shown)} | options)
    return picture(panel, alt=alt, size=(720, 70 + 68 * len(shown)))


def timeline_panel(
    X: Points, moments: Sequence[Moment], names: Sequence[str], **options: Any
) -> Panel:
    """A row for each name. Rows past the last moment stay blank."""
    usual: dict[str, Any] = {"xlabel": "value", "ylabel": "", "yticks": dict(enumerate(names))}
    panel = chart(ylim=(len(names) - 0.4, -0.6), **usual | options)
    x = X[:, 0]
    copies_before = np.tril(x[:, None] == x, -1).sum(axis=1)
    for row, (before, now) in enumerate(zip([moments[0], *moments], moments)):
        at = np.column_stack([now.centers, np.full(len(now.centers), row + BELOW)])
        panel.rule(y=row, color="muted", dashed=False, opacity=0.4)
        if row and len(before.centers) == len(at):
            was = np.column_stack([before.centers, at[:, 1] - 1])
            panel.segments(was, at, now.numbers, dashed=True)
        panel.points(np.column_stack([x, row - STACKED * copies_before]), now.colors, size=4.5)
        panel.centers(at, now.numbers, size=6.5)
        if now.labels is not None:
            empty = np.delete(at, now.labels, axis=0)
            panel.points(empty, "ink", size=14, hollow=True)
            on_right = empty[:, 0] > (x.min() + x.max()) / 2  # The word goes where there is room.
            panel.text(empty[on_right], ["empty"] * sum(on_right), offset=(-19, 0), align="right")
            panel.text(empty[~on_right], ["empty"] * sum(~on_right), offset=(19, 0), align="left")
    return panel
