"""k-means beside DBSCAN, on shapes that the learner paints."""

from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Points
from kmeans_edu.data.datasets.shapes import blobs, moons, rings
from kmeans_edu.methods.sampling import count_distinct
from kmeans_edu.views.controls import State, brush, choice, slider
from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.widget import Widget

__all__ = ["paint_shapes"]

MIN_SAMPLES = 5
SHAPES = {
    "Moons": lambda: moons()[0] - (0.5, 0.25),
    "Rings": lambda: rings()[0],
    "Tight and loose": lambda: blobs(
        centers=[(-1.3, 0), (-0.95, 0), (0.55, 0)], spreads=[0.04, 0.04, 0.42]
    )[0],
    "Blank": lambda: np.empty((0, 2)),
}
AXES: dict[str, Any] = {"xlim": (-1.8, 1.8), "ylim": (-1.4, 1.4), "paint": "X"}
CORNER = [(-1.25, -0.95)]  # Where a circle shows how large eps is.
ALT = "The same points twice: cut by k-means into cells, and grouped by DBSCAN along their shapes."


def paint_shapes() -> Widget:
    """Paint or erase points in either panel, and compare what k-means and DBSCAN make of them."""

    def prepare(state: State, changed: str | None) -> None:
        if changed in (None, "shape"):
            state.X = SHAPES[state.shape]()
        X: Points = state.X
        if changed in (None, "shape", "X", "k"):
            state.cut = km.kmeans(X, count_distinct(X, state.k)) if len(X) else None
        if changed in (None, "shape", "X", "eps"):
            state.crowds = km.dbscan(X, state.eps, MIN_SAMPLES) if len(X) else None

    def scene(state: State) -> Scene:
        left, right = Panel("k-means", **AXES), Panel("DBSCAN", **AXES)
        right.circles(CORNER, state.eps, dashed=True, legend="radius eps")
        if not len(state.X):
            return Scene(left, right, status="Drag in either panel to paint some points.")
        left.clusters(state.X, state.cut.labels, state.cut.centers, cells=True)
        right.points(state.X, state.crowds.labels)
        status = (
            f"With min_samples = {MIN_SAMPLES}, DBSCAN finds {counted(state.crowds.k, 'cluster')} "
            f"and {counted(state.crowds.noise.sum(), 'noise point')}."
        )
        return Scene(left, right, status=status)

    return Widget(
        scene,
        alt=ALT,
        prepare=prepare,
        frames="eps",
        X=None,
        shape=choice("Start from", list(SHAPES)),
        tool=brush(move=False),
        k=slider("k", range(1, 9), 2),
        eps=slider("eps", [step / 50 for step in range(2, 21)], 0.16),
    )
