"""One clustering at a time, beside every curve that judges it."""

import numpy as np
from numpy.typing import ArrayLike

import kmeans_edu as km
from kmeans_edu.api.validation import as_points
from kmeans_edu.data.datasets.shapes import blobs
from kmeans_edu.views.controls import State, slider
from kmeans_edu.views.plot.choosing import NAMES, criterion_panels
from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.stories.steady_colors import steady
from kmeans_edu.views.widget import Widget

__all__ = ["k_slider"]

KS = range(1, 9)
SHAPE = 1.3
MOST_POINTS = 5_000
GROUPS_OF_GROUPS = [(0, 0), (4, 0), (2, 3.5), (16, 6), (16, 10)]
FORMS = {
    "groups": "d",
    "silhouette": ".2f",
    "variance_ratio": ",.0f",
    "gap": ".2f",
    "stability": ".2f",
}
ALT = (
    "Points in k clusters, beside curves of the groups left, silhouette, variance ratio, gap and "
    "stability. The slider's k is marked on each curve."
)


def k_slider(X: ArrayLike | None = None) -> Widget:
    """Slide k, and see the clusters of X (n, 2) and their place on every criterion's curve."""
    points = as_points(blobs(150, centers=GROUPS_OF_GROUPS, spreads=0.65)[0] if X is None else X)
    if points.shape[1] != 2 or len(points) > MOST_POINTS:
        raise ValueError(
            f"This widget draws up to {MOST_POINTS:,} points with two features, but X has shape "
            f"{points.shape}. For other data, use km.plot.criteria(km.choose_k(X))."
        )
    choice = km.choose_k(points, KS, stability=True)
    ks, scores = list(choice.fits), choice.scores()
    del scores["sse"]
    colors, before = {}, None
    for k, fit in choice.fits.items():
        colors[k] = steady(fit.labels, before)
        before = colors[k][fit.labels]

    def scene(state: State) -> Scene:
        fit, row = choice.fits[state.k], ks.index(state.k)
        plane = Panel(f"k = {state.k}", around=points, shape=SHAPE)
        color = colors[state.k]
        plane.points(points, color[fit.labels], size=2.5).centers(fit.centers, color, size=4.5)
        parts = [
            f"{NAMES[name]} {scores[name][row]:{form}}"
            for name, form in FORMS.items()
            if np.isfinite(scores[name][row])
        ]
        curves = criterion_panels(ks, scores, state.k, SHAPE)
        return Scene(plane, *curves, columns=3, status=f"SSE {fit.sse:.5g}, {', '.join(parts)}.")

    return Widget(scene, alt=ALT, k=slider("k", ks, ks[:2][-1]))
