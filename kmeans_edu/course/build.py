"""Write `exercises/` and `solutions/` from the exercise files, and store the notebooks' outputs.

python -m kmeans_edu.course.build 03 04             # or no numbers, for every lesson
python -m kmeans_edu.course.build exercises 03      # leaves the lesson itself alone
"""

import hashlib
import sys
import time
from collections import Counter
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from kmeans_edu.course import catalog
from kmeans_edu.course.cells import METADATA, lesson_notebook
from kmeans_edu.course.workspace.originals import ROOT
from kmeans_edu.course.workspace.save_hook import keep_pictures

ONLY_DRAWS = "# Draw"  # The first line is all that a folded cell shows.


def run(notebook: nbformat.NotebookNode, folder: Path) -> None:
    """Run the cells in a new kernel, and keep the outputs that belong to the lesson."""
    notebook.metadata = nbformat.from_dict(METADATA)
    place = {"metadata": {"path": folder}}
    client = NotebookClient(notebook, timeout=300, resources=place, coalesce_streams=True)
    client.execute(transport_encryption="auto")
    keep_pictures(notebook)
    _make_repeatable(notebook)


def build_exercises(lesson: str) -> None:
    nbformat.write(lesson_notebook(lesson), ROOT / "exercises" / f"{lesson}.ipynb")
    _store(lesson_notebook(lesson, solved=True), ROOT / "solutions" / f"{lesson}.ipynb")


def build_lesson(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    seen: Counter[str] = Counter()
    for cell in notebook.cells:  # Ids that outlast most edits keep diffs small.
        opening = cell.source[:18]
        seen[opening] += 1
        cell.id = hashlib.sha256(f"{opening}{seen[opening]}".encode()).hexdigest()[:8]
    _store(notebook, path)


def _store(notebook: nbformat.NotebookNode, path: Path) -> None:
    started = time.perf_counter()
    run(notebook, path.parent)
    nbformat.write(notebook, path)
    seconds, size = time.perf_counter() - started, path.stat().st_size / 1000
    print(f"{path.relative_to(ROOT)}: {seconds:.1f} s, {size:.0f} kB")


def _make_repeatable(notebook: nbformat.NotebookNode) -> None:
    """Leave nothing that differs from one build to the next, so that diffs show real changes."""
    notebook.metadata, notebook.nbformat_minor = nbformat.from_dict(METADATA), 5
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not _is_passing_notice(output)]
        cell.metadata = {key: cell.metadata[key] for key in ("tags", "alt") if key in cell.metadata}
        _prepare_drawing(cell)


def _prepare_drawing(cell: nbformat.NotebookNode) -> None:
    """Fold a cell that only draws, and give a figure of plain matplotlib its cell's `alt`."""
    if cell.cell_type == "code" and cell.source.startswith(ONLY_DRAWS):
        cell.metadata["jupyter"] = {"source_hidden": True}  # For JupyterLab and VS Code.
        cell.metadata["tags"] = sorted({*cell.metadata.get("tags", []), "hide-input"})  # The site.
    for output in cell.get("outputs", []):
        if "alt" in cell.metadata and "image/png" in output.get("data", {}):
            output.metadata["image/png"] = {"alt": cell.metadata["alt"]}


def _is_passing_notice(output: nbformat.NotebookNode) -> bool:
    """Progress and compile notices depend on the machine. A warning stays, and fails a test."""
    return output.get("name") == "stderr" and "Warning" not in output.text


def main(words: list[str]) -> None:
    numbers = [word.zfill(2) for word in words if word != "exercises"]
    for lesson in catalog.lesson_names():  # These come first: a lesson may read its exercises.
        if not numbers or lesson[:2] in numbers:
            build_exercises(lesson)
    for path in [] if "exercises" in words else sorted((ROOT / "notebooks").glob("*.ipynb")):
        if not numbers or path.name[:2] in numbers:
            build_lesson(path)


if __name__ == "__main__":
    main(sys.argv[1:])
