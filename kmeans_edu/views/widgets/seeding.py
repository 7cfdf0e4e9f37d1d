"""Watch a seeding choose its centres, beside what it leads to over many starts."""

from itertools import product

import numpy as np

from kmeans_edu.api.kmeans import initial_centers, lloyd
from kmeans_edu.api.results import Clustering
from kmeans_edu.core.vocabulary import Floats, Points
from kmeans_edu.data.datasets.shapes import blobs
from kmeans_edu.views.controls import State, Stepper, button, choice, toggle
from kmeans_edu.views.plot.seeding import RULES, chances, draw_chances
from kmeans_edu.views.scene import Panel, Scene, chart
from kmeans_edu.views.stories.steady_colors import steady
from kmeans_edu.views.widget import Widget

__all__ = ["seeding"]

K = 8
STARTS = 100
STRAYS = np.array([[-6.0, 33], [36, 6], [9, -9]])
SUCCESS = 1.01  # An SSE within 1% of the lowest found counts as the best clustering.
ALT = (
    "On the left, eight groups of points and the centres chosen so far. Each point has a disc "
    "that grows with its chance of being next. On the right, the final SSE of many such starts."
)


def seeding() -> Widget:
    """Choose eight centres one at a time, by each rule, with and without stray points."""
    clean, _ = blobs(n=40 * K, k=K)
    data = {False: clean, True: np.vstack([clean, STRAYS])}
    seeds = range(STARTS)
    ends = {
        (strays, init): np.array([_run(data[strays], init, seed)[1].sse for seed in seeds])
        for strays, init in product(data, RULES.values())
    }

    def prepare(state: State, changed: str | None) -> None:
        state.start, state.fit = _run(data[state.strays], state.init, state.seed)
        state.colors = steady(state.fit.labels[: len(clean)], state.shown, K)
        state.shown = state.colors[state.fit.labels[: len(clean)]]

    def scene(state: State) -> Scene:
        X, done = data[state.strays], state.step > K
        plane = Panel(xlim=(-11, 41), ylim=(-13, 37))
        if done:
            plane.points(X, state.colors[state.fit.labels]).centers(state.fit.centers, state.colors)
        elif state.step == K:
            plane.points(X, "ink", size=1.2, opacity=0.6)
            plane.centers(state.start, state.colors, size=6.5)
        else:
            draw_chances(plane, X, state.start[: state.step], state.init)
        rivals = np.array([ends[state.strays, init] for init in RULES.values()])
        tally = _tally(ends[state.strays, state.init], rivals)
        if done:
            tally.rule(x=state.fit.sse, width=2, legend="this run")
        return Scene(plane, tally, status=_status(state, X, rivals.min()))

    def again(state: State) -> None:
        state.seed = (state.seed + 1) % len(seeds)

    return Widget(
        scene,
        alt=ALT,
        prepare=prepare,
        poster={"step": 4},
        init=choice("Rule", RULES, "k-means++"),
        strays=toggle("Strays", False),
        again=button("New start", again),
        step=Stepper("Step", over="steps", value=1, seconds=0.9),
        steps=range(K + 2),
        seed=0,
        shown=None,
    )


def _run(X: Points, init: str, seed: int) -> tuple[Points, Clustering]:
    start = initial_centers(X, K, init=init, seed=seed)
    return start, lloyd(X, start)


def _tally(sse: Floats, rivals: Floats) -> Panel:
    """A histogram of one rule's results, on axes that suit every rule."""
    counts, edges = np.histogram(sse, 30, (0, rivals.max()))
    title = f"{(sse <= SUCCESS * rivals.min()).sum()} of {len(sse)} starts reach the best"
    panel = chart(title, xlabel="final SSE", ylabel="starts", ylim=(0, 1.05 * len(sse)), shape=1)
    return panel.bars(edges[:-1] + edges[1] / 2, counts, thickness=edges[1])


def _status(state: State, X: Points, lowest: float) -> str:
    if state.step == 0:
        return "No centre yet. Every point has the same chance of being first."
    if state.step == K:
        return f"All {K} centres are chosen. Step once more to run Lloyd's algorithm."
    if state.step > K:
        best = state.fit.sse <= SUCCESS * lowest
        verdict = "the best known" if best else f"where the best known is {lowest:,.0f}"
        return f"Lloyd's algorithm ends at SSE {state.fit.sse:,.0f}, {verdict}."
    chance = chances(X, state.start[: state.step], state.init)
    text = f"{state.step} of {K} chosen. The likeliest point has a {chance.max():.1%} chance."
    if state.strays:
        text += f" The strays together have {chance[-len(STRAYS) :].sum():.1%}."
    return text
