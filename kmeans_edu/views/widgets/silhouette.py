"""One point's silhouette, taken apart."""

from typing import NamedTuple

import numpy as np

from kmeans_edu.api.kmeans import kmeans
from kmeans_edu.api.metrics import silhouette_samples
from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.metrics import mean_distances
from kmeans_edu.core.vocabulary import Floats, Labels, Points
from kmeans_edu.data.datasets.shapes import blobs, moons
from kmeans_edu.views.controls import State, choice
from kmeans_edu.views.plot.silhouettes import bar_places, silhouette_panel
from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.stories.steady_colors import recolored
from kmeans_edu.views.widget import Widget

__all__ = ["silhouette"]

ALT = (
    "On the left, lines join one chosen point to the rest of its cluster and to the nearest other "
    "cluster, and two circles show their mean lengths, a and b. On the right, its bar is marked "
    "in the silhouette plot."
)


class Example(NamedTuple):
    X: Points
    labels: Labels
    a: Floats
    b: Floats
    s: Floats


def silhouette() -> Widget:
    """Pick a point, or its bar, and see its a, b and silhouette."""
    examples = _examples()

    def scene(state: State) -> Scene:
        return _scene(examples[state.example], state.chosen)

    worst = int(next(iter(examples.values())).s.argmin())
    return Widget(
        scene, alt=ALT, frames="example", example=choice("Clusters", [*examples]), chosen=worst
    )


def _examples() -> dict[str, Example]:
    round_ones, _ = blobs(60, centers=[(0, 0), (4.5, 0.5), (9, 5)], spreads=[1, 1, 0.8])
    curved, truth = moons(60)
    three = kmeans(round_ones, 3).labels
    clusterings = {
        "Blobs, k = 3": (round_ones, three),
        "Blobs, k = 4": (round_ones, recolored(kmeans(round_ones, 4).labels, three)),
        "True moons": (curved, truth),
        "Moons by k-means": (curved, recolored(kmeans(curved, 2).labels, truth)),
    }
    return {
        name: Example(X, labels, *mean_distances(X, labels), silhouette_samples(X, labels))
        for name, (X, labels) in clusterings.items()
    }


def _scene(example: Example, i: int) -> Scene:
    X, labels, a, b, s = example
    own, other = int(labels[i]), _neighbor(example, i)
    joined = np.isin(labels, (own, other))

    plane = Panel("click a point", around=X, shape=1.4)
    plane.segments(X[[i]], X[joined], labels[joined], opacity=0.35)
    plane.circles(X[[i]], a[i], own, width=2, legend="a: mean distance to its own cluster")
    plane.circles(X[[i]], b[i], other, width=2, dashed=True, legend="b: to the nearest other")
    plane.points(X, labels, size=4.5, pick="chosen").centers(X[[i]], own, size=7)

    tips = np.column_stack([s, bar_places(s, labels)])
    bars = silhouette_panel(s, labels, shape=1.1)
    bars.points(tips, labels, size=1.5, pick="chosen", name="bar")
    bars.segments(tips[[i]] * (0, 1), tips[[i]], width=2).centers(tips[[i]], own, size=5)

    status = (
        f"Point {i} is in cluster {own}, and the nearest other is cluster {other}. "
        f"a = {a[i]:.2f}, b = {b[i]:.2f}, so s = (b − a) / {'b' if b[i] >= a[i] else 'a'} "
        f"= {s[i]:.2f}."
    )
    return Scene(plane, bars, status=status.replace("-", "−"))


def _neighbor(example: Example, i: int) -> int:
    """The cluster that point i's b was measured to."""
    X, labels = example.X, example.labels
    means = np.bincount(labels, np.sqrt(squared_distances(X[[i]], X)[0])) / np.bincount(labels)
    means[labels[i]] = np.inf
    return int(means.argmin())
