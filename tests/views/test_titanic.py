import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.views.plot.titanic import ROWS, places

FEATURES = ["pclass", "sex", "age", "family", "fare", "boat"]


@pytest.fixture(scope="module")
def widget():
    return km.widgets.passenger_groups()


def choose(widget, *features, k=2):
    widget.set(k=2, **{name: name in features for name in FEATURES})
    widget.set(k=k)
    return widget.scene


def test_each_passenger_stands_at_their_age_in_their_row():
    table = km.datasets.titanic()
    age, row = places(table).T
    known = table.age.notna()
    assert (age[known] == table.age[known]).all()
    assert (age < 0).sum() == 263
    names = [ROWS[round(r)] for r in row]
    assert names.count("1st, female") == 144
    assert names.count("3rd, male") == 493


def test_sex_alone_gives_the_known_groups_and_rates(widget):
    scene = choose(widget, "sex")
    assert "matched accuracy 0.780" in scene.status
    assert sorted(np.unique(widget.state.labels, return_counts=True)[1]) == [466, 843]
    assert sorted(scene.panels[1].marks[-1].look["texts"]) == ["19", "73"]


def test_the_leak_alone_nearly_gives_the_answer(widget):
    assert "matched accuracy 0.976" in choose(widget, "boat").status


def test_it_says_when_the_features_cannot_make_k_clusters(widget):
    assert "only 3 kinds" in choose(widget, "pclass", k=4).problem
    assert "at least one feature" in choose(widget).problem
    assert choose(widget, "pclass", k=3).problem == ""
