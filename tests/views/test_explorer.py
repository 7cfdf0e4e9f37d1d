"""The projection, and the widget that explores any table."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import kmeans_edu as km
from kmeans_edu.methods.projection import widest_view
from kmeans_edu.views.widgets import explorer

PAIRS = pd.DataFrame({"a": [0, 0.1, 0.2, 9, 9.1], "b": [5.0, 1, 5, 1, 5], "kind": list("xxxyy")})


def test_the_widest_view_of_a_box_drops_its_thinnest_side():
    box = np.array([[x, y, z] for x in (-1, 1) for y in (-3, 3) for z in (-2, 2)], dtype=float)
    flat, shares = widest_view(box + 100)
    assert flat == pytest.approx(box[:, 1:])
    assert shares == pytest.approx([9 / 14, 4 / 14])


def test_a_projection_needs_two_features():
    with pytest.raises(ValueError, match="two features"):
        km.plot.projection([[0], [1]], [0, 1])


def test_switching_a_column_off_clusters_on_the_rest():
    widget = km.widgets.explorer(PAIRS, 2, ignore="kind")
    widget.set(use_1=False)
    assert widget.scene.panels[0].marks[0].look["color"].tolist() == [0, 0, 0, 1, 1]
    widget.set(use_1=True, use_0=False, k=3)
    assert widget.scene.panels[0].marks[0].look["color"].tolist() == [0, 1, 0, 1, 0]
    assert "only 2 kinds" in widget.scene.problem
    widget.set(use_1=False)
    assert "at least one" in widget.scene.problem


def test_any_column_is_drawn_in_its_own_units_without_its_gaps():
    widget = km.widgets.explorer(PAIRS.assign(a=[0, None, 0.2, 9, 9.1]), 2, ignore="kind")
    assert widget.scene.panels[1].marks[0].place[:, 1].tolist() == [0, 0.2, 9, 9.1]
    widget.set(look="kind")
    assert widget.scene.panels[1].yticks == {0: "x", 1: "y"}


def test_a_large_table_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(explorer, "MOST_ROWS", 4)
    monkeypatch.setattr(explorer, "MOST_SWITCHES", 1)
    widget = km.widgets.explorer(PAIRS, 1, ignore="kind")
    assert widget.scene.status == (
        "Sizes: 4. These are a random 4 of the 5 rows. The columns after the first 1 are always on."
    )


def test_it_opens_on_the_clusters_of_the_analysis():
    square = pd.DataFrame({"a": [0.0, 0, 2, 2], "b": [0.0, 2, 0, 2]})
    analysis = km.cluster_table(square, 2)
    for start in ([[-1, 0], [1, 0]], [[0, -1], [0, 1]]):  # Two cuts that are equally good.
        fit = km.lloyd(analysis.prepared.X, start)
        widget = km.widgets.explorer(replace(analysis, clustering=fit))
        assert widget.scene.panels[0].marks[0].look["color"].tolist() == fit.labels.tolist()


def test_a_pace_is_shown_in_minutes():
    widget = km.widgets.explorer({"pace": ["4:00", "4:30", "5:10", "8:00"]}, 2)
    assert list(widget.scene.panels[1].yticks.values()) == ["4:00", "5:00", "6:00", "7:00", "8:00"]


@pytest.mark.parametrize("heading", ["{}: {}", "{0}: {1}, {0}"])
def test_long_headings_stay_distinct(heading):
    names = [heading.format("How satisfied are you, all in all, " * 2, x) for x in ("pay", "hours")]
    widget = km.widgets.explorer(PAIRS[["a", "b"]].set_axis(names, axis=1), 2)
    first = widget.scene.panels[1].ylabel
    widget.set(look=names[1])
    assert "pay" in first and "hours" in widget.scene.panels[1].ylabel


def test_a_projection_takes_text_for_labels():
    picture = km.plot.projection(np.eye(3), ["cat", "ant", "cat"])
    [panel] = picture.scene.panels
    assert [(key.text, key.color) for key in panel.keys] == [("ant", 0), ("cat", 1)]
