import csv

import numpy as np
import pandas as pd
import pytest

import kmeans_edu as km
from kmeans_edu.data.analysis import cluster_table as module


def rows_of(path, **options):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **options))


@pytest.mark.parametrize("ignore", [(), ["Species", "Island"]])
def test_raw_penguins_come_out_as_their_species(ignore):
    analysis = km.cluster_table(km.datasets.penguins_raw_path(), 3, ignore=ignore)
    assert km.adjusted_rand(analysis.table["Species"], analysis.table["cluster"]) > 0.85
    species = next(column for column in analysis.contrasts if column.name == "Species")
    assert [cell.value.split()[0] for cell in species.clusters] == ["Adelie", "Gentoo", "Chinstrap"]
    assert species.used == (not ignore) == ("nearly repeat the column 'Species'" in repr(analysis))


def test_left_to_itself_it_sets_gentoos_apart_and_finds_or_offers_three_species():
    analysis = km.cluster_table(km.datasets.penguins_raw())
    gentoo = analysis.table["Species"].str.startswith("Gentoo")
    assert (gentoo == (analysis.labels == 1)).mean() > 0.99
    assert analysis.k == 3 or "also try k=3" in analysis.verdict


def test_categories_make_clusters_only_if_they_go_together():
    rng = np.random.default_rng(0)
    answers = rng.choice(["yes", "no", "maybe"], (150, 4))
    unrelated = km.cluster_table(answers)
    assert unrelated.k == 1 and "shuffled" in unrelated.choice.reason
    party = rng.choice(["yes", "no"], (150, 1))
    related = km.cluster_table(np.where(rng.random((150, 8)) < 0.9, party, "maybe"))
    assert km.adjusted_rand(party[:, 0], related.labels) == 1


def test_customers_fall_into_their_segments():
    analysis = km.cluster_table(km.datasets.customers(segments=True), ignore="segment")
    assert km.adjusted_rand(analysis.table["segment"], analysis.labels) > 0.95
    assert analysis.profiles["rows"].is_monotonic_decreasing
    assert np.array_equal(analysis.clustering.predict(analysis.prepared.X), analysis.labels)


def noise(kind, n=300):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(size=(n, 2)) if kind == "uniform" else rng.normal(size=(n, 2)))
    extras = {
        "category": rng.choice(["a", "b", "c"], n),
        "flag": rng.integers(0, 2, n),
        "rating": rng.integers(1, 6, n),
        "skewed": rng.lognormal(3, 1, n),
        "gaps": np.where(rng.random(n) < 0.4, np.nan, rng.normal(size=n)),
    }
    return table.assign(extra=extras[kind]) if kind in extras else table


@pytest.mark.parametrize(
    "kind", ["uniform", "normal", "category", "flag", "rating", "skewed", "gaps"]
)
def test_noise_has_no_clusters(kind):
    analysis = km.cluster_table(noise(kind))
    assert analysis.k == 1 and repr(analysis).startswith("No clusters were found in these 300 rows")
    assert "round groups" in analysis.verdict


def test_a_given_k_is_obeyed_and_noise_is_still_called_noise():
    analysis = km.cluster_table(noise("uniform"), 3)
    assert analysis.k == 3 and "no clusters of its own" in analysis.verdict


def test_descriptions_worked_out_by_hand():
    table = pd.DataFrame({"x": [1, 2, 3, None, 21, 23], "pet": ["cat"] * 4 + ["dog"] * 2})
    analysis = km.cluster_table(table, 2)
    assert "Cluster 0, 4 rows: low x: 2; pet is cat: 100%" in repr(analysis)
    assert "Cluster 1, 2 rows: pet is dog: 100%; high x: 22" in repr(analysis)
    assert analysis.contrasts[0].overall.value == "10"


def test_the_silhouette_stands_beside_that_of_noise():
    analysis = km.cluster_table({"x": np.linspace(0, 1, 200)}, 2)
    # Each half of an even line scores 0.627.
    assert analysis.noise_silhouette == pytest.approx(0.627, abs=0.02)
    assert f"noise scores {analysis.noise_silhouette:.2f}" in analysis.verdict


def test_tiny_clusters_are_traced_to_their_rows(tmp_path):
    rows = [f"{5 + i % 7 / 10},{140 + i * 7 % 11}" for i in range(60)]
    rows[3], rows[10], rows[20] = "520,141", "5.1,0", "5.2,0"
    (path := tmp_path / "runs.csv").write_text("\n".join(["My runs", "km,pulse", *rows]))
    analysis = km.cluster_table(path, 3)
    assert "2 tiny clusters" in analysis.verdict
    assert "2 rows (rows 13, 23 of the file), with low pulse: 0." in repr(analysis)
    assert "1 row (row 6 of the file), with high km: 520." in repr(analysis)
    assert "drop_outliers=True" in analysis.notes[-1]


def test_no_two_clusters_are_described_alike():
    climb = np.repeat([0, 10, 30, 40], [8, 7, 6, 5])
    lines = repr(km.cluster_table({"climb": climb}, 4)).splitlines()[2:6]
    assert [line.split(": ", 1)[1] for line in lines] == [
        "lower climb than cluster 1: 0",
        "higher climb than cluster 0: 10",
        "lower climb than cluster 3: 30",
        "higher climb than cluster 2: 40",
    ]


def test_durations_are_clustered_and_shown_as_typed():
    analysis = km.cluster_table({"pace": ["4:00", "4:10", "4:20", "59:50", "1:00:30"]}, 2)
    assert [cell.value for cell in analysis.contrasts[0].clusters] == ["4:10", "1:00:10"]


def test_close_values_get_enough_figures_to_differ():
    analysis = km.cluster_table({"latitude": [51.5011, 51.5013, 51.5012, 51.5291, 51.5293]}, 2)
    assert [cell.value for cell in analysis.contrasts[0].clusters] == ["51.501", "51.529"]


def test_a_code_for_a_gap_is_suspected():
    table = {"age": [20, 31, 45, 999], "price": [199, 499, 799, 999]}
    [note] = km.cluster_table(table, 2).notes
    assert note.startswith("Column 'age' has 999")


def test_outliers_keep_their_rows(tmp_path):
    X, truth = km.datasets.outliers()
    analysis = km.cluster_table(X, 3, drop_outliers=True, treat={"0": "number", "1": "number"})
    assert np.array_equal(analysis.labels == -1, truth == -1)
    analysis.save(tmp_path / "out.csv")
    saved = pd.read_csv(tmp_path / "out.csv")
    np.testing.assert_allclose(saved, np.column_stack([X, analysis.labels]))


def test_sampling_is_owned_up_to_and_misses_no_cluster(monkeypatch):
    monkeypatch.setattr(module, "SAMPLE", 10)
    analysis = km.cluster_table(
        km.datasets.blobs(sizes=[300, 2], centers=[(0, 0), (-90, -90)])[0], 2
    )
    assert set(analysis.labels[analysis.sample]) == {0, 1}
    assert f"a sample of {len(analysis.sample)} rows" in repr(analysis)


def test_saving_keeps_what_was_typed_and_never_the_input_s_place(tmp_path):
    path = tmp_path / "in.csv"
    path.write_text("id;Cluster;x\n007;a;1,50\n008;b;-2,0\n009;a;n/a\n010;é;9\n", encoding="utf-8")
    analysis = km.cluster_table(path, 2, columns=["x"])
    analysis.save(tmp_path / "out.csv")
    saved = rows_of(tmp_path / "out.csv", delimiter=";")
    assert [row[:-1] for row in saved] == rows_of(path, delimiter=";")
    assert [row[-1] for row in saved] == ["cluster_2", "0", "0", "0", "1"]
    with pytest.raises(ValueError, match="overwrite the input"):
        analysis.save(tmp_path / "absent" / ".." / "in.csv")


@pytest.mark.parametrize("n", [2, 3, 5])
def test_tiny_tables(n):
    assert len(km.cluster_table({"x": np.arange(n) ** 2 + 0.5}).labels) == n


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"k": 0}, "1 or more"), ({"k": 4}, "only 3"), ({"k": 101}, "100"), ({"sheet": "a"}, "sheet")],
)
def test_bad_options(options, cause):
    with pytest.raises(ValueError, match=cause):
        km.cluster_table({"x": [1.5, 2, 9]}, **options)
