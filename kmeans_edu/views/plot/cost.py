"""Photographs, and how a cost grows with the size of a job."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.views.drawing import pictured
from kmeans_edu.views.scene import Panel, Scene, chart

__all__ = ["growth", "photographs"]


@pictured
def photographs(images: Mapping[str, ArrayLike]) -> Scene:
    """Each of {title: (height, width, 3) colours from 0 to 255}, side by side."""
    panels = []
    for title, image in images.items():
        if np.ndim(image) != 3:
            raise ValueError(
                f"A photograph has shape (height, width, 3), but {title!r} has {np.shape(image)}. "
                "A table of pixels needs .reshape(photo.shape)."
            )
        panels.append(Panel(title).image(np.asarray(image, dtype=float) / 255))
    return Scene(*panels)


@pictured
def growth(
    sizes: ArrayLike,
    costs: Mapping[str, ArrayLike],
    *,
    xlabel: str = "n",
    ylabel: str = "seconds",
    **options: Any,
) -> Panel:
    """Each of {name: costs} on log-log axes, beside a line of slope 1.

    A list of costs may stop short, where the larger sizes would take too long to try.
    """
    x = np.asarray(sizes, dtype=float)
    series = {name: np.asarray(values, dtype=float) for name, values in costs.items()}
    panel = chart(xlabel=xlabel, ylabel=ylabel, logx=True, logy=True, **options)
    for j, (name, y) in enumerate(series.items()):
        panel.line(x[: len(y)], y, j, dots=True).key(name, j)
    lowest = min((y / x[: len(y)]).min() for y in series.values())
    panel.line(x, x * lowest / 2, "muted", width=1.5, dashed=True, legend="slope 1")
    return panel
