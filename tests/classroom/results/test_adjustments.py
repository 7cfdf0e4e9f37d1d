import pytest

from tests.classroom.results.essays import page, scores
from tests.classroom.students import by_student, edit, write


def adjust(tmp_path, rows, header="student,exercise,points,reason\n"):
    write(tmp_path, {"hw/adjustments.csv": header + rows})


def test_an_adjustment_overrides_any_score_on_every_run_and_is_explained(run, tmp_path):
    adjust(
        tmp_path, "wrong,same_clustering,0.5,Argued <well>\n14,trusting_code,1,\ndamaged,total,3,"
    )
    for _ in range(2):
        run()
        assert scores(tmp_path) == {"damaged": "3", "right": "1", "tardy": "1", "wrong": "1.5"}
    table = by_student(tmp_path / "out")
    assert table["damaged"]["status"] == table["wrong"]["status"] == "graded"
    assert "adjusted: same_clustering, trusting_code" in table["wrong"]["notes"]
    assert "Argued &lt;well&gt;" in page(tmp_path, "wrong")
    assert "Your instructor set this score." in page(tmp_path, "damaged")


def test_it_may_have_been_through_a_spreadsheet(run, tmp_path):
    header = "Homework 1\n\nPoints;Student ;Exercise;Reason\n"
    adjust(tmp_path, ";;;\n0,5; Wrong ;Same clustering;\n", header)
    run()
    assert scores(tmp_path)["wrong"] == "0.5"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("rihgt,total,1,", "matches no submission. Did you mean 'right'"),
        ("right,lloyd,1,", "one of same_clustering, trusting_code"),
        ("right,,1,", "Give `total`, `late`"),
        ("right,trusting_code,30,", "from 0 to 3"),
        ("right,total,+1,", "whole new score, with no sign"),
        ("right,total,,", "has the points ''"),
        ("right,total,1,5,kind", "more cells than headings"),
        ("right,total,1,\n11,score,2,", "second, different figure"),
    ],
)
def test_a_row_that_cannot_be_obeyed_is_an_error(run, tmp_path, row, message):
    adjust(tmp_path, row)
    with pytest.raises(ValueError, match=f"Row . of .*adjustments.csv .*{message}"):
        run()
    assert not (tmp_path / "out/grades.csv").exists()


def test_the_late_penalty_is_optional_and_can_be_waived(run, tmp_path):
    run()
    assert scores(tmp_path)["tardy"] == "1"
    edit(tmp_path / "hw/assignment.toml", "late_penalty = 0", "late_penalty = 0.25")
    run()
    assert (scores(tmp_path)["tardy"], scores(tmp_path)["right"]) == ("0.75", "1")
    assert "Lateness took 0.25 off 1." in page(tmp_path, "tardy")
    adjust(tmp_path, "tardy,late,0,Was ill\nright,late,2,By email")
    run()
    assert (scores(tmp_path)["tardy"], scores(tmp_path)["right"]) == ("1", "0")
    assert "waived" in page(tmp_path, "tardy") and "Was ill" in page(tmp_path, "tardy")
    edit(tmp_path / "hw/assignment.toml", "late_penalty = 0.25", "late_penalty = 25")
    with pytest.raises(ValueError, match="share from 0 to 1"):
        run()
