"""Large jobs with many features: quick, and still a true fixed point that misses no group."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.cluster import KMeans

import kmeans_edu as km
from kmeans_edu.fast import runtime
from kmeans_edu.fast.choice import worth_a_head_start
from kmeans_edu.fast.head_start import HeadStart

K = 60


@pytest.fixture(scope="module")
def embeddings():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 64))[rng.zipf(1.2, 10_000) % 300] + 1.5 * rng.normal(
        size=(10_000, 64)
    )
    X = (X / np.linalg.norm(X, axis=1, keepdims=True)).astype(np.float32)
    assert worth_a_head_start(X, K)
    return X


def assert_fixed_point(X, fit):
    X = X.astype(float)
    assert fit.converged
    assert_array_equal(fit.labels, km.plain.assign(X, fit.centers))
    assert_array_equal(fit.centers, km.plain.update(X, fit.labels, K))
    assert fit.sse == km.plain.squared_errors(X, fit.centers, fit.labels).sum()


def test_it_ends_at_an_exact_fixed_point_below_scikit_learns(embeddings):
    fit = km.kmeans(embeddings, K)
    assert_fixed_point(embeddings, fit)
    assert fit.sse < KMeans(K, n_init=1, random_state=0).fit(embeddings).inertia_
    assert km.kmeans(embeddings, K, n_init=3).sse <= fit.sse


def test_float32_is_never_copied(embeddings):
    km.kmeans(embeddings, K)  # Compiling takes memory too.
    tracemalloc.start()
    km.kmeans(embeddings, K).predict(embeddings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < embeddings.nbytes


def test_neither_threads_nor_the_type_of_float_change_the_answer(embeddings, monkeypatch):
    monkeypatch.setattr(runtime, "LEAST_WORK", 1000)
    found = []
    for threads, X in (1, embeddings), (3, embeddings), (1, embeddings.astype(float)):
        monkeypatch.setattr(runtime, "thread_count", lambda count=threads: count)
        found.append(km.kmeans(X, K).centers)
    assert_array_equal(found[1:], found[:1] * 2)


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1, 1.7e9), (1e-30, 0), (1e60, 0)])
def test_it_finds_groups_of_very_different_sizes_at_any_scale(scale, offset):
    rng = np.random.default_rng(1)
    truth = np.r_[np.arange(K).repeat(8), rng.integers(K // 2, size=9000)]
    X = (3 * rng.normal(size=(K, 64))[truth] + rng.normal(size=(len(truth), 64))) * scale + offset
    assert worth_a_head_start(X, K)
    assert km.adjusted_rand(truth, km.kmeans(X, K).labels) == 1


def test_copies_of_few_points(embeddings):
    assert km.kmeans(embeddings[np.arange(10_000) % K], K).sse < 1e-20
    with pytest.raises(ValueError, match="only 9 distinct"):
        km.kmeans(embeddings[np.arange(10_000) % 9], K)


@pytest.mark.parametrize("max_iter", [1, 50])
def test_the_cap_holds(embeddings, max_iter):
    fit = km.kmeans(embeddings, K, max_iter=max_iter)
    assert fit.n_iter <= max_iter and fit.converged == (max_iter > 1)


def test_the_head_start_leaves_lloyd_almost_nothing_to_do(embeddings):
    start = HeadStart(embeddings, K, np.random.default_rng(0), lambda: None).centers
    moves = np.linalg.norm(km.lloyd(embeddings, start, max_iter=1).centers - start, axis=1)
    assert np.median(moves) < 1e-5
