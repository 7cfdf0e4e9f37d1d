"""Marks, gradebooks, pages and resuming. These answers are literals, so no code is run."""

import csv
import zipfile
from itertools import count

import pytest

from kmeans_edu.classroom.grading import batch
from kmeans_edu.classroom.grading.command import grade
from kmeans_edu.classroom.results.pages import distribution
from kmeans_edu.classroom.spreadsheets import sheet_in
from tests.classroom.students import (
    ESSAY,
    assigned,
    by_student,
    edit,
    notebook,
    rows,
    write,
    write_zip,
)

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5),HW (77),Current Score
    Points Possible,,,,,5.00,10.00,(read only)
"Lovelace, Ada",11,007,ada,A,4,,80
"Müller, Jo",12,008,jo,A,3,,60
"Ng, Cy",13,009,cy,A,2,6,40
"Oh, Di",14,010,di,A,1,EX,20
"""


def work(letter, essay=ESSAY + "\na;b;c|d" * 200):
    return notebook([f"same_clustering = {letter!r}", f"trusting_code = {essay!r}"])


CLASS = {
    "lovelaceada_11_1_a.ipynb": work("c"),
    "müllerjo_LATE_12_2_a.ipynb": work("a", "..."),
    "ngcy_13_3_a.ipynb": b'{"cells": [',
    "ohdi_14_4_a.ipynb": work("a", "Too short."),
}


@pytest.fixture
def run(tmp_path):
    hw = assigned(tmp_path / "hw", ["same_clustering", "trusting_code"])

    def run(files=CLASS, **options):
        return grade(
            hw, write(tmp_path / "class", files), tmp_path / "out", sandbox=False, **options
        )

    return run


def enter(tmp_path, marks, encoding="utf-8", separator=",", above=""):
    """Save marks.csv as a spreadsheet would, sorted another way and with a column added."""
    table = [row | {"Mine": "x"} for row in reversed(rows(tmp_path / "out/marks.csv"))]
    for row in table:
        row["mark"], row["comment"] = marks.get(row["student"], ""), "Très bien"
    with (tmp_path / "out/marks.csv").open("w", encoding=encoding, newline="") as file:
        file.write(above)
        writer = csv.DictWriter(file, table[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(table)


def test_grades(run, tmp_path):
    run()
    assert (tmp_path / "out/grades.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "student,status,score,max_score,same_clustering,trusting_code,late,notes,id",
        "lovelaceada,awaiting marks,1,4,1,,,,11",
        "müllerjo,graded,0,4,0,0,late,,12",
        'ngcy,could not grade,,4,,,,"a.ipynb: it is cut short, or is not a Jupyter notebook",13',
        "ohdi,awaiting marks,0,4,0,,,,14",
    ]


@pytest.mark.parametrize(
    ("mark", "style"),
    [
        ("2.5", {}),
        (" 2,5", {"encoding": "cp1252", "separator": ";"}),
        ("2.50", {"above": "Hw\n\n"}),
    ],
)
def test_marks_survive_regrading(run, tmp_path, mark, style):
    run()
    enter(tmp_path, {"lovelaceada": mark}, **style)
    edit(tmp_path / "hw/assignment.toml", "same_clustering = 1", "same_clustering = 2")
    for _ in range(2):
        run({"newcomer_15_5_a.ipynb": work("c")})
        ada = by_student(tmp_path / "out")["lovelaceada"]
        assert (ada["status"], ada["score"]) == ("graded", "4.5")
    assert "Très bien" in (tmp_path / "out/feedback/lovelaceada.html").read_text(encoding="utf-8")
    kept = (tmp_path / "out/marks.csv").read_text(encoding="utf-8")
    assert "Mine" in kept and kept.count("newcomer") == 1


def test_a_rewritten_answer_needs_a_new_mark_and_the_old_one_is_kept(run, tmp_path):
    run()
    enter(tmp_path, {"lovelaceada": "3"})
    run({"lovelaceada_11_1_a.ipynb": work("c", "Something else.")})
    assert by_student(tmp_path / "out")["lovelaceada"]["status"] == "awaiting marks"
    marks = [r["mark"] for r in rows(tmp_path / "out/marks.csv") if r["student"] == "lovelaceada"]
    assert marks == ["3", ""]


@pytest.mark.parametrize("mark", ["4", "-1", "good", "nan"])
def test_a_bad_mark_is_refused_and_nothing_is_lost(run, tmp_path, mark):
    run()
    enter(tmp_path, {"lovelaceada": mark})
    before = (tmp_path / "out/marks.csv").read_bytes()
    with pytest.raises(ValueError, match=r"Row 3 .* from 0 to 3"):
        run()
    assert (tmp_path / "out/marks.csv").read_bytes() == before


def test_only_final_scores_are_uploaded_and_everyone_gets_their_page(run, tmp_path):
    book = write(tmp_path, {"book.csv": CANVAS}) / "book.csv"
    assert [row["ID"] for row in rows(run(gradebook=book).gradebook)] == ["", "12", "13", "14"]
    enter(tmp_path, {"lovelaceada": "2", "ohdi": "1"})
    done = run(CLASS | {"stranger_99_9_a.ipynb": work("c")}, gradebook=book)
    assert [row["HW (77)"] for row in rows(done.gradebook)] == ["10.00", "7.5", "0", "6", "EX"]
    assert "Not entered, having no row of their own: stranger" in done.remarks
    with zipfile.ZipFile(*done.feedback_zips) as archive:
        assert len(archive.namelist()) == 5
        page = archive.read("lovelaceada_11_1_feedback.html")
    assert page == (tmp_path / "out/feedback/lovelaceada.html").read_bytes()


def test_grading_without_written_answers_keeps_the_marks_for_later(run, tmp_path):
    run()
    enter(tmp_path, {"lovelaceada": "2"})
    ada, _, _, di = run(written=False).grades
    assert (ada.score, ada.assignment.max_score, di.status) == (1, 1, "graded")
    assert run().grades[0].score == 3


@pytest.mark.parametrize("name", ["book.xlsx", "out/marks.csv"])
def test_a_workbook_is_named_as_no_csv(run, tmp_path, name):
    write(tmp_path, {"book.xlsx": CANVAS, name: ""})
    write_zip(tmp_path / name, {"xl/workbook.xml": "<workbook/>"})
    with pytest.raises(ValueError, match=f"{name[-8:]} is not a CSV file"):
        run(gradebook=tmp_path / "book.xlsx")


def test_names_and_answers_stay_text(run, tmp_path):
    run({"=SUM(A1)<b>.ipynb": work("a", "=1+1 <script>alert(1)</script> \ud800")})
    assert list(by_student(tmp_path / "out")) == ["'=SUM(A1)<b>"]
    assert rows(tmp_path / "out/marks.csv")[0]["answer"].startswith("'=1+1")
    for page in (tmp_path / "out").rglob("*.html"):
        text = page.read_text(encoding="utf-8")
        assert "<script>" not in text and "(A1)<b>" not in text and "(A1)&lt;b&gt;" in text


def test_the_class_page_counts_misconceptions(run, tmp_path):
    run(CLASS | {"other_15_5_a.ipynb": work("b")})
    page = (tmp_path / "out/class.html").read_text(encoding="utf-8")
    assert page.index("<b>2</b>") < page.index("Option a") < page.index("Option b")
    assert distribution([0, 0.9, 1, 3, 9.9, 10], 10) == [2, 1, 0, 1, 0, 0, 0, 0, 0, 2]


def test_an_interrupted_run_keeps_its_finished_work(run, tmp_path, monkeypatch):
    score, calls, scored = batch.score, count(), []

    def interrupted_once(assignment, submission, runner):
        if next(calls) == 2:
            raise KeyboardInterrupt
        scored.append(submission.id)
        return score(assignment, submission, runner)

    monkeypatch.setattr(batch, "score", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        run(workers=1)
    assert not (tmp_path / "out/grades.csv").exists()
    assert len(run(workers=1).grades) == 4
    assert scored.count("11") == scored.count("12") == 1
    edit(tmp_path / "hw/assignment.toml", "seconds = 4", "seconds = 5")
    run()
    assert scored.count("11") == 2


@pytest.mark.parametrize("remark", ["x² is squared", "It’s the mean – not the median", "k × n"])
@pytest.mark.parametrize("rows", [2, 300])
def test_a_sheet_from_western_excel_with_one_odd_sign_opens(tmp_path, remark, rows):
    cells = [["student", "comment"], ["Ann", remark], *[["Bob", "The sse falls"]] * rows]
    (tmp_path / "marks.csv").write_bytes("\r\n".join(map(",".join, cells)).encode("cp1252"))
    assert list(sheet_in(tmp_path / "marks.csv").rows()) == cells
