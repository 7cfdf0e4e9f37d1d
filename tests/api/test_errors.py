"""Bad input gets a ValueError that names the cause and the place."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import kmeans_edu as km

X = [[0, 0], [1, 0], [5, 5]]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ([[0, 1], [2, np.nan]], r"missing value \(NaN\) at row 1, column 1"),
        ([[0, None], [2, 3]], "missing value .* row 0, column 1"),
        (np.ma.masked_equal([1, -999, 2], -999), "missing value .* row 1"),
        ([[0, 1], [-np.inf, 3]], "infinite value at row 1, column 0"),
        ([0, 1e200], "too large to square"),
        ([0, 10**400], "row 1"),
        ([0, 1j], "not a real number"),
        (pd.DataFrame({"age": [1, 2], "sex": ["f", "m"]}), "'f' at row 0, column 'sex'.*prepare"),
        (pd.DataFrame({"day": pd.to_datetime(["2020-01-01", None])}), "column 'day'"),
        (np.array(["2020-01-01", "NaT"], "datetime64[ns]"), "not a real number"),
        ([[0, 1], [2]], r"Row 1 of X has 1 value\(s\), but row 0 has 2"),
        ([], r"shape \(0,\)"),
        (np.zeros((2, 2, 2)), r"shape \(2, 2, 2\)"),
        (sparse.eye(3).tocsr(), "dense table"),
        ("points.csv", "This str is not one"),
    ],
)
def test_points(bad, message):
    with pytest.raises(ValueError, match=message):
        km.kmeans(bad, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "k must be a whole number, 1 or more, but it is 0"),
        ({"k": 2.5}, "k must be a whole number"),
        ({"k": True}, "k must be a whole number"),
        ({"k": 4}, "only 3 point"),
        ({"init": "kmeans++"}, r"Choose from .*'k-means\+\+'"),
        ({"init": [[0, 0]]}, "init has 1 centre"),
        ({"seed": 2.5}, "seed must be a whole number"),
        ({"n_init": 0}, "n_init must be"),
        ({"max_iter": 0}, "max_iter must be"),
        ({"tol": float("nan")}, "tol must be"),
        ({"on_empty": "skip"}, "on_empty is 'skip'"),
    ],
)
def test_options(options, message):
    with pytest.raises(ValueError, match=message):
        km.kmeans(X, **{"k": 2} | options)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: km.kmeans(X, 2).predict([[1, 2, 3]]), "3 feature.* 2 are expected"),
        (lambda: km.lloyd_steps(X, [[1, 2, 3]]), "centers has 3 feature"),
        (lambda: km.lloyd(X, np.zeros((4, 2))), "only 3 point"),
        (lambda: km.kmeans([0, 1e-200, 2e-200], 2), "too close"),
        (lambda: km.update(X, [0, 0, 2], 3), "Cluster 1 has no points"),
        (lambda: km.sse(X, X[:2], [0, 1, 2]), "from 0 to 1"),
        (lambda: km.sse(X, X[:2], [0, 1]), "each of the 3 points"),
        (lambda: km.silhouette(X, [1, 1, 1]), "one cluster"),
        (lambda: km.silhouette(X, ["a", None, "b"]), "missing at row 1"),
        (lambda: km.silhouette(np.zeros(200_001), np.arange(200_001) % 2), "200,000 at most"),
    ],
)
def test_calls(call, message):
    with pytest.raises(ValueError, match=message):
        call()
