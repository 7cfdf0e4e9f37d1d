import numpy as np
import pytest

from kmeans_edu.methods.joining import STRAY, joined, pooled

CLEAR, SHALLOW, NONE = (50, 0, 1), (30, 14, 1), (20, 20, 1)


def test_pooled_counts_worked_out_by_hand():
    assert pooled([(9, 2, 5)] * 3) == pytest.approx((27, 6))
    # The weights are 4² and 8², or 1 to 4, and come to 5 / 17 and 20 / 17.
    assert pooled([(34, 0, 1), (17, 4, 1)]) == pytest.approx((10 + 20, 80 / 17))
    # On twice the area, 8 points are as crowded as 4.
    assert pooled([(34, 0, 1), (17, 4, 2)]) == pytest.approx((51, 4))


def test_a_shallow_valley_counts_only_if_nothing_had_to_be_joined():
    sizes = np.array([60, 60, 60])
    assert joined(sizes, {(0, 1): CLEAR, (1, 2): SHALLOW}).tolist() == [0, 1, 2]
    assert joined(sizes, {(0, 1): NONE, (1, 2): SHALLOW}).tolist() == [0, 0, 0]
    assert joined(sizes, {(0, 1): NONE, (1, 2): CLEAR}).tolist() == [0, 0, 2]


def test_the_counts_along_a_long_border_add_up():
    sizes, weak = np.array([20, 20, 20]), (5, 0, 1)
    assert joined(sizes, {(0, 1): NONE, (1, 2): weak}).tolist() == [0, 0, 0]
    assert joined(sizes, {(0, 1): NONE, (0, 2): weak, (1, 2): weak}).tolist() == [0, 0, 2]


@pytest.mark.parametrize("bridge", [(50, 55), (36, 25), (14, 12)])
def test_a_deep_valley_does_not_outweigh_a_bridge(bridge):
    borders = {(0, 1): (50, 60, 1), (0, 2): (4 * bridge[0], 0, 1), (1, 2): (*bridge, 1)}
    assert joined(np.array([200] * 3), borders).tolist() == [0, 0, 0]


def test_a_few_outliers_are_no_group_and_no_bridge():
    assert joined(np.array([60, 2, 60]), {(0, 2): CLEAR}).tolist() == [0, STRAY, 2]
