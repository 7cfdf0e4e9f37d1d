"""A failure is charged when we are sure of it, once; and otherwise it goes to a person."""

import json
import os
import signal
import sys
from dataclasses import replace

import pytest

from kmeans_edu.classroom.assigning.assignment import new_assignment
from kmeans_edu.classroom.grading.batch import score_all
from kmeans_edu.classroom.grading.scoring import UNGRADED, score
from kmeans_edu.classroom.grading.submissions import one_submission
from kmeans_edu.course.running.jobs import Limits
from kmeans_edu.course.running.worker import Worker
from tests.classroom.students import MEDIAN, NAMES, OWN, UPDATE, cells, notebook, write

HW = replace(new_assignment("hw", NAMES), limits=Limits(0.5))
HEAD = "def update(X, labels, k):\n    "
WITH_AXIS = UPDATE.replace("axis=0", "axis=AXIS")
WITH_BAR = UPDATE.replace("range(k)", "bar(range(k))")


@pytest.fixture(scope="module")
def worker():
    with Worker() as worker:
        worker.reset = lambda: None  # Starting Python afresh is most of the cost.
        yield worker


@pytest.fixture
def scored(tmp_path, worker):
    def scored(work, assignment=HW, others=None):
        content = work if isinstance(work, bytes) else notebook(work)
        folder = write(tmp_path, {"a.ipynb": content} | (others or {}))
        record = score(assignment, one_submission(folder), worker)
        return [result.status for result in record.results.values()], record

    return scored


@pytest.mark.parametrize(
    ("work", "words"),
    [
        (cells(update=WITH_BAR, before=["from absent.auto import bar"]), "imports `absent`"),
        (cells(update=WITH_BAR, before=["from absent import *"]), "imports `absent`"),
        (cells(update=HEAD + "import absent"), "imports `absent`"),
        (cells(update=WITH_AXIS, before=["AXIS = np.load('axis.npy')"]), "opens a file"),
        (cells(update=WITH_AXIS, before=["AXIS = int(input())"]), "keyboard"),
        (cells(update=WITH_AXIS, before=["AXIS = 1\nwhile AXIS: pass"]), "more time"),
        (
            cells(
                update=UPDATE.replace("axis=0", "axis=axes[0]"),
                before=["import absent\naxes = [1]\nsame = axes", "for _ in absent.a: same[0] = 0"],
            ),
            "imports `absent`",
        ),
        (
            cells(update="from kmeans_edu.course.catalog import find\nupdate = find('update')"),
            "reach",
        ),
    ],
)
def test_what_this_machine_may_have_caused_goes_to_a_person(scored, work, words):
    statuses, record = scored(work)
    assert statuses == ["passed", UNGRADED, "passed"]
    assert words in record.notes[-1] and not record.settled


def test_trouble_elsewhere_in_the_notebook_casts_no_doubt(scored):
    before = ["import absent", "absent.plot(np.ones(3))", "name = input()", "open('gone.csv')"]
    statuses, record = scored(cells(update=MEDIAN, before=before))
    assert statuses == ["passed", "wrong", "passed"] and record.settled


def saved(work, output, metadata=None):
    book = json.loads(notebook(work, range(1, 9), metadata))
    book["cells"][4]["outputs"] = [{"output_type": "stream", "text": output}]
    return json.dumps(book).encode()


def test_a_saved_tick_is_weighed_against_an_exception_but_not_against_a_wrong_result(scored):
    tick = "✓ `update` is right."
    assert scored(saved(cells(update=WITH_AXIS), tick))[0][1] == UNGRADED
    assert scored(saved(cells(update=WITH_AXIS), ""))[0][1] == "wrong"
    assert scored(saved(cells(update=MEDIAN), tick))[0][1] == "wrong"


def test_syntax_from_a_later_python_is_not_charged(scored):
    work = cells(update=HEAD + "return X ?? labels")
    for later, status in enumerate(["wrong", UNGRADED]):
        metadata = {"language_info": {"version": f"3.{sys.version_info.minor + later}.1"}}
        assert scored(saved(work, "", metadata))[0][1] == status


def test_a_data_file_of_the_handout_need_not_be_handed_back(scored, tmp_path_factory):
    hw = replace(HW, folder=write(tmp_path_factory.mktemp("hw"), {"handout/axis.txt": "0"}))
    work = cells(update=WITH_AXIS, before=["AXIS = int(open('axis.txt').read())"])
    assert scored(work, hw)[0] == ["passed"] * 3


def test_a_damaged_notebook_may_be_the_one_that_was_meant(scored):
    statuses, _ = scored(cells(update=MEDIAN), others={"final.ipynb": notebook()[:99]})
    assert statuses == ["passed", UNGRADED, "passed"]


@pytest.mark.parametrize("pasted", ["data = [" + "1.5, " * 120_000 + "]", "1.5 2.5\n" * 80_000])
def test_a_huge_pasted_cell_costs_nothing(scored, pasted):
    assert scored(cells(before=[pasted]))[0] == ["passed"] * 3


def test_an_answer_in_a_huge_cell_is_found(scored):
    assert scored(cells(update=f"# {'x' * 600_000}\n{UPDATE}"))[0] == ["passed"] * 3


def test_a_missing_package_is_not_remembered(tmp_path, monkeypatch):
    work = notebook(cells(update=WITH_BAR, before=["from absent import bar"]))
    submission = one_submission(write(tmp_path / "ada", {"a.ipynb": work}))
    monkeypatch.setenv("PYTHONPATH", str(write(tmp_path / "packages", {"other.py": ""})))
    for status in (UNGRADED, "passed"):
        [record] = score_all(HW, [submission], [Worker()], tmp_path / "finished")
        assert record.results["update"].status == status
        write(tmp_path / "packages", {"absent.py": "bar = iter"})


@pytest.mark.skipif(os.name != "posix", reason="It needs signals")
def test_a_process_that_is_killed_is_not_a_crash(scored):
    statuses, record = scored(
        cells(update=HEAD + f"import os; os.kill(os.getpid(), {signal.SIGKILL:d})")
    )
    assert statuses == [UNGRADED] * 3 and "stopped from outside" in record.notes[-1]


@pytest.mark.parametrize("helper", [MEDIAN, HEAD + "raise NotImplementedError", None])
def test_an_unpaid_helper_is_charged_to_the_answer_that_needs_it(scored, helper):
    statuses, record = scored(cells(update=helper), new_assignment("hw", ["lloyd"]))
    assert statuses == ["wrong"] and record.results["lloyd"].mistake == "trouble with update"


def test_an_unpaid_helper_is_charged_only_once(scored):
    last = "def predict_one(point, centers):\n    return assign(point[None], centers)[0]"
    work = cells(
        assign="def assign(X, centers): return np.arange(len(X)) % len(centers)", after=[last]
    )
    assert scored(work, new_assignment("hw", ["lloyd", "predict_one"]))[0] == ["wrong", "passed"]


@pytest.mark.parametrize("paid", [[], ["lloyd"]])
def test_a_right_helper_that_calls_a_wrong_one_is_not_charged(scored, paid):
    bills = "bills = km.datasets.points('penguins', ['bill_length_mm', 'bill_depth_mm'])"
    sizes = "bill_sizes = np.bincount(lloyd(bills, bills[[100, 200, 300]])[1])"
    work = cells(update=MEDIAN, after=[bills, sizes])
    statuses, _ = scored(work, new_assignment("hw", ["update", *paid, "bill_sizes"]))
    assert statuses == ["wrong", *["passed"] * (1 + len(paid))]


def test_one_answer_cannot_quote_the_hidden_inputs_of_another(scored):
    keeping = UPDATE.replace(":\n", ":\n    seen.append(X.tolist())\n", 1)
    work = cells(update=keeping, before=["seen = []"], after=["bill_sizes = f'<{seen[0]}>'"])
    result = scored(work, new_assignment("hw", ["update", "bill_sizes"]))[1].results["bill_sizes"]
    assert result.status != "passed" and "[[" not in result.feedback


def test_two_answers_to_a_question_without_a_verdict_are_not_two_chances(scored, tmp_path_factory):
    mine = write(tmp_path_factory.mktemp("own"), {"mine.py": OWN}) / "mine.py"
    work = ["pick = 'a'", "km.check('pick', pick)", "pick = 'b'", "pairs = 99 * 50"]
    results = scored(work, new_assignment("hw", [str(mine)]))[1].results
    assert (results["pick"].status, results["pairs"].status) == (UNGRADED, "passed")
