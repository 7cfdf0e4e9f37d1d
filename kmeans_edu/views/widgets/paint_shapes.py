"""k-means beside DBSCAN, on shapes that the learner paints."""

from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Labels, Points
from kmeans_edu.data.datasets.shapes import blobs, moons, rings
from kmeans_edu.methods.sampling import count_distinct
from kmeans_edu.views.controls import State, brush, choice, slider
from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.stories.steady_colors import recolored, steady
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
            state.X = state.seen = SHAPES[state.shape]()
            state.cut_colors = state.crowd_colors = np.full(len(state.X), -1)
        X: Points = state.X
        rows, state.seen = _rows_in(state.seen, X), X
        cut, crowds = (np.append(old, -1)[rows] for old in (state.cut_colors, state.crowd_colors))
        if len(X) and changed in (None, "shape", "X", "k"):
            state.cut = km.kmeans(X, count_distinct(X, state.k))
            state.cell_colors = steady(state.cut.labels, cut)
            cut = state.cell_colors[state.cut.labels]
        if len(X) and changed in (None, "shape", "X", "eps"):
            state.crowds = km.dbscan(X, state.eps, MIN_SAMPLES)
            crowds = recolored(state.crowds.labels, crowds)
        state.cut_colors, state.crowd_colors = cut, crowds

    def scene(state: State) -> Scene:
        left, right = Panel("k-means", **AXES), Panel("DBSCAN", **AXES)
        right.circles(CORNER, state.eps, dashed=True, legend="radius eps")
        if not len(state.X):
            return Scene(left, right, status="Drag in either panel to paint some points.")
        left.cells(state.cut.centers, state.cell_colors).points(state.X, state.cut_colors)
        left.centers(state.cut.centers, state.cell_colors)
        right.points(state.X, state.crowd_colors)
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


def _rows_in(before: Points, X: Points) -> Labels:
    """(n,): which row each point was before the brush came, or -1 if it is new."""
    rows = {point: i for i, point in enumerate(map(tuple, before.tolist()))}
    return np.array([rows.get(point, -1) for point in map(tuple, X.tolist())], dtype=np.intp)
