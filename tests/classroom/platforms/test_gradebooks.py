"""What is uploaded to Canvas and Moodle: scores, and feedback."""

import io
import zipfile

import pytest

from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.classroom.platforms import canvas, moodle
from kmeans_edu.classroom.platforms.recognising import read_gradebook
from kmeans_edu.classroom.platforms.returning import feedback_zips
from tests.classroom.students import write, write_zip

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5),HW (77),Current Score
    Points Possible,,,,,5.00,10.00,(read only)
"Lovelace, Ada",11,007,@ada,-A,4,,80
"Müller, Jo",12,008,jo,A,3,,60
"Ng, Cy",13,009,cy,A,2,6,40
"Oh, Di",14,010,di,A,1,EX,20
"""
UPLOAD = [
    "Student,ID,SIS User ID,SIS Login ID,Section,HW (77)",
    "Points Possible,,,,,10.00",
    '"Lovelace, Ada",11,007,@ada,-A,7.5',
    '"Ng, Cy",13,009,cy,A,6',
    '"Oh, Di",14,010,di,A,EX',
]
MOODLE = """\
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Ada O'Lovelace,Submitted,,100.00,-,
Participant 12,Jo Müller,Submitted,,100.00,-,Well done
"""
GERMAN = """\
ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Feedback
Teilnehmer/in1,Ada A,Abgegeben,Blau & Grün,,"100,00",-,
Teilnehmer/in2,Bob B,Abgegeben,Rot,,"100,00",-,
Teilnehmer/in3,Cy C,Abgegeben,Rot,,"100,00",-,
Teilnehmer/in4,Di D,Abgegeben,Standard-Gruppe,,"100,00",-,
"""


def sent(file):
    found = moodle.sender(file) or canvas.sender(file)
    if not found:
        return Submission(file, student=file)
    return Submission(found.name, found.id, False, [], found.name, found.platform, found.upload)


def filled(tmp_path, content, scores, column=None):
    """Scores are out of 4."""
    book = read_gradebook(write(tmp_path, {"book.csv": content}) / "book.csv", "hw", 4, column)
    remarks = book.fill([(sent(file), score) for file, score in scores.items()], 4)
    return book.text().lstrip("\ufeff").splitlines(), "\n".join(remarks)


@pytest.mark.parametrize(
    "export",
    [
        CANVAS,
        CANVAS.encode("cp1252"),
        CANVAS.replace("Points Possible", "Mögliche Punkte"),
        "Autumn,term\n\n" + CANVAS.replace("Points P", "Points\xa0P"),
        CANVAS.replace("Student,", "LastName,FirstName,")
        .replace("Possible,", "Possible,,")
        .replace(", ", '","'),
    ],
    ids=["plain", "from Excel", "in German", "under a title", "split names"],
)
def test_canvas_gets_our_column_alone_and_keeps_the_instructors_scores(tmp_path, export):
    scores = {"ada_11_1_a": 3, "jo_12_2_a": None, "cy_13_3_a": 1, "di_14_4_a": 2, "zed_99_5_a": 4}
    lines, remarks = filled(tmp_path, export, scores)
    assert lines == UPLOAD
    assert "cy has 6, not our 2.5" in remarks and "own: zed" in remarks and "di has" not in remarks


def test_a_score_that_agrees_is_no_news(tmp_path):
    assert filled(tmp_path, CANVAS, {"cy_13_3_a": 2.4})[1] == ""


def test_students_without_ids_are_matched_by_name_or_login(tmp_path):
    lines, _ = filled(tmp_path, CANVAS, {"Ada Lovelace": 1, "JO": 2})
    assert [line.rpartition(",")[2] for line in lines[2:4]] == ["2.5", "5"]
    lines, remarks = filled(tmp_path, CANVAS, {"Ada Lovelace": 1, "lovelace_ada": 2})
    assert len(lines) == 4 and "Ada Lovelace, lovelace_ada" in remarks


def test_no_other_assignments_column_is_taken(tmp_path):
    export = CANVAS.replace("HW (77)", "Homework 1 (77)")
    with pytest.raises(ValueError, match=r"--column, from: Quiz \(5\), Homework 1"):
        filled(tmp_path, export, {})
    assert filled(tmp_path, export, {"a_11_1_a": 4}, "homework 1")[0][2].endswith(",10")


@pytest.mark.parametrize("heading", ["Grade", "Bewertung"])
def test_moodle_gets_the_columns_that_it_needs(tmp_path, heading):
    scores = {"Ada OLovelace_11_assignsubmission_file": 1, "Zed_12_assignsubmission_file": 4}
    lines, remarks = filled(tmp_path, MOODLE.replace(",Grade,", f",{heading},"), scores)
    assert lines == [
        f"Identifier,Full name,{heading},Last modified (grade)",
        "Participant 11,Ada O'Lovelace,25,-",
    ]
    assert remarks.endswith("Zed")


def test_anonymous_marking_in_moodle(tmp_path):
    sheet = (
        MOODLE.replace("Full name,", "").replace("Ada O'Lovelace,", "").replace("Jo Müller,", "")
    )
    lines, _ = filled(tmp_path, sheet, {"Participant_12_assignsubmission_file": 2})
    assert lines[1:] == ["Participant 12,Submitted,50,-"]


def test_a_groups_number_is_not_taken_for_a_participants(tmp_path):
    folders = {"Rot_1": 0.5, "Blau amp; Grün_2": 4, "Standard-Gruppe": 2, "Gelb_3": 1}
    scores = {f"{name}_assignsubmission_file": score for name, score in folders.items()}
    lines, remarks = filled(tmp_path, GERMAN, scores)
    assert lines[1:] == [
        "Teilnehmer/in1,Ada A,100,-",
        'Teilnehmer/in2,Bob B,"12,5",-',
        'Teilnehmer/in3,Cy C,"12,5",-',
        "Teilnehmer/in4,Di D,50,-",
    ]
    assert remarks.endswith("own: Gelb")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("name,mark\nada,1\n", "neither a Canvas"),
        (CANVAS.replace("10.00", "ten"), "'ten', which is no number"),
        (CANVAS.replace(",12,", ",11,"), "two different rows have the number 11"),
    ],
)
def test_a_bad_gradebook_is_refused(tmp_path, content, words):
    with pytest.raises(ValueError, match=words):
        filled(tmp_path, content, {})


def test_a_workbook_is_named_as_no_csv(tmp_path):
    with pytest.raises(ValueError, match="is not a CSV file"):
        read_gradebook(write_zip(tmp_path / "a.xlsx", {"xl/workbook.xml": ""}), "hw", 4, None)


def test_feedback_goes_back_under_the_names_that_each_platform_reads():
    files = [
        "lovelaceada_LATE_11_901_04_build_it.ipynb",
        "team_1_4711_90210_10_choosing_k.ipynb",
        "müllerjo_14_text.html",
        "Zoë O_Neil_71_assignsubmission_file",
        "Default group_assignsubmission_file",
    ]
    zips, left_out = feedback_zips([(sent(file), f"For {file}") for file in files])
    opened = {name: zipfile.ZipFile(io.BytesIO(content)) for name, content in zips.items()}
    assert {name: archive.namelist() for name, archive in opened.items()} == {
        "canvas-feedback.zip": [
            "lovelaceada_11_901_feedback.html",
            "team_4711_90210_feedback.html",
        ],
        "moodle-feedback.zip": ["Zoë O Neil_71_assignsubmission_file/feedback.html"],
    }
    assert b"team_1" in opened["canvas-feedback.zip"].read("team_4711_90210_feedback.html")
    assert left_out == ["müllerjo", "Default group"]
    assert feedback_zips([(sent("ada"), "")]) == ({}, [])
