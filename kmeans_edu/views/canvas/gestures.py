"""What the pointer and the keys do to a widget's state. Places are fractions of a panel."""

from typing import Any

import numpy as np

from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.vocabulary import Points, Rng
from kmeans_edu.views.scene import View, as_plane

BRUSH = 0.06  # Its radius, as a share of the panel's height.
DAB = 4  # Points in one touch of the brush.
MOST_POINTS = 20_000


def moved(handles: Any, view: View, event: dict[str, Any]) -> Points:
    """The handles, with one of them put `at` a place or nudged `by` a little, inside the panel."""
    result, i = np.array(handles, dtype=float), event["index"]
    if i < len(result):
        now = view.fractions(as_plane(result)[i])
        place = view.values(np.clip(event["at"] if "at" in event else now + event["by"], 0, 1))
        result[i] = place[0] if result[i].size == 1 else place
    return result


def painted(X: Points, view: View, at: list[float], rng: Rng) -> Points:
    """X and a few new points under the brush."""
    if len(X) + DAB > MOST_POINTS:
        raise ValueError(f"There is room for {MOST_POINTS:,} points. Erase some to paint more.")
    places = at + rng.normal(0, BRUSH / 2, (DAB, 2)) / [view.shape, 1]
    inside = places[((places > 0) & (places < 1)).all(axis=1)]
    return np.vstack([X, view.values(inside)])


def erased(X: Points, view: View, at: list[float]) -> Points:
    """X without the points under the brush."""
    square = np.array([view.shape, 1])
    return X[squared_distances(view.fractions(X) * square, square[None] * at)[:, 0] > BRUSH**2]
