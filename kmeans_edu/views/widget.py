"""A live widget: a state, controls that change it, and a function from the state to a scene."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from itertools import groupby
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import numpy as np
import traitlets

from kmeans_edu.views.canvas import gestures
from kmeans_edu.views.canvas.encoding import plain
from kmeans_edu.views.controls import State, Stepper, toolbar
from kmeans_edu.views.drawing import picture
from kmeans_edu.views.frames import MOST_FRAMES, Frame
from kmeans_edu.views.picture import Picture
from kmeans_edu.views.scene import Scene

Event = dict[str, Any]


class Canvas(anywidget.AnyWidget):
    _esm = (Path(__file__).parent / "canvas" / "canvas.js").read_text(encoding="utf-8")
    _css = (Path(__file__).parent / "canvas" / "canvas.css").read_text(encoding="utf-8")
    # JSON text, because ipywidgets would walk through every number of a dict on each change.
    frame = traitlets.Unicode("null").tag(sync=True)


class Widget:
    """Shows `scene(state)`, and shows it again whenever the state changes.

    Each further keyword becomes an attribute of the state: a control's value, or a plain value
    that handles, buttons or `prepare` may replace. `prepare(state, changed)` runs before `scene`
    when anything but the stepper has changed (`changed` is its name, or None at the start), and
    is the place for slow work. `frames` names the control that the website plays through,
    and `poster` holds values that make a better still picture than the opening ones do.
    """

    def __init__(
        self,
        scene: Callable[[State], Scene],
        /,
        *,
        alt: str,
        prepare: Callable[[State, str | None], object] = lambda state, changed: None,
        frames: str | None = None,
        poster: dict[str, Any] | None = None,
        **parts: Any,
    ) -> None:
        self.alt, self._scene_of, self._prepare = alt, scene, prepare
        self.controls = {n: p for n, p in parts.items() if isinstance(p, ipywidgets.Widget)}
        self.steppers = {n: p for n, p in parts.items() if isinstance(p, Stepper)}
        sliders = [n for n, p in parts.items() if isinstance(p, ipywidgets.SelectionSlider)]
        self._played = frames or next(iter([*self.steppers, *sliders]), None)
        self._poster = poster or {}
        self.state = State(**parts)
        for name, control in (self.controls | self.steppers).items():
            setattr(self.state, name, getattr(control, "value", None))
        self._rng = np.random.default_rng(0)
        self._serial, self._syncing = 0, False
        self.error: Exception | None = None  # What the last change raised, if anything.

        self.canvas = Canvas()
        self._changed(self.state, None)
        self._draw()
        self._send()
        self.canvas.on_msg(lambda _, message, __: self.handle(**message))
        for name, control in self.controls.items():
            if isinstance(control, ipywidgets.Button):
                control.on_click(lambda _, name=name: self._press(name))
            else:
                control.observe(lambda change, name=name: self._use(name, change.new), "value")
        bar = toolbar(self.controls.values())
        self.box = ipywidgets.VBox([bar, self.canvas])

    def set(self, **values: Any) -> None:
        """Change the state from Python, as the controls and handles do."""
        for name, value in values.items():
            if not hasattr(self.state, name):
                raise ValueError(f"This widget has no {name!r}.")
            setattr(self.state, name, value)
            self._changed(self.state, name)
        self._draw()
        self._send()

    def handle(self, events: list[Event], ticket: str = "", holding: int | None = None) -> None:
        """Apply all that the learner did while the last frame was on its way, and draw once.

        The script sends nothing more until its `ticket` comes back, so no stale frame can queue.
        """
        with self._showing(ticket, holding):
            for name, run in groupby(events, key=lambda event: event["name"]):
                for event in run:
                    setattr(self.state, name, self._after(event, getattr(self.state, name)))
                self._changed(self.state, name)

    def frames(self) -> list[Frame]:
        """A scene for each place of the stepper or slider, or none if the widget has neither."""
        if (name := self._played) is None:
            return []
        if name in self.steppers:
            count = len(getattr(self.state, self.steppers[name].over))
            label, stops = self.steppers[name].label, [(str(i), i) for i in range(count)]
        else:
            label, stops = self.controls[name].description, list(self.controls[name].options)
        frames = []
        for i in np.linspace(0, len(stops) - 1, min(len(stops), MOST_FRAMES)).round().astype(int):
            text, value = stops[i]
            current = bool(value == getattr(self.state, name))
            frames.append(Frame(f"{label}: {text}", self._imagined({name: value}), current))
        return frames

    def picture(self) -> Picture:
        """What stands in for the widget where no kernel runs."""
        return picture(self._imagined(self._poster) if self._poster else self.scene, alt=self.alt)

    def __repr__(self) -> str:
        return f"<Widget: {self.alt}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still, about = self.picture()._repr_mimebundle_()
        return still | self.box._repr_mimebundle_() | {"text/plain": repr(self)}, about

    def _imagined(self, values: dict[str, Any]) -> Scene:
        """The scene that these values would give, leaving the state as it is."""
        state = copy(self.state)
        for name, value in values.items():
            setattr(state, name, value)
            self._changed(state, name)
        return self._scene_of(state)

    def _after(self, event: Event, value: Any) -> Any:
        if event["type"] == "choose":
            return event["index"]
        if event["type"] == "step":
            return self._in_range(self.state, event["name"], value + event["by"])
        view = self.scene.panels[event["panel"]].view()
        if event["type"] == "move":
            return gestures.moved(value, view, event)
        if event["type"] == "paint":
            return gestures.painted(value, view, event["at"], self._rng)
        return gestures.erased(value, view, event["at"])

    def _use(self, name: str, value: Any) -> None:
        if not self._syncing:
            with self._showing():
                setattr(self.state, name, value)
                self._changed(self.state, name)

    def _press(self, name: str) -> None:
        with self._showing():
            self.controls[name].action(self.state)
            self._changed(self.state, name)

    def _changed(self, state: State, name: str | None) -> None:
        if name not in self.steppers:
            self._prepare(state, name)
        for stepper in self.steppers:
            setattr(state, stepper, self._in_range(state, stepper, getattr(state, stepper)))

    def _in_range(self, state: State, stepper: str, index: int) -> int:
        return max(0, min(index, len(getattr(state, self.steppers[stepper].over)) - 1))

    @contextmanager
    def _showing(self, ticket: str = "", holding: int | None = None) -> Iterator[None]:
        """Show the result of a change. Jupyter would hide a callback's error in its log."""
        try:
            yield
            self._draw(holding)
        except Exception as error:
            self.error = error
        finally:
            self._send(ticket)

    def _draw(self, holding: int | None = None) -> None:
        scene = self._scene_of(self.state)
        if holding is not None:  # Axes that rescaled during a drag would run from the pointer.
            scene.panels[holding].fixed = self.scene.panels[holding].view()
        self._plain = plain(scene)
        self.scene: Scene = scene
        self.error = None
        self._syncing = True
        try:
            for name, control in self.controls.items():
                if control.has_trait("value"):
                    control.value = getattr(self.state, name)
        finally:
            self._syncing = False

    def _send(self, ticket: str = "") -> None:
        self._serial += 1
        frame = self._plain | {"alt": self.alt, "ticket": ticket, "serial": self._serial}
        frame |= {"tool": getattr(self.state, "tool", "paint"), "brush": gestures.BRUSH}
        for mark in (mark for panel in self.scene.panels for mark in panel.marks):
            if (name := mark.look.get("pick")) and getattr(self.state, name) is not None:
                frame["picked"] = int(getattr(self.state, name))  # The keys go on from here.
        if self.error:
            frame["error"] = f"{type(self.error).__name__}: {self.error}"
        for name, stepper in self.steppers.items():
            index, last = getattr(self.state, name), len(getattr(self.state, stepper.over)) - 1
            frame["stepper"] = {
                "name": name,
                "index": int(index),
                "last": last,
                "text": f"{stepper.label} {index} of {last}",
                "seconds": stepper.seconds,
            }
        self.canvas.frame = json.dumps(frame, separators=(",", ":"))
