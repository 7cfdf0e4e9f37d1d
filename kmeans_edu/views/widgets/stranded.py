"""Strand a centre where no point chooses it, and compare the repairs."""

from typing import Any

import numpy as np

from kmeans_edu.core.vocabulary import Points
from kmeans_edu.data.datasets.shapes import villages
from kmeans_edu.views.controls import State, Stepper, choice
from kmeans_edu.views.scene import Panel, Scene, chart
from kmeans_edu.views.stories.lloyd_run import Moment, storyboard
from kmeans_edu.views.style import number
from kmeans_edu.views.widget import Widget

__all__ = ["stranded"]

REPAIRS = {"Farthest point": "farthest", "Mean of the others": "mean", "Drop": "drop"}
START = np.array([[2.0, 7], [7, 8], [4, 2], [13, 10]])
ALT = (
    "On the left, four villages and four centres, one of them ringed because no house has chosen "
    "it. On the right, the SSE at which the run ends under each of the three repairs."
)


def stranded() -> Widget:
    """Drag the starting centres until one is empty, pick a repair, and step through the run."""
    X, _ = villages()

    def prepare(state: State, changed: str | None) -> None:
        if changed in (None, "start"):
            state.runs = {p: [*storyboard(X, state.start, on_empty=p)] for p in REPAIRS.values()}
            state.step = 1
        state.moments = state.runs[state.on_empty]

    def scene(state: State) -> Scene:
        now = state.moments[state.step]
        status = now.text
        if now.kind == "repair" and state.on_empty == "mean" and "largest error" in now.text:
            status += " The mean of the others would not do, so the farthest point stood in."
        return Scene(_map(X, state, now), _endings(state), status=status)

    return Widget(
        scene,
        alt=ALT,
        prepare=prepare,
        on_empty=choice("Repair", REPAIRS),
        step=Stepper("Step", over="moments", seconds=0.9),
        start=START,
    )


def _map(X: Points, state: State, now: Moment) -> Panel:
    panel = Panel(xlabel="km east", ylabel="km north", xlim=(-2, 15), ylim=(-2, 12))
    panel.cells(now.centers, now.numbers).points(X, now.colors)
    before = state.moments[max(state.step - 1, 0)].centers
    if before.shape == now.centers.shape:
        panel.segments(before, now.centers, width=1.5, dashed=True)
    panel.centers(state.start, hollow=True, outline=False, drag="start", name="starting centre")
    panel.centers(now.centers, now.numbers).text(now.centers, now.numbers, offset=(17, 16), size=13)
    if now.labels is not None:
        empty = np.delete(now.centers, now.labels, axis=0)
        panel.points(empty, "ink", size=16, hollow=True)
        panel.text(empty, ["empty"] * len(empty), offset=(0, -26))
    return panel


def _endings(state: State) -> Panel:
    ends = [run[-1] for run in state.runs.values()]
    at, sse = np.arange(len(ends)), [end.sse for end in ends]
    axes: dict[str, Any] = {"xticks": dict(enumerate(state.runs)), "shape": 0.7}
    axes["ylim"] = (0, max(700, 1.2 * max(sse)))
    panel = chart("Where each ends", xlabel="repair", ylabel="final SSE", **axes)
    panel.bars(at, sse, ["ink" if policy == state.on_empty else "muted" for policy in state.runs])
    tops = np.column_stack([at, sse])
    panel.text(tops, [number(round(value)) for value in sse], offset=(0, 9))
    return panel.text(tops, [f"k = {len(end.centers)}" for end in ends], offset=(0, 24))
