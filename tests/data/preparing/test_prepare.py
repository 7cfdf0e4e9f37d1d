import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

import kmeans_edu as km

N = 40
RNG = np.random.default_rng(0)
NOISE = RNG.normal(50, 5, N)


def squared_distance(a, b):
    return ((a - b) ** 2).sum()


@pytest.mark.parametrize(
    ("scale", "scaler"),
    [("standard", StandardScaler), ("minmax", MinMaxScaler), ("robust", RobustScaler)],
)
def test_scalings_agree_with_scikit_learn(scale, scaler):
    X = km.datasets.blobs(m=3)[0]
    assert_allclose(km.prepare(X, scale=scale).X, scaler().fit_transform(X), atol=1e-12)


def test_the_sound_titanic_pipeline():
    columns = ["pclass", "sex", "age", "sibsp", "parch", "fare"]
    prepared = km.prepare(km.datasets.titanic(), columns=columns, treat={"sex": "number"})
    fit = km.kmeans(prepared.X, 2)
    assert (round(fit.sse, 2), sorted(fit.sizes)) == (5880.18, [495, 814])
    assert "263 gaps filled with the median, 28" in prepared.report.loc["age", "details"]


@pytest.mark.parametrize(
    ("name", "values", "outcome"),
    [
        ("spend", np.exp(np.linspace(0, 9, N)), "log"),
        ("dose", np.exp(np.linspace(0, 9, N)) / 1e7, "log"),
        *[(name, RNG.integers(0, 12, N), "number") for name in ("key", "phone", "page number")],
        ("lines of code", RNG.integers(300, 400, N) // 2 * 2, "number"),
        ("region code", RNG.integers(1, 5, N), "category"),
        ("zip", RNG.choice([10001, 60601, 94103], N), "identifier"),
        ("one_slip", [*NOISE[1:], 5000], "number"),
        ("typed", [f"${x:,.2f}" for x in NOISE * 100], "number"),
        ("number_of_rooms", RNG.integers(1, 6, N), "number"),
        ("body mass index", NOISE.round(), "number"),
        ("year_built", RNG.integers(1900, 2020, N), "number"),
        ("wait", pd.to_timedelta(NOISE, unit="h"), "number"),
        ("member", NOISE > 50, "category"),
        ("member", pd.array([True, False, None, True] * 10), "category"),
        ("member", [0, 0, 0, 1] * 10, "category"),
        ("size", pd.Categorical(["s", "m"] * 20, ["s", "m", "unused"]), "category"),
        ("CustomerID", RNG.integers(0, 10**6, N), "identifier"),
        ("Order Number", RNG.choice(10**6, N, replace=False), "identifier"),
        ("n", np.arange(N) + 100, "identifier"),
        ("n", RNG.permutation(N), "identifier"),
        ("ref", [f"{i:05}" for i in RNG.integers(0, 9999, N)], "identifier"),
        ("comment", [f"remark {i}" for i in range(N)], "free text"),
        ("joined", pd.date_range("2020", periods=N), "date"),
        ("joined", ["2020-01-05", "2021-03-04"] * 20, "date"),
        ("Sale date", RNG.integers(40000, 45000, N), "date"),
        ("cluster", RNG.integers(0, 3, N), "answer"),
        ("same", [0.1] * N, "one value"),
        ("same", ["Yes", "yes "] * 20, "one value"),
        ("nothing", [None] * N, "empty"),
        ("rare", [1, 2, None, None, None] * 8, "60% of it is missing"),
    ],
)
def test_each_kind_of_column_is_recognised(name, values, outcome):
    table = pd.DataFrame({"x": NOISE, name: values})
    before = table.copy()
    prepared = km.prepare(table)
    treatment, details = prepared.report.loc[name]
    assert outcome in details if treatment == "left out" else outcome == treatment
    assert np.isfinite(prepared.X).all() and len(prepared.features) == prepared.X.shape[1]
    assert_allclose(prepared.transform(table), prepared.X)
    assert_allclose(prepared.transform(table.iloc[[2]]), prepared.X[[2]])
    assert (name in prepared.profiles(NOISE > 50)) == (treatment != "left out")
    assert_frame_equal(table, before)


@pytest.mark.parametrize("zeros", [0, 6, 20, 60])
@pytest.mark.parametrize("size", [-4, 0, 3, 7])
def test_zeros_do_not_hide_a_long_tail(zeros, size):
    for seed in range(5):
        spend = np.append(np.random.default_rng(seed).lognormal(size, 1, 200 - zeros), [0] * zeros)
        assert km.prepare({"spend": spend}).treatments["spend"].kind == "log"


def test_a_small_table_keeps_its_categories_and_not_its_names():
    prepared = km.prepare({"name": [*"uvwxyz"], "kind": [*"abcdab"], "key": [0, 5, 7, 2, 9, 11]})
    assert list(prepared.treatments) == ["kind", "key"]


@pytest.mark.parametrize("name", ["customers", "penguins_raw", "titanic", "wines"])
def test_plain_columns_give_what_a_dataframe_does(name):
    plain, framed = km.prepare(km.datasets.columns(name)), km.prepare(getattr(km.datasets, name)())
    assert np.array_equal(plain.X, framed.X) and repr(plain) == repr(framed)


def test_plain_columns_need_numpy_alone():
    code = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "sklearn", "scipy", "chardet", "python_calamine"]))
import kmeans_edu as km
import kmeans_edu.data.analysis.cluster_table
for name in "customers", "penguins_raw", "titanic":
    prepared = km.prepare(table := km.datasets.columns(name))
    assert (prepared.transform(table) == km.prepare(table).X).all() and repr(prepared)
km.prepare(prepared.X)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_overrides():
    days = pd.to_datetime(["2020-01-01", "2020-01-02", "2020-01-03"])
    table = pd.DataFrame({"id": [1, 2, 3], "day": days, "grade": [1, 2, 2], "x": [0, 9, 99]})
    assert_allclose(km.prepare(table, columns="ID, day", scale="minmax").X.T, [[0, 0.5, 1]] * 2)
    prepared = km.prepare(table, treat={"grade": "category", "x": "log"}, scale="minmax")
    assert prepared.features == ["grade=1", "grade=2", "x"]
    assert_allclose(prepared.X[:, 2], [0, 0.5, 1])
    assert km.prepare(table, ignore=["x"]).features == ["grade"]


def test_new_rows_use_the_fitted_numbers():
    prepared = km.prepare(pd.DataFrame({"x": [0, 2, 10, None]}), scale="minmax")
    assert_allclose(prepared.X[:, 0], [0, 0.2, 1, 0.2])
    assert_allclose(prepared.transform({"x": [20, None], "other": [1, 1]})[:, 0], [2, 0.2])
    assert_allclose(prepared.transform({"X": "5"}), [[0.5]])
    with pytest.raises(ValueError, match="no column 'x'"):
        prepared.transform({"y": 1})
    with pytest.raises(ValueError, match="'many' in row 0"):
        prepared.transform({"x": "many"})


def test_categories():
    pets = ["Cat", "cat ", "CAT", "Cat", "dog", "dog", "N/A", "fish"]
    prepared = km.prepare({"pet": pets})
    X = prepared.X
    assert prepared.features == ["pet=cat", "pet=dog", "pet=fish"]
    assert [squared_distance(X[0], X[i]) for i in (1, 2, 4, 7)] == pytest.approx([0, 0, 1, 1])
    assert_allclose(X[6], np.delete(X, 6, axis=0).mean(axis=0))
    [unseen] = prepared.transform({"pet": "newt"})
    assert [squared_distance(unseen, X[i]) for i in (0, 4, 7)] == pytest.approx([0.5] * 3)
    assert prepared.profiles([0] * 5 + [1] * 3)["pet"].tolist() == ["Cat (80%)", "dog (50%)"]


@pytest.mark.parametrize("scale", ["standard", "minmax", "robust"])
def test_a_category_does_not_swamp_the_measurements(scale):
    X, truth = km.datasets.blobs(centers=[(0, 0), (6, 6)])
    table = pd.DataFrame(X).assign(coin=np.resize(["heads", "tails"], len(X)))
    labels = km.kmeans(km.prepare(table, scale=scale).X, 2).labels
    assert km.adjusted_rand(truth, labels) == 1


def test_outliers_are_dropped_only_on_request_and_leave_no_mark_on_the_scale():
    table = pd.DataFrame({"x": [*NOISE, 5000], "rare": [0] * 39 + [2, 3]})
    assert km.prepare(table).kept.all()
    prepared = km.prepare(table, drop_outliers=True)
    assert prepared.kept.tolist() == [True] * N + [False]
    assert_allclose(prepared.X[:, 0], (NOISE - NOISE.mean()) / NOISE.std())


def test_profiles_are_in_the_original_units_and_ignore_fills():
    prepared = km.prepare(pd.DataFrame({"rows": [1, 2, 9, 100, None]}, index=[7, 7, 3, 2, 1]))
    labels = [0, 0, 0, 1, 1]
    assert prepared.profiles(labels).to_numpy().tolist() == [[3, 2], [2, 100]]
    assert prepared.profiles(labels, average="mean").iloc[:, 1].tolist() == [4, 100]


def test_duplicate_names():
    assert km.prepare(pd.DataFrame([[1, 5], [2, 3]], columns=["x", "x"])).features == ["x", "x_2"]


def test_order_and_units_change_nothing():
    table = km.datasets.penguins()
    order = np.random.default_rng(1).permutation(len(table))
    changed = table.assign(body_mass_g=table["body_mass_g"] / 1000).iloc[order]
    assert_allclose(km.prepare(changed).X, km.prepare(table).X[order], atol=1e-9)


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (pd.DataFrame(), {}, "needs a row"),
        ("table.csv", {}, "read_table"),
        ({"x": [1, 1]}, {}, "No column is left.*only one value"),
        ({"x": [1, np.inf, 3]}, {}, "'inf' in row 1"),
        ({"x": ["1", "2", "3ish"]}, {}, "'3ish' in row 2.*ignore="),
        ({"x": ["a", "b", "c"]}, {"treat": {"x": "number"}}, "'a' in row 0"),
        ({"x": [f"a{i}" for i in range(300)]}, {"columns": ["x"]}, "300 different values"),
        ({"age": [1, 2]}, {"ignore": ["ages"]}, "Did you mean 'age'"),
        ({"x": [1, 2]}, {"treat": {"x": "sqrt"}}, "'sqrt'"),
        ({"x": [1, 2]}, {"scale": "z"}, "'standard'"),
    ],
)
def test_bad_input_is_named(table, options, cause):
    with pytest.raises(ValueError, match=cause):
        km.prepare(table, **options)
