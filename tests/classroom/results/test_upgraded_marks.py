"""A marks.csv of version 0.1.0, which showed an answer as Python evaluates it."""

import pytest

from kmeans_edu.classroom.spreadsheets import as_csv
from tests.classroom.results.essays import scores
from tests.classroom.students import edit, notebook, write

SHOWN = {
    r'"It is \frac{a}{b} \times 2"': "It is \frac{a}{b} \times 2",
    'f"It is {1 + 1} km"': "It is 2 km",
    '" ".join(["One", "two"])': "One two",
    'textwrap.dedent("  One")': "One",
    '"One "\ntrusting_code += "two"': "One two",
    '"Draft"  # And more.': "Draft",
    '"It is 3 km"': "It is 2 km",
}


@pytest.fixture
def marked(tmp_path):
    rows = [
        ["trusting_code", f"s{i}", "2", "3", "", text, f"k{i:016}"]
        for i, text in enumerate(SHOWN.values())
    ]
    header = ["exercise", "student", "mark", "out_of", "comment", "answer", "key"]
    write(tmp_path, {"out/marks.csv": as_csv([header, *rows])})
    return {f"s{i}.ipynb": notebook([f"trusting_code = {code}"]) for i, code in enumerate(SHOWN)}


def test_a_mark_stays_unless_there_are_words_that_its_marker_never_saw(run, marked, tmp_path):
    run(marked, written=False)
    for _ in range(2):
        [remark] = run(marked).remarks
        assert remark.endswith("differ: s5 (trusting_code had 2), s6 (trusting_code had 2)")
        assert list(scores(tmp_path).values()) == ["2"] * 5 + ["0"] * 2


def test_a_mark_that_could_be_out_of_either_figure_is_not_guessed_at(run, marked, tmp_path):
    edit(tmp_path / "hw/assignment.toml", "trusting_code = 3", "trusting_code = 6")
    with pytest.raises(ValueError, match="Set `out_of` to 6"):
        run(marked)
    edit(tmp_path / "out/marks.csv", ",2,3,", ",2,6,")
    run(marked)
    assert scores(tmp_path)["s0"] == "2"
