import math
from itertools import combinations, product

import numpy as np
import pytest

from kmeans_edu.course.checker import chance
from kmeans_edu.course.exercises.lesson04_build_it.e03_lloyd import is_clear_cut
from kmeans_edu.course.exercises.lesson06_initialization import e07_best_of_restarts as restarts
from kmeans_edu.course.exercises.lesson06_initialization.shared import RIGHT_RULE


def test_sequences_follow_the_weights():
    def without_replacement(so_far):
        return np.array([0 if row in so_far else weight for row, weight in enumerate([1, 3, 0])])

    assert dict(chance.sequences(2, without_replacement)) == {(0, 1): 0.25, (1, 0): 0.75}


def test_the_chances_of_k_means_plus_plus_are_those_worked_by_hand():
    found = RIGHT_RULE.chances(np.array([[0.0], [1], [3]]), 2)
    thirds = {(0, 1): 1 / 10 + 1 / 5, (0, 2): 9 / 10 + 9 / 13, (1, 2): 4 / 5 + 4 / 13}
    assert found == pytest.approx({rows: share / 3 for rows, share in thirds.items()})


@pytest.mark.parametrize("pick", [min, max])
def test_best_of_agrees_with_listing_every_outcome(pick):
    chances = {5: 0.2, 1: 0.5, 3: 0.3}
    ways = ((way, math.prod(map(chances.get, way))) for way in product(chances, repeat=3))
    found = chance.best_of(3, chances, highest=pick is max)
    assert found == pytest.approx(chance.pooled(ways, pick))


@pytest.mark.parametrize("false_alarm", [0.05, chance.FALSE_ALARM])
@pytest.mark.parametrize("shares", [(0.5, 0.3, 0.2), (0.98, 0.019, 0.001)])
def test_the_exact_rate_of_false_alarms_is_below_the_stated_one(shares, false_alarm):
    n, rate = 40, 0.0
    for a, b in product(range(n + 1), repeat=2):
        counts = a, b, n - a - b
        draws = [outcome for outcome, count in enumerate(counts) for _ in range(count)]
        if a + b <= n and not chance.fits(draws, dict(enumerate(shares)), false_alarm):
            rate += math.comb(n, a) * math.comb(n - a, b) * math.prod(map(pow, shares, counts))
    assert 0 < rate <= false_alarm


def test_one_impossible_draw_is_enough():
    assert chance.fits("ht" * 50, {"h": 0.5, "t": 0.5})
    assert not chance.fits("ht" * 50 + "e", {"h": 0.5, "t": 0.5})


def test_a_rival_is_named_only_if_it_fits():
    rivals = {str(p): {"h": p, "t": 1 - p} for p in (0.1, 0.7, 0.8)}
    assert chance.likeliest("hhhht" * 100, rivals) == "0.8"
    assert chance.likeliest("hhttt" * 100, rivals) == ""


@pytest.mark.parametrize(
    "X, k", [(restarts.RUGGED, 2), (restarts.GROUPS, 2), (restarts.SLOW, 2), (restarts.CROWDED, 3)]
)
def test_no_tie_decides_a_restart(X, k):
    points = X.astype(float)
    starts = combinations(np.unique(points, axis=0), k)
    assert all(is_clear_cut(points, np.array(start)) for start in starts)
