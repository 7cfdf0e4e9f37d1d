"""What holds for every input, tried on seeded ones that are full of ties and duplicates."""

from itertools import pairwise, product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import kmeans_edu as km
from kmeans_edu.core.empty import POLICIES

pytestmark = pytest.mark.usefixtures("both_kernels")


def problems(count, rounded=True):
    """Points, and starting centres of which some are far from them all."""
    for seed in range(count):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(rng.integers(5, 60), rng.integers(1, 5))) * 2
        X = X.round() if rounded and seed % 2 else X
        k = rng.integers(1, min(7, len(np.unique(X, axis=0))) + 1)
        yield X, rng.normal(size=(k, X.shape[1])) * 5


def assert_fixed_point(X, fit):
    assert fit.converged
    assert_array_equal(fit.labels, ((X[:, None] - fit.centers) ** 2).sum(axis=2).argmin(axis=1))
    assert_allclose(
        fit.centers, [X[fit.labels == j].mean(axis=0) for j in range(fit.k)], atol=1e-12
    )
    assert fit.sse == pytest.approx(((X - fit.centers[fit.labels]) ** 2).sum())


@pytest.mark.parametrize("policy", POLICIES)
def test_sse_never_rises_and_the_run_ends_at_a_fixed_point(policy):
    for X, start in problems(30):
        steps = list(km.lloyd_steps(X, start, on_empty=policy))
        assert all(after.sse <= before.sse + 1e-9 for before, after in pairwise(steps))
        fit = km.lloyd(X, start, on_empty=policy)
        assert_fixed_point(X, fit)
        assert_array_equal(fit.centers, steps[-1].centers)
        assert fit.k == len(start) or policy == "drop"


@pytest.mark.parametrize("policy", POLICIES)
def test_refining_never_raises_sse_and_ends_at_a_fixed_point(policy):
    for X, start in problems(12):
        before = km.lloyd(X, start, on_empty=policy)
        after = km.kmeans(X, len(start), init=start, on_empty=policy)
        assert after.sse <= before.sse and after.k == before.k
        assert_fixed_point(X, after)


@pytest.mark.parametrize("policy", POLICIES)
def test_every_repair_ends_even_when_all_centres_coincide(policy):
    for X, start in problems(15):
        fit = km.lloyd(X, np.zeros_like(start), on_empty=policy, max_iter=1)
        assert fit.sizes.all()
        assert_array_equal(fit.labels, fit.predict(X))


def test_shifting_scaling_and_reordering_change_no_cluster():
    for X, start in problems(15, rounded=False):
        fit, order = km.lloyd(X, start), np.random.default_rng(0).permutation(len(X))
        assert_array_equal(km.lloyd(X + 1e6, start + 1e6).labels, fit.labels)
        assert_array_equal(km.lloyd(X * 1e-30, start * 1e-30).labels, fit.labels)
        assert_array_equal(km.lloyd(X[order], start).labels, fit.labels[order])
        assert_array_equal(km.lloyd(X[:, ::-1], start[:, ::-1]).labels, fit.labels)


def test_brute_force_confirms_the_default_on_tiny_inputs():
    for seed in range(40):
        X, k = np.random.default_rng(seed).normal(size=(7, 1 + seed % 2)), 2 + seed % 2
        member = np.array(list(product(range(k), repeat=7)))[:, :, None] == np.arange(k)
        squared_sums = (np.einsum("lnk,nm->lkm", member, X) ** 2).sum(axis=2)
        least = (X**2).sum() - (squared_sums / member.sum(axis=1).clip(1)).sum(axis=1).max()
        assert km.kmeans(X, k).sse == pytest.approx(least)


def test_inputs_are_neither_changed_nor_shared_with_the_result():
    for X, start in problems(5):
        X.flags.writeable = start.flags.writeable = False
        for fit in km.lloyd(X, start), km.kmeans(X, len(start), init="first"):
            assert not np.shares_memory(fit.centers, X) and not np.shares_memory(fit.centers, start)
