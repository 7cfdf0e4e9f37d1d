"""Which code runs: the lessons' own on small jobs, and the compiled twin on large ones."""

import sys

import numpy as np
import pytest

import kmeans_edu as km


def functions_run_by(call):
    seen = set()
    sys.setprofile(lambda frame, *_: seen.add(frame.f_code))
    try:
        call()
    finally:
        sys.setprofile(None)
    return seen


@pytest.mark.parametrize(("n", "m", "k"), [(6, 2, 2), (342, 4, 3), (1309, 8, 6), (2000, 2, 25)])
def test_at_lesson_size_the_code_that_is_shown_is_the_code_that_runs(n, m, k):
    X = np.random.default_rng(0).random((n, m))
    seen = functions_run_by(lambda: km.silhouette(X, km.kmeans(X, k).labels))
    shown = "kmeans kmeans_plus_plus lloyd lloyd_steps assign update refined mean_distances"
    assert {getattr(km.plain, name).__code__ for name in shown.split()} <= seen
    fast = {code.co_filename for code in seen if "fast" in code.co_filename[-20:]}
    assert all(name.endswith("choice.py") for name in fast)


@pytest.mark.parametrize("shape", [(500, 768), (30_000, 2)])
def test_many_columns_count_as_much_as_many_rows(shape):
    X = np.random.default_rng(0).random(shape)
    seen = functions_run_by(lambda: km.lloyd(X, X[:3], max_iter=2))
    assert km.plain.lloyd_steps.__code__ in seen and km.plain.assign.__code__ not in seen


def test_the_silhouette_counts_columns_too():
    X = np.random.default_rng(0).random((500, 768))
    seen = functions_run_by(lambda: km.silhouette(X, np.arange(500) % 2))
    assert km.plain.mean_distances.__code__ not in seen
