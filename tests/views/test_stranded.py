import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.views.plot.timeline import timeline_panel
from kmeans_edu.views.stories.lloyd_run import storyboard


@pytest.mark.parametrize("on_empty", ["farthest", "mean", "drop"])
def test_each_repair_ends_where_lloyd_does(on_empty):
    widget = km.widgets.stranded()
    assert "Centre 3 has none" in widget.scene.status
    widget.set(on_empty=on_empty)
    fit = km.lloyd(km.datasets.villages()[0], widget.state.start, on_empty=on_empty)
    assert np.array_equal(widget.state.moments[-1].centers, fit.centers)


def test_it_says_when_the_mean_attracts_nothing():
    widget = km.widgets.stranded()
    widget.set(start=np.array([[2.0, 7], [7, 8], [5, 5], [13, 10]]), on_empty="mean", step=2)
    assert "the farthest point stood in" in widget.scene.status


def test_the_timeline_marks_the_squeezed_centre_only_while_it_is_empty():
    X = np.array([[1.0], [18], [19], [9], [10], [9], [9]])
    moments = list(storyboard(X, X[:3]))[1:6]
    assert [moment.sse for moment in moments] == [256, 80, 58, 22, 1.25]
    marks = timeline_panel(X, moments, "abcde").marks
    [[value, row]] = np.vstack([mark.place for mark in marks if mark.kind == "text"])
    assert (value, round(row)) == (14, 2)


def test_the_timeline_needs_one_feature():
    with pytest.raises(ValueError, match="feature"):
        km.plot.timeline([[0, 1], [2, 3]], [[0, 1]])
