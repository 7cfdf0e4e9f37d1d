"""The silhouette plot: a bar for each point, cluster by cluster."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.metrics import silhouette_samples
from kmeans_edu.core.vocabulary import Floats, Labels
from kmeans_edu.views.drawing import pictured
from kmeans_edu.views.plot.general import numbered
from kmeans_edu.views.scene import Panel, chart

__all__ = ["silhouettes"]

SPACING = 0.04  # Between two clusters, as a share of the number of points.


@pictured
def silhouettes(X: ArrayLike, labels: ArrayLike, **options: Any) -> Panel:
    """Each point's silhouette as a bar, longest first in each cluster. The mean is dashed."""
    s, (groups, names) = silhouette_samples(X, labels), numbered(labels)
    return silhouette_panel(s, groups, names, **options)


def silhouette_panel(s: Floats, labels: Labels, names: Sequence[str] = (), **options: Any) -> Panel:
    """The bars of the silhouettes `s`, each at its height in `bar_places`."""
    places, clusters = bar_places(s, labels), np.unique(labels)
    middles = [places[labels == j].mean() for j in clusters]
    usual: dict[str, Any] = {
        "title": f"mean silhouette {s.mean():.2f}",
        "xlabel": "silhouette",
        "ylabel": "cluster",
        "xlim": (min(-0.2, s.min() - 0.05), 1),
        "ylim": (places.max() + 1 + SPACING * len(s), -1 - SPACING * len(s)),
        "yticks": dict(zip(middles, names or (f"{j:g}" for j in clusters))),
    }
    panel = chart(**usual | options)
    # One outline for each cluster, because thousands of separate bars would show their seams.
    outlines = [_staircase(s[labels == j], places[labels == j].min()) for j in clusters]
    panel.paths(outlines, clusters, width=0, fill=0.85)
    return panel.rule(x=0, color="muted", dashed=False).rule(x=s.mean())


def bar_places(s: Floats, labels: Labels) -> Floats:
    """(n,): how far down the plot each point's bar lies."""
    rank = np.lexsort((-s, labels)).argsort()
    return rank + SPACING * len(s) * np.unique(labels, return_inverse=True)[1]


def _staircase(lengths: Floats, first: float) -> Floats:
    edges = first - 0.5 + np.arange(len(lengths) + 1)
    return np.column_stack([np.pad(np.sort(lengths)[::-1].repeat(2), 1), edges.repeat(2)])
