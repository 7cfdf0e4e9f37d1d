import numpy as np
import pytest

import kmeans_edu as km
from tests.classroom.students import ASSIGN, cells, notebook, write


@pytest.fixture
def course(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    return tmp_path


def test_it_holds_what_passes_and_stands_in_for_the_rest(course, capsys):
    work = cells(
        assign=ASSIGN.replace(":\n", ':\n    "My own."\n', 1),
        update="def update(X, labels, k):\n    import os; os._exit(1)",
        lloyd=None,
        after=["print('hello'); exit()"],
    )
    write(course, {"exercises/04_build_it.ipynb": notebook(work)})
    mine = km.toolkit("assign", "update", "lloyd")
    assert mine.yours == ("assign",) and mine.assign.__doc__ == "My own."
    X = np.array([[0.0], [1], [10], [11]])
    assert mine.lloyd(X, X[:2])[0].tolist() == [[0.5], [10.5]]
    assert repr(mine).splitlines()[:3] == [
        "✓ `assign` is yours.",
        "○ `update` is a stand-in: yours, in exercises/04_build_it.ipynb, "
        "does not pass its check yet.",
        "○ `lloyd` is a stand-in: yours is still to be written, in exercises/04_build_it.ipynb.",
    ]
    assert "<code>assign</code> is yours" in mine._repr_html_()
    assert capsys.readouterr() == ("", "")


def test_without_a_notebook_it_says_so(course):
    mine = km.toolkit("assign")
    assert "04_build_it.ipynb is missing" in repr(mine)
    with pytest.raises(AttributeError, match="holds assign"):
        mine.update  # noqa: B018
    with pytest.raises(ValueError, match="is not one"):
        km.toolkit("same_clustering")
