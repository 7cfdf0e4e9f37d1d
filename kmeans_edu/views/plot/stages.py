"""The stages that a relative of k-means goes through."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from numpy.typing import ArrayLike

from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.vocabulary import Centers
from kmeans_edu.methods.stages import Stage
from kmeans_edu.views.drawing import pictured
from kmeans_edu.views.plot.general import columns_for, plane_for
from kmeans_edu.views.scene import Scene

__all__ = ["stages"]


@pictured
def stages(
    X: ArrayLike, steps: Iterable[Stage], *, among: Sequence[Stage] | None = None, **options: Any
) -> Scene:
    """A panel for each of the `steps` that a method keeps when called with `trace=True`.

    Rings mark the centres that a split or a merge replaced. If you show only some of the steps,
    pass them all as `among`, so that each is compared with the step just before it.
    """
    film = list(steps)
    before = {now: then for then, now in pairwise(film if among is None else among)}
    if not 1 <= len(film) <= 24:
        raise ValueError(
            f"There is room for 1 to 24 stages, not {len(film)}. Call the method with "
            "trace=True, and pass some of its steps, as in fit.steps[:6]."
        )
    frames = []
    for step in film:
        centers = step.centers if len(step.centers) else None  # DBSCAN has none.
        title = step.kind if centers is None else f"{step.kind}: k = {len(centers)}"
        own: dict[str, Any] = {"title": title} | options
        panel = plane_for(X, **own).clusters(X, step.labels, centers)
        if step.kind in ("split", "merge") and step in before:
            panel.points(replaced(before[step], step), "ink", size=6, opacity=1, hollow=True)
        frames.append(panel)
    return Scene(*frames, columns=columns_for(len(frames)))


def replaced(before: Stage, now: Stage) -> Centers:
    """The centres that were there before, and are there no longer."""
    return before.centers[squared_distances(before.centers, now.centers).all(axis=1)]
