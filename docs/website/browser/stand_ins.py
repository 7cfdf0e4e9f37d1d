"""Pictures without matplotlib, and a toolkit without a second process."""

import json
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

import kmeans_edu as km
from browser.cells import run_cells
from kmeans_edu.views.canvas.encoding import plain
from kmeans_edu.views.picture import Picture

SECONDS = 10  # For each cell of a notebook, so that an endless loop there cannot hang a lesson.


def install() -> None:
    Picture.html = property(as_scene)  # type: ignore[assignment, method-assign]
    vars(km)["toolkit"] = toolkit


def as_scene(picture: Picture) -> str:
    """A place where the page will draw the picture with the canvas script."""
    if picture.scene is None:
        return "<p><i>This figure is drawn by matplotlib, so it shows only in a notebook.</i></p>"
    frame = plain(picture.scene) | {"alt": picture.alt, "still": True}
    return f'<div data-frame="{escape(json.dumps(frame))}"></div>'


def toolkit(*names: str) -> Any:
    """`km.toolkit`, from the notebooks that the page has put in the working folder."""
    from kmeans_edu.course.catalog import lesson_of
    from kmeans_edu.course.workspace.toolkit import Toolkit, function_exercises

    functions = {name: exercise.reference for name, exercise in function_exercises(names).items()}
    reasons, namespaces = {}, {}
    for name in functions:
        if (lesson := lesson_of(name)) not in namespaces:
            namespaces[lesson] = _after_running(Path("exercises", f"{lesson}.ipynb"))
        own = namespaces[lesson].get(name, ...)
        if verdict := km.check(name, own):
            functions[name] = own
        elif verdict.status == "wrong":
            reasons[name] = f"yours, in exercises {lesson[:2]}, does not pass its check yet"
        else:
            reasons[name] = f"yours is still to be written, in exercises {lesson[:2]}"
    return Toolkit(functions, reasons)


def _after_running(notebook: Path) -> dict[str, Any]:
    from kmeans_edu.course.checker.time_limit import TooSlow, time_limit

    namespace: dict[str, Any] = {}
    for cell in json.loads(notebook.read_bytes())["cells"] if notebook.exists() else []:
        if cell["cell_type"] == "code":
            with suppress(TooSlow), time_limit(SECONDS):
                run_cells([cell["source"], ""], namespace)
    return namespace
