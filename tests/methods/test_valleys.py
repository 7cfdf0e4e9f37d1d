import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist

from kmeans_edu.methods.joining import STRAY, depth, joined
from kmeans_edu.methods.valleys import shortest_links, steps_in, valleys


def counts(X, labels):
    return valleys(X, np.array(labels), steps_in(X), np.random.default_rng(0))


def test_counts_and_depth_worked_out_by_hand():
    X = np.r_[np.linspace(-1, 1, 30), 4.8, 5.2, np.linspace(9, 11, 14)][:, None]
    area = pytest.approx(0.1 * (145.2 / 15 - 4.8 / 31) ** 2, rel=1e-3)  # A row has no width.
    assert counts(X, [0] * 31 + [1] * 15) == {(0, 1): (14, 2, area)}
    assert depth(14, 2) == 3
    assert depth(30, 4, share=2 / 5) == pytest.approx(8 / 8.8**0.5)


def test_only_clusters_that_share_a_border_are_compared():
    X = np.linspace(0, 1, 90)[:, None]
    assert set(counts(X, np.repeat([0, 1, 2], 30))) == {(0, 1), (1, 2)}


def test_rows_that_share_a_value_meet_the_neighbours_on_both_sides():
    labels = np.repeat([0, 1, 2, 3], 40)
    assert {(0, 1), (1, 2), (2, 3)} <= set(counts(np.array([0, 1, 2.2, 3.2])[labels, None], labels))


def test_islands_share_a_border_where_they_are_closest():
    X = np.r_[np.linspace(0, 1, 40), np.linspace(9, 10, 40)][:, None]
    assert set(counts(X, np.repeat([0, 1, 2, 3], 20))) == {(0, 1), (1, 2), (2, 3)}


def test_clusters_too_small_to_judge_do_not_cut_a_cloud_in_two():
    labels = np.repeat(range(6), [10, 10, 4, 4, 10, 10])
    borders = counts(np.linspace(0, 1, 48)[:, None], labels)
    assert joined(np.bincount(labels), borders).tolist() == [0, 0, STRAY, STRAY, 0, 0]


@pytest.mark.parametrize("seed", range(5))
def test_the_shortest_links_are_scipys(seed):
    centers = np.random.default_rng(seed).normal(size=(12, 3))
    tree = minimum_spanning_tree(cdist(centers, centers))
    assert {*map(frozenset, shortest_links(centers))} == {*map(frozenset, zip(*tree.nonzero()))}


def test_a_neck_of_equally_crowded_ground_is_no_valley_but_thin_ground_is():
    grid = np.mgrid[-4:4:41j, -6:6:61j].reshape(2, -1).T
    grid += np.random.default_rng(0).uniform(-0.1, 0.1, grid.shape)
    sides, bar = abs(grid[:, 0]) > 2.5, abs(grid[:, 1]) < 0.75
    for middle, groups in [(bar, [0, 0]), (np.arange(len(grid)) % 8 == 0, [0, 1])]:
        X = grid[sides | middle]
        labels = 1 * (X[:, 0] > 0)
        assert joined(np.bincount(labels), counts(X, labels)).tolist() == groups


@pytest.mark.parametrize("k", [2, 3, 4, 6])
@pytest.mark.parametrize("n", [240, 4800])
def test_no_cut_of_an_even_ring_is_a_valley(k, n):
    angle = np.linspace(0, 2 * np.pi, n, endpoint=False) + 0.001
    labels = np.arange(n) * k // n
    borders = counts(np.column_stack([np.cos(angle), np.sin(angle)]), labels)
    assert joined(np.bincount(labels), borders).tolist() == [0] * k


@pytest.mark.parametrize(
    ("column", "steps"),
    [
        ([1, 1, 1, 1, 1, 2, 2], [1] * 7),
        ([0.5, 1.5, 4], [0, 0, 0]),
        ([7, 7, 7], [0, 0, 0]),
        ([0, 0, 0, 0, 3, 4, 5, 6, 7], [4] * 4 + [0] * 5),
        ([1, 1, 2, 2, 20, 20, 21, 21], [1] * 8),
    ],
)
def test_steps_worked_out_by_hand(column, steps):
    assert steps_in(np.array(column, float)[:, None]).ravel().tolist() == steps
