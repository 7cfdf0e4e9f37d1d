from unittest.mock import patch

import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.course.checker import chance
from kmeans_edu.views.plot.seeding import RULES, chances

X = np.array([[0.0, 0], [1, 0], [4, 0], [7, 0], [10, 0]])


@pytest.mark.parametrize(
    "init, weights",
    [("random", [0, 1, 1, 1, 0]), ("farthest", [0, 0, 1, 0, 0]), ("k-means++", [0, 1, 16, 9, 0])],
)
def test_chances_worked_by_hand(init, weights):
    assert chances(X, X[[0, 4]], init) == pytest.approx(np.divide(weights, sum(weights)))
    assert chances(X, X[:0], init) == pytest.approx([0.2] * 5)


@pytest.mark.parametrize("init", RULES.values())
def test_the_chances_drawn_are_those_of_the_librarys_seeding(init):
    rng = np.random.default_rng(0)
    draws = [tuple(km.initial_centers(X, 2, init=init, seed=rng)[:, 0]) for _ in range(400)]
    ways = chance.sequences(2, lambda rows: chances(X, X[list(rows)], init))
    assert chance.fits(draws, chance.pooled(ways, lambda rows: tuple(X[list(rows), 0])))


def test_farthest_first_wins_until_there_are_strays():
    with patch("kmeans_edu.views.widgets.seeding.STARTS", 4):
        widget = km.widgets.seeding()
    widget.set(init="farthest", step=9)
    assert widget.scene.panels[1].title.startswith("4 of 4")
    assert "SSE 639, the best known" in widget.scene.status
    widget.set(strays=True)
    assert widget.scene.panels[1].title.startswith("0 of 4")
