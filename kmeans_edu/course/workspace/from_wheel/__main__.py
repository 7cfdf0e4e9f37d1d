"""A handout's first cell runs this from inside the wheel, where the course is not installed.

The course is unpacked and not installed, so that the handout gets its instructor's version, and
no library of a hub's or Colab's is replaced. pip is asked only for what is missing.
"""

import hashlib
import importlib
import site
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

OLDEST_PYTHON = (3, 11)
MODULES = {"scikit-learn": "sklearn"}


def make_ready(wheel: Path, needs: Sequence[str]) -> None:
    if "kmeans_edu" in sys.modules:
        return
    if sys.version_info < OLDEST_PYTHON:
        raise RuntimeError("This needs Python 3.11 or newer. Use the course's website, or Colab.")
    if missing := [name for name in needs if not find_spec(MODULES.get(name, name))]:
        _install(missing)
    sys.path.insert(0, str(_unpacked(wheel)))
    importlib.invalidate_caches()
    print("The course is ready.")


def _unpacked(wheel: Path) -> Path:
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()[:12]
    folder = Path.home() / ".cache" / "kmeans_edu" / digest
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(Path(scratch, "whole"))
            with suppress(OSError):  # Another notebook has just done the same.
                Path(scratch, "whole").rename(folder)
    return folder


def _install(names: Sequence[str]) -> None:
    print(f"Installing {', '.join(names)}. This takes a minute, and only once.")
    if not find_spec("pip"):  # An environment that uv made.
        subprocess.run([sys.executable, "-m", "ensurepip"], capture_output=True)
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--prefer-binary", *names]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RuntimeError(
            f"{done.stderr[-1000:]}\nInstall {', '.join(names)} for {sys.executable}, and run this "
            "cell again. Or use the course's website, which needs nothing."
        )
    if site.ENABLE_USER_SITE:  # On a hub, pip may have made that folder only now.
        site.addsitedir(site.getusersitepackages())
    if "anywidget" in names:
        print("To see widgets, save the notebook and reload the page.")


if __name__ == "__main__":
    make_ready(next(p for p in Path(__file__).parents if p.is_file()), globals().get("needs", ()))
