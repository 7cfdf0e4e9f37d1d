"""Carries frames and events between a widget and the canvas script, in a notebook."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets

SCRIPT = Path(__file__).with_name("canvas.js").read_text(encoding="utf-8")
STYLE = Path(__file__).with_name("canvas.css").read_text(encoding="utf-8")


class Canvas(anywidget.AnyWidget):
    _esm, _css = SCRIPT, STYLE
    # JSON text, because ipywidgets would walk through every number of a dict on each change.
    frame = traitlets.Unicode().tag(sync=True)

    def __init__(self, frame: str, handle: Callable[..., object]) -> None:
        super().__init__(frame=frame)
        self.on_msg(lambda _, message, __: handle(**message))
