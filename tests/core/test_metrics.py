import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

import kmeans_edu as km
from tests.core.test_lloyd import SIX

pytestmark = pytest.mark.usefixtures("both_kernels")


def test_silhouettes_by_hand():
    assert_allclose(km.silhouette_samples([0, 2, 10], [0, 0, 1]), [0.8, 0.75, 0])
    assert km.silhouette(SIX, list("aabbab")) == pytest.approx(0.74796, abs=1e-5)
    assert km.silhouette([3, 3, 3, 3], [0, 0, 1, 1]) == 0


def test_measures_far_from_the_origin():
    X, labels = np.array([0, 1, 10, 11]) + 1.7e9, [0, 0, 1, 1]
    assert km.silhouette(X, labels) == pytest.approx(0.899749, abs=1e-6)
    assert km.variance_ratio(X, labels) == 200


@pytest.mark.parametrize(("n", "m", "k"), [(30, 1, 2), (601, 5, 2), (400, 9, 7), (300, 2, 200)])
def test_measures_agree_with_scikit_learn(n, m, k):
    rng = np.random.default_rng(n)
    X, labels = rng.normal(size=(n, m)), rng.integers(k, size=n) * 3 - 1
    assert_allclose(
        km.silhouette_samples(X, labels), metrics.silhouette_samples(X, labels), atol=1e-9
    )
    assert km.variance_ratio(X, labels) == pytest.approx(metrics.calinski_harabasz_score(X, labels))


def test_labels_may_be_of_mixed_kinds():
    assert km.silhouette(SIX, [1, 1, "1", "1", 1, "1"]) == pytest.approx(0.74796, abs=1e-5)
