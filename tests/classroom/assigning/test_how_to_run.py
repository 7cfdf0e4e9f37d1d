"""A handout's first cell, where the course is not installed and where it is graded."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from kmeans_edu.classroom.assigning.assignment import new_assignment, read_assignment
from kmeans_edu.classroom.grading.scoring import score
from kmeans_edu.classroom.grading.submissions import one_submission, submissions_in
from kmeans_edu.course.workspace.originals import ROOT
from tests.classroom.students import assigned, notebook, write


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    hw = assigned(tmp_path_factory.mktemp("top") / "hw", ["first_round"])
    [path] = (hw / "handout").glob("*.ipynb")
    return path


def run_without_the_course(handout, folder, home, libraries=""):
    """-S leaves out the .pth file by which a checkout is found."""
    cells = [c for c in json.loads(handout.read_bytes())["cells"] if c["cell_type"] == "code"]
    code = ["".join(cell["source"]) for cell in cells]
    code.append("print(check('first_round', [[0, 1], [6, 2]]), check.__code__.co_filename)")
    places = {"HOME": str(home), "USERPROFILE": str(home)}
    return subprocess.run(
        [sys.executable, "-S", "-X", "utf8", "-c", "\n".join(code)],
        cwd=folder,
        env=os.environ | places | {"PYTHONPATH": str(libraries)},
        capture_output=True,
        encoding="utf-8",
    )


def test_it_runs_from_the_wheel_beside_it(handout, tmp_path):
    done = run_without_the_course(handout, handout.parent, tmp_path, Path(np.__file__).parents[1])
    assert "is right" in done.stdout, done.stderr
    assert str(tmp_path) in done.stdout
    assert "Put kmeans_edu-" in run_without_the_course(handout, tmp_path, tmp_path).stderr


def test_it_has_a_name_of_its_own_and_brings_no_notebook_of_the_course(handout):
    assert not list(ROOT.glob(f"*/{handout.name}"))
    [wheel] = handout.parent.glob("*.whl")
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if name.endswith(".ipynb")]


def test_its_first_cell_needs_no_process_when_it_is_graded(handout, tmp_path):
    class NoRunner:
        def reset(self):
            pass

    text = handout.read_text(encoding="utf-8").replace("= ...", "= [[0, 1], [6, 2]]")
    write(tmp_path, {path.name: path.read_bytes() for path in handout.parent.iterdir()})
    write(tmp_path, {handout.name: text})
    record = score(read_assignment(handout.parents[1]), one_submission(tmp_path), NoRunner())
    assert record.results["first_round"].status == "passed"


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["03_the_algorithm_handout", "04_build_it_handout"], ["class"]),
        (
            ["ada_03_the_algorithm_handout", "ada_04_build_it", "04_build_it_handout_bo"],
            ["ada", "bo"],
        ),
        (["ada/03_the_algorithm_handout (1)", "ada/Copy of 04_build_it_handout"], ["ada"]),
        (["04_build_it_handout", "kmeans_edu-0.1.0-py3-none-any.whl"], ["class"]),
    ],
)
def test_its_name_is_no_part_of_a_students(tmp_path, files, students):
    books = {
        name if ".whl" in name else f"{name}.ipynb": notebook(["sse = 1"] if "03" in name else None)
        for name in files
    }
    sheets = new_assignment("hw", ["03", "04"]).sheets
    with submissions_in(write(tmp_path / "class", books), sheets, tmp_path) as found:
        assert [each.student for each in found] == students
