"""Make the learner's own copy of the course, and bring it up to date without losing their work."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kmeans_edu.course.workspace.originals import FOLDERS, ROOT
from kmeans_edu.data.writing import write_atomically

PREDICT = "**Predict.**"
# A copy's metadata holds the digest that its cells had when it was made. Version 0.1.0 wrote none,
# so the digests of its notebooks are kept in a file.
STAMP = "kmeans_edu_cells"
UNSTAMPED = Path(__file__).with_name("cells_of_0.1.0.json")

Notebook = dict[str, Any]


class Copied(NamedTuple):
    added: list[Path]
    updated: list[Path]
    behind: list[Path]  # The learner has changed these, and the course has newer ones.


def copy_course(folder: Path) -> Copied:
    """Add the missing notebooks, and replace old ones whose cells the learner has not changed."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for your copy of the course.")
    if folder.resolve() == ROOT.resolve():
        raise ValueError(f"{folder} holds the course's originals. Name another folder for yours.")
    done, unstamped = Copied([], [], []), json.loads(UNSTAMPED.read_bytes())
    for original in sorted(path for name in FOLDERS for path in (ROOT / name).glob("*.ipynb")):
        name, notebook = original.relative_to(ROOT), json.loads(original.read_bytes())
        copy, newest = folder / name, digest(notebook)
        if copy.exists():
            now, stamp = _digest_and_stamp(copy)
            given = stamp or unstamped.get(name.as_posix())
            if newest in (now, given) or not given:
                continue
            if now != given:
                done.behind.append(copy)
                continue
        (done.updated if copy.exists() else done.added).append(copy)
        notebook["metadata"][STAMP] = newest
        for cell in predicted(notebook):
            cell["outputs"], cell["execution_count"] = [], None
        write_atomically(copy, json.dumps(notebook, indent=1))
    return done


def digest(notebook: Notebook) -> str:
    """It changes with what is typed, and not with running, which can add a blank last cell."""
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    typed = [(kind, source) for kind, source in cells if source.strip()]
    return hashlib.sha256(json.dumps(typed).encode()).hexdigest()[:20]


def _digest_and_stamp(path: Path) -> tuple[str | None, str | None]:
    """A file that cannot be read has no digest, so it counts as changed."""
    try:
        notebook = json.loads(path.read_bytes())
        return digest(notebook), notebook["metadata"].get(STAMP)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None, None


def predicted(notebook: Notebook) -> Iterator[Any]:
    """The code cells whose results the reader is asked to predict."""
    predicting = False
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            text = "".join(cell["source"])
            asked, answered = text.rfind(PREDICT), text.rfind("<details>")
            predicting = asked > answered or (predicting and answered < 0)
        elif predicting:
            yield cell
