"""The SSE of every placing of two centres on a line, as a map with Lloyd's route across it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.kmeans import lloyd
from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.vocabulary import Floats, Points
from kmeans_edu.views.controls import State, Stepper, choice
from kmeans_edu.views.plot.timeline import timeline_panel
from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.stories.lloyd_run import storyboard
from kmeans_edu.views.style import number
from kmeans_edu.views.widget import Widget

__all__ = ["landscape"]

LINES: dict[str, tuple[list[float], list[float]]] = {  # The points, and a start.
    "Three groups": ([0, 0.7, 1.5, 2.2, 8.5, 9, 9.6, 10.1, 15, 16, 17], [14.0, 17.4]),
    "Two groups": ([0, 1, 2, 3, 4, 13, 14, 15, 16, 17], [14.0, 17.4]),
    "0, 2 and 3.5": ([0, 2, 3.5], [1.8, 3.2]),
}
PIXELS, BANDS = 220, 12
LOW, HIGH = np.array([25, 85, 145]), np.array([240, 245, 250])
ROUTE = "#ffc94d"  # The map keeps its own colours in either theme.
ALT = (
    "On the left, a map of the SSE for every placing of two centres on a line, with its valleys "
    "marked and the route of one run into a valley. On the right, that run on the line itself."
)


def landscape() -> Widget:
    """Drag a start about the SSE landscape, and see which valley Lloyd's algorithm takes it to."""
    lands = {name: Land(points) for name, (points, _) in LINES.items()}

    def prepare(state: State, changed: str | None) -> None:
        if changed in (None, "line"):
            state.start = np.array([LINES[state.line][1]])
        moments = list(storyboard(lands[state.line].X, state.start.T))
        state.repaired = any(moment.kind == "repair" for moment in moments)
        updates = [moment for moment in moments if moment.kind == "update"]
        state.rounds = [moments[1], *(updates[:-1] or updates)]  # The last only repeats itself.
        state.step = len(state.rounds) - 1

    def scene(state: State) -> Scene:
        land, so_far = lands[state.line], state.rounds[: state.step + 1]
        route = np.array([moment.centers[:, 0] for moment in so_far])
        plane = land.panel().paths([route], ROUTE, width=2).points(route, ROUTE, size=3)
        plane.centers(state.start, ROUTE, shape="star", drag="start", name="start")
        names = ["start", *(f"round {i}" for i in range(1, len(state.rounds)))]
        line = timeline_panel(land.X, so_far, names, xlim=land.limits, shape=1)
        return Scene(plane, line, status=_status(state, land))

    return Widget(
        scene,
        alt=ALT,
        prepare=prepare,
        line=choice("Points", list(LINES)),
        step=Stepper("Round", over="rounds"),
        start=None,
    )


class Land:
    """What stays the same on one line of points, wherever the start is."""

    def __init__(self, points: ArrayLike) -> None:
        self.X: Points = np.array(points, dtype=float)[:, None]
        margin = 0.08 * np.ptp(self.X)
        self.limits = (self.X.min() - margin, self.X.max() + margin)
        # Starts on neighbouring points try every cut, so they reach every fixed point.
        fits = [lloyd(self.X, self.X[i : i + 2]) for i in range(len(self.X) - 1)]
        self.valleys = {fit.sse: fit.centers[:, 0] for fit in fits}
        levels = np.log(heights(self.X, np.linspace(*self.limits, PIXELS)))[::-1]
        bands = np.floor(BANDS * ((levels - levels.min()) / np.ptp(levels)) ** 0.7) / BANDS
        self.pixels = (LOW + bands[..., None] * (HIGH - LOW)).astype(np.uint8)

    def panel(self) -> Panel:
        axes: dict[str, Any] = {"xlim": self.limits, "ylim": self.limits}
        panel = Panel("SSE: darker is lower", xlabel="centre 0", ylabel="centre 1", **axes)
        panel.image(self.pixels, 2 * self.limits)
        floors = np.array(list(self.valleys.values()))
        floors = np.vstack([floors, floors[:, ::-1]])
        panel.points(floors, "#ffffff", size=6, hollow=True, opacity=1)
        return panel.text(floors, 2 * [*map(number, self.valleys)], "#ffffff", offset=(0, -15))


def heights(X: Points, places: Floats) -> Floats:
    """The SSE with one centre at places[i] and the other at places[j], for every i and j."""
    d2 = squared_distances(X, places[:, None])
    return np.minimum(d2[:, :, None], d2[:, None, :]).sum(axis=0)


def _status(state: State, land: Land) -> str:
    now, lowest = state.rounds[state.step], min(land.valleys)
    a, b = (number(round(place, 2)) for place in now.centers[:, 0])
    text = f"Centres at {a} and {b}: SSE {number(now.sse)}."
    if state.step == len(state.rounds) - 1:
        if np.isclose(now.sse, lowest):
            text += " This is the global optimum."
        else:
            text += f" The run ends here, though {number(lowest)} is possible."
    if state.repaired:
        text += " One centre began with no points and had to be moved, as lesson 07 explains."
    return text
