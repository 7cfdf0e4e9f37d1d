"""A handout gives away neither a rubric nor a marked choice, and its Markdown cell is marked."""

import json

import pytest

from kmeans_edu.classroom.grading.command import grade
from kmeans_edu.course import catalog
from kmeans_edu.course.checker import check_and_hint
from kmeans_edu.course.workspace.originals import ROOT
from kmeans_edu.course.workspace.progress import standing
from tests.classroom.students import ESSAY, assigned, write

NOTEBOOK, HANDOUT = "04_build_it.ipynb", "04_build_it_handout.ipynb"


@pytest.fixture
def hw(tmp_path):
    return assigned(tmp_path / "hw", ["same_clustering", "trusting_code"])


def answered(path, choices=(), essay=ESSAY):
    book = json.loads(path.read_bytes())
    [cell] = [cell for cell in book["cells"] if "answer:trusting_code" in str(cell["metadata"])]
    cell["source"] = essay or cell["source"]  # Typed over the label too.
    for letter in choices:
        source = f"same_clustering = {letter!r}\ncheck('same_clustering', same_clustering)"
        book["cells"].append({"cell_type": "code", "source": source})
    return json.dumps(book)


def test_check_keeps_its_verdict(hw, monkeypatch):
    monkeypatch.setattr(check_and_hint, "_withheld", set())
    text, names = (hw / "handout" / HANDOUT).read_text(encoding="utf-8"), {}
    for cell in [cell for cell in json.loads(text)["cells"] if "outputs" in cell][:2]:
        exec("".join(cell["source"]), names)
    check = names["check"]
    assert len({check("same_clustering", letter).message for letter in "abcd"}) == 1
    assert check("same_clustering", "z").status == "wrong"
    told = text + check("trusting_code", "junk " * 12).message
    assert not any(line in told for line in catalog.find("trusting_code").rubric)


def test_the_handout_is_graded(hw, tmp_path):
    handout = hw / "handout" / HANDOUT
    files = {
        "blank.ipynb": answered(handout, essay=""),
        "guessing.ipynb": answered(handout, "abc"),
        "sure.ipynb": answered(handout, "c"),
    }
    done = grade(hw, write(tmp_path / "class", files), hw / "results", sandbox=False, workers=1)
    assert [each.status for each in done.grades] == ["graded", "could not grade", "awaiting marks"]
    assert done.grades[2].record.results["trusting_code"].text == ESSAY


def test_a_learners_markdown_counts_as_progress(tmp_path):
    write(tmp_path, {f"exercises/{NOTEBOOK}": answered(ROOT / "exercises" / NOTEBOOK)})
    found = standing(tmp_path, "04_build_it", [catalog.find("trusting_code")], runner=None)
    assert found.verdicts[0].status == "written"
