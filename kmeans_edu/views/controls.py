"""The controls of a widget, as plain data. The canvas script draws them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, Literal

import numpy as np

State = SimpleNamespace


@dataclass(frozen=True)
class Control:
    kind: Literal["slider", "buttons", "menu", "toggle", "button"]
    label: str
    options: Mapping[str, Any] = field(default_factory=dict)  # {text: value}
    value: Any = None  # At the start.
    action: Callable[[State], object] = lambda state: None

    def index(self, value: Any) -> int:
        """Which of the options this value is."""
        for i, option in enumerate(self.options.values()):
            if option is value or np.array_equal(option, value):
                return i
        raise ValueError(f"{self.label} is {value!r}. Choose from {', '.join(self.options)}.")


def slider(label: str, values: Iterable[Any] | Mapping[str, Any], value: Any = None) -> Control:
    """Slides over the values, such as range(1, 11), or over {text: value}."""
    if not isinstance(values, Mapping):
        values = {f"{v:.4g}" if isinstance(v, float) else str(v): v for v in values}
    return _one_of("slider", label, values, value)


def choice(label: str, options: Iterable[Any] | Mapping[str, Any], value: Any = None) -> Control:
    """One of the options, or of {text: value}: buttons for a few, and a menu for many."""
    named = options if isinstance(options, Mapping) else {str(one): one for one in options}
    return _one_of("menu" if len(named) > 4 else "buttons", label, named, value)


def toggle(label: str, value: bool = False) -> Control:
    """True or False."""
    return _one_of("toggle", label, {"False": False, "True": True}, value)


def brush(*, move: bool = True) -> Control:
    """Chooses what the pointer does in a panel that has `paint`. Name this control `tool`."""
    tools = {"Move centres": "move"} if move else {}
    return choice("Pointer", tools | {"Paint": "paint", "Erase": "erase"})


def button(label: str, action: Callable[[State], object]) -> Control:
    """Calls `action(state)`, which may change anything in the state."""
    return Control("button", label, action=action)


@dataclass(frozen=True)
class Stepper:
    """Back, play, forward and a slider. Its value is an index into the list `state.<over>`."""

    label: str
    over: str
    value: int = 0
    seconds: float = 0.6  # Between steps, when playing.


def _one_of(kind: Any, label: str, options: Mapping[str, Any], value: Any) -> Control:
    control = Control(
        kind, label, options, next(iter(options.values())) if value is None else value
    )
    control.index(control.value)
    return control
