"""Marks given in marks.csv and at the desk. tests/browser presses the desk's keys."""

import json
import re

import pytest

from kmeans_edu.classroom.marking.desk import Desk
from kmeans_edu.classroom.marking.notebooks import notebook_html
from kmeans_edu.classroom.marking.pile import Pile
from tests.classroom.results.essays import page, scores, work
from tests.classroom.students import edit, notebook, rows


@pytest.fixture
def desk(tmp_path):
    return lambda: Desk(tmp_path / "hw", tmp_path / "out")


def give(desk, points, missed=(), comment=""):
    desk.obey({"points": points, "missed": missed, "comment": comment})


def test_a_mark_keeps_its_share_when_the_points_change(run, tmp_path):
    run()
    edit(tmp_path / "out/marks.csv", "right,,3", "right,2,3")
    for points, score in [(6, "5"), (1.5, "2")]:
        edit(tmp_path / "hw/assignment.toml", "trusting_code = ", f"trusting_code = {points} #")
        run()
        assert scores(tmp_path)["right"] == score
        assert [row["out_of"] for row in rows(tmp_path / "out/marks.csv")] == ["3", str(points)]


def test_marks_are_saved_as_given_and_the_student_sees_what_they_missed(run, desk, tmp_path):
    run()
    first = desk()
    give(first, "2", [3], "- One test only, with $k = 1$.")
    again = desk()  # The window was closed.
    assert (again.view["left"], again.view["comments"]) == (1, ["- One test only, with $k = 1$."])
    give(again, "9")
    assert again.view["left"] == 1
    give(again, "2", [3])
    assert "answer" not in again.view
    run()
    assert (scores(tmp_path)["right"], scores(tmp_path)["wrong"]) == ("3", "2")
    told = page(tmp_path, "right")
    assert "Gives a second test" in told and "one concrete test" not in told


def test_two_markers_lose_none_of_each_others_marks(run, desk, tmp_path):
    run({f"student{i}.ipynb": work("c", f"Answer {i}.") for i in range(12)})
    one, two = desk(), desk()
    give(one, "3")
    give(two, "0", [1, 2, 3])
    assert "Someone else" in two.view["notice"] and two.view["points"] == "3"
    one.obey({"part": "0/2"})
    two.obey({"part": "1/2"})
    assert one.view["left"] + two.view["left"] == 11
    while left := [marker for marker in (one, two) if marker.view["left"]]:
        for marker in left:
            give(marker, "3")
    assert [row["mark"] for row in rows(tmp_path / "out/marks.csv")] == ["3"] * 12


def test_another_markers_copy_can_be_pasted_beneath(run, tmp_path):
    run()
    sheet = tmp_path / "out/marks.csv"
    blank = sheet.read_text(encoding="utf-8")
    both = blank.replace("right,,", "right,2,") + blank.replace("wrong,,", "wrong,1,")
    sheet.write_text(both, encoding="utf-8")
    run()
    assert (scores(tmp_path)["right"], scores(tmp_path)["wrong"]) == ("3", "1")


def test_the_notebook_shows_its_figures_but_no_name_and_no_script(run, desk):
    book = json.loads(work("c", "Made Up thinks so."))
    outputs = [{"text/html": "<script>", "text/plain": "<b>"}, {"image/png": 'AA" onload="x'}]
    book["cells"][0]["outputs"] = [{"output_type": "display_data", "data": o} for o in outputs]
    book["cells"].insert(0, {"cell_type": "markdown", "source": "**Name:** M. Up"})
    run({"Made Up/a.ipynb": json.dumps(book)})
    view = desk().view
    assert "Up" not in json.dumps(view)
    assert "<script" not in view["notebook"] and "&lt;b&gt;" in view["notebook"]
    assert 'src="data:image/png;base64,AA&quot; onload=&quot;x"' in view["notebook"]


def test_the_notebook_opens_at_the_answer_and_not_at_the_first_cell_to_name_it(run, tmp_path):
    cells = ['withhold("trusting_code")', 'check("trusting_code", ...)', "plot(a_figure)"]
    run({"ada.ipynb": notebook(cells)})
    shown = notebook_html(tmp_path / "out", Pile(tmp_path / "hw", tmp_path / "out").answer)
    assert re.findall(r'class="cell( here)?"', shown) == ["", " here", " here"]
