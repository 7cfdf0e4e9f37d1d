from pathlib import Path

import pytest

from kmeans_edu.data.writing import formula_safe, safe_column, write_atomically


@pytest.mark.parametrize("cell", ["=1+1", " =A1", "+A1", "-2+3", "@SUM(A1)", "\t1", "-E5", "＝1"])
def test_a_formula_becomes_text(cell):
    assert formula_safe(cell) == "'" + cell
    assert safe_column(["-1.5", cell, "-1-2"]) == ["-1.5", "'" + cell, "'-1-2"]
    assert safe_column(["-1.5", "-1-2"]) == ["-1.5", "'-1-2"]


@pytest.mark.parametrize(
    "cell", ["-1.5", "+3", "-1.234,5 €", "-$5", "-2e-3", "-", "007", "a=b", ""]
)
def test_anything_else_stays_as_typed(cell):
    assert formula_safe(cell) == cell


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    path = tmp_path / "new folder" / "a.txt"
    write_atomically(path, "café\n")

    def disk_full(draft, content):
        draft.touch()
        raise OSError("disk full")

    monkeypatch.setattr(Path, "write_bytes", disk_full)
    with pytest.raises(OSError, match="disk full"):
        write_atomically(path, "other")
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == b"caf\xc3\xa9\n"
