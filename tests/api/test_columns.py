"""Named columns are matched by name, wherever two tables meet."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import kmeans_edu as km

TABLE = pd.DataFrame({"h": [1, 2, 3, 50, 51, 52.0], "w": [60, 61, 62, 5, 6, 7.0]})
FITS = {
    "kmeans": lambda X: km.kmeans(X, 2),
    "lloyd": lambda X: km.lloyd(X, X[2:4]),
    "bisecting": lambda X: km.bisecting_kmeans(X, 2),
    "minibatch": lambda X: km.minibatch_kmeans(X, 2),
    "isodata": lambda X: km.isodata(X, 2),
    "kmedoids": lambda X: km.kmedoids(X, 2),
    "cusboost": lambda X: km.cusboost(X, [0, 0, 0, 1, 1, 1]),
    "choose_k": lambda X: km.choose_k(X, [2]).fit,
}


@pytest.mark.parametrize("method", FITS)
def test_predict_matches_columns_by_name(method):
    fit = FITS[method](TABLE)
    labels = fit.predict(TABLE.to_numpy())
    assert labels[0] != labels[-1]
    assert_array_equal(fit.predict(TABLE[["w", "h"]]), labels)
    assert_array_equal(fit.predict(TABLE.assign(name="Ada")[["name", "w", "h"]]), labels)
    assert_array_equal(fit.predict(TABLE[["w", "h"]].iloc[-1]), labels[-1:])
    with pytest.raises(ValueError, match="one column called 'w'"):
        fit.predict(TABLE.rename(columns={"w": "weight"}))


def test_centres_are_matched_by_name():
    centers = TABLE[2:4][["w", "h"]]
    assert km.assign(TABLE, centers).tolist() == [0, 0, 0, 1, 1, 1]
    assert km.sse(TABLE, centers, [0, 0, 0, 1, 1, 1]) == 20
    assert km.kmeans(TABLE, 2, init=centers).centers.tolist() == [[2, 61], [51, 6]]
    assert km.distance_matrix(TABLE, centers)[2, 0] == 0


def test_float32_is_checked_like_any_other():
    with pytest.raises(ValueError, match="infinite value at row 1"):
        km.kmeans(np.float32([1, np.inf, 3]), 2)
    assert km.kmeans(np.float32([0, 1, 3e38, 3e38]), 2).sse == 0.5
