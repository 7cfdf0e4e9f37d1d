"""A live widget: a state, controls that change it, and a function from the state to a scene."""

import json
from collections.abc import Callable
from copy import copy
from itertools import groupby
from typing import Any

import numpy as np

from kmeans_edu.views.canvas import gestures
from kmeans_edu.views.canvas.encoding import plain
from kmeans_edu.views.controls import Control, State, Stepper
from kmeans_edu.views.drawing import picture
from kmeans_edu.views.frames import MOST_FRAMES, Frame
from kmeans_edu.views.picture import Picture
from kmeans_edu.views.scene import Scene

Event = dict[str, Any]


class Widget:
    """Shows `scene(state)`, and shows it again whenever the state changes.

    Each further keyword becomes an attribute of the state: a control's value, or a plain value
    that handles, buttons or `prepare` may replace. `prepare(state, changed)` runs before `scene`
    when anything but the stepper has changed (`changed` is its name, or None at the start), and
    is the place for slow work. `frames` names the control that `frames()` plays through,
    and `poster` holds values that make a better still picture than the opening ones do.

    It needs only NumPy. Whatever shows it gives `frame` to the canvas script, and gives the
    script's messages to `handle`.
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
        self.controls = {n: p for n, p in parts.items() if isinstance(p, Control)}
        self.steppers = {n: p for n, p in parts.items() if isinstance(p, Stepper)}
        sliders = [n for n, control in self.controls.items() if control.kind == "slider"]
        self._played = frames or next(iter([*self.steppers, *sliders]), None)
        self._poster = poster or {}
        self.state = State(**parts)
        for name, control in (self.controls | self.steppers).items():
            setattr(self.state, name, control.value)
        self._rng = np.random.default_rng(0)
        self._serial = 0
        self._canvas: Any = None  # Made when a notebook first shows the widget.
        self.error: Exception | None = None  # What the last change raised, if anything.

        self._changed(self.state, None)
        self._draw()
        self._send()

    def set(self, **values: Any) -> None:
        """Change the state from Python, as the controls and handles do."""
        for name, value in values.items():
            if not hasattr(self.state, name):
                raise ValueError(f"This widget has no {name!r}.")
            if name in self.controls:
                self.controls[name].index(value)
            setattr(self.state, name, value)
            self._changed(self.state, name)
        self._draw()
        self._send()

    def press(self, name: str) -> None:
        """Press a button from Python."""
        self.controls[name].action(self.state)
        self._changed(self.state, name)
        self.set()

    def handle(self, events: list[Event], ticket: str = "", holding: int | None = None) -> str:
        """Apply all that the learner did while the last frame was on its way, and give the next.

        The script sends nothing more until its `ticket` comes back, so no stale frame can queue.
        """
        try:
            for name, run in groupby(events, key=lambda event: event["name"]):
                for event in run:
                    setattr(self.state, name, self._after(event, getattr(self.state, name)))
                self._changed(self.state, name)
            self._draw(holding)
        except Exception as error:  # Jupyter would hide it in its log.
            self.error = error
        finally:
            self._send(ticket)
        return self.frame

    def frames(self) -> list[Frame]:
        """A scene for each place of the stepper or slider, or none if the widget has neither."""
        if (name := self._played) is None:
            return []
        if name in self.steppers:
            count = len(getattr(self.state, self.steppers[name].over))
            label, stops = self.steppers[name].label, [(str(i), i) for i in range(count)]
        else:
            label, stops = self.controls[name].label, list(self.controls[name].options.items())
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
        from kmeans_edu.views.canvas.jupyter import Canvas

        self._canvas = self._canvas or Canvas(self.frame, self.handle)
        still, about = self.picture()._repr_mimebundle_()
        live, manager = self._canvas._repr_mimebundle_()
        return still | live | {"text/plain": repr(self)}, about | manager

    def _imagined(self, values: dict[str, Any]) -> Scene:
        """The scene that these values would give, leaving the state as it is."""
        state = copy(self.state)
        for name, value in values.items():
            setattr(state, name, value)
            self._changed(state, name)
        return self._scene_of(state)

    def _after(self, event: Event, value: Any) -> Any:
        if event["type"] == "press":
            self.controls[event["name"]].action(self.state)
            return value
        if event["type"] == "use":
            return list(self.controls[event["name"]].options.values())[event["index"]]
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

    def _changed(self, state: State, name: str | None) -> None:
        if name not in self.steppers:
            self._prepare(state, name)
        for stepper in self.steppers:
            setattr(state, stepper, self._in_range(state, stepper, getattr(state, stepper)))

    def _in_range(self, state: State, stepper: str, index: int) -> int:
        return max(0, min(index, len(getattr(state, self.steppers[stepper].over)) - 1))

    def _draw(self, holding: int | None = None) -> None:
        scene = self._scene_of(self.state)
        if holding is not None:  # Axes that rescaled during a drag would run from the pointer.
            scene.panels[holding].fixed = self.scene.panels[holding].view()
        self._plain = plain(scene)
        self.scene: Scene = scene
        self.error = None

    def _send(self, ticket: str = "") -> None:
        self._serial += 1
        frame = self._plain | {"alt": self.alt, "ticket": ticket, "serial": self._serial}
        frame |= {"tool": getattr(self.state, "tool", "paint"), "brush": gestures.BRUSH}
        for mark in (mark for panel in self.scene.panels for mark in panel.marks):
            if (name := mark.look.get("pick")) and getattr(self.state, name) is not None:
                frame["picked"] = int(getattr(self.state, name))  # The keys go on from here.
        if self.error:
            frame["error"] = f"{type(self.error).__name__}: {self.error}"
        frame["controls"] = [
            {"name": name, "kind": one.kind, "label": one.label, "options": list(one.options)}
            | ({"index": one.index(getattr(self.state, name))} if one.options else {})
            for name, one in self.controls.items()
        ]
        for name, stepper in self.steppers.items():
            index, last = getattr(self.state, name), len(getattr(self.state, stepper.over)) - 1
            frame["stepper"] = {
                "name": name,
                "index": int(index),
                "last": last,
                "text": f"{stepper.label} {index} of {last}",
                "seconds": stepper.seconds,
            }
        self.frame: str = json.dumps(frame, separators=(",", ":"))
        if self._canvas:
            self._canvas.frame = self.frame
