import json

import numpy as np
import pytest
from matplotlib.path import Path

import kmeans_edu as km
from kmeans_edu.views.canvas.encoding import plain
from kmeans_edu.views.geometry.axis import Axis
from kmeans_edu.views.geometry.voronoi import voronoi_cells
from kmeans_edu.views.scene import Panel, Scene, chart
from kmeans_edu.views.style import MUTED, color_of, looks_of, number, shape_of

BOX = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])


@pytest.mark.parametrize("k", [1, 2, 7, 50])
def test_each_cell_holds_just_the_points_nearest_its_centre(k):
    rng = np.random.default_rng(k)
    centers, X = rng.uniform(-0.2, 1.2, (k, 2)), rng.random((500, 2))
    centers[-1] = centers[0]
    labels = km.assign(X, centers)
    for j, cell in enumerate(voronoi_cells(centers, BOX)):
        assert (Path(cell).contains_points(X) == (labels == j)).all()


def test_56_clusters_look_different_and_noise_is_grey():
    assert len({(color_of(j), shape_of(j)) for j in range(-1, 56)}) == 57
    looks, which = looks_of([1, "ink", -1])
    assert [looks[i][0] for i in which] == [color_of(1), "ink", MUTED]


@pytest.mark.parametrize("seed", range(20))
def test_a_panel_holds_its_points_at_equal_scales(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(rng.choice([0, 1e6]), 10.0 ** rng.integers(-4, 4, 2), (rng.integers(1, 9), 2))
    view = Panel().points(X).view()
    assert view.x.span / view.y.span == pytest.approx(view.shape, rel=1e-4)
    assert ((view.fractions(X) > 0) & (view.fractions(X) < 1)).all()
    for ticks in Panel().ticks(view):
        assert len(set(ticks.values())) == len(ticks) >= 2


def test_a_flat_feature_far_from_zero_does_not_shrink_the_other():
    assert Panel().points([[0, 1e6], [1, 1e6]]).view().x.span < 2


def test_ticks_and_numbers():
    assert list(Axis(1, 3, whole=True).ticks(None)) == [1, 2, 3]
    assert list(Axis(1, 1000, log=True).ticks(None).values()) == ["1", "10", "100", "1,000"]
    assert [number(v) for v in (-0.0, -2.5, 15.98, 12345.6)] == ["0", "−2.5", "15.98", "12,346"]


def test_plain_data_places_marks_and_leaves_gaps():
    panel = chart(xlabel="n", ylabel="t", xlim=(1, 100), ylim=(0, 4), logx=True)
    data = plain(Scene(panel.line([1, 10, 100], [1, np.nan, 4]).rule(y=2)))
    line, *_, rule = json.loads(json.dumps(data, allow_nan=False))["panels"][0]["marks"]
    assert line["place"] == [[0, 2500, 5000, None, 10000, 10000]]
    assert rule["place"] == [[0, 5000, 10000, 5000]]


def test_marks_may_be_empty():
    none = np.empty((0, 2))
    panel = Panel().points(none, [], legend="none").segments(none, none).circles(none, 1)
    marks = plain(Scene(panel.text(none, []).bars([], []).paths([])))["panels"][0]["marks"]
    assert [mark["place"] for mark in marks] == [[]] * 6
