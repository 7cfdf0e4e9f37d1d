"""What lessons 01 to 03 say of their figures and widgets."""

import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.views.stories.valley import walks

HOUSES, VILLAGE = km.datasets.villages()


def test_walks_are_to_the_nearest_preacher():
    assert walks(np.array([[0.0, 0], [9, 0]]), np.array([[3.0, 4], [9, 1]])).tolist() == [5, 1]


def test_three_preachers_beat_kmeans_by_standing_in_the_bigger_village():
    fit = km.kmeans(HOUSES, 3)
    biggest = [np.bincount(VILLAGE[fit.labels == j]).argmax() for j in range(3)]
    villages = np.array([HOUSES[j == VILLAGE].mean(axis=0) for j in biggest])
    widget = km.widgets.preachers()
    widget.set(k=3)
    assert "Can you beat it?" in widget.scene.status
    widget.set(spots=villages + 0.2 * (fit.centers - villages))
    assert "You have beaten it." in widget.scene.status


def test_each_measure_starts_with_a_different_neighbour():
    widget = km.widgets.nearest_neighbour()
    assert "Euclidean: B. Manhattan: D. Cosine: C." in widget.scene.status
    widget.set(star=widget.state.star / 5)
    assert "Euclidean: A. Manhattan: A. Cosine: C." in widget.scene.status


def test_the_squares_areas_are_the_squared_errors():
    picture = km.plot.error_squares([[3, 4], [1, 0]], [[0, 0]], [0, 0])
    squares = picture.figure.axes[0].collections[0].get_paths()
    sides = [np.diff(square.vertices[:4], axis=0) for square in squares]
    assert np.square(sides).sum(axis=2) == pytest.approx(np.array([[25] * 3, [1] * 3]))


def test_a_lesson_s_figure_takes_a_size_as_the_general_ones_do():
    picture = km.plot.routes([0, 0], [4, 3], size=(384, 192))
    assert picture.figure.get_size_inches().tolist() == [4, 2]
