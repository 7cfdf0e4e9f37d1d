"""What a person could mark, and a program cannot, is never a final 0."""

import json
from contextlib import closing

import pytest

from kmeans_edu.classroom.assigning.assignment import read_assignment
from kmeans_edu.classroom.grading.scoring import UNGRADED, score
from kmeans_edu.classroom.grading.submissions import one_submission
from kmeans_edu.classroom.platforms.gradescope import results
from kmeans_edu.course.running.worker import Worker
from tests.classroom.students import assigned, write


@pytest.fixture(scope="module")
def hw(tmp_path_factory):
    return read_assignment(assigned(tmp_path_factory.mktemp("hw") / "hw", ["03"]))


@pytest.fixture(scope="module")
def worker():
    with closing(Worker()) as worker:
        yield worker


@pytest.fixture
def graded(hw, worker, tmp_path):
    """The record of handouts that each have one more cell, just after an exercise's own."""

    def graded(name, kind, *sources):
        for i, source in enumerate(sources):
            book = json.loads(next((hw.folder / "handout").glob("*.ipynb")).read_bytes())
            openings = (f"def {name}(", f"{name} = ", f"**Your answer to `{name}`")
            starts = ["".join(cell["source"]).startswith(openings) for cell in book["cells"]]
            book["cells"].insert(starts.index(True) + 1, {"cell_type": kind, "source": source})
            write(tmp_path, {f"v{i}.ipynb": json.dumps(book)})
        return score(hw, one_submission(tmp_path), worker)

    return graded


@pytest.mark.parametrize(
    ("name", "kind", "source", "status"),
    [
        ("sse", "raw", "def sse(X, centers, labels):\n    return 0", UNGRADED),
        ("sse", "code", "def SSE(X, centers, labels):\n    return 0", UNGRADED),
        ("sse", "code", "import math\nhint('sse')", "not attempted"),
        ("cost_of_moving", "markdown", "It is 280.", UNGRADED),
        ("cost_of_moving", "code", "30 + 250", UNGRADED),
        ("cost_of_moving", "code", "cost_of_moving = 'SSE = 280'", UNGRADED),
        ("cost_of_moving", "code", "cost_of_moving = {0: 280}.values()", "passed"),
        ("first_round", "code", "first_round = '[[0, 1], [6, 2]]'", "passed"),
        ("first_round", "code", "first_round = '(0, 6), (1, 2)'", "wrong"),
        ("cost_of_moving", "code", "cost_of_moving = '281'", "wrong"),
        ("first_round", "code", "first_round = {0: [0, 1], 1: [6, 2]}", UNGRADED),
        ("after_assign", "code", "after_assign = a", UNGRADED),
        ("after_assign", "code", "after_assign = 'a) No point is nearer'", UNGRADED),
        ("after_assign", "code", "after_assign = 'abcd'", "wrong"),
        ("clinic_site", "code", "plt.scatter(homes, [0] * 10)", "written"),
        ("clinic_site", "code", "", "not attempted"),
    ],
)
def test_an_answer_out_of_place_or_form_goes_to_a_person(graded, name, kind, source, status):
    record = graded(name, kind, source)
    assert (" ".join(source.split()) in "".join(record.notes[-1:])) or status != UNGRADED
    found = {key: each.status for key, each in record.results.items()}
    assert found.pop(name) == status
    assert set(found.values()) == {"not attempted"}


def test_a_copy_for_each_option_is_no_free_guess_and_gradescope_does_not_tell(graded, hw):
    def seen_at_once(*letters):
        record = graded("after_assign", "code", *(f"after_assign = {x!r}" for x in letters))
        return record.results["after_assign"].status, results(hw, record)["output"]

    hedged, wrong = seen_at_once("a", "b"), seen_at_once("c", "b")
    assert (hedged[0], wrong[0]) == (UNGRADED, "wrong") and hedged[1] == wrong[1]
