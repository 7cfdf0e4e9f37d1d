"""The events that the canvas script sends, for tests that stand in for a learner."""

import numpy as np

from kmeans_edu.views.scene import as_plane


def uses(widget, name):
    """Ways to use a control: a press, or a move to each end of its range."""
    if options := widget.controls[name].options:
        return [{"type": "use", "name": name, "index": i} for i in (0, len(options) - 1)]
    return [{"type": "press", "name": name}]


def gestures(widget):
    """One event for each thing in the scene that answers the pointer."""
    for i, panel in enumerate(widget.scene.panels):
        for mark in panel.marks:
            if name := mark.look.get("drag"):
                yield {"type": "move", "name": name, "panel": i, "index": 0, "at": [0.03, 0.96]}
            if name := mark.look.get("pick"):
                index = 1 if getattr(widget.state, name) == 0 else 0
                yield {"type": "choose", "name": name, "index": index}
        if panel.paint:
            yield {"type": "paint", "name": panel.paint, "panel": i, "at": [0.5, 0.5]}


def use(widget, label, text=None):
    """Work the control with this label: press it, switch it, or choose the option `text`."""
    [(name, control)] = [pair for pair in widget.controls.items() if pair[1].label == label]
    if control.kind == "button":
        return send(widget, type="press", name=name)
    text = not getattr(widget.state, name) if text is None else text
    return send(widget, type="use", name=name, index=list(control.options).index(str(text)))


def drag(widget, index, to):
    """Drag a handle in the first panel, to a place in the data's units."""
    [name] = {mark.look.get("drag") for mark in widget.scene.panels[0].marks} - {None}
    return send(widget, type="move", name=name, index=index, panel=0, at=_within(widget, to))


def paint(widget, *places):
    for place in places:
        send(widget, type="paint", name="X", panel=0, at=_within(widget, place))


def step(widget, by=1):
    [name] = widget.steppers
    return send(widget, type="step", name=name, by=by)


def play(widget):
    """The status at each step, from the first to the last."""
    statuses = [step(widget, -1000)]
    [(name, stepper)] = widget.steppers.items()
    while getattr(widget.state, name) < len(getattr(widget.state, stepper.over)) - 1:
        statuses.append(step(widget))
    return statuses


def send(widget, **event):
    widget.handle([event])
    assert widget.error is None, repr(widget.error)
    return widget.scene.status


def _within(widget, place):
    [at] = widget.scene.panels[0].view().fractions(as_plane([place]))
    assert np.all((at >= 0) & (at <= 1)), f"{place} is out of the pointer's reach."
    return at.tolist()
