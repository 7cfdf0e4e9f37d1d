"""Which slips a wrong answer is found to have, and so what it earns in a new assignment."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import scipy.stats

import kmeans_edu as km
from kmeans_edu import check
from kmeans_edu.classroom.assigning.assignment import new_assignment
from kmeans_edu.course import catalog, listings
from kmeans_edu.course.exercise import Case, Value, function_exercise
from kmeans_edu.course.judging import judge
from tests.course.course_files import EVERY_FUNCTION, ids

LLOYD = """
def lloyd(X, centers, max_iter=300):
    centers = {start}
    for _ in range(max_iter):
        old, labels = centers.copy(), ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
        for j in range(len(centers)):
            centers[j] = X[labels == j].mean(axis=0)
        if {done}:
            break
    return {result}
"""


def lloyd(start="centers.astype(float)", done="(old == centers).all()", result="centers, labels"):
    names = {"np": np, "km": km}
    exec(LLOYD.format(start=start, done=done, result=result), names)
    return names["lloyd"]


def earned(name, answer):
    verdict, [task] = check(name, answer), new_assignment("hw", [name]).tasks
    return task.earned(verdict.status, verdict.slips), verdict.mistake


@pytest.mark.parametrize(
    ("changes", "points", "mistake"),
    [
        ({}, 3, ""),
        ({"result": "labels, centers"}, 2.25, "labels first"),
        ({"result": "centers, labels * 1.0"}, 2.25, "floats for labels"),
        ({"start": "np.asarray(centers, float)"}, 2.25, "changes its input"),
        ({"done": "np.allclose(old, centers)"}, 2.25, "fixed tolerance"),
        ({"done": "np.linalg.norm(old - centers) < 1e-4"}, 2.25, "fixed tolerance"),
        ({"done": "(centers - old).sum() < 1e-6"}, 1.5, "signed moves"),
        ({"start": "centers.copy()"}, 2.25, "integer centres"),
        (
            {"start": "centers.copy()", "done": "np.allclose(old, centers)"},
            3 * 0.75**2,
            "integer centres + fixed tolerance",
        ),
        (
            {"result": "labels, centers", "done": "np.allclose(old, centers)"},
            3 * 0.75**2,
            "labels first + fixed tolerance",
        ),
        ({"result": "labels * 0, centers * 0"}, 0, "labels first"),
        ({"result": "labels, km.lloyd(X, old, max_iter=1).centers"}, 0, "labels first"),
        ({"result": "42"}, 0, "constant result"),
    ],
)
def test_a_loop_earns_its_share(changes, points, mistake):
    assert earned("lloyd", lloyd(**changes)) == (points, mistake)


def test_a_mistake_that_explains_only_the_input_shown_is_named_but_earns_nothing():
    def update(X, labels, k):
        medians = np.array([np.median(X[labels == j], axis=0) for j in range(k)])
        return medians + (len(X) > 6)

    verdict = check("update", update)
    assert (verdict.mistake, verdict.slips) == ("median", ())
    assert "Something else goes wrong" in verdict.diagnosis


def test_right_but_for_one_awkward_kind_of_input():
    def assign(X, centers):
        return ((X[:, None] - centers).round(6) ** 2).sum(axis=2).argmin(axis=1)

    assert earned("assign", assign) == (2.25, "fails with very small values")


def test_a_mistake_keeps_its_own_share_whatever_it_is_called():
    @function_exercise(cases=lambda rng: [Case(x=x) for x in (-2.5, -1.5, 3.0)], hints=[])
    def size(x):
        return abs(x)

    @size.mistake("It keeps the sign.")
    def fails_with_negatives(x):
        return x

    assert judge(size, lambda x: x).slips == ("fails with negatives",)


def test_a_silhouette_with_two_slips():
    def silhouette_samples(X, labels):
        s, means = [], [X[labels == j].mean(axis=0) for j in range(labels.max() + 1)]
        for x, own in zip(X, labels):
            a = np.linalg.norm(X[labels == own] - x, axis=1).mean()
            b = min(np.linalg.norm(x - mean) for j, mean in enumerate(means) if j != own)
            s.append((b - a) / max(a, b))
        return np.array(s)

    expected = (0.75, "counted in its own a + b from centres")
    assert earned("silhouette_samples", silhouette_samples) == expected


def test_a_loop_that_never_stops_early_passes_with_a_remark():
    verdict = check("lloyd", lloyd(done="False"))
    assert verdict.passed and "runs all `max_iter` rounds" in verdict.message
    assert not check("lloyd", lloyd()).remark


def leading_rows(X, *rest):
    return X[: next(each for each in rest if type(each) is int)]


@pytest.mark.parametrize("lesson, exercise", EVERY_FUNCTION, ids=ids(EVERY_FUNCTION))
def test_no_work_earns_nothing(lesson, exercise):
    [task] = new_assignment("hw", [exercise.name]).tasks
    assert set(task.shares.values()) <= {0, 0.25, 0.5, 0.75}
    for junk in (
        lambda *_: 42,
        lambda *_: 0,
        lambda *_: True,
        lambda first, *_: first,
        leading_rows,
    ):
        verdict = judge(exercise, junk)
        assert task.earned(verdict.status, verdict.slips) == 0, verdict.mistake


def test_a_bug_hunt_is_attempted_once_its_code_has_changed():
    names = {"np": np}
    exec(listings.stub(catalog.find("has_settled")), names)
    assert check("has_settled", names["has_settled"]).status == "not attempted"
    verdict = check("has_settled", lambda old, new: sorted(old) == sorted(new))
    assert verdict.status == "wrong" and "Sorting the labels" in verdict.diagnosis


def test_zscore_is_the_library_doing_the_work():
    def standardize(X):
        return np.nan_to_num(scipy.stats.zscore(X.astype(float)))

    assert earned("standardize", standardize) == (0, "calls the library")


@pytest.mark.parametrize(
    ("right", "plain", "doubtful"),
    [
        (7 / 3, [Fraction(7, 3), Decimal("2.33"), "2.33", " 2,33", "7 / 3", [[2.33]]], ["2,333"]),
        (280, [[280], np.array([280]), (280,), "280", ["280"]], [[280, 1], "280 or 281", "1/0"]),
        ([-1, 2.5], ["[−1, 2.5]", "-1 5/2", [[-1], [Fraction(5, 2)]]], ["-1", "2.5, -1", {}]),
        ([[1, 2, 3], [4, 5, 6]], ["(1, 2, 3) and (4, 5, 6)", "1 2 3 4 5 6"], ["(1,2) (3,4) (5,6)"]),
    ],
)
def test_a_number_is_accepted_where_its_meaning_is_plain(right, plain, doubtful):
    exercise = Value(name="number", answer=right, tolerance=0.005, hints=[])
    assert [each for each in plain if not judge(exercise, each).passed] == []
    assert {judge(exercise, each).status for each in doubtful} == {"wrong"}
