"""What `check` and `hint` do for any exercise."""

import sys

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances_argmin

import kmeans_edu as km
from kmeans_edu import check, hint
from kmeans_edu.course.catalog import find
from kmeans_edu.course.checker.trial import trial
from kmeans_edu.course.comparing import Wrong, same
from kmeans_edu.course.judging import judge_trial

EXAMPLE = np.array([[0.0, 0], [1, 1], [5, 5]])


def right_assign(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)


def test_a_failure_shows_the_smallest_input_and_a_picture():
    verdict = check("update", lambda X, labels, k: [X[labels == j].sum(0) for j in range(k)])
    assert (verdict.passed, verdict.mistake) == (False, "sums")
    assert list(verdict.example) == ["X", "labels", "k", "expected", "yours"]
    assert verdict.example["X"].count("\n") == 2
    assert "<img" in verdict._repr_html_()


def test_an_exception_points_to_the_learners_line():
    def assign(X, centers):
        return np.reshape(X, (7, 7, 7))

    message = check("assign", assign).message
    assert "in `assign`:\n`return np.reshape(X, (7, 7, 7))`\nValueError" in message


def test_an_endless_loop_is_stopped_even_if_it_catches_exceptions():
    def assign(X, centers):
        while True:
            try:
                sum(range(100))
            except Exception:
                continue

    exercise = find("assign")
    cases = exercise.inputs()
    verdict = judge_trial(exercise, cases, trial(assign, cases, seconds=0.1))
    assert verdict.mistake == "endless loop"
    assert "in `assign`" in verdict.problem


@pytest.mark.parametrize(
    "answer, mistake",
    [
        (lambda X, centers: print(right_assign(X, centers)), "prints"),
        (lambda X, centers: None, "no return"),
        (lambda X, centers: right_assign(EXAMPLE, centers), "reads a notebook variable"),
        (lambda X, centers: [0, 1, 1], "constant result"),
        (lambda X, centers: right_assign(X.__imul__(2), 2 * centers), "changes its input"),
        (lambda X, c: right_assign(X[:, :2], c[:, :2]), "fails with more than two features"),
        (lambda X, c: right_assign(X.round(3), c.round(3)), "fails with very small values"),
        (km.assign, "calls the library"),
        (lambda X, centers: km.assign(X, centers), "calls the library"),
        (lambda X, centers: pairwise_distances_argmin(X, centers), "calls the library"),
        (lambda X, centers: find("assign").reference(X, centers), "calls the library"),
        (right_assign(EXAMPLE, EXAMPLE), "not a function"),
    ],
)
def test_mistakes_common_to_all_exercises_are_named(answer, mistake):
    verdict = check("assign", answer)
    assert (verdict.status, verdict.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    "answer, words",
    [
        (lambda X: 0, "could not be called as `assign(X, centers)`"),
        (lambda X, centers: sys.exit(), "SystemExit"),
        (lambda X, centers: input(), "input()"),
        (lambda X, centers: (0 for _ in X), "but is a generator"),
        (lambda X, centers: [[0], [0, 1]], "different lengths"),
        (lambda X, centers: "<script>", "but is a script"),
        (lambda X, centers: np.full(len(X), np.nan), "NaN"),
    ],
)
def test_strange_answers_get_a_message_and_never_raise(answer, words):
    verdict = check("assign", answer)
    assert words in verdict.message
    assert "<script>" not in verdict._repr_html_()


def test_library_helpers_that_are_not_the_thing_asked_are_welcome():
    assert check("assign", lambda X, centers: km.squared_distances(X, centers).argmin(1)).passed


def test_a_wrong_helper_is_blamed():
    notebook = {"np": np, "assign": right_assign}
    exec(
        "def update(X, labels, k): return X[:k]\n"
        "def lloyd(X, c, max_iter=300): return update(X, assign(X, c), len(c)), assign(X, c)",
        notebook,
    )
    assert "Mend that first" in check("lloyd", notebook["lloyd"]).message


def test_a_right_helper_whose_list_is_taken_for_an_array_is_pointed_out():
    notebook = {"np": np, "right_assign": right_assign}
    exec(
        "def assign(X, c): return right_assign(X, c).tolist()\n"
        "def lloyd(X, c, max_iter=300):\n"
        "    return [X[assign(X, c) == j].mean(axis=0) for j in range(len(c))], assign(X, c)",
        notebook,
    )
    assert check("assign", notebook["assign"]).passed
    assert "returns a plain list" in check("lloyd", notebook["lloyd"]).message


def test_the_verdict_is_the_same_each_time_and_leaves_no_trace(capsys):
    def assign(X, centers):
        print("thinking")
        return np.random.randint(len(centers), size=len(X))  # noqa: NPY002

    before = np.random.get_state()[1:3]  # noqa: NPY002
    assert check("assign", assign).message == check("assign", assign).message
    np.testing.assert_equal(np.random.get_state()[1:3], before)  # noqa: NPY002
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("answer", ["bd", "DB", "b, d", "(b) and (d)", ["d", "b"], {"b", "d"}])
def test_letters_may_be_typed_in_any_way(answer):
    assert check("which_is_clustering", answer).passed


@pytest.mark.parametrize("answer", ["b", "abcd", "bdz", 2])
def test_some_or_all_of_the_letters_is_not_enough(answer):
    assert check("which_is_clustering", answer).status == "wrong"


def test_a_wrong_number_does_not_reveal_the_right_one():
    verdict = check("cost_of_moving", 7)
    assert verdict.status == "wrong"
    assert "280" not in verdict.message


def test_hints_come_one_at_a_time():
    given = [hint("update").given for _ in range(4)]
    assert [len(hints) for hints in given] == [1, 2, 3, 3]


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'assign'"):
        check("asign", right_assign)


def test_comparison_is_relative_and_checks_shape_first():
    same(np.float32([1e-12, 3e-12]), np.array([1e-12, 3e-12]))
    with pytest.raises(Wrong, match="wrong values"):
        same([0, 0], np.array([1e-12, 3e-12]))
    with pytest.raises(Wrong, match=r"shape \(2,\), but is an array of shape \(2, 1\)"):
        same([[1], [1]], np.ones(2))
