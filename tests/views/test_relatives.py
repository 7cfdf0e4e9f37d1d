import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.views.plot.stages import replaced

CORNER = np.array([[20.0, 14.0]])


def sizes(fit):
    return sorted(np.bincount(fit.labels))


@pytest.mark.parametrize(
    "method, expected",
    [("k-medoids", [15, 15, 16]), ("bisecting", [1, 15, 30]), ("ISODATA", [15, 15, 16])],
)
def test_who_gives_a_far_stray_its_own_cluster(method, expected):
    widget = km.widgets.relatives()
    assert sizes(widget.state.plain) == [15, 15, 16]
    widget.set(method=method, stray=CORNER)
    assert sizes(widget.state.plain) == [1, 15, 30]
    assert sizes(widget.state.stages[widget.state.stage]) == expected


def test_isodata_merges_down_and_then_goes_round_in_a_circle():
    widget = km.widgets.relatives()
    widget.set(method="ISODATA", stray=CORNER, k=8)
    kinds = [stage.kind for stage in widget.state.stages]
    assert "merge" in kinds
    assert " ".join(kinds).count("split delete update") >= 2


def test_stages_have_a_panel_each():
    X = [[0, 0], [1, 0], [10, 0], [30, 0]]
    axes = km.plot.stages(X, km.bisecting_kmeans(X, 3, trace=True).steps).figure.axes
    assert [ax.get_title() for ax in axes] == ["start: k = 1", "split: k = 2", "split: k = 3"]
    with pytest.raises(ValueError, match="trace=True"):
        km.plot.stages(X, km.bisecting_kmeans(X, 3).steps)


def test_a_split_replaces_only_its_own_centre():
    _, two, three = km.bisecting_kmeans([[0, 0], [2, 0], [20, 0], [30, 0]], 3, trace=True).steps
    assert replaced(two, three).tolist() == [[25, 0]]
