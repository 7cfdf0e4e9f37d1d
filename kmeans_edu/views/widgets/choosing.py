"""One clustering at a time, beside every curve that judges it."""

import numpy as np
from numpy.typing import ArrayLike

import kmeans_edu as km
from kmeans_edu.api.validation import as_points
from kmeans_edu.data.datasets.shapes import blobs
from kmeans_edu.views.controls import State, slider
from kmeans_edu.views.plot.choosing import criterion_panels
from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.widget import Widget

__all__ = ["k_slider"]

KS = range(1, 9)
SHAPE = 1.3
MOST_POINTS = 5_000
GROUPS_OF_GROUPS = [(0, 0), (4, 0), (2, 3.5), (16, 6), (16, 10)]
ALT = (
    "Points in k clusters, beside curves of SSE, silhouette, variance ratio, gap and stability. "
    "The slider's k is marked on each curve."
)


def k_slider(X: ArrayLike | None = None, *, alt: str = ALT) -> Widget:
    """Slide k, and see the clusters of X (n, 2) and their place on every criterion's curve."""
    points = as_points(blobs(150, centers=GROUPS_OF_GROUPS, spreads=0.65)[0] if X is None else X)
    if points.shape[1] != 2 or len(points) > MOST_POINTS:
        raise ValueError(
            f"This widget draws up to {MOST_POINTS:,} points with two features, but X has shape "
            f"{points.shape}. For other data, use km.plot.criteria(km.choose_k(X))."
        )
    choice = km.choose_k(points, KS, stability=True)
    ks = choice.table.index.tolist()

    def scene(state: State) -> Scene:
        fit, scores = choice.fits[state.k], choice.table.loc[state.k]
        plane = Panel(f"k = {state.k}", around=points, shape=SHAPE)
        plane.points(points, fit.labels, size=2.5).centers(fit.centers, size=4.5)
        parts = [
            f"{name} {scores[column]:{form}}"
            for column, name, form in [
                ("sse", "SSE", ".5g"),
                ("silhouette", "silhouette", ".2f"),
                ("variance_ratio", "variance ratio", ",.0f"),
                ("gap", "gap", ".2f"),
                ("stability", "stability", ".2f"),
            ]
            if np.isfinite(scores[column])
        ]
        curves = criterion_panels(choice.table, state.k, SHAPE)
        return Scene(plane, *curves, columns=3, status=", ".join(parts) + ".")

    return Widget(scene, alt=alt, k=slider("k", ks, ks[:2][-1]))
