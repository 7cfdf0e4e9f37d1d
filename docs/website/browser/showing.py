"""What a cell prints and displays, as the plain data that scripts/outputs.js draws."""

import re
from io import TextIOBase
from typing import Any

Output = dict[str, Any]

MOST_CHARACTERS = 20_000
MOST_OUTPUTS = 100
# The package's advice on what to do next is worded for Jupyter.
REWORDED = {
    r"Try <code>hint\(.*?\)</code>": "Press Hint",
    "Run this again for the next one": "Press Hint again for the next one",
    "save that notebook and run this cell again": "reload this page",
}


class Outputs(TextIOBase):
    """Stands in for stdout. A loop that prints for ever fills neither memory nor the page."""

    def __init__(self) -> None:
        self.items: list[Output] = []
        self.room = MOST_CHARACTERS

    def write(self, text: str) -> int:
        if text and self.room > 0:
            if not self.items or "text" not in self.items[-1]:
                self.items.append({"text": ""})
            cut = "\n… and more, which is not shown." * (len(text) >= self.room)
            self.items[-1]["text"] += text[: self.room] + cut
            self.room -= len(text)
        return len(text)

    def display(self, *values: Any) -> None:
        for value in values:
            if value is not None and len(self.items) < MOST_OUTPUTS:
                if output := _rich(value):
                    self.items.append(output)
                else:
                    self.write(f"{value!r}\n")


def _rich(value: Any) -> Output | None:
    kind = type(value)
    if hasattr(kind, "handle") and hasattr(value, "frame"):
        return {"widget": value, "frame": value.frame}
    if kind.__name__ == "Verdict":
        return {"html": _html(value), "exercise": value.name, "status": value.status}
    if kind.__name__ == "Picture":
        return {"html": value.html}
    if hasattr(kind, "_repr_html_"):
        return {"html": _html(value)}
    if hasattr(kind, "_repr_markdown_"):
        return {"markdown": value._repr_markdown_()}
    return None


def _html(value: Any) -> str:
    html = value._repr_html_()
    for jupyters, ours in REWORDED.items():
        html = re.sub(jupyters, ours, html)
    return html
