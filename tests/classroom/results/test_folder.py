"""Nothing of the instructor's is lost."""

import shutil
from pathlib import Path

import pytest

from kmeans_edu.classroom.grading.command import grade
from tests.classroom.results.essays import page, scores, work
from tests.classroom.students import assigned, by_student, edit, notebook, write

FIRST = {"damaged": "", "right": "1", "tardy": "1", "wrong": "0"}


def pages(tmp_path):
    return {path.stem for path in (tmp_path / "out/feedback").iterdir()}


def test_late_work_joins_the_class_and_stays_in_it(run, tmp_path):
    run()
    shutil.rmtree(tmp_path / "class")
    assert "Kept from earlier runs: 4" in run({"one.ipynb": work("c")}, "late").remarks[0]
    (tmp_path / "late/one.ipynb").unlink()
    run({"two.ipynb": work("a")}, "late")
    assert scores(tmp_path) == FIRST | {"one": "1", "two": "0"}
    edit(tmp_path / "hw/assignment.toml", "same_clustering = 1", "same_clustering = 2")
    run()
    assert scores(tmp_path)["one"] == "2" and pages(tmp_path) == {*FIRST, "one", "two"}


def test_work_handed_in_again_replaces_the_old_and_that_is_said(run, tmp_path):
    run()
    done = run({"damaged_13_9_a.ipynb": work("c")}, "again")
    assert scores(tmp_path) == FIRST | {"damaged": "1"}
    assert "Earlier work is replaced: damaged" in done.remarks
    assert "could not grade" in (tmp_path / "out/kept/grades-1.csv").read_text(encoding="utf-8")


def test_one_late_notebook_keeps_the_students_other_notebooks(tmp_path):
    hw = assigned(tmp_path / "hw", ["after_assign", "same_clustering"])
    for source, answer in [("class", "after_assign = 'a'"), ("late", "same_clustering = 'c'")]:
        folder = write(tmp_path / source, {"ada.ipynb": notebook([answer])})
        grade(hw, folder, tmp_path / "out", sandbox=False, workers=1)
    assert scores(tmp_path) == {"ada": "2"}
    grade(hw, folder, tmp_path / "out", sandbox=False, workers=1)
    assert scores(tmp_path) == {"ada": "2"}


def test_a_kept_student_is_not_graded_by_rules_that_have_changed(run, tmp_path):
    run()
    edit(tmp_path / "hw/assignment.toml", "seed = ", "seed = 1 # ")
    run({"one.ipynb": work("c")}, "late")
    assert by_student(tmp_path / "out")["tardy"]["status"] == "could not grade"


def test_no_stale_page_stays(run, tmp_path):
    run()
    run({"stray.ipynb": work("c")}, "late")
    (tmp_path / "class/wrong_14_4_a.ipynb").unlink()
    table = tmp_path / "out/grades.csv"
    lines = table.read_bytes().splitlines(keepends=True)
    table.write_bytes(b"".join(line for line in lines if b"stray" not in line))
    assert "Taken off the list: stray, wrong" in run({}).remarks
    assert pages(tmp_path) == scores(tmp_path).keys() == {"damaged", "right", "tardy"}


def test_an_unrelated_table_or_another_assignments_results_are_refused(run, tmp_path):
    table = write(tmp_path, {"out/grades.csv": "name,term grade\nsomeone,A\n"}) / "out/grades.csv"
    with pytest.raises(ValueError, match="would be lost"):
        run()
    assert list((tmp_path / "out").iterdir()) == [table]
    table.unlink()
    run()
    with pytest.raises(ValueError, match="holds the results of hw"):
        grade(assigned(tmp_path / "hw2"), tmp_path / "class", tmp_path / "out", sandbox=False)


def test_an_edited_score_stops_the_run_until_it_is_an_adjustment(run, tmp_path):
    run()
    edit(tmp_path / "out/grades.csv", "tardy,graded,1,4,1,0", "tardy,graded,3,4,1,2")
    edit(tmp_path / "out/grades.csv", "could not grade,", "could not grade,2.5")
    rows = "damaged,total,2.5,\ntardy,trusting_code,2,"
    with pytest.raises(ValueError, match=f"delete grades.csv.\n{rows}$"):
        run()
    assert scores(tmp_path)["tardy"] == "3"
    write(tmp_path, {"hw/adjustments.csv": f"student,exercise,points,reason\n{rows}"})
    run()
    assert scores(tmp_path) == FIRST | {"tardy": "3", "damaged": "2.5"}


def test_any_other_file_of_theirs_is_set_aside(run, tmp_path):
    write(tmp_path, {"out/class.html": "Mine", "out/feedback/notes.txt": "Mine"})
    run()
    edit(tmp_path / "out/grades.csv", ",late,", ",late,spoke to me")
    edit(tmp_path / "out/feedback/right.html", "</body>", "Well done</body>")
    assert len(run().remarks) == 2 and run().remarks == []
    assert "Well done" not in page(tmp_path, "right")
    for name, words in [
        ("kept/class-1.html", "Mine"),
        ("feedback/notes.txt", "Mine"),
        ("kept/grades-1.csv", "spoke to me"),
        ("kept/feedback/right-1.html", "Well done"),
    ]:
        assert words in (tmp_path / "out" / name).read_text(encoding="utf-8")


def test_results_of_the_first_version_do_not_shrink_either(tmp_path):
    stored = Path(__file__).parents[2] / "released/stored"
    hw = shutil.copytree(stored / "hw1", tmp_path / "hw1")
    late = write(tmp_path / "late", {"one.ipynb": work("c")})
    with pytest.raises(ValueError, match="Grade the whole class once"):
        grade(hw, late, hw / "results", sandbox=False, workers=1)
    assert len(by_student(hw / "results")) == 4


def test_grading_the_class_again_does_not_bring_replaced_work_back(run, tmp_path):
    run()
    run({"wrong_LATE_14_900_a.ipynb": work("c", "Better words.")}, "again")
    assert "Work that came from elsewhere still counts: wrong" in run().remarks
    assert scores(tmp_path)["wrong"] == "1" and by_student(tmp_path / "out")["wrong"]["late"]
    kept = "".join(path.read_text() for path in (tmp_path / "out/.notebooks").iterdir())
    assert "Better words." in kept and "Too short." not in kept
    run(replacing=True)
    assert scores(tmp_path) == FIRST


@pytest.mark.parametrize("first", ["wang.ipynb", "Wang/hw.ipynb", "wang_140_900_hw.ipynb"])
def test_a_namesake_without_an_id_replaces_nobody_unasked(run, tmp_path, first):
    run({first: work("c"), first.replace("ang", "u").replace("0", "1"): work("c")})
    before = by_student(tmp_path / "out")
    with pytest.raises(ValueError, match=r"same name: [Ww]ang\..*--replace"):
        run({"wang.ipynb": work("a")}, "late")
    assert by_student(tmp_path / "out") == before
    run({}, "late", replacing=True)
    for source in ("late", "class", "late"):
        run({}, source)
        rows = {name.lower(): row for name, row in by_student(tmp_path / "out").items()}
        assert {name: row["score"] for name, row in rows.items()} == {"wang": "0", "wu": "1"}
        assert rows["wang"]["id"] == "140" * ("140" in first)


def test_a_class_that_has_moved_is_the_same_class(run, tmp_path):
    files = {"ada.ipynb": work("c"), "bob.ipynb": work("a")}
    run(files)
    assert run(files, "moved").remarks == [] and scores(tmp_path) == {"ada": "1", "bob": "0"}


def test_a_namesake_saved_over_the_same_file_replaces_nobody(run, tmp_path):
    run({"wang.ipynb": work("c"), "wu.ipynb": work("c")})
    edit(tmp_path / "out/marks.csv", "wang,,", "wang,3,")
    run({})
    before = by_student(tmp_path / "out")
    for _ in range(2):
        with pytest.raises(ValueError, match=r"same name: wang\..*--replace"):
            run({"wang.ipynb": work("a", "Nothing at all can go wrong.")})
        assert by_student(tmp_path / "out") == before
    (tmp_path / "class/wang.ipynb").rename(tmp_path / "class/li.ipynb")
    for _ in range(2):
        run({})
        assert scores(tmp_path) == {"wang": "4", "wu": "1", "li": "0"}


def test_a_resubmission_over_the_same_file_needs_no_option(run, tmp_path):
    run({"wang.ipynb": work("a")})
    assert "Earlier work is replaced: wang" in run({"wang.ipynb": work("c")}).remarks
    assert scores(tmp_path) == {"wang": "1"}
    with pytest.raises(ValueError, match="same name"):
        run({"wang.ipynb": b'{"cells": ['})
    run({"wang.ipynb": work("a", "All new.")}, replacing=True)
    assert scores(tmp_path) == {"wang": "0"}


@pytest.fixture
def two_lessons(tmp_path):
    hw = assigned(tmp_path / "hw", ["after_assign", "same_clustering"])

    def run(answers, source="class"):
        files = {name: notebook([answer]) for name, answer in answers.items()}
        return grade(
            hw, write(tmp_path / source, files), tmp_path / "out", sandbox=False, workers=1
        )

    return run


def test_a_namesakes_other_lesson_does_not_push_out_the_first(two_lessons):
    two_lessons({"wang.ipynb": "same_clustering = 'c'"})
    for _ in range(2):
        with pytest.raises(ValueError, match="same name"):
            two_lessons({"wang.ipynb": "after_assign = 'a'"})


def test_one_notebook_that_was_saved_over_still_counts_beside_the_other(two_lessons, tmp_path):
    two_lessons({"wang_03.ipynb": "after_assign = 'a'", "wang_04.ipynb": "same_clustering = 'c'"})
    with pytest.raises(ValueError, match="same name"):
        two_lessons({"wang_04.ipynb": "same_clustering = 'a'"})
    (tmp_path / "class/wang_04.ipynb").rename(tmp_path / "class/li_04.ipynb")
    two_lessons({})
    assert scores(tmp_path) == {"wang": "2", "li": "0"}


def test_a_change_to_one_lesson_does_not_bring_back_anothers_old_work(two_lessons, tmp_path):
    first, second = "ada_11_900_03_the_algorithm.ipynb", "ada_11_901_04_build_it.ipynb"
    two_lessons({first: "after_assign = 'b'", second: "same_clustering = 'a'"})
    two_lessons({"ada_LATE_11_950_04_build_it.ipynb": "same_clustering = 'c'"}, "late")
    two_lessons({first: "after_assign = 'a'"})
    assert scores(tmp_path) == {"ada": "2"}


def test_a_blank_notebook_is_pointed_out(run):
    [remark] = run({"kim.ipynb": work(..., "...")}).remarks
    assert remark == "Nothing is attempted, so it may be the wrong file: kim"
