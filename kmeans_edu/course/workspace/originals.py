"""Where the course's notebooks are."""

from pathlib import Path

FOLDERS = ("notebooks", "exercises", "solutions")
WELCOME = "notebooks/00_welcome.ipynb"

# A wheel carries the notebooks inside the package. A checkout keeps them at its top.
_packaged = Path(__file__).parents[1] / "notebooks_in_wheel"
ROOT = _packaged if _packaged.is_dir() else Path(__file__).parents[3]


def course_folder() -> Path:
    """The learner's copy of the course, from a notebook inside it. Elsewhere, this folder."""
    here = Path.cwd()
    return next((each for each in (here, here.parent) if (each / "exercises").is_dir()), here)
