"""Seeding, restarts and refining."""

from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.cluster.hierarchy import fcluster, linkage

import kmeans_edu as km
from kmeans_edu.core.empty import POLICIES
from kmeans_edu.core.refine import with_fewer_centers
from kmeans_edu.core.seeding import SEEDINGS, kmeans_plus_plus
from tests.core.test_lloyd import SIX

pytestmark = pytest.mark.usefixtures("both_kernels")

PAIRS = np.array([0, 1, 10, 11])


def grid_of_blobs(side, each):
    means = 10.0 * np.indices((side, side)).reshape(2, -1).T
    noise = np.random.default_rng(0).normal(size=(side**2 * each, 2))
    return means.repeat(each, axis=0) + noise, means


def test_six_points_at_every_k():
    sses = [km.kmeans(SIX, k).sse for k in range(1, 7)]
    assert sses == pytest.approx([158.15, 15.98, 5.81, 1.31, 0.145, 0], abs=0.005)


@pytest.mark.parametrize("seed", range(3))
def test_refining_finds_every_cluster_where_lloyd_alone_does_not(seed):
    X, means = grid_of_blobs(6, 15)

    def found(fit):
        return len(set(km.assign(fit.centers, means)))

    assert found(km.kmeans(X, 36, seed=seed, refine=False)) < 36
    assert found(km.kmeans(X, 36, seed=seed)) == 36


@pytest.mark.parametrize("init", SEEDINGS)
def test_without_refining_it_is_the_textbook_algorithm(init):
    X, _ = grid_of_blobs(3, 10)
    textbook = km.lloyd(X, km.initial_centers(X, 5, init=init, seed=3))
    assert_array_equal(km.kmeans(X, 5, init=init, seed=3, refine=False).centers, textbook.centers)


def test_restarts_differ_and_the_best_is_kept():
    X, rng = grid_of_blobs(4, 5)[0], np.random.default_rng(1)
    singly = [km.kmeans(X, 16, init="random", refine=False, seed=rng).sse for _ in range(5)]
    assert min(singly) not in (singly[0], singly[-1])
    assert km.kmeans(X, 16, init="random", refine=False, n_init=5, seed=1).sse == min(singly)


def test_kmeans_plus_plus_draws_by_squared_distance():
    X, rng = np.array([[0.0], [1], [3]]), np.random.default_rng(0)
    draws = Counter(tuple(kmeans_plus_plus(X, 2, rng).ravel()) for _ in range(1500))
    chances = {(0, 1): 0.1, (0, 3): 0.9, (1, 0): 0.2, (1, 3): 0.8, (3, 0): 9 / 13, (3, 1): 4 / 13}
    assert {pair: count / 500 for pair, count in draws.items()} == pytest.approx(chances, abs=0.1)


def test_farthest_first_looks_at_all_the_centres_so_far():
    for seed in range(5):
        start = km.initial_centers([0, 1, 50, 51, 100, 101], 3, init="farthest", seed=seed)
        assert sorted(start.ravel() // 50) == [0, 1, 2]


def test_unix_times():
    fit = km.kmeans(PAIRS + 1.7e9, 2)
    assert (fit.sse, fit.sizes.tolist()) == (1, [2, 2])
    assert_array_equal(fit.predict(PAIRS + 1.7e9), fit.labels)


def test_float32_pairs_a_million_apart():
    assert km.kmeans(np.r_[PAIRS, PAIRS + 1e6].astype(np.float32), 4).sse == 2


def test_bytes_do_not_wrap_round():
    fit = km.kmeans(np.array([0, 10, 245, 255], np.uint8), 2)
    assert (sorted(fit.centers.ravel()), fit.sse) == ([5, 250], 100)


@pytest.mark.parametrize("scale", [1e-161, 1e-140, 1e138])
def test_extreme_scales(scale):
    assert km.kmeans(PAIRS * scale, 2).sizes.tolist() == [2, 2]


@pytest.mark.parametrize("init", SEEDINGS)
@pytest.mark.parametrize("policy", ["farthest", "mean"])
@pytest.mark.parametrize("unit", [1, 0.1])
def test_more_clusters_than_distinct_points(init, policy, unit):
    with pytest.raises(ValueError, match="only 2 distinct"):
        km.kmeans(np.array([1, 1, 1, 5, 5]) * unit, 3, init=init, on_empty=policy)


@pytest.mark.parametrize("policy", POLICIES)
def test_as_many_clusters_as_distinct_points(policy):
    fit = km.kmeans([0.1] * 3 + [0.7] * 6 + [0.3], 3, on_empty=policy)
    assert sorted(fit.sizes) == [1, 3, 6]


@pytest.mark.parametrize("m", [2, 30, 400, 1536])
def test_refining_finds_every_group_however_many_features(m):
    rng = np.random.default_rng(m)
    truth = np.arange(8).repeat([60, 40, 20, 10, 10, 5, 5, 5])
    X = (1 + 100 / m) * rng.normal(size=(8, m))[truth] + rng.normal(size=(len(truth), m))
    assert km.centroid_index(km.kmeans(X, 8, init="first").centers, km.update(X, truth, 8)) == 0


def test_merging_follows_scipys_ward_linkage():
    X = np.random.default_rng(0).normal(size=(40, 3))
    groups = fcluster(linkage(X, "ward"), 6, "maxclust") - 1
    merged = with_fewer_centers(km.plain.lloyd(X, X), 6)
    assert np.sort(merged, axis=0) == pytest.approx(np.sort(km.update(X, groups, 6), axis=0))


def test_max_iter_caps_every_run_and_n_iter_is_the_longest():
    X = np.random.default_rng(0).random((300, 2))
    full, cut = km.kmeans(X, 8), km.kmeans(X, 8, max_iter=1)
    assert (cut.n_iter, cut.converged) == (1, False)
    assert cut.sse == km.lloyd(X, km.initial_centers(X, 8), max_iter=1).sse > full.sse
    assert full.n_iter >= km.kmeans(X, 8, refine=False).n_iter
    assert_array_equal(km.kmeans(X, 8, max_iter=full.n_iter).centers, full.centers)


def test_a_seed_is_the_same_in_any_kind_of_integer():
    X = np.random.default_rng(0).random((50, 2))
    assert len({km.kmeans(X, 9, seed=seed).sse for seed in (1, np.int64(1), np.uint8(1))}) == 1
