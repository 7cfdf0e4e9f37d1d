"""The learner's own copy of the course."""

import json
from pathlib import Path

from kmeans_edu.course.workspace.originals import FOLDERS, ROOT
from kmeans_edu.data.writing import write_atomically

PREDICT = "**Predict.**"


def copy_course(folder: Path) -> list[Path]:
    """Add the notebooks that `folder` lacks, and return them. No file there is ever replaced."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for your copy of the course.")
    if folder.resolve() == ROOT.resolve():
        raise ValueError(f"{folder} holds the course's originals. Name another folder for yours.")
    added = []
    for original in sorted(path for name in FOLDERS for path in (ROOT / name).glob("*.ipynb")):
        copy = folder / original.relative_to(ROOT)
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(copy, _unspoilt(original.read_bytes()))
            added.append(copy)
    return added


def _unspoilt(original: bytes) -> bytes:
    """The notebook without the outputs that its reader is asked to predict."""
    if PREDICT.encode() not in original:
        return original
    notebook, predicting = json.loads(original), False
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            text = "".join(cell["source"])
            asked, answered = text.rfind(PREDICT), text.rfind("<details>")
            predicting = asked > answered or (predicting and answered < 0)
        elif predicting:
            cell["outputs"], cell["execution_count"] = [], None
    return json.dumps(notebook, indent=1).encode()
