"""Inputs on which clustering code commonly goes wrong, put to every method that they apply to."""

import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import kmeans_edu as km

B = np.array([0.0, 1, 10, 11])
UNIX_TIMES = B + 1.7e9
WITH_MEANS = [km.bisecting_kmeans, km.minibatch_kmeans, km.isodata]
WITH_CENTRES = [*WITH_MEANS, km.kmedoids]
WITH_K = [*WITH_CENTRES, km.gap_statistic, km.stability, lambda X, k: km.choose_k(X, [k])]
WITH_X = [
    *(lambda X, method=method: method(X, 2) for method in WITH_K),
    lambda X: km.dbscan(X, 1),
    lambda X: km.k_distances(X, 1),
    lambda X: km.cusboost(X, [0, 1, 1]),
    lambda X: km.centroid_index(X, [[0, 0]]),
    km.distance_matrix,
]


def loss(fit):
    return fit.cost if hasattr(fit, "cost") else fit.sse


@pytest.mark.parametrize("method", WITH_CENTRES)
def test_unix_times_make_two_pairs(method):
    fit = method(UNIX_TIMES, 2)
    assert km.adjusted_rand([0, 0, 1, 1], fit.labels) == 1
    assert loss(fit) == (2 if method is km.kmedoids else 1)
    assert_array_equal(fit.predict(UNIX_TIMES), fit.labels)


def test_unix_times_for_everything_else():
    assert km.dbscan(UNIX_TIMES, 1.5, 2).labels.tolist() == [0, 0, 1, 1]
    assert km.k_distances(UNIX_TIMES, 2).tolist() == [1, 1, 1, 1]
    assert km.distance_matrix(UNIX_TIMES)[0].tolist() == B.tolist()
    assert km.cusboost(UNIX_TIMES, list("aabb")).predict(UNIX_TIMES).tolist() == list("aabb")
    choice = km.choose_k(UNIX_TIMES)
    assert choice.k == 2
    assert choice.table.silhouette[2] == pytest.approx(0.899749, abs=1e-6)


@pytest.mark.parametrize("method", WITH_CENTRES)
def test_float32_groups_far_apart(method):
    fit = method(np.float32([*B, *B + 1e6]), 4)
    assert km.adjusted_rand(np.arange(8) // 2, fit.labels) == 1
    assert loss(fit) == (4 if method is km.kmedoids else 2)


def test_float32_groups_far_apart_by_density():
    assert_array_equal(km.dbscan(np.float32([*B, *B + 1e6]), 1.5, 2).labels, np.arange(8) // 2)


@pytest.mark.parametrize("method", WITH_MEANS)
def test_uint8_does_not_wrap_round(method):
    fit = method(np.uint8([0, 10, 245, 255]), 2)
    assert sorted(fit.centers[:, 0]) == [5, 250]
    assert fit.sse == 100


def test_uint8_distances_do_not_wrap_round():
    X = np.uint8([0, 10, 245, 255])
    assert km.kmedoids(X, 2).cost == 20
    assert km.dbscan(X, 10, 2).labels.tolist() == [0, 0, 1, 1]
    assert km.distance_matrix(X, metric="manhattan")[0].tolist() == X.tolist()


def test_one_far_point_does_not_stop_a_run_early():
    X = [*range(20), 10000]
    assert km.isodata(X, 3, init=[0, 1, 10000], max_spread=10).sse == 165
    assert km.bisecting_kmeans(X, 3).sse == 165
    assert km.minibatch_kmeans(X, 3).sse == pytest.approx(165, rel=0.04)


@pytest.mark.parametrize("X", [[1, 1, 1, 5, 5], [0.1, 0.1, 0.1, 0.7, 0.7]])
@pytest.mark.parametrize("method", WITH_K)
def test_too_few_distinct_points(method, X):
    with pytest.raises(ValueError, match="only 2 distinct"):
        method(X, 3)


def test_a_stranded_centre_is_put_to_use():
    fit = km.minibatch_kmeans(B, 3, init=[0, 10, 100])
    assert sorted(fit.sizes) == [1, 1, 2]
    assert fit.sse == 0.5


@pytest.mark.parametrize("method", WITH_CENTRES)
def test_duplicates_do_not_cost_a_cluster(method):
    fit = method([0, 0, 0, 0, 0, 10, 20], 3)
    assert sorted(fit.sizes) == [1, 1, 5]
    assert loss(fit) == 0


@pytest.mark.parametrize("method", [km.bisecting_kmeans, km.minibatch_kmeans, km.kmedoids])
def test_rare_distinct_points_are_not_lost_by_sampling(method):
    assert sorted(method([*np.zeros(1900), 10, 20], 3).sizes) == [1, 1, 1900]


def test_a_distance_of_exactly_eps_counts():
    assert km.dbscan([0, 1, 2, 9], 1, 3).labels.tolist() == [0, 0, 0, -1]
    assert km.dbscan([[0, 0, 0], [1, 1, 1]], np.sqrt(3), 2).k == 1


@pytest.mark.parametrize("seed", range(5))
def test_duplicate_medoids_leave_no_cluster_empty(seed):
    assert km.kmedoids([0, 0, 0, 10, 11, 12], 2, seed=seed).cost == 2


def test_a_run_cut_short_has_labels_that_match_its_centres():
    X = np.random.default_rng(0).random((200, 2))
    for fit in km.minibatch_kmeans(X, 5, n_batches=1, init="first"), km.isodata(X, 5, n_passes=1):
        assert_array_equal(fit.labels, km.assign(X, fit.centers))
    assert not km.minibatch_kmeans(X, 5, n_batches=1).converged


def test_thread_count_changes_nothing():
    script = """
import hashlib, numpy as np, kmeans_edu as km
X = np.random.default_rng(0).normal(size=(2100, 16))
fits = [method(X, 3).centers for method in (km.bisecting_kmeans, km.minibatch_kmeans, km.kmedoids)]
print(hashlib.sha1(np.array(fits).tobytes() + km.dbscan(X, 3).labels.tobytes()).hexdigest())
"""
    command = [sys.executable, "-c", script]
    one, two = (
        subprocess.check_output(command, env=os.environ | {"OMP_NUM_THREADS": count})
        for count in "12"
    )
    assert one == two


@pytest.mark.parametrize("method", [lambda X: km.dbscan(X, 5), lambda X: km.kmedoids(X, 1)])
def test_memory_is_linear_when_all_points_are_neighbours(method):
    X = np.random.default_rng(0).random((8000, 2))
    method(X[:3000])  # Loading the quick code takes memory too.
    tracemalloc.start()
    fit = method(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert fit.sizes.tolist() == [8000]
    assert peak < 10e6


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[0, 1], [np.nan, 2], [3, 4]], "NaN.*row 1, column 0"),
        ([[0, 1], [1, 2], [3, np.inf]], "infinite.*row 2, column 1"),
        ([[0, "a"], [1, "b"], [2, "c"]], "row 0, column 1.*not a real number"),
        (np.empty((0, 2)), "at least one"),
        ([[0, 1], [2], [3, 4]], "Row 1"),
    ],
)
def test_bad_points_are_named(X, cause):
    for method in WITH_X:
        with pytest.raises(ValueError, match=cause):
            method(X)


@pytest.mark.parametrize(
    ("k", "cause"), [(0, "whole number"), (2.5, "whole number"), (5, "only 4")]
)
def test_bad_k_is_named(k, cause):
    for method in WITH_K:
        with pytest.raises(ValueError, match=cause):
            method(B, k)


@pytest.mark.parametrize("method", [*WITH_CENTRES, lambda X, k: km.cusboost(X, [0, 1, 1])])
def test_predict_names_the_wrong_width(method):
    with pytest.raises(ValueError, match="3 feature"):
        method([[0, 0], [5, 5], [6, 6]], 2).predict([[1, 2, 3]])


def test_quadratic_methods_refuse_past_their_limit():
    with pytest.raises(ValueError, match="20,000 at most"):
        km.kmedoids(np.arange(20_001), 2)
    with pytest.raises(ValueError, match="past the limit"):
        km.distance_matrix(np.arange(20_001))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("method", WITH_CENTRES)
def test_properties_on_random_points(method, seed):
    rng = np.random.default_rng(seed)
    X, k = rng.normal(size=(rng.integers(20, 80), rng.integers(1, 4))), int(rng.integers(1, 6))
    X.flags.writeable = False
    fit = method(X, k, trace=True)
    assert fit.sizes.all()
    assert_array_equal(fit.labels, fit.predict(X))
    assert_array_equal(fit.labels, fit.steps[-1].labels)
    assert_array_equal(fit.centers, method(X, k).centers)
    if method in WITH_MEANS:
        assert fit.sse == pytest.approx(km.sse(X, fit.centers, fit.labels))
    moved = method(X * 1024 + 1e5, k)
    assert_allclose(loss(moved), loss(fit) * 1024 ** (1 if method is km.kmedoids else 2))


@pytest.mark.parametrize("method", WITH_CENTRES)
def test_row_order_does_not_change_clear_clusters(method):
    X, truth = km.datasets.blobs(90, centers=[[0, 0], [20, 0], [0, 30]])
    order = np.argsort(X[:, 0])
    assert km.adjusted_rand(truth[order], method(X[order], 3).labels) == 1
