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
    shares = [column for column in analysis.contrasts if column.name == "Species"]
    assert [[cell.side for cell in share.clusters].index(1) for share in shares] == [0, 1, 2]
    assert (
        shares[0].used == (not ignore) == ("nearly repeat the column 'Species'" in repr(analysis))
    )


def test_left_to_itself_it_sets_gentoos_apart_and_finds_or_offers_three_species():
    analysis = km.cluster_table(km.datasets.penguins_raw())
    gentoo = analysis.table["Species"].str.startswith("Gentoo")
    assert (gentoo == (analysis.labels == 1)).mean() > 0.99
    assert analysis.k == 3 or "also try k=3" in analysis.verdict


def test_categories_make_clusters_only_if_they_go_together():
    rng = np.random.default_rng(0)
    answers = rng.choice(["yes", "no", "maybe"], (150, 4))
    unrelated = km.cluster_table(answers)
    assert unrelated.k == 1
    party = rng.choice(["yes", "no"], (150, 1))
    related = km.cluster_table(np.where(rng.random((150, 8)) < 0.9, party, "maybe"))
    assert km.adjusted_rand(party[:, 0], related.labels) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_coded_coin_and_spikes_at_zero_are_no_clusters(seed):
    rng = np.random.default_rng(seed)
    coin = np.c_[rng.normal(size=(300, 2)), rng.integers(1, 3, 300)]
    spending = rng.lognormal(4, 1, (400, 3)).round(2) * (rng.random((400, 3)) > 0.3)
    assert km.cluster_table(coin).k == km.cluster_table(spending).k == 1


def test_the_verdict_owns_up_to_groups_that_it_cannot_cut_out():
    assert "cannot cut them out" in km.cluster_table(km.datasets.rings()[0]).verdict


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
    assert f"give k={analysis.choice.slices} (--k {analysis.choice.slices})" in analysis.verdict


@pytest.mark.parametrize("spread", [1, 2.5, 3.5, 9])
def test_a_given_k_is_obeyed_and_the_verdict_never_contradicts_the_choice(spread):
    analysis = km.cluster_table(km.datasets.blobs(150, spreads=spread)[0], 3)
    assert analysis.k == 3
    assert ("slices of one cloud" in analysis.verdict) == (analysis.choice.k == 1)
    assert "noise" not in analysis.verdict + analysis.choice.reason


def test_tiny_clusters_are_traced_to_their_rows(tmp_path):
    rows = [f"{5 + i % 7 / 10},{140 + i * 7 % 11}" for i in range(60)]
    rows[3], rows[10], rows[20] = "520,141", "5.1,0", "5.2,0"
    (path := tmp_path / "runs.csv").write_text("\n".join(["My runs", "km,pulse", *rows]))
    analysis = km.cluster_table(path, 3)
    assert "2 tiny clusters" in analysis.verdict
    assert "2 rows (rows 13, 23 of the file), with low pulse: median 0." in repr(analysis)
    assert "1 row (row 6 of the file), with high km: median 520." in repr(analysis)
    assert "drop_outliers=True" in analysis.notes[-1]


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


RUNS = "My runs\n\nday;pace;cost;grade\n" + "".join(
    f"{day:03};{4 + 3 * (day % 2)}:0{day % 7};{day % 3},50 €;{day % 4 or 'n/a'}\n"
    for day in range(1, 41)
).replace("017;7:03;2,50", "017;7:03;900,00")


@pytest.fixture
def runs(tmp_path):
    (path := tmp_path / "runs.csv").write_text(RUNS, encoding="utf-8")
    return path


def test_a_table_from_read_table_is_reported_and_saved_as_its_file_is(runs, tmp_path):
    by_path, by_table = (
        km.cluster_table(x, 2, columns="cost") for x in (runs, km.read_table(runs))
    )
    assert repr(by_table) == repr(by_path)
    assert "(row 20 of the file), with high cost: median €900" in repr(by_table)
    by_table.save(tmp_path / "clusters.csv")
    saved = rows_of(tmp_path / "clusters.csv", delimiter=";")
    assert [row[:-1] for row in saved] == rows_of(runs, delimiter=";")[2:]


def test_changes_to_such_a_table_are_honoured(runs, tmp_path):
    table = km.read_table(runs).iloc[[16, 3, 0]]
    km.cluster_table(table.assign(cost=[1, 2, 3]), 2).save(tmp_path / "a.csv")
    assert rows_of(tmp_path / "a.csv", delimiter=";")[1][:-1] == ["017", "7:03", "1", "1"]
    km.cluster_table(table.reset_index(drop=True), 2).save(tmp_path / "b.csv")
    runs.unlink()
    km.cluster_table(table, 2).save(tmp_path / "c.csv")
    for name in "b.csv", "c.csv":
        assert rows_of(tmp_path / name)[1][:3] == ["017", "7:03", "900.0"]


def test_a_column_read_as_text_stays_text(tmp_path):
    (path := tmp_path / "marks.csv").write_text("x,grade\n" + "1,1\n2,2\n9,3\n" * 9 + "8,absent\n")
    with pytest.raises(ValueError, match=r"text=\['grade'\]"):
        km.read_table(path)
    table = km.read_table(path, text=["grade"])
    for prepared in km.prepare(table), km.cluster_table(table[1:], 2).prepared:
        assert prepared.features[1:] == ["grade=1", "grade=2", "grade=3", "grade=absent"]


@pytest.mark.parametrize("save", [lambda x: x.save, lambda x: km.report(x).save])
def test_saving_replaces_only_an_unchanged_result(save, tmp_path, monkeypatch):
    monkeypatch.setattr("kmeans_edu.views.report.Report._html", lambda self, page: repr(self))
    pd.DataFrame({"x": [1.5, 2, 9, 20]}).to_excel(book := tmp_path / "mine.xlsx", index=False)
    before, out = book.read_bytes(), tmp_path / "out.txt"
    two, three = (save(km.cluster_table(km.read_table(book), k)) for k in (2, 3))
    for path, cause in (book, "overwrite the input"), (tmp_path / "new.XLSX", "workbook"):
        with pytest.raises(ValueError, match=cause):
            two(path)
    assert list(tmp_path.iterdir()) == [book] and book.read_bytes() == before
    two(out), three(out)
    out.write_bytes(edited := out.read_bytes().replace(b"0", b"1"))
    with pytest.raises(ValueError, match="is kept"):
        two(out)
    assert out.read_bytes() == edited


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
