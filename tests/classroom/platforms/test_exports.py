"""The exports, run by real nbgrader and on Gradescope's documented layout."""

import io
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import Distribution
from pathlib import Path

import nbformat
import pytest

from kmeans_edu.classroom.assigning.assignment import new_assignment, read_assignment
from kmeans_edu.classroom.assigning.wheel import own_wheel, wheel_name
from kmeans_edu.classroom.grading.submissions import one_submission
from kmeans_edu.classroom.hidden_tests import require
from kmeans_edu.classroom.platforms import gradescope, nbgrader
from kmeans_edu.course import catalog
from kmeans_edu.course.running.worker import Worker
from tests.classroom.students import (
    MEDIAN,
    OWN,
    UPDATE,
    assigned,
    cells,
    needs_sandbox,
    notebook,
    write,
)

PACKAGES = sysconfig.get_path("purelib")
# It is right only for a user who is not root, and who can open neither the seed nor the results.
CAREFUL = """import os
def assign(X, centers):
    private = "source/assignment.toml", "results", "submission_metadata.json"
    assert os.getuid() and not any(os.access("/autograder/" + p, os.R_OK) for p in private)
    assert not os.access("/autograder", os.W_OK) and not os.access("/autograder/results", os.W_OK)
    assert not os.access(km.__path__[0] + "/course/lessons", os.R_OK)
    return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)"""


@pytest.fixture(scope="module")
def autograder(tmp_path_factory):
    """/autograder, as Gradescope and setup.sh leave it, but borrowing our dependencies."""
    top = tmp_path_factory.mktemp("autograder")
    hw = assigned(tmp_path_factory.mktemp("course") / "hw")
    gradescope.write_autograder(read_assignment(hw), hw)
    with zipfile.ZipFile(hw / "gradescope.zip") as archive:
        archive.extractall(top / "source")
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111
    shutil.copy(top / "source/run_autograder", top)
    venv.create(top / "venv", symlinks=os.name == "posix")
    [packages] = (top / "venv").rglob("site-packages")
    [wheel] = (top / "source").glob("*.whl")
    shutil.unpack_archive(wheel, packages, "zip")
    write(packages, {"borrowed.pth": PACKAGES})
    top.chmod(0o755)
    return top


@needs_sandbox
@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="Gradescope's autograder needs root")
def test_run_autograder(autograder):
    greedy = "def lloyd(X, centers, max_iter=300):\n    a = np.ones(8 * 10**7)\n    while a[0]: 1"
    work = notebook(cells(assign=CAREFUL, update=MEDIAN, lloyd=greedy))
    write(autograder, {"submission/mine.ipynb": work, "submission_metadata.json": "{}"})
    shown = ["/usr", "/bin", "/lib", "/lib64", "/etc", sys.base_prefix, PACKAGES]
    parents = sorted({str(parent) for path in shown for parent in Path(path).parents} - {"/"})
    command = [
        *("bwrap", "--unshare-pid", "--unshare-net", "--proc", "/proc", "--dev", "/dev"),
        *("--perms", "1777", "--tmpfs", "/tmp"),
        *(word for path in parents for word in ("--dir", path)),
        *(word for path in shown for word in ("--ro-bind-try", path, path)),
        *("--bind", autograder, "/autograder", "--chdir", "/autograder", "bash", "run_autograder"),
    ]
    subprocess.run(command, check=True, env={"PATH": os.environ["PATH"]})
    results = json.loads((autograder / "results/results.json").read_bytes())
    assert [(t["name"], t["score"], t["max_score"]) for t in results["tests"]] == [
        ("assign", 3, 3),
        ("update", 0, 3),
        ("lloyd", 0, 3),
    ]
    assert results["score"] == 3
    assert "These are medians" in results["tests"][1]["output"]
    assert "too much memory" in results["tests"][2]["output"]


def test_gradescope_gets_a_result_before_its_own_time_runs_out(tmp_path, monkeypatch):
    monkeypatch.setattr(gradescope, "SECONDS", 1)
    assignment = new_assignment("hw", ["first_round", "assign", "same_clustering"])
    work = {
        "03.ipynb": notebook(["first_round = 0"]),
        "04.ipynb": notebook(cells(before=["while True: pass"])),
    }
    with Worker() as worker:
        record = gradescope.scored_in_time(
            assignment, one_submission(write(tmp_path, work)), worker
        )
    results = gradescope.results(assignment, record)
    assert "Time ran out" in results["output"]
    assert [(test["output"][:9], test["visibility"]) for test in results["tests"]] == [
        ("Not right", "visible"),
        ("This coul", "visible"),
        ("This coul", "after_published"),
    ]


def test_an_installed_wheel_packs_the_same_wheel_again(autograder, tmp_path):
    [python] = (autograder / "venv").glob("*/python" + sysconfig.get_config_var("EXE"))
    code = "import sys, kmeans_edu.classroom.assigning.wheel as w\n"
    code += "sys.stdout.buffer.write(w.own_wheel())"
    again = subprocess.run([python, "-c", code], cwd=tmp_path, capture_output=True, check=True)
    [first] = (autograder / "source").glob("*.whl")
    with zipfile.ZipFile(first) as one, zipfile.ZipFile(io.BytesIO(again.stdout)) as other:
        assert {m.filename: m.CRC for m in one.infolist()} == {
            m.filename: m.CRC for m in other.infolist()
        }


def test_the_wheel_describes_itself(tmp_path):
    name, content = wheel_name(), own_wheel()
    shutil.unpack_archive(write(tmp_path, {name: content}) / name, tmp_path, "zip")
    wheel = Distribution.at(next(tmp_path.glob("*.dist-info")))
    assert wheel.entry_points.names == {"kmeans-edu"}
    assert any(requirement.startswith("numpy") for requirement in wheel.requires)
    assert all(file.size in (None, file.locate().stat().st_size) for file in wheel.files)
    assert any(file.match("exercises/04_build_it.ipynb") for file in wheel.files)


def test_nbgrader_gives_a_solved_copy_full_marks_and_a_blank_one_none(tmp_path, monkeypatch):
    pytest.importorskip("nbgrader")
    from nbgrader.api import Gradebook
    from nbgrader.converters import Autograde, GenerateAssignment
    from nbgrader.coursedir import CourseDirectory

    hw = assigned(tmp_path / "hw", ["predict_one", "same_clustering", "trusting_code"])
    nbgrader.write_source(read_assignment(hw), hw)
    course = hw / "nbgrader"
    # It takes seconds to look up this label for a new database, which only a migration reads.
    monkeypatch.setattr("nbgrader.api.get_alembic_version", lambda: "unused")
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    GenerateAssignment(CourseDirectory(root=str(course), assignment_id="hw")).start()
    release = (course / "release/hw/04_build_it.ipynb").read_text(encoding="utf-8")
    assert "require(" not in release and "best, smallest" not in release
    shutil.copytree(course / "release", course / "submitted/blank")
    shutil.copytree(course / "source", course / "submitted/solved")
    Autograde(CourseDirectory(root=str(course), assignment_id="hw")).start()
    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        found = {
            work.student.id: (work.code_score, work.max_code_score, work.max_written_score)
            for work in book.assignment_submissions("hw")
        }
    assert found == {"blank": (0, 4, 3), "solved": (4, 4, 3)}


def test_own_exercises_pass_their_nbgrader_tests(tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "guests", {})
    assignment = new_assignment("hw", [str(write(tmp_path, {"mine.py": OWN}) / "mine.py")])
    nbgrader.write_source(assignment, tmp_path)
    source = tmp_path / "nbgrader/source/hw"
    monkeypatch.chdir(source)
    monkeypatch.syspath_prepend(source)
    monkeypatch.delitem(sys.modules, "checks_mine", raising=False)
    code = [c.source for c in nbformat.read("mine.ipynb", 4).cells if c.cell_type == "code"]
    exec("\n".join(code), {"display": id})
    with pytest.raises(AssertionError, match="`pairs` is not right"):
        require("pairs", 5000, 1, "private/hw/mine.py")
    assert str(assignment.seed) not in "".join(code)


def test_every_lesson_has_an_answer_cell_for_each_exercise(tmp_path):
    nbgrader.write_source(new_assignment("all", catalog.numbers()), tmp_path)
    for lesson, exercises in catalog.lessons().items():
        book = json.loads((tmp_path / f"nbgrader/source/all/{lesson}.ipynb").read_bytes())
        labels = [cell["metadata"].get("nbgrader", {}) for cell in book["cells"]]
        answers = [label["grade_id"] for label in labels if label.get("solution")]
        assert answers == [exercise.name for exercise in exercises]


def test_a_hidden_test_rejects_a_wrong_answer():
    right, wrong = {}, {}
    exec(f"import numpy as np\n{UPDATE}", right)
    exec(f"import numpy as np\n{MEDIAN}", wrong)
    require("update", right["update"], 5)
    with pytest.raises(AssertionError, match="medians"):
        require("update", wrong["update"], 5)
