import numpy as np
import pytest

import kmeans_edu as km
from kmeans_edu.views.widgets.units import MILLIMETRES

SPECIES = km.datasets.penguins().dropna(subset="bill_length_mm").species


def test_the_shares_follow_the_square_of_the_unit():
    widget = km.widgets.units()
    assert "bill 13.1%, flipper 86.9%" in widget.scene.status  # Variances 29.7 and 197.2.
    widget.set(unit=10.0)
    assert "bill 93.8%, flipper 6.2%" in widget.scene.status  # 29.7 and 1.972.


@pytest.mark.parametrize(
    "unit, finds_species", [(0.1, False), (1, False), (2.5, True), (10, False)]
)
def test_only_a_balanced_unit_finds_the_species(unit, finds_species):
    widget = km.widgets.units()
    widget.set(unit=unit)
    assert (km.adjusted_rand(SPECIES, widget.state.labels) > 0.85) == finds_species


def test_once_standardised_the_unit_changes_nothing():
    widget = km.widgets.units()
    widget.set(standardize=True)
    labels = widget.state.labels
    for unit in min(MILLIMETRES.values()), max(MILLIMETRES.values()):
        widget.set(unit=unit)
        assert np.array_equal(widget.state.labels, labels)
        assert "bill 50.0%" in widget.scene.status
