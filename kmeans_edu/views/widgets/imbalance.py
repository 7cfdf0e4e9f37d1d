"""A large group beside a small one, and what k-means makes of them."""

from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.views.controls import State, slider
from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.widget import Widget

__all__ = ["size_ratio"]

LARGE = 500
RATIOS = (1, 2, 5, 10, 20, 25, 50, 100)
AXES: dict[str, Any] = {"xlim": (-4.5, 14.5), "ylim": (-4.5, 4.5)}
ALT = (
    "A large group and a small one, beside the clusters that k-means finds. At 25 to 1 the border "
    "runs through the large group."
)


def size_ratio() -> Widget:
    """Shrink one of two groups, and see when k-means stops giving it a centre of its own."""
    crowd, others = np.random.default_rng(0).normal(size=(2, LARGE, 2))

    def prepare(state: State, changed: str | None) -> None:
        few = others[: LARGE // state.ratio] + np.array([state.distance, 0])
        state.X, state.truth = np.vstack([crowd, few]), np.repeat([0, 1], [LARGE, len(few)])
        start = km.update(state.X, state.truth, 2)
        # From the true centres too, so that a failure is never the fault of the start.
        fits = km.kmeans(state.X, 2), km.lloyd(state.X, start)
        best = min(fits, key=lambda fit: fit.sse)
        state.centers = best.centers[best.centers[:, 0].argsort()]  # So that colours hold still.
        state.labels = km.assign(state.X, state.centers)
        state.sse, state.true_sse = best.sse, km.sse(state.X, start, state.truth)

    def scene(state: State) -> Scene:
        left = Panel(f"true groups: SSE {state.true_sse:,.0f}", **AXES)
        right = Panel(f"k-means: SSE {state.sse:,.0f}", **AXES).cells(state.centers)
        left.points(state.X, state.truth, size=2.4)
        right.points(state.X, state.labels, size=2.4).centers(state.centers)
        taken, own = np.bincount(state.truth[state.labels == 1], minlength=2)
        status = (
            f"The right-hand cluster holds {own} of the small group's {len(state.X) - LARGE} "
            f"points, and {taken} of the large group's {LARGE}."
        )
        return Scene(left, right, status=status)

    return Widget(
        scene,
        alt=ALT,
        prepare=prepare,
        poster={"ratio": 25},
        ratio=slider("Size ratio", {f"{ratio} to 1": ratio for ratio in RATIOS}, 1),
        distance=slider("Distance apart", range(3, 12), 4),
    )
