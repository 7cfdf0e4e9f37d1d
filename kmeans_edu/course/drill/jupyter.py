"""Shows practice in a notebook, where a widget has to bring its own maths and figures."""

import json
import re
from collections.abc import Callable
from pathlib import Path

from kmeans_edu.views.canvas.jupyter import SCRIPT, STYLE, Canvas
from kmeans_edu.views.safe_markdown import rendered


def _script() -> str:
    """A widget's script is one module, so the canvas script takes the place of its import."""
    canvas = SCRIPT.replace("export default", "return")
    script = Path(__file__).with_name("practice.js").read_text(encoding="utf-8")
    return re.sub(r"import canvas .*", lambda _: f"const canvas = (() => {{{canvas}}})();", script)


class Card(Canvas):
    _esm = _script()
    _css = STYLE + Path(__file__).with_name("practice.css").read_text(encoding="utf-8")

    def __init__(self, frame: str, handle: Callable[..., str]) -> None:
        def answer(**message: str) -> None:
            self.frame = _in_html(handle(**message))

        super().__init__(_in_html(frame), answer)


def _in_html(frame: str) -> str:
    parts = json.loads(frame)
    parts["prose"] = {name: rendered(text, typed=False) for name, text in parts["prose"].items()}
    parts["options"] = [rendered(text, typed=False) for text in parts["options"]]
    return json.dumps(parts)
