from itertools import permutations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

import kmeans_edu as km
from kmeans_edu.methods.pairwise import METRICS, distances_to


@pytest.mark.parametrize("seed", range(20))
def test_agreement_against_scikit_learn_and_brute_force(seed):
    rng = np.random.default_rng(seed)
    truth, labels = (rng.integers(rng.integers(1, 5), size=seed + 1) for _ in range(2))
    assert km.adjusted_rand(truth, labels) == pytest.approx(adjusted_rand_score(truth, labels))
    best = max((np.array(names)[labels] == truth).mean() for names in permutations(range(4)))
    assert km.matched_accuracy(truth, labels) == pytest.approx(best)


def test_matching_is_not_greedy():
    assert km.matched_accuracy(list("aaaaabb"), [0, 0, 0, 1, 1, 0, 0]) == 4 / 7


@pytest.mark.parametrize("measure", [km.adjusted_rand, km.matched_accuracy])
def test_labels_of_any_kind_and_number(measure):
    assert measure([1, "1", 1, 2.5], ["x", "y", "x", "z"]) == 1
    assert measure(np.arange(20_000), np.arange(20_000)[::-1]) == 1
    with pytest.raises(ValueError, match="each of the 2 points"):
        measure([0, 1], [0, 1, 1])
    with pytest.raises(ValueError, match="missing at row 1"):
        measure([0, None], [0, 1])


def test_adjusted_rand_does_not_overflow():
    rows = np.arange(200_000)
    assert km.adjusted_rand(rows % 2, rows % 4) == pytest.approx(0.5, abs=1e-4)


def test_centroid_index_counts_missed_clusters_both_ways():
    assert km.centroid_index([21, 1, 9], [0, 10, 20]) == 0
    assert km.centroid_index([-1, 1, 16], [0, 10, 20]) == 1
    assert km.centroid_index([0, 10, 11, 12], [0, 10]) == 2


@pytest.mark.parametrize("m", [1, 4, 7])
@pytest.mark.parametrize("metric", METRICS)
def test_distances_agree_with_scipy_at_any_size(metric, m):
    A, B = np.split(np.random.default_rng(0).normal(size=(620, m)), [20])
    expected = cdist(A, B, metric.replace("manhattan", "cityblock"))
    assert_allclose(km.distance_matrix(A, B, metric), expected, atol=1e-14)
    assert_allclose(distances_to(B, metric, 10**9)(A), distances_to(B, metric, 1)(A), rtol=1e-15)


def test_cosine_at_the_extremes():
    assert km.distance_matrix([[1e-200, 0]], [[0, 1e100]], "cosine") == 1
    assert_allclose(km.distance_matrix([[1, 0]], [[1, 1e-9]], "cosine"), 5e-19)
    with pytest.raises(ValueError, match="Row 1 of A is all zeros"):
        km.distance_matrix([[1, 0], [0, 0]], metric="cosine")


def test_gap_of_two_groups_on_a_line():
    # Two halves of uniform noise keep 1/4 of its SSE. These keep 1 / (1 + 25) of theirs.
    X = np.repeat([-6, -4, 4, 6], 100)
    assert km.gap_statistic(X, 2).gap == pytest.approx(np.log(26 / 4), abs=0.05)
    assert km.gap_statistic(X, 1) == (0, 0)


def test_stability_is_lower_for_a_cut_that_could_go_anywhere():
    angles = np.linspace(0, 2 * np.pi, 120, endpoint=False)
    assert km.stability(np.c_[np.cos(angles), np.sin(angles)], 2) < 0.7
    assert km.stability([*angles, *angles + 100], 2) == 1
