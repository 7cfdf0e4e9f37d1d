"""Lloyd's algorithm against figures worked out by hand, and against scikit-learn."""

import dataclasses

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.cluster import KMeans

import kmeans_edu as km
from kmeans_edu.core.empty import POLICIES, Repair

pytestmark = pytest.mark.usefixtures("both_kernels")

SIX = [(1, 2), (1.5, 1.8), (5, 8), (8, 8), (1, 0.6), (9, 11)]
PAIRS = [0, 1, 10, 11]


def test_six_points():
    fit = km.lloyd(SIX, SIX[:2])
    assert_allclose(fit.centers, [(7 / 6, 22 / 15), (22 / 3, 9)])
    assert fit.sse == pytest.approx(15.98)
    assert fit.predict([(2, 1), (6, 9)]).tolist() == [0, 1]
    assert fit.predict([6, 9]).tolist() == [1]
    assert repr(fit) == "Clustering(k=2, sizes=[3, 3], sse=15.98, converged after 3 rounds)"


def test_the_pieces_of_a_round():
    X, centers = [(0, 0), (3, 4), (1, 0)], [(0, 0), (2, 0)]
    assert km.squared_distances(X, centers).tolist() == [[0, 4], [25, 17], [1, 1]]
    assert km.assign(X, centers).tolist() == [0, 1, 0]
    assert km.update(X, [0, 1, 0], 2).tolist() == [[0.5, 0], [3, 4]]
    assert km.sse(X, centers, [1, 0, 0]) == 30


@pytest.mark.parametrize(("n", "m", "k"), [(200, 1, 3), (500, 2, 7), (300, 20, 5)])
@pytest.mark.parametrize("max_iter", [2, 300])
def test_agrees_with_scikit_learn_from_the_same_start(n, m, k, max_iter):
    X = np.random.default_rng(n).normal(size=(n, m))
    ours = km.lloyd(X, X[:k], max_iter=max_iter)
    theirs = KMeans(k, init=X[:k], n_init=1, tol=0, max_iter=max_iter).fit(X)
    assert_array_equal(ours.labels, theirs.labels_)
    assert_allclose(ours.centers, theirs.cluster_centers_, atol=1e-12)
    assert (ours.sse, ours.n_iter) == (pytest.approx(theirs.inertia_), theirs.n_iter_)
    assert ours.converged == (max_iter == 300)
    assert_array_equal(ours.labels, ours.predict(X))


def test_moves_that_cancel_do_not_stop_the_run():
    assert km.lloyd([11, 10, 2, 1], [11, 10]).sse == 1


def test_an_outlier_does_not_loosen_the_stopping_rule():
    fit = km.lloyd([*range(20), 10000], [0, 1, 10000])
    assert (fit.centers.ravel().tolist(), fit.sse) == ([4.5, 14.5, 10000], 165)


def test_a_fixed_point_need_not_be_the_best():
    assert km.lloyd([0, 2, 3.5], [1, 3.5]).sse == 2
    assert km.kmeans([0, 2, 3.5], 2, init=[1, 3.5]).sse == 1.125


def test_tol_is_the_longest_move_that_counts_as_rest():
    # The second centre moves from 1 to 22/3. Then the two move by 0.5 and 19/6, and then rest.
    assert [km.lloyd(PAIRS, [0, 1], tol=tol).n_iter for tol in (7, 4, 3)] == [1, 2, 3]
    assert km.lloyd(PAIRS, [0, 1], tol=7).labels.tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("policy", "centers", "sse"),
    [("farthest", [0, 10.5, 1], 0.5), ("mean", [0, 10.5, 1], 0.5), ("drop", [0.5, 10.5], 1)],
)
def test_a_stranded_centre(policy, centers, sse):
    fit = km.lloyd(PAIRS, [0, 10, 100], on_empty=policy)
    assert (fit.centers.ravel().tolist(), fit.sse) == (centers, sse)


@pytest.mark.parametrize(("X", "applied"), [(PAIRS, "farthest"), ([0, 5, 10], "mean")])
def test_the_step_records_whether_the_mean_attracted_a_point(X, applied):
    first = next(km.lloyd_steps(X, [0, 10, 100], on_empty="mean"))
    assert first.repairs == (Repair(2, applied),)


@pytest.mark.parametrize("policy", POLICIES)
def test_a_cluster_can_empty_in_the_second_round(policy):
    X = [1, 18, 19, 9, 10, 9, 9]
    assert [s.n_iter for s in km.lloyd_steps(X, X[:3], on_empty=policy) if s.repairs] == [2]
    assert km.lloyd(X, X[:3], on_empty=policy).k == (2 if policy == "drop" else 3)


def test_steps_alternate_and_never_change():
    X = np.array(SIX)
    steps = km.lloyd_steps(X, X[:2])
    X[:] = 0
    first, *rest = steps
    assert [step.kind for step in (first, *rest)] == ["assign", "update"] * 3
    assert first.labels.tolist() == [0, 1, 1, 1, 1, 1]
    assert rest[-1].sse == pytest.approx(15.98)
    for array in first.X, first.centers, first.labels:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        first.n_iter = 2


def test_a_callers_own_half_steps_run_in_the_loop():
    def medians(X, labels, k):
        return [np.median(X[labels == j], axis=0) for j in range(k)]

    assert km.lloyd([0, 1, 5, 20, 21], [0, 20], update=medians).centers.tolist() == [[1], [20.5]]
    steps = km.lloyd_steps(PAIRS, [0, 1], assign=lambda X, centers: [0, 1, 0, 1])
    assert list(steps)[-1].centers.tolist() == [[5], [6]]


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"assign": lambda X, centers: [0, 0, 0, 0]}, "leaves a centre with no points"),
        ({"assign": lambda X, centers: [1, 1, 2, 2]}, "result of assign must be integers"),
        ({"update": lambda X, labels, k: X}, "result of update has 4 centre"),
    ],
)
def test_a_faulty_half_step_is_named(own, message):
    with pytest.raises(ValueError, match=message):
        km.lloyd(PAIRS, [0, 1], **own)
