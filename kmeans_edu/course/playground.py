"""Lloyd's algorithm, to be stepped through, meddled with and run on the learner's own code."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.validation import as_k, as_option, as_points
from kmeans_edu.core.empty import POLICIES
from kmeans_edu.core.seeding import random_rows
from kmeans_edu.core.vocabulary import Centers, Points, Rng, Seed
from kmeans_edu.course.checker.watched_run import watched_run
from kmeans_edu.course.exercise import Code
from kmeans_edu.data.datasets.shapes import blobs
from kmeans_edu.views.canvas.gestures import MOST_POINTS
from kmeans_edu.views.controls import State, Stepper, brush, button, slider, toggle
from kmeans_edu.views.scene import Panel, Scene, View, chart
from kmeans_edu.views.stories.lloyd_run import Moment, storyboard
from kmeans_edu.views.style import number
from kmeans_edu.views.widget import Widget

MOST_CENTERS = 50
ALT = (
    "The k-means playground. On the left are points, centres, their cells and the trails that the "
    "centres leave. On the right is the SSE after each half-step."
)


def playground(
    X: ArrayLike | None = None,
    k: int = 3,
    *,
    centers: ArrayLike | None = None,
    assign: Code | None = None,
    update: Code | None = None,
    on_empty: str = "farthest",
    seed: Seed = 0,
    xlabel: str | None = None,
    ylabel: str | None = None,
    alt: str = ALT,
) -> Widget:
    """Step through k-means on X (n, 2). Drag the centres, and paint or erase points.

    It starts from `centers`, which then decide k, or from k random points. Give it your own
    `assign(X, centers)` or `update(X, labels, k)`, and it runs them in place of the library's.
    """
    rng = np.random.default_rng(seed)
    points, start = _opening(X, k, centers, rng)
    own = {name: f for name, f in {"assign": assign, "update": update}.items() if f is not None}
    for name, function in own.items():
        if not callable(function):
            raise ValueError(f"Pass the function itself, with no brackets: {name}={name}.")
    as_option(on_empty, "on_empty", POLICIES)
    names = [str(name) for name in getattr(X, "columns", ("feature 1", "feature 2"))]
    axes: dict[str, Any] = {"xlabel": xlabel or names[0], "ylabel": ylabel or names[1]}
    axes |= {"around": np.vstack([points, start]), "shape": 1.3}
    view = Panel(**axes).view()

    def prepare(state: State, changed: str | None) -> None:
        if changed == "again":
            state.centers, state.step = _random_start(state.X, state.k, rng, view), 0
            state.numbers = np.arange(state.k)
        elif changed == "k":  # The centres that are there stay, and keep their colours.
            extra = _random_start(state.X, state.k, rng, view)
            state.centers, state.step = np.vstack([state.centers, extra])[: state.k], 0
            unused = np.setdiff1d(np.arange(state.k), state.numbers)
            state.numbers = np.append(state.numbers, unused)[: state.k]
        elif changed in ("centers", "X", "clear"):
            state.step = 1  # A new run starts here, and the colours follow the pointer.
        elif changed is not None:
            return
        state.moments, state.problem = _run(
            state.X, state.centers, own, on_empty=on_empty, numbers=state.numbers
        )

    def scene(state: State) -> Scene:
        now = state.moments[state.step]
        state.centers, state.numbers = now.centers, now.numbers  # A drag takes hold of these.
        if now.labels is not None:
            status = f"SSE {number(now.sse)}. {now.text}"
        else:
            status = now.text + " Step to assign." * (len(state.moments) > 1)
        plane = _plane(Panel(paint="X", **axes), state, now)
        return Scene(plane, _sse_curve(state), status=status, problem=state.problem)

    def clear(state: State) -> None:
        state.X, state.tool = state.X[:0], "paint"

    return Widget(
        scene,
        alt=alt,
        prepare=prepare,
        poster={"step": 10**6},
        X=points,
        centers=start,
        numbers=np.arange(len(start)),
        step=Stepper("Half-step", over="moments"),
        k=slider("k", range(1, max(8, len(start)) + 1), len(start)),
        again=button("New start", lambda state: None),
        tool=brush(),
        clear=button("Clear points", clear),
        cells=toggle("Cells", True),
        trails=toggle("Trails", True),
        errors=toggle("Error lines", len(points) <= 50),
    )


def _opening(X: Any, k: int, centers: Any, rng: Rng) -> tuple[Points, Centers]:
    if X is None:
        X, _ = blobs(centers=np.array([[0, 0], [8, 1], [4, 6.5]]), spreads=1.35, seed=27)
    points = as_points(X).copy()
    if points.shape[1] != 2:
        raise ValueError(
            f"The playground shows two features, but X has {points.shape[1]}. Give it two columns."
        )
    start = None if centers is None else as_points(centers, "centers", m=2).copy()
    k = as_k(k if start is None else len(start), len(points))
    if len(points) > MOST_POINTS or k > MOST_CENTERS:
        raise ValueError(
            f"The playground takes up to {MOST_POINTS:,} points and {MOST_CENTERS} centres, not "
            f"{len(points):,} and {k}. Give it a sample, or use km.kmeans."
        )
    if start is None:
        start = _random_start(points, k, rng, Panel(around=points).view())
    return points, start


def _run(
    X: Points, start: Centers, own: dict[str, Code], **options: Any
) -> tuple[list[Moment], str]:
    """The moments of the run, and what went wrong in it, if anything did."""
    opening = [next(storyboard(X, start, **options))]
    if len(X) < len(start):
        return opening, f"There are {len(start)} centres, so paint at least {len(start)} points."
    if own:
        return watched_run(X, start, own, **options)
    try:
        return list(storyboard(X, start, **options)), ""
    except ValueError as error:  # Too few distinct points.
        return opening, str(error)


def _random_start(X: Points, k: int, rng: Rng, view: View) -> Centers:
    """k of the points, or k places in view when too few points are left."""
    if len(X) < k:
        return view.values(rng.uniform(0.1, 0.9, (k, 2)))
    return random_rows(X, k, rng)


def _plane(panel: Panel, state: State, now: Moment) -> Panel:
    if state.cells:
        panel.cells(now.centers, now.numbers)
    if state.errors and now.labels is not None:
        panel.segments(state.X, now.centers[now.labels], now.colors, opacity=0.5)
    panel.points(state.X, now.colors)
    past = [
        m.centers for m in state.moments[: state.step + 1] if len(m.centers) == len(now.centers)
    ]
    if state.trails and (past[0] != past[-1]).any():
        trails = np.stack(past, axis=1)
        panel.paths(trails, "paper", width=4, opacity=0.7).paths(trails, "ink")
        panel.points(np.unique(trails.reshape(-1, 2), axis=0), "ink", size=2.2, opacity=1)
    panel.centers(now.centers, now.numbers, drag="centers")
    return panel.text(now.centers, now.numbers, offset=(16, 15), size=13)


def _sse_curve(state: State) -> Panel:
    so_far = state.moments[1 : state.step + 1]
    curve = np.column_stack([np.arange(1, len(so_far) + 1), [moment.sse for moment in so_far]])
    # A poor start's SSE, roughly, sets the scale, so that the axis holds still while one drags.
    one_cluster = len(state.X) * state.X.var(axis=0).sum() if len(state.X) else 0
    top = 1.08 * (max([one_cluster * min(1, 2 / state.k), *curve[:, 1]]) or 1)
    right = 10 * max(1, -(-len(so_far) // 10)) + 0.5
    panel = chart(xlabel="half-step", ylabel="SSE", xlim=(0, right), ylim=(0, top), shape=0.8)
    updates = np.array([moment.kind == "update" for moment in so_far], dtype=bool)
    panel.paths([curve], "muted", width=2).key("after assign", "muted", "circle")
    panel.points(curve[~updates], "muted", size=4, opacity=1)
    panel.points(curve[updates], "ink", size=4, opacity=1, shape="diamond")
    return panel.key("after update", "ink", "diamond").points(
        curve[-1:], "ink", size=8, hollow=True
    )
