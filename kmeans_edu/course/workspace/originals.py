"""Where the course's notebooks are."""

from pathlib import Path

FOLDERS = ("notebooks", "exercises", "solutions")
WELCOME = "notebooks/00_welcome.ipynb"

# A wheel carries the notebooks inside the package. A checkout keeps them at its top.
_packaged = Path(__file__).parents[1] / "notebooks_in_wheel"
ROOT = _packaged if _packaged.is_dir() else Path(__file__).parents[3]
