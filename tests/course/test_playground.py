import numpy as np
import pandas as pd
import pytest

import kmeans_edu as km
from kmeans_edu.course.catalog import find
from kmeans_edu.course.checker import watched_run

SIX = km.datasets.six_points()
pytestmark = pytest.mark.filterwarnings("error")


def six(**options):
    return km.widgets.playground(SIX, centers=SIX[:2], **options)


def distances(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2)


def nearest(X, centers):
    return distances(X, centers).argmin(axis=1)


def means(X, labels, k):
    return np.array([X[labels == j].mean(axis=0) for j in range(k)])


def test_it_shows_the_librarys_run_and_ends_at_the_known_answer():
    widget = six()
    steps = list(km.lloyd_steps(SIX, SIX[:2]))
    assert [m.sse for m in widget.state.moments[1:]] == [step.sse for step in steps]
    widget.set(step=99)
    assert widget.state.step == len(steps)
    assert np.allclose(widget.state.centers, [[7 / 6, 22 / 15], [22 / 3, 9]])
    assert widget.scene.status.startswith("SSE 15.98.") and "converged" in widget.scene.status


def test_a_drag_starts_a_new_run_from_where_the_centres_are():
    widget = six()
    widget.set(step=99)
    widget.handle([{"type": "move", "name": "centers", "panel": 0, "index": 0, "by": [0, 0.1]}])
    assert widget.state.step == 1
    assert np.allclose(widget.state.moments[0].centers[1], [22 / 3, 9])
    assert widget.state.centers[0, 1] > 22 / 15


@pytest.mark.parametrize("policy", ["farthest", "mean", "drop"])
def test_a_stranded_centre_stays_put_until_its_repair(policy):
    widget = km.widgets.playground(SIX, centers=[[1, 1], [8, 8], [30, 0]], on_empty=policy)
    widget.set(step=1)
    assert widget.state.centers[2].tolist() == [30, 0] and "2 has none" in widget.scene.status
    widget.set(step=2)
    assert "repair" in widget.scene.status and [30, 0] not in widget.state.centers.tolist()
    widget.set(step=99)
    assert len(widget.state.centers) == (2 if policy == "drop" else 3)


def test_with_no_points_it_asks_for_some_and_goes_on():
    widget = six()
    widget.press("clear")
    widget.set(k=4)
    assert widget.error is None and "at least 4 points" in widget.scene.problem
    assert widget.state.tool == "paint" and "Step to" not in widget.scene.status
    widget.handle([{"type": "paint", "name": "X", "panel": 0, "at": [0.5, 0.5]}] * 3)
    assert len(widget.state.X) == 12 and widget.scene.problem == ""


def test_too_few_distinct_points_are_named():
    assert "1 distinct point" in km.widgets.playground([[1, 1]] * 5, 2).scene.problem


def scribbling(X, labels, k):
    result = means(X, labels, k)
    X[:], labels[:] = 0, 0
    return result


@pytest.mark.parametrize(
    ("assign", "update"),
    [
        (nearest, means),
        (lambda *a: nearest(*a).tolist(), lambda *a: means(*a).tolist()),
        (nearest, lambda *a: means(*a).astype(np.float32)),
    ],
)
def test_right_functions_give_the_right_run_and_no_complaint(assign, update):
    widget = six(assign=assign, update=update)
    assert widget.scene.problem == ""
    assert widget.state.moments[-1].sse == pytest.approx(15.98)


def stub(*_):
    raise NotImplementedError


def broken(X, centers):
    return X[99]


def endless(*_):
    while True:
        try:
            sum(range(100))
        except Exception:
            continue


@pytest.mark.parametrize(
    ("own", "words", "moments"),
    [
        ({"assign": stub}, "assign() is not written yet", 1),
        ({"update": stub}, "update() is not written yet", 2),
        ({"assign": broken}, "return X[99]", 1),
        ({"assign": lambda X: 0}, "could not be called as assign(X, centers)", 1),
        ({"assign": lambda *a: None}, "returned None", 1),
        ({"assign": distances}, "is an array of shape (6, 2)", 1),
        ({"assign": lambda *a: nearest(*a) + 1}, "integers from 0 to 1", 1),
        ({"assign": lambda *a: nearest(*a) * np.nan}, "NaN", 1),
        ({"assign": lambda *a: nearest(*a) * 0}, "leaves a centre with no points", 1),
        ({"update": lambda *a: {0: [1, 2]}}, "is a dictionary", 2),
        ({"update": lambda *a: [[1, 2], [3]]}, "different lengths", 2),
        ({"update": lambda *a: means(*a) / 0}, "NaN or infinity", 2),
        ({"update": endless}, "still running", 2),
    ],
)
def test_a_broken_function_is_explained_and_the_run_so_far_is_kept(
    own, words, moments, monkeypatch
):
    monkeypatch.setattr(watched_run, "SECONDS", 0.2)
    widget = six(**own)
    assert words in widget.scene.problem
    assert len(widget.state.moments) == moments


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ({"update": lambda *a: means(*a) * 3}, "The SSE rose from 274 to"),
        ({"update": lambda *a: means(*a).astype(int)}, "your update(), in half-step 2"),
        ({"assign": lambda *a: distances(*a).argmax(axis=1)}, "half-step 1. Some points"),
        ({"update": scribbling}, "changed the caller's X"),
    ],
)
def test_a_wrong_function_runs_on_with_a_note(own, words):
    widget = six(**own)
    assert words in widget.scene.problem and len(widget.state.moments) > 3


def test_a_tables_columns_name_the_axes():
    [plane, _] = km.widgets.playground(pd.DataFrame(SIX, columns=["bill", "wing"])).scene.panels
    assert (plane.xlabel, plane.ylabel) == ("bill", "wing")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"X": np.ones((5, 3))}, "two features"),
        ({"X": SIX, "k": 7}, "only 6 point"),
        ({"X": np.ones((20_001, 2))}, "up to 20,000 points"),
        ({"assign": np.zeros(6)}, "the function itself"),
    ],
)
def test_bad_input_is_refused(options, words):
    with pytest.raises(ValueError, match=words):
        km.widgets.playground(**options)


def test_a_stand_in_is_not_called_yours():
    widget = six(assign=find("assign").reference, update=means)
    texts = [moment.text for moment in widget.state.moments]
    assert "the stand-in labels" in texts[1] and "your function moves" in texts[2]


def test_centres_keep_their_numbers_and_colours_as_others_come_and_go():
    widget = km.widgets.playground(SIX, centers=[[30, 0], [1, 1], [8, 8]], on_empty="drop")
    widget.set(step=99)
    widget.handle([{"type": "move", "name": "centers", "panel": 0, "index": 0, "by": [0, 0.01]}])
    assert widget.state.moments[1].colors.tolist() == [1, 1, 2, 2, 1, 2]
    placed = widget.state.centers
    widget.set(k=4)
    assert widget.state.numbers.tolist() == [1, 2, 0, 3]
    assert np.array_equal(widget.state.centers[:2], placed)
