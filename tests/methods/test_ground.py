import numpy as np
import pytest

from kmeans_edu.methods.ground import bend, neck


@pytest.mark.parametrize(
    ("heights", "beside"),
    [
        ([3] * 8, 0.3),  # All to one side of a line of length 10.
        ([3, -3] * 4, 0.3),  # To both sides, as where a ring is cut in half.
        ([5, 5, 5, 5, 8, 8, 8, 8], 0.5),
        (range(-4, 5), 0),
        ([3] * 4, 0),  # Too few to tell.
    ],
)
def test_bends_worked_out_by_hand(heights, beside):
    points = np.column_stack([np.linspace(3, 7, len(heights)), heights])
    assert bend(points, np.array([10.0, 0])) == pytest.approx(beside)


@pytest.mark.parametrize(
    ("n", "reach", "closer"),
    [
        (36, 0.01, 20 / 7),  # Every pair is close: 1 / 0.3, over 1 + 1 / 6.
        (9, 0.01, 2.5),
        (4, 0.01, 1),  # Too few to tell.
        (36, 1, 1),  # As spread out as the ends.
        (100, 0.01, 1),  # No valley to make up for.
    ],
)
def test_necks_worked_out_by_hand(n, reach, closer):
    ends, middle = np.linspace(0, 1, 100)[:, None], np.linspace(0, reach, n)[:, None]
    assert neck(ends, *np.array_split(middle, 2), ends) == pytest.approx(closer)


def test_two_tips_that_do_not_touch_are_no_neck():
    ends, tip = np.linspace(0, 1, 100)[:, None], np.zeros((18, 1))
    assert neck(ends, tip, tip + 0.1, ends) == pytest.approx(20 / 7)
    assert neck(ends, tip, tip + 0.2, ends) == 1  # At an end, three pairs in ten are within 0.17.
