"""Widgets for the first lessons: placing the preachers, and finding a nearest neighbour."""

import numpy as np

from kmeans_edu.api.kmeans import kmeans
from kmeans_edu.core.lloyd import assign
from kmeans_edu.data import datasets
from kmeans_edu.methods.pairwise import METRICS
from kmeans_edu.views.controls import State, choice, slider, toggle
from kmeans_edu.views.scene import Panel, Scene, arc
from kmeans_edu.views.stories.valley import valley, walks
from kmeans_edu.views.widget import Widget

__all__ = ["nearest_neighbour", "preachers"]


def preachers() -> Widget:
    """Drag the preachers, and try for a shorter average walk than k-means gets."""
    houses, _ = datasets.villages()
    rivals = {k: kmeans(houses, k).centers for k in range(1, 7)}

    def prepare(state: State, changed: str | None) -> None:
        # Those who are placed stay. A newcomer goes to the house with the longest walk.
        while len(state.spots) < state.k:
            state.spots = np.vstack([state.spots, houses[walks(houses, state.spots).argmax()]])
        state.spots = state.spots[: state.k]

    def scene(state: State) -> Scene:
        yours, theirs = (walks(houses, spots).mean() for spots in (state.spots, rivals[state.k]))
        panel = valley(f"Average walk: {yours:.3f} km")
        panel.clusters(houses, assign(houses, state.spots), state.spots, errors=True, drag="spots")
        if state.reveal:
            panel.points(rivals[state.k], "ink", shape="star", size=7, legend="k-means")
        ending = "You have beaten it." if round(yours, 3) < round(theirs, 3) else "Can you beat it?"
        return Scene(panel, status=f"Yours: {yours:.3f} km. k-means: {theirs:.3f} km. {ending}")

    return Widget(
        scene,
        alt="A map of houses, each joined to the nearest of several preachers who can be dragged.",
        prepare=prepare,
        spots=np.array([[2.0, 5], [4, 5], [6, 5], [8, 5]]),
        k=slider("Preachers", list(rivals), 4),
        reveal=toggle("Show where k-means puts them", False),
    )


def nearest_neighbour() -> Widget:
    """Drag a point, and see which of five others each measure calls its nearest."""
    others, names = np.array([[2.0, 1.5], [6, 3], [8.5, 7], [4, 7.5], [1, 5]]), "ABCDE"
    circle = arc()

    def scene(state: State) -> Scene:
        star = state.star.clip(0.01, None)  # The origin has no direction.
        distances = {name: measure(star, others)[0] for name, measure in METRICS.items()}
        winner, reach = distances[state.metric].argmin(), distances[state.metric].min()
        panel = Panel(xlim=(0, 10), ylim=(0, 10))
        if state.metric == "cosine":
            angle = np.arctan2(star[0, 1], star[0, 0]) + np.arccos(1 - reach) * np.array([-1, 1])
            rim = np.vstack([[0, 0], 30 * np.column_stack([np.cos(angle), np.sin(angle)])])
        else:
            rim = star + reach * circle / METRICS[state.metric](circle, np.zeros((1, 2)))
        panel.paths([rim], 0, fill=0.15)
        panel.points(others, "ink", size=5).points(others[[winner]], "ink", size=10, hollow=True)
        panel.text(others, names, offset=(16, 12), size=14)
        panel.centers(star, 1, shape="star", drag="star", name="star")
        votes = [f"{name.title()}: {names[d.argmin()]}" for name, d in distances.items()]
        return Scene(panel, status=f"Nearest to the star. {'. '.join(votes)}.")

    return Widget(
        scene,
        alt="A star among five lettered points. A shaded region grows from it to the nearest one.",
        frames="metric",
        star=np.array([[4.2, 4.7]]),
        metric=choice("Measure", {name.title(): name for name in METRICS}),
    )
