"""Run the notebooks, store their outputs, and make `exercises/` from `solutions/`.

python -m kmeans_edu.course.build 03 04      # or no numbers, for every lesson
"""

import hashlib
import sys
import time
from collections import Counter
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from kmeans_edu.course.blanks import without_answers
from kmeans_edu.course.workspace.originals import ROOT
from kmeans_edu.course.workspace.save_hook import keep_pictures

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def run(notebook: nbformat.NotebookNode, folder: Path) -> None:
    """Run the cells in a new kernel, and keep the outputs that belong to the lesson."""
    notebook.metadata = nbformat.from_dict(METADATA)
    place = {"metadata": {"path": folder}}
    client = NotebookClient(notebook, timeout=300, resources=place, coalesce_streams=True)
    client.execute(transport_encryption="auto")
    keep_pictures(notebook)
    _make_repeatable(notebook)


def build(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    run(notebook, path.parent)
    nbformat.write(notebook, path)
    if path.parent.name == "solutions":
        nbformat.write(without_answers(notebook), ROOT / "exercises" / path.name)


def _make_repeatable(notebook: nbformat.NotebookNode) -> None:
    """Leave nothing that differs from one build to the next, so that diffs show real changes."""
    notebook.metadata, notebook.nbformat_minor = nbformat.from_dict(METADATA), 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not _is_passing_notice(output)]
        # Not from the whole source: an exercise's cell ids should say nothing of its answers.
        opening = cell.source[:18]
        seen[opening] += 1
        cell.id = hashlib.sha256(f"{opening}{seen[opening]}".encode()).hexdigest()[:8]
        cell.metadata = {key: cell.metadata[key] for key in ("tags",) if key in cell.metadata}


def _is_passing_notice(output: nbformat.NotebookNode) -> bool:
    """Progress and compile notices depend on the machine. A warning stays, and fails a test."""
    return output.get("name") == "stderr" and "Warning" not in output.text


def main(numbers: list[str]) -> None:
    for folder in ("solutions", "notebooks"):  # A lesson may read its exercises.
        for path in sorted((ROOT / folder).glob("*.ipynb")):
            if not numbers or path.name[:2] in numbers:
                started = time.perf_counter()
                build(path)
                seconds, size = time.perf_counter() - started, path.stat().st_size / 1000
                print(f"{folder}/{path.name}: {seconds:.1f} s, {size:.0f} kB")


if __name__ == "__main__":
    main(sys.argv[1:])
