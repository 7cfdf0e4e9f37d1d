"""Copies are pointed out with their evidence, and honest students who agree are left alone."""

import random

import pytest

from kmeans_edu.classroom.assigning.assignment import new_assignment
from kmeans_edu.classroom.grading.command import grade
from kmeans_edu.classroom.results.copies import copies
from kmeans_edu.course import catalog, listings
from kmeans_edu.course.workspace.originals import ROOT
from tests.classroom.results.simulated import NAMES, honest, record
from tests.classroom.students import assigned, cells, notebook, write

HW = new_assignment("hw", NAMES)
ODD = """\
def update(X, labels, k):
    tally, totals = [0] * k, np.zeros((k, X.shape[1]))
    for row_number in range(0, len(X)):  # <b>one by one</b>
        totals[int(labels[row_number])] = totals[int(labels[row_number])] + X[row_number]
        tally[int(labels[row_number])] = tally[int(labels[row_number])] + 1
    return totals / np.array(tally).reshape(-1, 1)"""
ESSAY = (
    "My worry is the stopping rule. A loop that gives up after ten rounds passes every small test, "
    "so I would build a long thin chain of points on which the centres creep along for fifty "
    "rounds, and see whether it gets to the end of it."
)


def a_class(size, seed=0):
    rng = random.Random(seed)
    return {f"s{i}": honest(rng) for i in range(size)}


def flagged(work):
    records = {student: record(answers) for student, answers in work.items()}
    return {tuple(match.students) for match in copies(HW, records)}


@pytest.mark.parametrize("size", [2, 10, 30, 300])
def test_honest_students_are_not_flagged(size):
    for seed in range(2):
        assert flagged(a_class(size, seed)) == set()


def test_short_answers_may_agree_though_nobody_else_gave_them():
    work = a_class(30)
    for student in ("s1", "s2"):
        work[student] = work["s3"] | {
            "assign": "def assign(X, centers):\n    return np.array([min(range(len(centers)), "
            "key=lambda q: sum((row[f] - centers[q][f]) ** 2 for f in range(len(row)))) "
            "for row in X])",
            "update": "def update(X, labels, k):\n    return np.stack([np.average(X, axis=0, "
            "weights=np.equal(labels, q).astype(float)) for q in np.arange(0, k, 1)])",
            "trusting_code": "Feed it a long thin chain of points, which takes fifty rounds.",
        }
    assert flagged(work) == set()


@pytest.mark.parametrize("size", [10, 300])
def test_something_unusual_that_two_share_is_found(size):
    work = a_class(size)
    work["s1"]["update"], work["s2"]["update"] = ODD, ODD.replace(" = ", "=").replace("one by", "")
    work["s3"]["trusting_code"] = ESSAY
    work["s4"]["trusting_code"] = f"Good question! {ESSAY.upper().replace('My', 'Our')}"
    assert flagged(work) == {("s1", "s2"), ("s3", "s4")}


def test_what_many_wrote_is_no_evidence():
    work = a_class(30)
    for student in list(work)[:8]:  # It was on the blackboard.
        work[student]["update"] = ODD
    assert flagged(work) == set()


def test_the_published_solution_is_found_however_many_use_it():
    work = a_class(10)
    for answers in list(work.values())[:4]:
        answers["lloyd"] = listings.solution(catalog.find("lloyd"))
    work["s4"]["trusting_code"] = catalog.find("trusting_code").answer
    work["s5"] |= {name: listings.solution(catalog.find(name)) for name in ("assign", "update")}
    assert flagged(work) == {(f"s{i}",) for i in range(5)}


def test_the_class_page_shows_the_evidence_and_no_score_changes(tmp_path):
    hw = assigned(tmp_path / "hw")
    files = {f"{who}.ipynb": notebook(cells(update=ODD)) for who in ("ada", "bob")}
    files["cy.ipynb"] = (ROOT / "solutions/04_build_it.ipynb").read_bytes()
    files |= {f"{who}.ipynb": notebook() for who in ("di", "ed", "flo")}
    done = grade(hw, write(tmp_path / "class", files), hw / "results", sandbox=False, workers=1)
    assert {each.score for each in done.grades} == {9}
    page = (hw / "results/class.html").read_text(encoding="utf-8")
    assert page.count('<details class="card">') == 2
    assert "<summary>cy: " in page
    assert "<summary>ada and bob: " in page
    assert "<mark>    for row_number in range(0, len(X)):  # &lt;b&gt;" in page
    assert "bob" not in (hw / "results/feedback/ada.html").read_text(encoding="utf-8")
