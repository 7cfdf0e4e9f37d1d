"""k-means beside one of its relatives, with a stray point to drag."""

from itertools import pairwise
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.vocabulary import Labels, Points
from kmeans_edu.data.datasets.shapes import blobs
from kmeans_edu.methods.stages import Stage
from kmeans_edu.views.controls import State, Stepper, choice, slider
from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.stories.steady_colors import steady
from kmeans_edu.views.widget import Widget

__all__ = ["relatives"]

ISODATA = {"min_size": 3, "max_spread": 1.5, "merge_distance": 2.5, "n_passes": 8}
METHODS = {
    "k-medoids": lambda X, k: km.kmedoids(X, k, trace=True),
    "bisecting": lambda X, k: km.bisecting_kmeans(X, k, trace=True),
    "ISODATA": lambda X, k: km.isodata(X, k, trace=True, **ISODATA),
}
AXES: dict[str, Any] = {"xlim": (-3, 21), "ylim": (-4, 15)}
END = 10**6  # Past any last stage.
ALT = (
    "Three clusters and a stray point, twice. With the stray far away, k-means gives it a centre "
    "and joins two real clusters, while k-medoids keeps all three."
)


def relatives() -> Widget:
    """Drag the stray point, and step through k-medoids, bisecting k-means or ISODATA."""
    crowd, _ = blobs(45, centers=[(0, 0), (5, 0), (2.5, 4.5)], spreads=0.7)

    def prepare(state: State, changed: str | None) -> None:
        state.X = np.vstack([crowd, state.stray])
        state.plain = km.kmeans(state.X, state.k)
        state.stages = _eventful(METHODS[state.method](state.X, state.k).steps)
        state.stage = END
        # A relative, when chosen, ends in the colours of k-means. Each stage leads up to the next.
        state.colors = steady(state.plain.labels, state.shown)
        state.shown = after = state.colors[state.plain.labels]
        if changed in ("stray", "k"):
            after = state.ending
        state.stage_colors = []
        for stage in reversed(state.stages):
            state.stage_colors.insert(0, steady(stage.labels, after, len(stage.centers)))
            after = state.stage_colors[0][stage.labels]
        state.ending = state.stage_colors[-1][state.stages[-1].labels]

    def scene(state: State) -> Scene:
        now = state.stages[state.stage]
        left = _panel("k-means", state.X, state.plain, state.colors)
        right = _panel(state.method, state.X, now, state.stage_colors[state.stage])
        if state.method != "k-medoids":  # The others' notes name clusters.
            right.text(now.centers, range(len(now.centers)), offset=(20, 16), size=13)
        return Scene(left, right, status=now.note)

    return Widget(
        scene,
        alt=ALT,
        prepare=prepare,
        poster={"stray": np.array([[18.0, 12.0]])},
        stray=np.array([[8.0, 5.0]]),
        shown=None,
        stage=Stepper("Stage", over="stages", seconds=1.2),
        method=choice("Beside k-means", list(METHODS)),
        k=slider("k", range(2, 9), 3),
    )


def _eventful(steps: tuple[Stage, ...]) -> list[Stage]:
    """The stages, without those that leave every centre where it was."""
    moved = [b for a, b in pairwise(steps) if not np.array_equal(a.centers, b.centers)]
    return [steps[0], *moved]


def _panel(title: str, X: Points, fit: Any, colors: Labels) -> Panel:
    """The last row of X is the stray."""
    own = colors[fit.labels]
    panel = Panel(title, **AXES).points(X[:-1], own[:-1], size=3.2)
    panel.centers(X[-1:], own[-1:], shape="star", size=11, drag="stray", name="stray point")
    return panel.centers(fit.centers, colors, size=6)  # On top, so that one on the stray is seen.
