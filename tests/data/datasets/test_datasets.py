import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.datasets import load_digits, load_sample_image, load_wine

import kmeans_edu as km

data = km.datasets
SHAPES = [
    *("blobs", "villages", "moons", "rings", "stretched", "unequal_spreads", "unequal_sizes"),
    *("uniform_noise", "outliers", "imbalanced"),
]


def agreement(X, truth):
    return km.adjusted_rand(truth, km.kmeans(X, truth.max() + 1).labels)


def test_titanic_has_its_published_counts():
    table = data.titanic()
    assert table.shape == (1309, 14)
    assert table["survived"].sum() == 500
    assert table["pclass"].value_counts().to_dict() == {1: 323, 2: 277, 3: 709}
    assert table[["age", "fare", "embarked"]].isna().sum().tolist() == [263, 1, 2]


def test_a_titanic_workbook_gives_the_same_table(tmp_path):
    table = data.titanic().head(40)
    saved = table.assign(name=table["name"].str.replace("'", '"'))
    saved["ticket"] = [int(code) if code.isdigit() else code for code in saved["ticket"]]
    saved.to_excel(tmp_path / "titanic.xlsx", index=False)
    assert_frame_equal(data.titanic(tmp_path / "titanic.xlsx"), table)


def test_sizes_of_the_borrowed_sets():
    assert (data.penguins().shape, data.penguins_raw().shape) == ((344, 8), (344, 17))
    assert [part.shape for part in data.digits()] == [(1797, 64), (1797,)]
    assert (data.photograph().shape, data.photograph().dtype) == ((427, 640, 3), np.uint8)
    assert km.kmeans(data.six_points(), 2).sse == pytest.approx(15.98)


def test_every_set_has_a_credit():
    for name in set(data.__all__) - {"columns", "credit", "penguins_raw_path", "points"}:
        assert "Licence: " in repr(data.credit(name))
    assert "Harrell" in data.credit("titanic").creators


@pytest.mark.parametrize("name", sorted(set(data.TABLES) - {"customers"}))
def test_a_table_is_what_pandas_reads_in_its_file(name):
    path = data.FILES / f"{name.replace('_raw', '-raw')}.csv"
    assert_frame_equal(getattr(data, name)(), pd.read_csv(path))


def test_the_copies_agree_with_scikit_learn_s():
    np.testing.assert_equal(data.digits(), load_digits(return_X_y=True))
    assert_frame_equal(data.wines(), load_wine(as_frame=True).frame)
    for name in "china", "flower":  # JPEG decoders differ a little.
        assert np.abs(data.photograph(name) - 1.0 * load_sample_image(f"{name}.jpg")).mean() < 1


def test_points_are_the_rows_without_a_gap():
    features = ["bill_depth_mm", "body_mass_g"]
    assert np.array_equal(data.points("penguins", features), data.penguins()[features].dropna())


def test_numpy_alone_loads_them():
    code = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "sklearn", "PIL", "scipy"]))
from kmeans_edu import datasets
datasets.digits(), datasets.photograph(), list(map(datasets.columns, datasets.TABLES))
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", SHAPES)
def test_a_seed_fixes_the_points(name):
    make = getattr(data, name)
    X, truth = make()
    assert X.shape == (len(truth), 2) and truth.dtype.kind == "i"
    assert np.array_equal(X, make(seed=0)[0]) and not np.array_equal(X, make(seed=1)[0])


def test_blobs_have_the_sizes_spreads_and_centres_given():
    centers = [(0, 0, 0), (9, 9, 9)]
    X, truth = data.blobs(sizes=[900, 400], spreads=[0.5, 2], centers=centers)
    assert np.bincount(truth).tolist() == [900, 400]
    np.testing.assert_allclose(km.update(X, truth, 2), centers, atol=0.3)
    np.testing.assert_allclose([X[truth == j].std() for j in (0, 1)], [0.5, 2], rtol=0.1)
    with pytest.raises(ValueError, match="2 centres, 3 sizes"):
        data.blobs(sizes=[1, 2, 3], centers=centers)


@pytest.mark.parametrize(("k", "m"), [(3, 2), (12, 1), (30, 2), (5, 20)])
def test_blobs_are_clear(k, m):
    X, truth = data.blobs(20 * k + 1, k, m=m)
    assert X.shape == (20 * k + 1, m) and agreement(X, truth) > 0.97


@pytest.mark.parametrize("name", [*SHAPES[2:7], "outliers"])
def test_k_means_fails_where_the_lessons_need_it_to(name):
    assert agreement(*getattr(data, name)()) < 0.9


def test_imbalanced_has_the_share_asked_for():
    X, truth = data.imbalanced(1000, rare=0.03, m=5)
    assert (X.shape, truth.sum()) == ((1000, 5), 30)


def test_cosine_finds_the_topics_and_euclidean_distance_does_not():
    counts, topics = data.sports_word_counts(), data.sports_articles()["topic"].to_numpy()
    assert counts.loc["The long rally", ["spin", "serve", "basket"]].tolist() == [4, 3, 0]

    def neighbours_on_topic(X):
        return (topics[km.squared_distances(X, X).argsort()[:, 1]] == topics).sum()

    X = counts.to_numpy(float)
    assert (
        neighbours_on_topic(X) < neighbours_on_topic(X / np.linalg.norm(X, axis=1)[:, None]) == 15
    )


def test_customers_hide_real_segments():
    table = data.customers()
    assert table["annual_spend"].skew() > 2 and table["age"].hasnans
    labels = km.kmeans(km.prepare(table).X, 4).labels
    assert km.adjusted_rand(data.customers(segments=True)["segment"], labels) > 0.95
