import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.views.plot.silhouettes import bar_places, silhouette_panel


def test_bars_go_by_cluster_and_then_longest_first():
    places = bar_places(np.array([0.2, 0.9, -0.1, 0.5, 0.7]), np.array([3, 0, 0, 3, 0]))
    assert places.argsort().tolist() == [1, 4, 2, 3, 0]
    assert places[3] - places[2] > places[2] - places[4] == 1


def test_a_cluster_s_outline_holds_its_bars():
    panel = silhouette_panel(np.array([0.75, 0.8, 0]), np.array([0, 0, 1]))
    x, y = panel.marks[0].place[0].T
    assert x.tolist() == [0, 0.8, 0.8, 0.75, 0.75, 0]
    assert y.tolist() == [-0.5, -0.5, 0.5, 0.5, 1.5, 1.5]
    assert panel.title == "mean silhouette 0.52"


def test_clusters_may_have_names():
    [ax] = km.plot.silhouettes([0, 2, 10], ["near", "near", "far"]).figure.axes
    assert [label.get_text() for label in ax.get_yticklabels()] == ["far", "near"]


@pytest.mark.parametrize("example", ["Blobs, k = 4", "True moons"])
def test_the_circles_are_the_mean_lengths_of_the_lines(example):
    widget = km.widgets.silhouette()
    for chosen in (0, 7, 31):
        widget.set(example=example, chosen=chosen)
        lines, solid, dashed, points, _ = widget.scene.panels[0].marks
        lengths = np.linalg.norm(lines.place[:, 1] - lines.place[:, 0], axis=1)
        own = lines.look["color"] == points.look["color"][chosen]
        a, b = lengths[own].sum() / (own.sum() - 1), lengths[~own].mean()
        radii = [np.linalg.norm(c.place[0, 0] - points.place[chosen]) for c in (solid, dashed)]
        assert radii == pytest.approx([a, b])
        assert f"= {(b - a) / max(a, b):.2f}.".replace("-", "−") in widget.scene.status
