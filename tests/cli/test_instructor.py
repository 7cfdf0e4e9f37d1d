from typer.testing import CliRunner

from kmeans_edu.cli import app
from tests.classroom.students import (
    MEDIAN,
    by_student,
    cells,
    needs_sandbox,
    notebook,
    write,
    write_zip,
)


def run(line):
    return CliRunner().invoke(app, line.split())


@needs_sandbox
def test_from_a_download_to_grades(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "04_build_it_handout.ipynb" in run("assign assign update lloyd --out hw1").output
    files = {"ada_1_7_a.ipynb": notebook(), "bo_2_8_a.ipynb": notebook(cells(update=MEDIAN))}
    write_zip(tmp_path / "all.zip", files | {"cy\x1b_3_9_a.pdf": "%PDF"})
    output = run("grade hw1 all.zip --out results").output
    assert "3 submission(s): 2 graded, 1 could not grade." in output
    assert "Could not grade cy?: no notebook, only a.pdf" in output
    assert [row["score"] for row in by_student(tmp_path / "results").values()] == ["9", "7.5", ""]
    assert "9 autograder point(s)" in run("export hw1 --to gradescope").output
    assert run("export hw1 --to nbgrader").exit_code == 0
    assert (tmp_path / "hw1/nbgrader/source/hw1/04_build_it.ipynb").exists()


def test_each_assignment_keeps_its_own_results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"ada.ipynb": notebook(["same_clustering = 'c'", "trusting_code = 'No.'"])})
    for hw in ("hw1", "hw2"):
        run(f"assign same_clustering trusting_code --out {hw}")
    assert "--no-written" in run("grade hw1 ada.ipynb --no-sandbox").output
    assert "1 graded" in run("grade hw2/assignment.toml ada.ipynb --no-sandbox --no-written").output
    totals = [by_student(tmp_path / hw / "results")["ada"]["max_score"] for hw in ("hw1", "hw2")]
    assert totals == ["4", "1"]


def test_bad_input_gets_a_message(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "There is no assignment.toml in hw1" in run("grade hw1 here").output
    run("assign 04 --out hw1")
    result = run("grade hw1 nowhere")
    assert result.exit_code == 1 and "There is no file or folder nowhere" in result.output
