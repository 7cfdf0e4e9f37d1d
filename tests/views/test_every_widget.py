"""What holds for every widget in km.widgets, whoever adds it."""

import json
import subprocess
import sys
from base64 import b64decode

import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.views.frames import player_page
from kmeans_edu.views.widget import Widget
from tests.views.driving import gestures, uses

pytestmark = pytest.mark.filterwarnings("error")
every_widget = pytest.mark.parametrize("name", km.widgets.__all__)

NUMPY_ALONE = """
import sys
absent = "pandas matplotlib PIL scipy sklearn numba IPython ipywidgets traitlets jinja2 rich tqdm"
sys.modules.update(dict.fromkeys(absent.split()))
import kmeans_edu as km
from tests.views.driving import gestures, uses
for name in km.widgets.__all__:
    widget = getattr(km.widgets, name)()
    for event in [*gestures(widget), *(e for key in widget.controls for e in uses(widget, key))]:
        widget.handle([event])
        assert widget.error is None, (name, event, widget.error)
assert len(km.plot.panels(km.plot.points([1, 2]), km.plot.bars("ab", [1, 2])).scene.panels) == 2
"""


def shown(widget):
    assert widget.error is None, repr(widget.error)
    frame = json.loads(widget.frame, parse_constant=pytest.fail)
    return {k: value for k, value in frame.items() if k not in ("serial", "ticket", "controls")}


def changes(widget, events):
    before = shown(widget)
    widget.handle(events)
    return shown(widget) != before


def steps_to(widget, index):
    return [{"type": "choose", "name": name, "index": index} for name in widget.steppers]


def matters(widget, key):
    widget.handle(steps_to(widget, 1000))
    return sum(changes(widget, [event]) for event in uses(widget, key)) > 0


def test_they_are_built_and_driven_with_numpy_alone():
    run = subprocess.run([sys.executable, "-c", NUMPY_ALONE], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


@every_widget
def test_it_has_a_picture_alt_text_and_frames(name):
    widget = getattr(km.widgets, name)()
    assert isinstance(widget, Widget) and getattr(km.widgets, name).__doc__
    data, metadata = widget._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert len(widget.alt) > 20 and metadata["image/png"]["alt"] == widget.alt
    assert data["text/plain"] == f"<Widget: {widget.alt}>"
    assert all(panel.xlabel or panel.ylabel or not panel.axes for panel in widget.scene.panels)

    before, frames = dict(vars(widget.state)), widget.frames()
    assert all(value is before[key] for key, value in vars(widget.state).items())
    if widget.steppers or any(control.kind == "slider" for control in widget.controls.values()):
        assert len({frame.label for frame in frames}) == len(frames) > 1
        assert len(player_page(frames, widget.alt)) < 5_000_000


@every_widget
def test_every_control_and_handle_changes_the_scene(name):
    widget = getattr(km.widgets, name)()
    for event in {event["name"]: event for event in gestures(widget)}.values():
        assert changes(widget, [event]), event

    if widget.steppers:
        widget.handle(steps_to(widget, 0))
        assert changes(widget, steps_to(widget, 1000))
    # A control may matter only once others have moved, or only before they have.
    idle = [key for key in widget.controls if not matters(widget, key)]
    idle = [key for key in idle if not matters(widget, key)]
    assert [key for key in idle if not matters(getattr(km.widgets, name)(), key)] == []


def colourings(widget):
    """The cluster colours of each set of points in the scene."""
    marks = [mark for panel in widget.scene.panels for mark in panel.marks if mark.kind == "points"]
    colors = [mark.look["color"] for mark in marks]
    return [color for color in colors if color.dtype.kind == "i" and color.size > 20]


def could_be_stiller(before, after):
    """Whether the largest group that stays together has changed its colour."""
    pairs = np.column_stack([before, after[: len(before)]])
    pairs, counts = np.unique(pairs[(pairs >= 0).all(axis=1)], axis=0, return_counts=True)
    fair = pairs[:, 0] < 8  # Colours that repeat a hue are given up when they can be.
    largest = pairs[fair & (counts == counts.max(initial=0))]
    return len(largest) and (largest[:, 0] != largest[:, 1]).all()


# In the other two, a colour belongs to a centre that the learner places.
@pytest.mark.parametrize("name", sorted({*km.widgets.__all__} - {"playground", "preachers"}))
def test_colours_keep_still(name):
    widget = getattr(km.widgets, name)()
    events = [*gestures(widget)] * 3
    for key, control in widget.controls.items():
        if control.kind in ("slider", "toggle"):
            now = control.index(control.value)
            there_and_back = [*range(now, len(control.options)), *range(now + 1)[::-1], now]
            events += [{"type": "use", "name": key, "index": i} for i in there_and_back]
        elif control.kind == "button":
            events += uses(widget, key) * 3
    opening = colourings(widget)
    for event in events:
        widget.handle(steps_to(widget, 1000))
        before = colourings(widget)
        widget.handle([event, *steps_to(widget, 1000)])
        for old, new in zip(before, colourings(widget)):
            as_it_opened = any(np.array_equal(new, colors) for colors in opening)
            if len(old) <= len(new) and not as_it_opened:
                assert not could_be_stiller(old, new), event
