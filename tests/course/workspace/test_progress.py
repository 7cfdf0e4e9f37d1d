from typer.testing import CliRunner

from kmeans_edu.cli import app
from kmeans_edu.course.running.worker import Worker
from kmeans_edu.course.workspace.copying import copy_course
from kmeans_edu.course.workspace.originals import ROOT
from kmeans_edu.course.workspace.progress import progress, up_next
from tests.classroom.students import MEDIAN, NAMES, UPDATE, cells, notebook, write


def test_an_untouched_course_starts_no_process(tmp_path, monkeypatch):
    copy_course(tmp_path)
    monkeypatch.delattr(Worker, "run")
    assert {v.status for lesson in progress(tmp_path) for v in lesson.verdicts} == {"not attempted"}


def test_it_shows_what_is_solved_and_what_is_next(tmp_path):
    course = tmp_path / "my course"
    copy_course(course)
    work = {"04_build_it.ipynb": notebook(cells(update=MEDIAN)), "02_similarity.ipynb": b"{"}
    write(course / "exercises", work)
    output = CliRunner().invoke(app, ["progress", str(course)]).output
    assert "✓ passed: assign\n" in output and "✗ wrong: update, lloyd\n" in output
    assert "cannot be read: it is cut short" in output
    assert "\n1 of " in output and "Next: update, in " in output and "These are medians" in output
    narrow = CliRunner(charset="cp1252").invoke(app, ["progress", str(course)]).output
    assert "+ passed: assign" in narrow


def test_a_wrong_answer_comes_before_later_lessons(tmp_path):
    later = {"09_evaluation.ipynb": (ROOT / "solutions/09_evaluation.ipynb").read_bytes()}
    write(tmp_path / "exercises", later)
    assert up_next(list(progress(tmp_path)))[0].name == "10_choosing_k.ipynb"
    write(tmp_path / "exercises", {"04_build_it.ipynb": notebook(cells(update=MEDIAN))})
    assert up_next(list(progress(tmp_path)))[1].name == "update"


def test_a_pass_is_remembered_until_the_work_changes(tmp_path, monkeypatch):
    def solved():
        return [v.name for lesson in progress(tmp_path) for v in lesson.verdicts if v.passed]

    book = notebook(cells(update="from mine import update"))
    mine = f"import numpy as np\n{UPDATE}"
    write(tmp_path / "exercises", {"04_build_it.ipynb": book, "mine.py": mine})
    assert solved() == NAMES
    with monkeypatch.context() as patched:
        patched.delattr(Worker, "run")
        assert solved() == NAMES
    write(tmp_path / "exercises", {"mine.py": mine.replace(UPDATE, MEDIAN)})
    assert solved() == ["assign"]
    write(tmp_path / "exercises", {"04_build_it.ipynb": book.replace(b"argmin", b"argmax")})
    assert solved() == []


def test_a_folder_without_a_course_is_named(tmp_path):
    result = CliRunner().invoke(app, ["progress", str(tmp_path)])
    assert result.exit_code == 1 and "There is no course in" in result.output
