import base64
import json
import runpy
import zlib

import numpy as np
import pytest

from kmeans_edu import check, hint
from kmeans_edu.classroom.assigning.assignment import new_assignment, read_assignment
from kmeans_edu.classroom.assigning.extracts import standalone
from kmeans_edu.classroom.assigning.handout import handout
from kmeans_edu.classroom.grading.command import grade
from kmeans_edu.course import catalog
from kmeans_edu.course.checker.trial import outcome
from kmeans_edu.course.exercise import Function
from kmeans_edu.course.judging import fault
from kmeans_edu.course.running.notebook import read_notebook
from kmeans_edu.course.workspace.originals import ROOT
from tests.classroom.students import OWN, assigned, by_student, edit, needs_sandbox, notebook, write


def test_an_assignment_reads_back_as_it_was_edited(tmp_path):
    hw = assigned(tmp_path / "hw", ["lloyd,", "3,assign"])
    edit(hw / "assignment.toml", "lloyd = 3", "lloyd = 2.5")
    tasks = {task.name: task.points for task in read_assignment(hw).tasks}
    assert list(tasks) == [e.name for e in catalog.lessons()["03_the_algorithm"]] + [
        "assign",
        "lloyd",
    ]
    assert tasks["lloyd"] == 2.5
    assert read_assignment(hw).seed != new_assignment("hw", ["3"]).seed


def test_a_handout_holds_no_solution_seed_or_dead_link(tmp_path):
    hw = assigned(tmp_path / "hw", ["04"])
    text = (hw / "handout/04_build_it_handout.ipynb").read_text(encoding="utf-8")
    for secret in ("argmin", "SOLUTION", "](../", str(read_assignment(hw).seed)):
        assert secret not in text


def test_a_single_exercise_brings_what_it_needs(tmp_path):
    book = assigned(tmp_path / "hw", ["bill_sizes"]) / "handout/04_build_it_handout.ipynb"
    found = read_notebook(book.read_bytes())
    assert found.checked == {"assign", "update", "lloyd", "bill_sizes"}
    assert any("bills" in line.binds for line in found.written)
    assert book.read_text(encoding="utf-8").count("earns no points") == 3


def test_the_last_exercise_of_each_lesson_can_be_set_alone():
    for exercises in catalog.lessons().values():
        assignment = new_assignment("hw", [exercises[-1].name])
        book = handout(assignment, assignment.sheets[0])
        assert exercises[-1].name in read_notebook(json.dumps(book).encode()).checked


@pytest.mark.parametrize(
    ("choice", "words"),
    [("99", "no lesson 99"), ("loyd", "Did you mean 'lloyd'"), ("gone.py", "no file gone.py")],
)
def test_unknown_choices_are_named(choice, words):
    with pytest.raises(ValueError, match=words):
        new_assignment("hw", [choice])


def test_an_assignment_is_never_written_over(tmp_path):
    before = (assigned(tmp_path / "hw") / "assignment.toml").read_bytes()
    with pytest.raises(ValueError, match="would be lost"):
        assigned(tmp_path / "hw", ["03"])
    assert (tmp_path / "hw/assignment.toml").read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version = 1", "version = 2", "version = 1"),
        ("seed = ", "seed = -", "`seed`"),
        ("seed = ", "sead = ", "`sead`"),
        ("lloyd = 3", "lloyd = -1", "`lloyd` should be a number"),
        ("lloyd = 3", "lloyd = nan", "`lloyd` should be a number"),
        ("lloyd = 3", "loyd = 3", "`loyd`, which is not one of assign"),
        ("lloyd = 3", "lloyd = 2,5", "line 14"),
        ("megabytes = 2048", "megabytes = 0", "cannot be 0"),
    ],
)
def test_a_bad_edit_is_named(tmp_path, old, new, words):
    edit(assigned(tmp_path / "hw") / "assignment.toml", old, new)
    with pytest.raises(ValueError, match=words):
        read_assignment(tmp_path / "hw")


@needs_sandbox
def test_every_solution_earns_its_points_and_no_handout_any(tmp_path):
    hw = assigned(tmp_path / "hw", catalog.numbers())
    for student, folder in {"solved": ROOT / "solutions", "blank": hw / "handout"}.items():
        write(
            tmp_path / "class" / student, {p.name: p.read_bytes() for p in folder.glob("*.ipynb")}
        )
    blank, solved = grade(hw, tmp_path / "class", tmp_path / "results", workers=1).grades
    assert {name: r for name, r in solved.record.results.items() if r.status == "wrong"} == {}
    assert {r.status for r in solved.record.results.values()} == {"passed", "written"}
    assert {r.status for r in blank.record.results.values()} == {"not attempted"}


def test_every_stand_in_does_without_the_lessons_which_the_sandbox_hides():
    for sheet in new_assignment("all", catalog.numbers()).sheets:
        for exercise in (e for e in sheet.exercises[:-1] if isinstance(e, Function)):
            source, names = standalone(sheet, exercise), {"__name__": "__main__"}
            assert "kmeans_edu.course" not in source, exercise.name
            exec(source, names)
            smallest = exercise.inputs()[0]
            assert not fault(exercise, smallest, outcome(names[exercise.name], smallest))


def test_a_file_of_the_course_serves_as_an_instructors_own(tmp_path):
    source = catalog.files()["has_settled"].read_text(encoding="utf-8")
    write(tmp_path, {"mine.py": source.replace("has_settled", "at_rest")})
    book = assigned(tmp_path / "hw", [str(tmp_path / "mine.py")]) / "handout/mine.ipynb"
    text = book.read_text(encoding="utf-8")
    assert all(part in text for part in ("## 1. Find the bug", "def at_rest(", "old_sizes"))
    assert not any(secret in text for secret in (".all()", "What was wrong"))


class TestOwnExercises:
    @pytest.fixture
    def hw(self, tmp_path):
        return assigned(tmp_path / "hw", [str(write(tmp_path, {"mine.py": OWN}) / "mine.py")])

    def test_check_and_hint_know_them_in_the_handout(self, hw, monkeypatch):
        monkeypatch.setattr(catalog, "guests", {})
        runpy.run_path(str(hw / "handout/checks_mine.py"))
        assert check("middle", lambda X: X.mean(axis=0)).passed
        assert "the median" in check("middle", lambda X: np.median(X, axis=0)).diagnosis
        assert check("spread", lambda X: X.var(axis=0).sum() * len(X)).passed
        assert "not the spread" in check("spread", lambda X: X.var()).message
        assert "when you hand it in" in check("pairs", 1).message
        assert check("pairs", ...).status == "not attempted"
        assert "Average the rows" in repr(hint("middle"))

    def test_the_handout_holds_no_solution(self, hw):
        module = (hw / "handout/checks_mine.py").read_text(encoding="utf-8")
        recorded = zlib.decompress(base64.b64decode(module.split('"""')[3]))
        assert b"That is not the spread" in recorded
        everything = recorded + (hw / "handout/mine.ipynb").read_bytes()
        assert not any(secret in everything for secret in (b"einsum", b"Yes.", b"Names the mean"))

    @needs_sandbox
    def test_they_are_graded_and_a_mistake_is_charged_once(self, hw, tmp_path):
        work = [
            "import checks_mine\ndef middle(X): return X[0]",
            "def spread(X): return ((X - middle(X)) ** 2).sum()",
            "pairs = 100 * 99 // 2\npick = 'B'",
        ]
        grade(hw, write(tmp_path / "class", {"ada.ipynb": notebook(work)}), tmp_path / "results")
        row = by_student(tmp_path / "results")["ada"]
        assert [row[name] for name in ("middle", "spread", "pairs", "pick", "why")] == list("03110")

    @needs_sandbox
    def test_a_stand_in_is_never_the_answer_itself(self, tmp_path):
        again = """
@function_exercise(cases=cases, hints=[])
def again(X):
    "Write it once more."
    return X.mean(axis=0)
EXERCISES = [middle, again]"""
        hw = assigned(tmp_path / "hw", [str(write(tmp_path, {"mine.py": OWN + again}) / "mine.py")])
        work = {"ada.ipynb": notebook(["def again(X): return middle(X)"])}
        [ada] = grade(hw, write(tmp_path / "class", work), tmp_path / "results").grades
        assert ada.score == 0

    @pytest.mark.parametrize(
        ("old", "new", "words"),
        [
            ("EXERCISES = [", "EXERCISES = [cases, ", "nothing else in EXERCISES"),
            ("import numpy as np", "import nompy", "line 2 with ModuleNotFoundError"),
            ('"""Write `middle(X)`."""', "", "give it a docstring"),
            ('"pairs"', '"lloyd"', "one of the course's exercises"),
            ('"pairs"', '"score"', "cannot be called 'score'"),
            ("> 1e-9", "< 1e-9", "rejects its own right answer"),
            ("size=(n, 3)", "sise=3", "cannot be checked"),
        ],
    )
    def test_a_faulty_file_is_refused_before_students_see_it(self, tmp_path, old, new, words):
        write(tmp_path, {"mine.py": OWN.replace(old, new)})
        with pytest.raises(ValueError, match=words):
            assigned(tmp_path / "hw", [str(tmp_path / "mine.py")])
        assert not (tmp_path / "hw").exists()
