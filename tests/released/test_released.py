"""What version 0.1.0 wrote still opens, and means what it did. Never edit or renew `stored/`.

hw1/          `assign 03 04 radius.py`, with `lloyd` raised to 5 points, graded and partly marked
submissions/  what it was graded on
learner/      part of a learner's copy: exercises 03 and 04 and lesson 03 are changed, the rest not
manual/       the programs in the README and the manual
"""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kmeans_edu.cli import app
from tests.test_docs import run_examples

STORED = Path(__file__).parent / "stored"
RUN_CHECKS = """
import json, sys
for path in sys.argv[1:]:
    names = {}
    for cell in json.load(open(path, encoding="utf-8"))["cells"]:
        code = "".join(cell["source"])
        if code.startswith("check("):
            print(repr(eval(code, names)).splitlines()[0])
        elif cell["cell_type"] == "code" and "widgets" not in code:
            exec(code, names)
print(names["hint"]("radius"))
"""


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def command(*words):
    result = CliRunner().invoke(app, [str(word) for word in words])
    assert result.exit_code == 0, result.output
    return result.output


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def as_before(path, but=()):
    """The table in hw1/results, then and now, in the columns that it had then."""
    then = rows(STORED / "hw1/results" / path.name)
    columns = [name for name in then[0] if name not in but]
    return [[{name: row[name] for name in columns} for row in each] for each in (then, rows(path))]


def test_an_assignment_gives_the_same_grades_and_keeps_its_marks(copy):
    command("grade", copy / "hw1", copy / "submissions", "--no-sandbox", "--workers", "1")
    results = copy / "hw1/results"
    then, now = as_before(results / "grades.csv", but=["notes"])
    assert now == then
    assert [row["score"] for row in now] == ["41", "", "13.5", "16"]
    then, now = as_before(results / "marks.csv")
    assert now == then
    page = (results / "feedback/some-slips.html").read_text(encoding="utf-8")
    assert "Think of the remote village." in page
    assert "This is the squared distance." in page


def test_an_instructors_exercise_file_can_be_assigned_again(tmp_path):
    output = command("assign", STORED / "hw1/radius.py", "--out", tmp_path / "hw2")
    assert "4 exercise(s), for 7 point(s)" in output
    handout = (tmp_path / "hw2/handout/radius.ipynb").read_text(encoding="utf-8")
    assert "What is the radius of 0, 0, 0, 10?" in handout
    assert "Why is the radius a poor measure" in handout


def test_the_checks_in_a_handout_still_work(copy):
    notebooks = [*sorted((copy / "submissions/all-right").iterdir())]
    notebooks.append(copy / "submissions/some-slips/radius.ipynb")
    lines = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", RUN_CHECKS, *notebooks],
        cwd=copy / "hw1/handout",
        capture_output=True,
        check=True,
        encoding="utf-8",
    ).stdout.splitlines()
    assert "".join(line[0] for line in lines[:22]) == "✓✓✓✓✓✓✎" * 2 + "✓✎✎✎" + "✗✎✎✎"
    assert lines[22] == "Hint 1 of 2: Find the mean first."


def test_a_learner_has_made_the_same_progress(copy):
    output = command("progress", copy / "learner")
    for line in [
        "passed: first_round, after_assign, sse, cluster_sse, has_settled, cost_of_moving\n",
        "written: clinic_site\n",
        "passed: assign, same_clustering\n",
        "wrong: update\n",
        "\n9 of ",
        "Next: update,",
        "These are medians.",
    ]:
        assert line in output


@pytest.mark.parametrize("page", sorted((STORED / "manual").iterdir()), ids=lambda page: page.name)
def test_the_manuals_programs_still_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page)
