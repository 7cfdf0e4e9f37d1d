import json

import numpy as np

from kmeans_edu.views.controls import Stepper, button, slider
from kmeans_edu.views.scene import Panel, Scene, number_line
from kmeans_edu.views.widget import Widget


def toy(changes=None, **parts):
    def prepare(state, changed):
        state.steps = range(12 // state.k)
        if changes is not None:
            changes.append(changed)

    def scene(state):
        panel = Panel(xlim=(0, 20), ylim=(0, 10), paint="X").centers(state.X, drag="X")
        return Scene(panel, status=f"k is {state.k}")

    usual = {"k": slider("k", range(5), 2), "X": np.array([[10, 5], [12, 5]])}
    return Widget(scene, alt="A toy", prepare=prepare, **usual | parts)


def event(kind, **detail):
    return {"type": kind, "name": "X", "panel": 0, **detail}


def test_a_batch_of_moves_is_prepared_once_and_answered_with_its_ticket():
    widget = toy(changes := [])
    moves = [event("move", index=1, at=[0.25, 0.5]), event("move", index=1, by=[0.025, 9])]
    widget.handle(moves, ticket="t")
    assert widget.state.X.tolist() == [[10, 5], [5.5, 10]]
    assert changes == [None, "X"] and json.loads(widget.frame)["ticket"] == "t"


def test_the_brush_is_round_on_the_page():
    widget = toy(X=np.array([[10.5, 5], [10, 5.5], [10.7, 5], [10, 5.7]]))
    widget.handle([event("erase", at=[0.5, 0.5])])
    assert widget.state.X.tolist() == [[10.7, 5], [10, 5.7]]


def test_axes_hold_still_during_a_drag_and_a_line_stays_a_line():
    widget = Widget(lambda s: Scene(number_line().centers(s.X, drag="X")), alt="", X=[[0], [10]])
    view = widget.scene.panels[0].view()
    widget.handle([event("move", index=1, at=[0.5, 0.9])], holding=0)
    assert np.allclose(widget.state.X, [[0], [5]]) and widget.scene.panels[0].view() == view
    widget.handle([])
    assert widget.scene.panels[0].view().x.high < 6


def test_controls_follow_the_state_without_echoing():
    widget = toy(changes := [], more=button("More", lambda state: setattr(state, "k", 4)))
    widget.press("more")
    assert json.loads(widget.frame)["controls"][0]["index"] == 4 and changes == [None, "more"]


def test_an_error_is_shown_until_the_next_good_change():
    widget = toy()
    widget.handle([{"type": "use", "name": "k", "index": 0}])
    assert "ZeroDivisionError" in json.loads(widget.frame)["error"]
    widget.handle([{"type": "use", "name": "k", "index": 1}])
    assert "error" not in json.loads(widget.frame) and widget.scene.status == "k is 1"


def test_a_stepper_stays_in_range_and_prepares_nothing():
    widget = toy(changes := [], step=Stepper("Step", over="steps"))
    widget.handle([{"type": "step", "name": "step", "by": by} for by in (-1, 9, -1)])
    assert widget.state.step == 4 and changes == [None]
    widget.set(k=4)
    assert widget.state.step == 2


def test_frames_slide_without_disturbing_the_widget():
    widget = toy(k=slider("k", [1, 2, 3], 2))
    found = [(f.label, f.scene.status, f.current) for f in widget.frames()]
    assert found == [(f"k: {k}", f"k is {k}", k == 2) for k in (1, 2, 3)]
    assert len(widget.state.steps) == 6
    assert len(toy(k=slider("k", range(1, 500))).frames()) == 60
