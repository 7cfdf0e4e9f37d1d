"""What is said to set a cluster apart."""

import numpy as np
import pandas as pd
import pytest

import kmeans_edu as km
from kmeans_edu.data.analysis.profiles import contrasts, traits


def described(table, labels, **options):
    measures = contrasts(km.prepare(table, **options), np.asarray(labels))
    cards = [[c.about(j) for c in traits(measures, j, 3)] for j in range(max(labels) + 1)]
    return measures, cards


def test_worked_out_by_hand():
    table = {"x": [1, 2, 3, None, 21, 23], "pet": ["cat"] * 4 + ["dog"] * 2}
    measures, cards = described(table, [0, 0, 0, 0, 1, 1])
    assert cards == [
        ["pet is cat: 100%", "low x: median 2"],
        ["pet is dog: 100%", "high x: median 22"],
    ]
    assert [c.overall.value for c in measures] == ["3", "67%", "33%"]


@pytest.mark.parametrize("answers", [("Yes", "No"), (1, 0), (True, False)])
def test_a_held_out_minority_marks_its_cluster(answers):
    labels = np.repeat([0, 1], [900, 100])
    churned = np.repeat(answers * 2, [51, 849, 49, 51])
    measures, cards = described({"x": labels + 0.5, "churned": churned}, labels, ignore="churned")
    assert f"churned is {answers[0]}: 49% (held out)" in cards[1]
    assert (measures[-1].clusters[1].side, measures[-1].overall.value) == (1, "10%")


def test_other_held_out_columns_leave_room_for_it():
    labels = np.repeat([0, 1], [900, 100])
    held = {"spend": 9 * labels + 0.5, "visits": 3 * labels + 2}
    held["churned"] = np.repeat(["Yes", "No"] * 2, [51, 849, 49, 51])
    _, cards = described({"x": labels + 0.5} | held, labels, ignore=list(held))
    assert "churned is Yes: 49% (held out)" in cards[1]


def test_chance_in_a_held_out_column_is_seldom_a_trait():
    rng, labels = np.random.default_rng(0), np.arange(60) % 6
    table = {"x": labels + 0.5} | {f"coin {i}": rng.normal(size=60) for i in range(20)}
    assert sum(len(card) - 1 for card in described(table, labels, columns="x")[1]) <= 1


@pytest.mark.parametrize("seed", range(20))
def test_the_figure_shown_supports_the_word(seed):
    rng, labels = np.random.default_rng(seed), np.arange(300) % 3
    bonus = (rng.random(300) < rng.uniform(0, 0.6, 3)[labels] ** 2) * rng.lognormal(5, 1, 300)
    [contrast], _ = described({"bonus": bonus.round()}, labels)
    number = lambda figure: float(figure.value.replace(",", ""))  # noqa: E731
    for figure in contrast.clusters:
        if figure.words:
            assert number(figure) != number(contrast.overall)
            assert figure.words.startswith("high") == (number(figure) > number(contrast.overall))


def test_where_medians_hide_a_difference_means_are_shown():
    bonus = np.repeat([0, 0, 100], [100, 55, 45])
    _, cards = described({"bonus": bonus}, np.repeat([0, 1], 100))
    assert cards == [["low bonus: mean 0"], ["high bonus: mean 45"]]


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        (["11%", "12%", "13%", "80.5%"], ["12%", "80.5%"]),
        (["£2.40", "£2.50", "£2.60", "£1,200"], ["£2.50", "£1,200"]),
        (["29 min", "30 min", "31 min", "95 min"], ["30 min", "95 min"]),
        (["4:00", "4:10", "4:20", "1:00:10"], ["4:10", "1:00:10"]),
        ([1986, 1987, 1990, 2021], ["1987", "2021"]),
        ([51.5011, 51.5013, 51.5012, 51.5291], ["51.501", "51.529"]),
        (["2020-01-01", "2020-01-02", "2020-01-09", "2024-05-06"], ["2020-01-02", "2024-05-06"]),
    ],
)
def test_figures_are_written_as_the_table_writes_them(cells, shown):
    [contrast], _ = described({"x": cells}, [0, 0, 0, 1], columns="x")
    assert [figure.value for figure in contrast.clusters] == shown


def test_every_ignored_column_is_shown_and_no_name_is_quoted():
    n = np.arange(120)
    held = {
        "email": [f"person{i}@shop.test" for i in n],
        "town": [f"town {i % 40}" for i in n],
        "id": n,
        "year": 2000 + n % 9,
        "joined": pd.date_range("2020", periods=120),
        "rare": np.where(n < 9, n, np.nan),
        "same": ["a"] * 120,
        "empty": [None] * 120,
        "wild": np.where(n < 9, np.inf, n),
        "untidy": ["1", "2", "3", "lots"] * 30,
    }
    measures, _ = described({"x": n % 2 + 0.5} | held, n % 2, ignore=list(held))
    assert {contrast.name for contrast in measures} == {"x", *held}
    assert "person" not in repr(measures)
