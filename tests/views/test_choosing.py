from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import kmeans_edu as km
from kmeans_edu.views.plot.choosing import criterion_panels

TABLE = pd.DataFrame(
    {
        "sse": [9.0, 4, 0],
        "silhouette": [np.nan, 0.6, 1],
        "variance_ratio": [np.nan, 20, np.inf],
        "gap": [0, 0.02, np.inf],
        "gap_error": [0, 0.01, 0],
    },
    index=[1, 2, 3],
)


def test_the_elbow_is_the_deepest_point_below_the_chord():
    [ax] = km.plot.elbow([1, 2, 3, 4, 20], [100, 70, 45, 25, 20]).figure.axes
    assert [text.get_text() for text in ax.texts] == ["k = 4"]


@pytest.mark.parametrize("ks, sse", [([1, 2], [5, 1]), ([1, 2, 3], [5, 1]), ([3, 2, 1], [1, 2, 5])])
def test_an_elbow_needs_a_curve(ks, sse):
    with pytest.raises(ValueError, match="three or more rising"):
        km.plot.elbow(ks, sse)


def test_every_criterion_is_drawn_though_some_values_are_missing():
    axes = km.plot.criteria(
        SimpleNamespace(k=1, fits=TABLE.index, scores=lambda: TABLE)
    ).figure.axes
    assert [ax.get_ylabel() for ax in axes] == ["SSE", "silhouette", "variance ratio", "gap"]
    with pytest.raises(ValueError, match=r"result of km\.choose_k"):
        km.plot.criteria(3)


def test_a_tiny_gap_looks_tiny():
    assert criterion_panels(TABLE.index, TABLE, 2)[3].view().y.fraction(0.02) < 0.15


def test_the_slider_s_k_is_marked_on_every_curve():
    widget = km.widgets.k_slider()
    widget.set(k=5)
    assert [panel.marks[-1].place[0, 0] for panel in widget.scene.panels[1:]] == [5] * 5
    assert "groups left 5" in widget.scene.status


def test_one_more_cluster_recolours_only_the_new_one():
    widget, colors = km.widgets.k_slider(), []
    for k in (4, 5):
        widget.set(k=k)
        colors.append(widget.scene.panels[0].marks[0].look["color"])
    assert (colors[0] != colors[1]).sum() <= 35


def test_the_slider_refuses_what_it_cannot_draw():
    with pytest.raises(ValueError, match="two features"):
        km.widgets.k_slider(np.eye(3))
