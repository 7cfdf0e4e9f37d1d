import math
import subprocess
import sys
from itertools import combinations

import kmedoids
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.cluster import DBSCAN
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier

import kmeans_edu as km
from kmeans_edu.fast.density import TreeSearch
from kmeans_edu.fast.nearby import Nearby
from kmeans_edu.methods import cusboost, dbscan, isodata
from kmeans_edu.methods.pairwise import euclidean
from tests.core.kernels import force

SIX_BLOBS = km.datasets.blobs(300, centers=[[x, y] for x in (0, 12, 24) for y in (0, 12)])


@pytest.fixture(params=[False, True], ids=["plain", "compiled"])
def either_path(request, monkeypatch):
    force("compiled" if request.param else "plain", monkeypatch)
    monkeypatch.setattr(dbscan, "search_for", TreeSearch if request.param else dbscan.Search)
    monkeypatch.setattr(dbscan, "BLOCK", 4096)


def test_bisecting_is_greedy():
    X = [0, 1, 2, 7, 8, 11, 12, 17, 18, 19]
    fit = km.bisecting_kmeans(X, 3)
    assert [split.sse for split in fit.splits] == pytest.approx([106.4, 55.7])
    assert km.lloyd(X, fit.centers).sse <= fit.sse


def test_bisecting_draws_its_tree():
    lines = km.bisecting_kmeans([0, 0, 0, 100, 110], 3).tree.splitlines()
    assert lines[0] == "split 1: 5 points"
    assert sum(line.endswith("─ split 2: 2 points") for line in lines) == 1
    assert len(lines) == 5


def test_minibatch_keeps_a_running_mean():
    X = np.random.default_rng(0).normal(size=(50, 2))
    fit = km.minibatch_kmeans(X, 1, batch_size=4, n_batches=3, trace=True)
    assert_allclose(fit.centers[0], X[np.concatenate([s.rows for s in fit.steps])].mean(axis=0))


def test_minibatch_is_the_same_on_compiled_batches(monkeypatch):
    X, _ = SIX_BLOBS
    options = {"init": "first", "batch_size": 7}  # Most batches miss some of the centres.
    plain = km.minibatch_kmeans(X, 6, **options)
    force("compiled", monkeypatch)
    assert_array_equal(km.minibatch_kmeans(X, 6, **options).centers, plain.centers)


def test_lesson_sizes_never_load_numba():
    script = """
import sys, numpy as np, kmeans_edu as km
X = np.random.default_rng(0).random((1500, 12))
km.dbscan(X, 0.7), km.kmedoids(X, 2, n_init=1), km.minibatch_kmeans(X, 2), km.bisecting_kmeans(X, 2)
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_minibatch_comes_close_to_kmeans():
    X, _ = SIX_BLOBS
    assert km.minibatch_kmeans(X, 6, batch_size=30).sse < 1.02 * km.kmeans(X, 6).sse


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_medoids_match_fasterpam_and_no_swap_helps(metric, either_path):
    X, _ = SIX_BLOBS
    D, fit = km.distance_matrix(X, metric=metric), km.kmedoids(X, 4, metric=metric, trace=True)
    assert fit.cost <= 1.01 * kmedoids.fasterpam(D, 4, random_state=0, n_cpu=1).loss
    for kept in combinations(fit.medoids, 3):
        assert np.minimum(D, D[list(kept)].min(axis=0)).sum(axis=1).min() >= fit.cost - 1e-9
    assert (np.diff([D[step.rows].min(axis=0).sum() for step in fit.steps]) < 0).all()
    given = km.kmedoids(D, 4, metric="precomputed")
    assert_array_equal(given.medoids, fit.medoids)
    assert_array_equal(given.predict(D[:7]), fit.labels[:7])


@pytest.mark.parametrize("seed", range(5))
def test_medoids_find_the_optimum_of_tiny_inputs(seed, either_path):
    X = np.random.default_rng(seed).random((9, 2))
    D = km.distance_matrix(X)
    best = min(D[list(rows)].min(axis=0).sum() for rows in combinations(range(9), 3))
    assert km.kmedoids(X, 3).cost == pytest.approx(best)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_medoids_settle_ties_alike_on_both_paths(metric, monkeypatch):
    X = np.indices((9, 9)).reshape(2, -1).T / 10
    found = []
    for kind in "plain", "compiled":
        force(kind, monkeypatch)
        found.append([km.kmedoids(X, k, metric=metric).medoids.tolist() for k in range(1, 12)])
    assert found[0] == found[1]


@pytest.mark.parametrize("D", [[[0, 1, 2]], [[1, 0], [0, 1]], [[0, -1], [-1, 0]], [[0, 1], [2, 0]]])
def test_medoids_refuse_what_are_not_distances(D):
    with pytest.raises(ValueError, match="recomputed distances must be"):
        km.kmedoids(D, 1, metric="precomputed")


@pytest.mark.parametrize(("wanted", "change"), [(4, "split"), (9, "merge")])
def test_isodata_corrects_a_wrong_k(wanted, change):
    X, truth = SIX_BLOBS
    fit = km.isodata(X, wanted)
    assert km.adjusted_rand(truth, fit.labels) == 1
    assert change in {event.kind for event in fit.events}
    assert_allclose(km.lloyd(X, fit.centers).centers, fit.centers)


def test_isodata_moves_worked_by_hand():
    rules = isodata.Rules(k=2, min_size=1, max_spread=3, merge_distance=5, max_merges=2)
    X = np.array([[0.0, 0], [1, 8]])
    halves, _ = isodata.split(X, X.mean(axis=0)[None], np.array([0, 0]), rules)
    assert halves.tolist() == [[0.5, 2], [0.5, 6]]
    centers, pairs = isodata.merged(np.array([[0.0], [2], [5]]), np.array([3, 1, 1]), rules)
    assert (centers.tolist(), pairs) == ([[0.5], [5]], [(0, 1)])


def test_isodata_deletes_small_clusters_but_never_the_last():
    fit = km.isodata([0, 1, 2, 10, 11, 50], 3, min_size=6)
    assert fit.sizes.tolist() == [6]
    assert [event.kind for event in fit.events[:2]] == ["delete", "delete"]


@pytest.mark.parametrize("seed", range(12))
def test_dbscan_matches_scikit_learn(seed, either_path):
    rng = np.random.default_rng(seed)
    X, min_samples = rng.normal(size=(300, [1, 2, 3, 20][seed % 4])), 1 + seed // 2
    X = np.round(X * 4) if seed % 3 else X  # Whole numbers bring ties and duplicates.
    eps = np.median(km.k_distances(X, min_samples + 1)) * (1 + 1e-9) + 1e-9
    ours, theirs = km.dbscan(X, eps, min_samples), DBSCAN(eps, min_samples=min_samples).fit(X)
    assert_array_equal(ours.labels, theirs.labels_)
    assert_array_equal(np.flatnonzero(ours.core), theirs.core_sample_indices_)


def test_each_k_distance_is_the_eps_that_makes_one_more_core_point(either_path):
    X = np.random.default_rng(0).normal(size=(40, 9)) + 1e6
    distances = km.k_distances(X, 4)
    for eps in distances:
        assert km.dbscan(X, eps, 4).core.sum() == (distances <= eps).sum()


@pytest.mark.parametrize("m", [1, 3, 64])
@pytest.mark.parametrize("scale", [1e-160, 1e-21, 0.1, 1e18, 1e120])
@pytest.mark.parametrize("apart", [0, 30, 1e9])
def test_the_matrix_product_agrees_with_subtraction_on_the_very_edge(m, scale, apart):
    rng, rows = np.random.default_rng(m), np.arange(60)
    X = (rng.integers(4, size=(60, m)) + apart * rng.integers(3, size=(60, 1))) * scale
    D = euclidean(X, X)
    for edge in map(float, [0, *rng.choice(D.ravel(), 6), np.inf]):
        for eps in edge, math.nextafter(edge, 0):
            assert_array_equal(Nearby(X, eps)(rows, rows), eps >= D)


def test_dbscan_grows_in_waves(either_path):
    fit = km.dbscan([0, 1, 2, 3, 9, 20, 20, 20], 1, 3, trace=True)
    waves = [(step.kind, step.rows.tolist()) for step in fit.steps]
    assert waves == [("start", [0, 1, 2]), ("grow", [3]), ("start", [5, 6, 7])]
    assert repr(fit) == "DensityClustering(k=2, sizes=[4, 3], noise=1)"
    assert repr(km.dbscan([0, 1], np.inf, 3)) == "DensityClustering(k=0, sizes=[], noise=2)"


def test_boosting_without_sampling_is_adaboost():
    X, y = km.datasets.imbalanced(300, rare=0.2)
    ours = km.cusboost(X, y, sampling="none", n_rounds=8, max_depth=1)
    theirs = AdaBoostClassifier(DecisionTreeClassifier(max_depth=1), n_estimators=8).fit(X, y)
    assert_allclose(ours.say, theirs.estimator_weights_)
    assert_array_equal(ours.predict(X), theirs.predict(X))


def test_each_round_sees_every_rare_row_and_half_of_each_cluster():
    X, rng = np.repeat([0.0, 50, 100], [20, 4, 3])[:, None], np.random.default_rng(0)
    groups = cusboost.strata(X, (X[:, 0] == 100).astype(int), 2, "clusters", rng)
    rows = cusboost.undersample(len(X), groups, 0.5, rng)
    assert np.unique(X[rows], return_counts=True)[1].tolist() == [10, 2, 3]


def test_cusboost_ranks_unseen_rare_rows_highly():
    X, y = km.datasets.imbalanced(1200, rare=0.1)
    model = km.cusboost(X[:600], y[:600], n_rounds=20)
    assert roc_auc_score(y[600:], model.predict_proba(X[600:])[:, 1]) > 0.8


def test_k_distances_count_copies_without_comparing_them():
    X = np.repeat([0, 1, 5, 9], [100_000, 2, 1, 100_000])
    assert km.k_distances(X, 4)[-4:].tolist() == [0, 1, 1, 4]
    few = np.random.default_rng(0).integers(5, size=(60, 2))
    assert_array_equal(km.k_distances(few, 7), np.sort(np.sort(km.distance_matrix(few))[:, 6]))
