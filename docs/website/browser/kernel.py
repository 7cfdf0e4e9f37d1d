"""Answers the page's requests: run these cells, give a hint, move this widget."""

import json
import shutil
import sys
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

import kmeans_edu as km
from browser import stand_ins
from browser.cells import run_cells
from browser.showing import Output

FOLDER = Path("/course")
widgets: dict[str, Any] = {}  # By the cell that shows them, and their place among its outputs.

stand_ins.install()


def respond(request: str, announce: Callable[[int], object]) -> str:
    """`announce` tells the page which cell is starting, in case it never ends."""
    match json.loads(request):
        case "run", arguments:
            return json.dumps(run(**arguments, announce=announce))
        case "hint", arguments:
            return json.dumps(hint(**arguments))
        case _, arguments:
            return json.dumps(handle(**arguments))


def run(
    id: str, cells: list[str], files: dict[str, str], announce: Callable[[int], object]
) -> list[list[Output]]:
    with _among(files):
        results = run_cells(cells, {}, announce)
    for i, outputs in enumerate(results):
        for j, output in enumerate(outputs):
            if "widget" in output:
                output["id"] = f"{id} {i} {j}"
                widgets[output["id"]] = output.pop("widget")
    return results


def hint(name: str, cells: list[str], files: dict[str, str]) -> list[Output]:
    with _among(files):
        run_cells([*cells, ""], {})
        return run_cells([f"hint({name!r})"], {"hint": km.hint})[0]


def handle(message: dict[str, Any], id: str = "") -> str | None:
    """The next frame, or None if the widget belonged to a worker that has been stopped."""
    return widgets[id].handle(**message) if id in widgets else None


@contextmanager
def _among(files: dict[str, str]) -> Iterator[None]:
    """Work in a folder that holds only these files, which can be opened and imported."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    for name, content in files.items():
        (FOLDER / name).parent.mkdir(exist_ok=True)
        (FOLDER / name).write_bytes(b64decode(content))
    if str(FOLDER) not in sys.path:
        sys.path.append(str(FOLDER))
    invalidate_caches()
    with chdir(FOLDER):
        yield
