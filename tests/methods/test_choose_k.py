import subprocess
import sys

import numpy as np
import pytest

import kmeans_edu as km
from benchmarks.battery.parts import groups, scaled
from benchmarks.battery.tuning import TUNING
from kmeans_edu.methods import choose_k as module

FOUR, _ = km.datasets.blobs(120, centers=[[0, 0], [10, 0], [0, 12], [11, 13]])


@pytest.mark.parametrize("name", TUNING)
def test_each_kind_of_table_gets_its_k(name):
    def is_right(draw):
        X, k = TUNING[name](np.random.default_rng(draw))
        return km.choose_k(X).k == k

    assert is_right(0) or (is_right(1) and is_right(2))  # The best of three.


@pytest.mark.parametrize("seed", [0, 3, 7])
def test_the_wines_are_three_for_any_seed_and_a_close_call(seed):
    choice = km.choose_k(scaled(km.datasets.wines().drop(columns="target")), seed=seed)
    assert choice.k == 3 and choice.runner_up in (1, 2)
    assert f"close call between 3 and {choice.runner_up}" in choice.reason


def test_a_numpy_seed_is_the_same_seed():
    X = km.datasets.uniform_noise()[0]
    plain, numpy = (km.choose_k(X, [5, 7], seed=seed) for seed in (1, np.int64(1)))
    assert plain.table.equals(numpy.table)
    assert numpy.fit.sse == plain.fit.sse == km.kmeans(X, plain.k, seed=1).sse


def test_no_groups_goes_on_to_the_best_slicing():
    X = np.random.default_rng(0).random((300, 2)) * (3, 1)
    choice = km.choose_k(X, range(1, 6))
    assert (choice.k, choice.fit.k, choice.slices) == (1, 1, choice.votes["silhouette"])
    assert f"k = {choice.slices} does best: ask for that k" in choice.reason
    forced = km.choose_k(X, range(2, 6))
    assert forced.k == choice.slices and "no groups at all" in forced.reason


@pytest.mark.parametrize(("shape", "k"), [("moons", 2), ("rings", 2), ("stretched", 3)])
def test_groups_that_kmeans_cannot_cut_out_are_named(shape, k):
    choice = km.choose_k(getattr(km.datasets, shape)()[0])
    assert (choice.k, choice.cuts_cleanly) == (k, False)
    assert "cannot cut them out" in choice.reason


def test_plain_groups_come_with_no_warning():
    choice = km.choose_k(FOUR)
    assert (choice.k, choice.runner_up, choice.cuts_cleanly) == (4, None, True)
    assert choice.table.groups.loc[:5].tolist() == [1, 2, 3, 4, 4]


def test_six_points_are_two_groups_or_chance():
    choice = km.choose_k(km.datasets.six_points())
    assert (choice.k, choice.runner_up) == (2, 1) and "too few" in choice.reason


def test_three_repeated_points_may_be_groups():
    assert km.choose_k(np.repeat([[0, 0], [5, 1], [2, 9]], 50, axis=0)).runner_up == 3


@pytest.mark.parametrize("unit", [1e-100, 1e100])
def test_the_unit_does_not_matter(unit):
    assert km.choose_k(FOUR * unit, range(1, 7)).k == 4


def test_the_table_is_of_the_points_as_they_were():
    X = FOUR.copy()
    choice = km.choose_k(X, [4])
    X[:] = 0
    assert choice.table.silhouette[4] == km.silhouette(FOUR, choice.fit.labels)


def test_numpy_alone_is_enough():
    code = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "sklearn", "numba", "matplotlib"]))
import kmeans_edu as km
print(km.choose_k(km.datasets.villages()[0]).k, km.widgets.k_slider().scene.panels[0].title)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "4 k = 2\n"


@pytest.mark.parametrize("seed", range(3))
def test_groups_that_differ_in_one_feature_of_four(seed):
    X, truth = km.datasets.blobs(200, centers=[[0, 0, 0, 0], [6, 0, 0, 0]], seed=seed)
    choice = km.choose_k(X / X.std(axis=0), range(1, 5))
    assert km.matched_accuracy(truth, choice.fit.labels) > 0.97
    assert "thin out" in choice.reason


# In the last table, one border is narrow by chance.
@pytest.mark.parametrize(("apart", "draw"), [*((4.5, draw) for draw in range(8)), (4.2, 7)])
def test_one_of_many_close_borders_is_not_taken_for_a_neck(apart, draw):
    X, _ = groups(np.random.default_rng(draw), [150] * 20, 2, apart)
    assert km.choose_k(X, [20]).table.groups[20] == 20


def test_more_groups_than_the_range_reach_its_edge():
    grid = [(7 * x, 7 * y) for x in range(4) for y in range(4)]
    choice = km.choose_k(km.datasets.blobs(1200, centers=grid)[0])
    assert choice.k == 10 and "edge" in choice.reason


def test_groups_that_only_a_finer_fit_shows_are_counted_and_may_be_more():
    choice = km.choose_k(km.datasets.stretched()[0], range(1, 8))
    assert choice.table.groups.max() == 1 < choice.k
    assert choice.may_be_more and not choice.cuts_cleanly and "may be more" in choice.reason
    assert not km.choose_k(FOUR).may_be_more


@pytest.mark.parametrize("seed", range(4))
def test_a_code_for_unknown_does_not_bridge_the_groups(seed):
    X = km.prepare(km.datasets.customers(seed=seed).fillna({"age": 999})).X
    assert km.choose_k(X).k in (4, 5)  # Four kinds of customer, and perhaps the 999s.


def test_a_wider_range_gives_the_same_choice_and_rows():
    narrow, wide = km.choose_k(FOUR, range(1, 7)), km.choose_k(FOUR, range(1, 16))
    assert narrow.k == wide.k == 4
    assert narrow.table.equals(wide.table.loc[:6])
    assert narrow.fit.sse == km.kmeans(FOUR, 4).sse == narrow.table.sse[4]
    assert "edge" not in narrow.reason


def test_the_edge_of_the_range_is_reported():
    assert "try larger" in km.choose_k(FOUR, range(1, 5)).reason
    assert "try smaller" in km.choose_k(FOUR, range(5, 7)).reason


def test_groups_within_groups_are_found_though_the_silhouette_misses_them():
    X, _ = km.datasets.blobs(160, centers=[[0, 0], [10, 0], [200, 0], [200, 10]])
    choice = km.choose_k(X, range(1, 8))
    assert (choice.k, choice.votes["silhouette"]) == (4, 2)


@pytest.mark.parametrize(
    ("X", "k"), [([5], 1), ([3, 3, 3], 1), ([0, 1], 1), ([0.1] * 9 + [0.7] * 9, 2)]
)
def test_few_distinct_points_shorten_the_range(X, k):
    choice = km.choose_k(X)
    assert (choice.k, len(choice.table)) == (k, len(set(X)))


def test_a_large_table_is_sampled_but_wholly_clustered(monkeypatch):
    monkeypatch.setattr(module, "SAMPLE_SIZE", 60)
    monkeypatch.setattr(module, "ROWS_EACH", 10)
    assert "random 80 of the 120" in km.choose_k(FOUR, range(2, 9)).reason
    choice = km.choose_k(FOUR, range(2, 6), stability=True)
    assert choice.sampled
    assert "random 60 of the 120" in choice.reason
    assert choice.fit.sizes.tolist() == [30] * 4
    assert choice.table.stability[4] == 1


@pytest.mark.parametrize("ks", [5, []])
def test_ks_must_be_a_collection(ks):
    with pytest.raises(ValueError, match="such as range"):
        km.choose_k(FOUR, ks)
