import numpy as np
import pytest

from kmeans_edu.methods.valleys import STRAY, depth, joined, steps_in, valleys

CLEAR, SHALLOW, NONE = (50, 0), (30, 14), (20, 20)


def counts(X, labels):
    return valleys(X, np.array(labels), steps_in(X), np.random.default_rng(0))


def test_counts_and_depth_worked_out_by_hand():
    X = np.r_[np.linspace(-1, 1, 30), 4.8, 5.2, np.linspace(9, 11, 14)][:, None]
    assert counts(X, [0] * 31 + [1] * 15) == {(0, 1): (14, 2)}
    assert depth(14, 2) == 3
    assert depth(30, 4, share=2 / 5) == pytest.approx(8 / 8.8**0.5)


def test_only_clusters_that_share_a_border_are_compared():
    X = np.linspace(0, 1, 90)[:, None]
    assert set(counts(X, np.repeat([0, 1, 2], 30))) == {(0, 1), (1, 2)}


def test_rows_that_share_a_value_meet_the_neighbours_on_both_sides():
    labels = np.repeat([0, 1, 2, 3], 40)
    assert {(0, 1), (1, 2), (2, 3)} <= set(counts(np.array([0, 1, 2.2, 3.2])[labels, None], labels))


def test_a_shallow_valley_counts_only_if_nothing_had_to_be_joined():
    sizes = np.array([60, 60, 60])
    assert joined(sizes, {(0, 1): CLEAR, (1, 2): SHALLOW}).tolist() == [0, 1, 2]
    assert joined(sizes, {(0, 1): NONE, (1, 2): SHALLOW}).tolist() == [0, 0, 0]
    assert joined(sizes, {(0, 1): NONE, (1, 2): CLEAR}).tolist() == [0, 0, 2]


def test_the_counts_along_a_long_border_add_up():
    sizes, weak = np.array([20, 20, 20]), (5, 0)
    assert joined(sizes, {(0, 1): NONE, (1, 2): weak}).tolist() == [0, 0, 0]
    assert joined(sizes, {(0, 1): NONE, (0, 2): weak, (1, 2): weak}).tolist() == [0, 0, 2]


def test_a_deep_valley_does_not_outweigh_a_bridge():
    borders = {(0, 1): (50, 60), (0, 2): (200, 0), (1, 2): (50, 55)}
    assert joined(np.array([200] * 3), borders).tolist() == [0, 0, 0]


def test_a_few_outliers_are_no_group_and_no_bridge():
    assert joined(np.array([60, 2, 60]), {(0, 2): CLEAR}).tolist() == [0, STRAY, 2]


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
