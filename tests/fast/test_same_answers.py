"""The compiled kernels give the plain answers to the bit, on inputs made to trip them."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import kmeans_edu as km
from kmeans_edu.core.empty import POLICIES
from kmeans_edu.fast import runtime
from kmeans_edu.fast.bounded import BoundedRun
from kmeans_edu.fast.means import RunningMeans
from tests.core.kernels import force

KINDS = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "whole numbers": lambda rng, shape: rng.integers(20, size=shape) * 1.0,
    "tenths": lambda rng, shape: rng.integers(20, size=shape) * 0.1,
    "unix times": lambda rng, shape: rng.normal(size=shape) + 1.7e9,
    "few digits left": lambda rng, shape: rng.normal(size=shape) * 30 + 1e15,
    "far apart": lambda rng, shape: rng.normal(size=shape) + 1e7 * rng.integers(2, size=shape),
    "outliers": lambda rng, shape: rng.normal(size=shape) * 1e60 ** (rng.random(shape) < 0.005),
    "every size": lambda rng, shape: rng.normal(size=shape) * 10 ** rng.uniform(-30, 30, shape),
    "unlike units": lambda rng, shape: rng.normal(size=shape) * 1e5 ** (np.arange(shape[1]) % 3),
    "huge": lambda rng, shape: rng.normal(size=shape) * 1e138,
    "squares underflow": lambda rng, shape: rng.normal(size=shape) * 1e-160,
}


def assert_same(fit, expected):
    assert_array_equal(fit.labels, expected.labels)
    assert_array_equal(fit.centers, expected.centers)
    assert (fit.sse, fit.n_iter, fit.converged) == (
        expected.sse,
        expected.n_iter,
        expected.converged,
    )


def on_both(call):
    for kind in "plain", "compiled":
        with pytest.MonkeyPatch.context() as monkeypatch:
            force(kind, monkeypatch)
            result = call()
        yield result


def check_one_input(kind, seed):
    rng = np.random.default_rng(seed)
    X = KINDS[kind](rng, (rng.integers(50, 500), rng.choice([1, 2, 3, 9, 17])))
    start = X[: rng.integers(1, 12)] * rng.choice([1, 1, 1.5])
    options = {
        "on_empty": POLICIES[seed % 3],
        "max_iter": rng.choice([3, 40]),
        "tol": rng.choice([0, 0, 0.1]),
    }
    assert_same(*on_both(lambda: km.lloyd(X, start, **options)))


@pytest.mark.parametrize("kind", KINDS)
def test_lloyd(kind):
    for seed in range(15):
        check_one_input(kind, seed)


@pytest.mark.parametrize("kind", KINDS)
def test_default_kmeans(kind):
    X = KINDS[kind](np.random.default_rng(0), (200, 2))
    assert_same(*on_both(lambda: km.kmeans(X, 6, max_iter=30)))


@pytest.mark.parametrize("kind", KINDS)
def test_points_on_the_border_between_two_centres(kind):
    rng = np.random.default_rng(0)
    centers = KINDS[kind](rng, (9, 5))
    X = centers[rng.integers(9, size=(2, 500))].mean(axis=0)
    plain, compiled = on_both(lambda: next(km.lloyd_steps(X, centers, on_empty="drop")))
    assert_same(compiled, plain)
    assert_array_equal(BoundedRun(X, 0).assign(X, centers), km.plain.assign(X, centers))


def test_every_watched_step():
    X = np.random.default_rng(0).random((500, 3))
    for expected, step in zip(*on_both(lambda: list(km.lloyd_steps(X, X[:8]))), strict=True):
        assert_same(step, expected)


def test_bounds_skip_most_points():
    X = np.random.default_rng(0).random((5000, 2))
    run = BoundedRun(X, 0)
    steps = km.plain.lloyd_steps(X, X[:10], run.assign, run.update)
    searched = [run.searched for step in steps if step.kind == "assign"]
    assert searched[0] == 5000 and np.mean(searched) < 1500 and searched[-1] < 100


def test_running_means_stay_within_their_doubt_and_settle_exactly():
    rng = np.random.default_rng(0)
    X, labels = rng.normal(size=(3000, 2)) + 1e6, rng.integers(3, size=3000)
    means = RunningMeans(X, labels, 3)
    for _ in range(20):
        moved = rng.choice(3000, 300, replace=False)
        labels[moved] = (labels[moved] + 1) % 3
        means.advance(labels, np.bincount(labels), moved, radius=1.5e6, tol=0)
        assert 0 < np.linalg.norm(means.centers - km.update(X, labels, 3)) < means.doubt
    means.settle()
    assert_array_equal(means.centers, km.plain.update(X, labels, 3))


def test_the_thread_count_changes_nothing(monkeypatch):
    X = np.random.default_rng(0).normal(size=(2500, 20))
    monkeypatch.setattr(runtime, "LEAST_WORK", 1)

    def results(threads):
        monkeypatch.setattr(runtime, "thread_count", lambda: threads)
        fit = km.kmeans(X, 3, max_iter=20)
        return fit, km.silhouette_samples(X, fit.labels)

    (alone, silhouettes), (shared, shared_silhouettes) = results(1), results(3)
    assert_same(shared, alone)
    assert_array_equal(shared_silhouettes, silhouettes)


@pytest.mark.parametrize("arranged", [np.asfortranarray, lambda X: X.repeat(2, axis=1)[:, ::2]])
def test_any_memory_layout(arranged):
    X = np.random.default_rng(0).normal(size=(300, 4))
    assert_same(*on_both(lambda: km.lloyd(arranged(X), arranged(X)[:5])))
