import csv
import inspect

import pytest
from typer.testing import CliRunner

import kmeans_edu as km
from kmeans_edu.cli import app

TABLE = """\
id,=name,spend,visits,cluster
007,=1+1,-1.50,1,old
008,@home,-1.25,2,old
009,"Lee, Zoë",NA,1,old
010,+A1,"1,200.00",40,new
011,-B2,"1,250.00",42,new
"""


def run(*arguments):
    return CliRunner().invoke(app, ["cluster", *map(str, arguments)])


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "my shop.csv"
    path.write_text(TABLE, encoding="utf-8")
    return path


def test_it_writes_the_rows_as_typed_and_a_report(file, tmp_path):
    out = tmp_path / "new" / "results"
    for _ in range(2):  # It may replace its own work.
        result = run(file, "--k", 2, "--out", out)
        assert result.exit_code == 0, result.output
    assert "5 rows were split into 2 clusters" in result.output
    assert sorted(path.name for path in out.glob("[!.]*")) == ["clusters.csv", "report.html"]
    with (out / "clusters.csv").open(encoding="utf-8-sig", newline="") as saved:
        assert list(csv.reader(saved)) == [
            ["id", "'=name", "spend", "visits", "cluster", "cluster_2"],
            ["007", "'=1+1", "-1.50", "1", "old", "0"],
            ["008", "'@home", "-1.25", "2", "old", "0"],
            ["009", "Lee, Zoë", "NA", "1", "old", "0"],
            ["010", "'+A1", "1,200.00", "40", "new", "1"],
            ["011", "'-B2", "1,250.00", "42", "new", "1"],
        ]
    assert file.read_text(encoding="utf-8") == TABLE


@pytest.mark.parametrize("name", ["clusters.csv", "report.html"])
def test_it_overwrites_neither_its_input_nor_anyone_s_file(file, tmp_path, name):
    (taken := tmp_path / name).write_text("x,y\n1,2\n")
    assert "overwrite the input" in run(taken, "--out", tmp_path).output
    assert "is kept" in run(file, "--out", tmp_path).output
    assert taken.read_text() == "x,y\n1,2\n" and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("name", ["clusters.csv", "report.html"])
def test_an_edited_result_is_kept(file, tmp_path, name):
    run(file, "--k", 2, "--out", out := tmp_path / "out")
    (out / name).write_bytes((out / name).read_bytes().replace(b"0", b"1", 1))
    before = {path: path.read_bytes() for path in out.iterdir()}
    assert "is kept" in run(file, "--k", 3, "--out", out).output
    assert before == {path: path.read_bytes() for path in out.iterdir()}


@pytest.mark.parametrize(
    ("options", "used"),
    [
        (["--missing", "lots"], "Used: x, y"),
        (["--ignore", "X"], "Used: y"),
        (["--columns", "y"], "Used: y"),
        (["--text", "x"], "Used: y"),
        (["--treat", "x=category", "--columns", "x,y"], "Used: x, y"),
    ],
)
def test_options_settle_a_doubt(file, tmp_path, options, used, monkeypatch):
    monkeypatch.setattr("kmeans_edu.views.report.Report.save", lambda *_: None)  # Slow to draw.
    file.write_text("x,y\n1,2\n2,3\nlots,7\n9,9\n")
    refusal = run(file, "--out", tmp_path / "out")
    assert refusal.exit_code == 1 and '--missing "lots"' in refusal.output
    assert not (tmp_path / "out").exists()
    assert used in run(file, "--out", tmp_path / "out", *options).output.splitlines()


def test_every_option_of_read_table_is_on_the_command_line():
    usage = run("--help").output
    for name in list(inspect.signature(km.read_table).parameters)[1:]:
        assert f"--{name.replace('_', '-')} " in usage


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--k", 9], "only 5"),
        (["--columns", "spent"], "Did you mean 'spend'"),
        (["--treat", "log"], "fare=log"),
        (["--header", 1, "--no-header"], "contradict"),
        (["--decimal", "comma"], "'.', ','"),
    ],
)
def test_bad_options_are_named(file, tmp_path, options, cause):
    result = run(file, "--out", tmp_path / "out", *options)
    assert result.exit_code == 1 and cause in result.output


def test_a_cell_cannot_steer_the_terminal(file, tmp_path):
    file.write_text("x\x1b[2J,y\n" + "1,2\n2,3\n9,9\n" * 20)
    assert "\x1b" not in repr(km.cluster_table(file))
