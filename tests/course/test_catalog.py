"""An exercise is found by its file's name, and costs nothing until it is asked for."""

import subprocess
import sys

import pytest

from kmeans_edu.course import catalog


def modules_after(code):
    program = f"import sys; from kmeans_edu.course import catalog; {code}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", program], text=True).split())


def test_a_check_loads_only_its_own_exercise():
    loaded = modules_after("import kmeans_edu as km; km.check('after_assign', 'a')")
    lesson = f"{catalog.LESSONS}.lesson03_the_algorithm"
    assert {name for name in loaded if name.startswith(f"{catalog.LESSONS}.")} == {
        lesson,
        f"{lesson}.{catalog.files()['after_assign'].stem}",
    }


def test_no_exercise_loads_a_heavy_library():
    heavy = {"pandas", "matplotlib", "scipy", "sklearn", "numba", "IPython", "nbformat"}
    assert not modules_after("catalog.lessons()") & heavy


def test_every_file_is_an_exercise_or_is_shared():
    others = set(catalog.FOLDER.glob("lesson*/*.py")) - set(catalog.every_file().values())
    assert {path.name for path in others} == {"__init__.py", "shared.py"}


def test_two_files_cannot_share_a_name(tmp_path, monkeypatch):
    for path in (tmp_path / "lesson01_a/e01_twice.py", tmp_path / "lesson02_b/e04_twice.py"):
        path.parent.mkdir()
        path.touch()
    monkeypatch.setattr(catalog, "FOLDER", tmp_path)
    with pytest.raises(ValueError, match="Two exercises are called 'twice'"):
        catalog.every_file.__wrapped__()
