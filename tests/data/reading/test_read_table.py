import csv
import io
import re
import shlex
from datetime import date, time, timedelta

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from pandas.testing import assert_frame_equal

import kmeans_edu as km
from kmeans_edu.data.reading import grid

HEADER = ["name", "city", "spend", "visits"]
ROWS = [
    ["José Müller", "Zürich", 1234.5, 3],
    ["Lee, Ann", "Köln", -87.25, 12],
    ["Åsa Núñez", "Málaga", 15400.75, 1500],
    ["Bo", "Köln", np.nan, 7],
    ['Cy "Ace"', "Zürich", 45.1, 40],
]
CLEAN = pd.DataFrame(ROWS, columns=HEADER)


def text_of(rows=(HEADER, *ROWS), separator=",", number=str, gap=""):
    def cell(value):
        return value if isinstance(value, str) else gap if value != value else number(value)

    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(
        [map(cell, row) for row in rows]
    )
    return file.getvalue()


def german(value):
    return f"{value:,}".translate(str.maketrans(",.", ".,"))


@pytest.fixture
def read(tmp_path):
    def read(content, name="my table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return km.read_table(path, **options)

    return read


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if value != value else value for value in row])
    book.save(file)
    return file.getvalue()


TEXT = text_of()
LINES = TEXT.splitlines(keepends=True)
SAME = {
    "clean": TEXT,
    "tabs": text_of(separator="\t"),
    "pipes": text_of(separator="|"),
    "decimal commas": text_of(separator=";", number=german),
    "quoted decimal commas": text_of(number=german),
    "thousands commas": text_of(number="{:,}".format),
    "thousands spaces": text_of(separator=";", number=lambda x: german(x).replace(".", "\u202f")),
    "swiss": text_of(number=lambda x: f"{x:,}".replace(",", "’")),
    "dollars": text_of(number=lambda x: f"-${-x:,}" if x < 0 else f"${x:,}"),
    "euros": text_of(separator=";", number=lambda x: f"{german(x)} €"),
    "accounting": text_of(number=lambda x: f"({-x})" if x < 0 else str(x)),
    "true minus": TEXT.replace("-", "−"),
    "units in cells": text_of(number="{} kg".format),
    **{f"gap {gap}": text_of(gap=gap) for gap in ("NA", "n/a", "-", "?", "#DIV/0!", "None", " ")},
    **{encoding: TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16")},
    "windows lines": TEXT.replace("\n", "\r\n"),
    "old mac lines": TEXT.replace("\n", "\r"),
    "excel hint": "sep=;\n" + text_of(separator=";"),
    "title": "Our customers, 2024\n\n" + TEXT,
    "title with no gap": "Customers\n" + TEXT,
    "padded title": "Customers,,,\n,,,\n" + TEXT,
    "export details": "Exported,2024-01-05\nRows,5\n\n" + TEXT,
    "group names": "Who,,How much,\n" + TEXT,
    "merged names": "name,city,Money,\n,,spend,visits\n" + "".join(LINES[1:]),
    "units row": "".join([LINES[0], ",,EUR,(count)\n", *LINES[1:]]),
    "blank rows": "".join([*LINES[:2], "\n,,,\n  \n", *LINES[2:], "\n\n"]),
    "repeated header": "".join([*LINES[:3], "\n", LINES[0], *LINES[3:]]),
    "blank columns": text_of([["", *row[:2], "", *row[2:], ""] for row in (HEADER, *ROWS)]),
    "note beside": text_of([[*HEADER, "", "Notes"], [*ROWS[0], "", "ask again"], *ROWS[1:]]),
    "note touching": text_of([HEADER, [*ROWS[0], "ask again"], *ROWS[1:]]),
    "notes under": TEXT + "\nSource: our till\nPrices include tax\n",
    "note touching under": TEXT + "* estimated\n",
    "export details under": TEXT + "\nRows exported,5\nGenerated,2024-01-05\n",
    "subtotal": "".join([*LINES[:3], "Subtotal,,1147.25,15\n", *LINES[3:]]),
    "total": TEXT + "Total,,16593.1,1562\n",
    "xlsx": workbook(data=[HEADER, *ROWS]),
    "xlsx with notes": workbook(
        about=[["Read me"], ["The table is next."]],
        data=[["Title"], [], *[[None, *row] for row in (HEADER, *ROWS)]],
        empty=[],
    ),
    "xlsx with numbers as text": workbook(data=[HEADER, [*ROWS[0][:2], "1.234,5", "3"], *ROWS[1:]]),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_gives_the_clean_table(read, form):
    assert_frame_equal(read(SAME[form]), CLEAN)


def test_ods(tmp_path):
    CLEAN.to_excel(tmp_path / "table.ods", index=False)
    assert_frame_equal(km.read_table(tmp_path / "table.ods"), CLEAN)


def test_the_raw_penguins_agree_with_pandas():
    path = km.datasets.penguins_raw_path()
    expected = pd.read_csv(path, parse_dates=["Date Egg"])
    expected["Date Egg"] = expected["Date Egg"].dt.as_unit("us")
    assert_frame_equal(km.read_table(path), expected)


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("Sië Mänä-Neçtômö", "utf-8"),
        ("ÄÖÜ ±±± §§", "utf-8"),
        ("Москва Санкт-Петербург", "cp1251"),
        ("東京 大阪 ラーメン", "cp932"),
    ],
)
def test_letters_survive(read, word, encoding):
    table = km.datasets.penguins().head(30).assign(island=word)
    assert set(read(table.to_csv(index=False).encode(encoding))["island"]) == {word}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["12%", "7.5 %", "0"], [0.12, 0.075, 0]),
        (["12,34,567", "1,000", "5"], [1234567, 1000, 5]),
        (["1.234", "2.500", "3"], [1.234, 2.5, 3]),
        (["0,125", "1,234", "3"], [0.125, 1.234, 3]),
        (["1e3", "5-", "+.5"], [1000, -5, 0.5]),
        (["007", "012", "130"], ["007", "012", "130"]),
        (["12345678901234567891", "2", "3"], ["12345678901234567891", "2", "3"]),
        (["01", "02", "12"], [1, 2, 12]),
        (["1_2", "3_4", "5_6"], ["1_2", "3_4", "5_6"]),
        (["TRUE", "false", "True"], [True, False, True]),
        (["NA", "EU", "None"], ["NA", "EU", "None"]),
    ],
)
def test_values(read, cells, expected):
    table = read(text_of([["x", "y"], *[[cell, 1] for cell in cells]]))
    assert table["x"].tolist() == expected


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-01-31", "2024-02-03"),
        ("31/01/2024", "03/02/2024"),
        ("1/31/24", "2/3/24"),
        ("31.01.2024", "2024-02-03"),
        ("31 Jan 2024", "February 3, 2024"),
    ],
)
def test_dates(read, cells):
    table = read(text_of([["when", "y"], *[[cell, 1] for cell in cells]]))
    assert table["when"].dt.date.tolist() == [date(2024, 1, 31), date(2024, 2, 3)]


@pytest.mark.parametrize(
    "content",
    ["x;y\n1,5;1\n999,0;2\n", "x,y\n1.5,1\n999.00,2\n", workbook(a=[["x"], [1.5], [999]])],
    ids=["commas", "points", "workbook"],
)
def test_a_number_given_as_missing_is_matched_by_value(read, content):
    table = read(content, missing=["999", "typo"])
    np.testing.assert_equal(table["x"].tolist(), [1.5, np.nan])
    assert table.attrs["notes"] == ["No cell holds 'typo', which was given as missing."]


def test_a_workbook_s_own_numbers_ignore_the_decimal_mark(read):
    table = read(workbook(data=[["x", "y"], [1.234, "1,5"], [2.345, "2,5"]]))
    assert table.to_numpy().tolist() == [[1.234, 1.5], [2.345, 2.5]]


TWO_SHEETS = workbook(old=[["x"], [1], [2]], new=[["x"], [3], [4]])
DIRTY = "x,y\n1,1\nabout 5,1\n3,1\n"
FEBRUARY = [pd.Timestamp(2024, 2, 1), pd.Timestamp(2024, 2, 3)]


@pytest.mark.parametrize(
    ("content", "cause", "options", "first_column"),
    [
        ('x,y\n"1,234",1\n"2,500",2\n', "'1,234' in row 2", {"decimal": "."}, [1234, 2500]),
        ("x;y\n1.234;1\n2.500;2\n", "'1.234' in row 2", {"decimal": ","}, [1234, 2500]),
        ("1,2\n3,4\n", "looks like data", {"header": False}, [1, 3]),
        ("1,2\n3,4\n", "looks like data", {"header": 1}, [3]),
        ("a,u\na,v\nb,u\n", "looks like data", {"header": False}, ["a", "a", "b"]),
        ("weight\n1,5\n2,5\n", "slipped|looks like data", {"separator": ";"}, [1.5, 2.5]),
        ("x,y,z\n1,2,3\n1,200,4,5\n6,7,8\n", "Row 3 has '5' past", {"header": 1}, [1, 1, 6]),
        ("08:00,09:00\n1,2\n3,4\n", "looks like data", {"header": 1}, [1, 3]),
        ("x y\n1.5  2\n3 4\n", "only spaces", {"separator": " "}, [1.5, 3]),
        (TWO_SHEETS, "'old', 'new'", {"sheet": "NEW"}, [3, 4]),
        (DIRTY, "'about 5' in row 3", {"missing": ["about 5"]}, [1, np.nan, 3]),
        (DIRTY, "'about 5' in row 3", {"text": ["x"]}, ["1", "about 5", "3"]),
        ("x,y\n$1,1\n$2,1\n€3,1\n", "'€3' in row 4, whose unit", {"text": "x"}, ["$1", "$2", "€3"]),
        ('x,y\n1.5,1\n2.5,1\n"3,5",1\n', "'3,5' in row 4", {"missing": "3,5"}, [1.5, 2.5, np.nan]),
        ("x,y\n01/02/2024,1\n03/02/2024,1\n", "day or the month", {"dates": "day-first"}, FEBRUARY),
    ],
    ids=range(15),
)
def test_a_doubt_names_its_cause_and_the_option_that_settles_it(
    read, content, cause, options, first_column
):
    with pytest.raises(ValueError, match=cause) as refusal:
        read(content)
    assert all(f"{name}=" in str(refusal.value) for name in options)
    np.testing.assert_equal(read(content, **options).iloc[:, 0].tolist(), first_column)


@pytest.mark.parametrize(
    ("content", "names", "rows"),
    [
        (TEXT + "Dee,,,\n", HEADER, 6),
        (TEXT + "Dee van der Berg Smith,,,\n", HEADER, 6),
        (TEXT + "\nDee,Köln,1,2\n", HEADER, 6),
        (LINES[0] + "Al,Köln,NA,NA\n" + "".join(LINES[1:]), HEADER, 6),
        (LINES[0] + "Al,,,\n" + "".join(LINES[1:]), HEADER, 6),
        ("kind,x\nmean,1\nsum,2\nmean,3\n", ["kind", "x"], 3),
        ("firm,x\nShell,1\nEni,2\nTotal,7\n", ["firm", "x"], 3),
        ("firm,x\nShell,1\nEni,2\nTotal,3\n", ["firm", "x"], 2),
        ("land,2019,2020\nPeru,1.5,2\nChad,2.5,3\n", ["land", "2019", "2020"], 2),
        ("land,2019,2020\nPeru,1500,2300\nChad,2500,3100\n", ["land", "2019", "2020"], 2),
        (",x,y\n0,1,2\n1,3,4\n", ["column 1", "x", "y"], 2),
        ("x,x,x_2\n1,2,3\n4,5,6\n", ["x", "x_3", "x_2"], 2),
        ("x\n1\n\n2\n", ["x"], 2),
        ("x,y\n1,2\n", ["x", "y"], 1),
        ("Author,Us\nRows,2\n\nx,y\n1,2\n3,4\n", ["x", "y"], 2),
        ("Survey, spring\nx,y,z\n1,2,3\n4,5,6\n", ["x", "y", "z"], 2),
        ("Poll\n\npet,home\ncat,flat\ndog,farm\n", ["pet", "home"], 2),
        ("x,y,rare\n" + "1,2,\n" * 9 + "3,4,5\n", ["x", "y", "rare"], 10),
    ],
)
def test_rows_of_data_are_kept_and_the_header_is_found(read, content, names, rows):
    table = read(content)
    assert (list(table.columns), len(table)) == (names, rows)


def test_whatever_is_skipped_is_quoted_and_can_be_kept(read, caplog):
    content = "Our till\n" + TEXT + "Total,,16593.1,1562\n"
    above, under = read(content).attrs["notes"]
    assert "row 1, 'Our till'" in above and "row 8, 'Total, 16593.1, 1562'" in under
    assert caplog.messages == [above, under]
    assert "last_row=8" in under and len(read(content, last_row=8)) == 6


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "is empty"),
        ("x,y\n", {}, "no rows of data"),
        ('x,y\n1,"a\n2,b\n3,c\n', {}, "Line 2 .* quotation mark"),
        (b"PK\x03\x04 cut short", {}, "cannot be opened as a workbook"),
        (b"\xd0\xcf\x11\xe0 cut short", {}, "cannot be opened as a workbook"),
        (bytes(range(256)) * 9, {}, "not text"),
        (TEXT.encode("cp1252"), {"encoding": "utf-8"}, "cannot be read as 'utf-8'"),
        (TEXT, {"encoding": "klingon"}, "klingon"),
        (TEXT, {"header": 0}, "1 or more"),
        (TEXT, {"header": 99}, "that row of the file is empty"),
        (TEXT, {"text": ["spent"]}, "Did you mean 'spend'"),
        (TWO_SHEETS, {"sheet": "third"}, "only 'old', 'new'"),
    ],
    ids=range(12),
)
def test_bad_input_is_named(read, content, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(content, **options)


def test_no_such_file(tmp_path):
    with pytest.raises(ValueError, match="does not exist"):
        km.read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("content", [TEXT, SAME["xlsx"]], ids=["csv", "xlsx"])
@pytest.mark.parametrize("limit", grid.LIMITS)
def test_limits(read, monkeypatch, content, limit):
    monkeypatch.setitem(grid.LIMITS, limit, 20)
    with pytest.raises(ValueError, match=f"{limit}, and the limit is 20"):
        read(content)


@pytest.mark.parametrize(
    "cell", ["£1", "£2.50", "£££", "20°C", "°C", "5 €", "½", "µg", "Åsa", "José"]
)
@pytest.mark.parametrize("rows", [1, 3, 300])
def test_a_windows_file_is_read_rightly_or_its_encoding_is_asked_for(read, cell, rows):
    content = ("x,y\n" + f"{cell},1\n" * rows).encode("cp1252")
    try:
        table = read(content, text="x")
    except ValueError as refusal:
        assert '(--encoding "cp1252")' in str(refusal)
        table = read(content, text="x", encoding="cp1252")
    assert set(table["x"]) == {cell}


def test_a_late_accent_is_seen(read):
    assert read("x,y\n" + "abcdefghijklmnopqr,1\n" * 11_000 + "Zoë,1\n")["x"].iloc[-1] == "Zoë"


@pytest.mark.parametrize("header", ["", "x\ty\tz\n"])
@pytest.mark.parametrize("last", ["7.5", "kama"])
@pytest.mark.parametrize("slip", ["1\t\t2\t", "1\t2\t\t", "1\t\t\t2\t", "\t1\t2\t"])
@pytest.mark.parametrize("place", [0, 4])
def test_a_doubled_tab_is_refused_or_read_as_a_blank(read, header, last, slip, place):
    lines = [f"1\t2\t{last}\n"] * 5
    lines[place] = f"{slip}{last}\n"
    content, options = header + "".join(lines), {} if header else {"header": False}
    with pytest.raises(
        ValueError, match=rf"Row {place + 1 + bool(header)} .*slipped.*separator=' '"
    ):
        read(content, **options)
    table = read(content, separator=" ", **options)
    assert table.shape == (5, 3) and not table.isna().any(axis=None)


WORDS = "word,x,y\n" + "".join(f"w{i},{i},{i * i}\n" for i in range(1, 10))


@pytest.mark.parametrize(
    ("ending", "kept"),
    [
        *[(f"{word},9,4\n", 1) for word in ("count", "total", "sum", "mean", "median", "Subtotal")],
        ("Total,,7\n", 1),
        ("Total,45,285\n", 0),
        ("TOTAL:,45,31.7\n", 0),
        ("Total,45,285\nAverage,5,31.7\n", 0),
        ("Subtotal,45,285\nw,1,1\nSubtotal,1,1\nGrand total,46,286\n\nSource: us\n", 1),
    ],
)
def test_only_a_row_that_adds_up_is_a_total(read, ending, kept):
    assert len(read(WORDS + ending)) == 9 + kept


def test_notes_are_no_errors_in_a_notebook(read, monkeypatch, caplog):
    stream = type("OutStream", (io.StringIO,), {"__module__": "ipykernel.iostream"})()
    monkeypatch.setattr("sys.stdout", stream)
    read("Our till\n" + TEXT)
    assert "Our till" in stream.getvalue() and not caplog.messages


@pytest.mark.parametrize("seed", range(25))
def test_random_tables_come_back_whole(read, seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(3, 40)
    makers = [
        lambda: rng.normal(0, 5000, n).round(2),
        lambda: rng.integers(0, 3000, n),
        lambda: rng.choice(["a b", "c,d", "e;f", "g"], n),
        lambda: np.where(rng.random(n) < 0.3, np.nan, rng.random(n).round(4)),
    ]
    table = pd.DataFrame(
        {f"c{j}": makers[rng.integers(4) * (j > 0)]() for j in range(2 + seed % 5)}
    )
    separator, decimal = [",.", ";,", "\t.", "\t,"][seed % 4]
    text = table.to_csv(index=False, sep=separator, decimal=decimal)
    assert_frame_equal(
        read("A title\n\n" * (seed % 2) + text + "\nSource: us\n" * (seed % 3)), table
    )


def test_durations(read):
    table = read("run,pace\na,6:04\nb,1:02:03\nc,\nd,75:00.5\ne,16:39\n", missing=["999"])
    np.testing.assert_array_equal(
        table["pace"].dt.total_seconds(), [364, 3723, np.nan, 4500.5, 999]
    )
    long = read(workbook(Runs=[["run", "time"], ["a", timedelta(hours=26)], ["b", time(0, 6, 4)]]))
    assert long["time"].dt.total_seconds().tolist() == [93600, 364]


def test_a_bare_number_among_durations_is_refused(read):
    rows = [["run", "pace"], ["a", "6:04"], ["b", "5:30"], ["c", 6.5]]
    for content in text_of(rows), workbook(Runs=rows):
        with pytest.raises(ValueError, match=r"'6\.5' in row 4"):
            read(content)


def test_all_stray_words_are_listed_at_once(read):
    content = "km,pulse\n" + "5,140\n" * 30 + "about 5,141\n6,forgot\nlost,150\n"
    strays = ["about 5", "lost", "forgot"]
    with pytest.raises(ValueError, match=r"(?s)'km'.*row 32.*'pulse'.*row 33") as error:
        read(content)
    assert f"missing={strays}" in str(error.value) and '--missing "forgot"' in str(error.value)
    assert read(content, missing=strays).isna().sum().tolist() == [2, 1]


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("Цена", "cp1251"), ("東京", "cp932"), ("이름", "cp949"), ("työää", "cp1252")],
)
def test_a_word_among_numbers_is_too_little_to_guess_an_encoding_by(read, word, encoding):
    content = (f"{word};y\n" + "".join(f"{i};{7 * i}\n" for i in range(200))).encode(encoding)
    with pytest.raises(ValueError, match=f"name its encoding.*{encoding}"):
        read(content)
    assert list(read(content, encoding=encoding)) == [word, "y"]


def test_dates_with_dots_are_day_first_unless_the_user_says_otherwise(read):
    content = "x,y\n02.01.2024,1\n02.03.2024,1\n"
    assert read(content)["x"].dt.month.tolist() == [1, 3]
    assert read(content, dates="month-first")["x"].tolist() == FEBRUARY


@pytest.mark.parametrize("cell", ["$5 or so", "`id`", 'a "lot"', "it's $HOME", "lost!", "no idea"])
def test_the_advised_option_means_the_same_cell_to_a_shell(read, cell):
    with pytest.raises(ValueError) as refusal:
        read(text_of([["x", "y"], *[[1, 2]] * 20, [cell, 2]]))
    advised = re.search(r"\(--missing (.*)\), or read", str(refusal.value))[1]
    assert shlex.split(advised) == [cell]
    assert advised.startswith("'") == (cell != "no idea")  # Double quotes would expand the others.


@pytest.mark.parametrize("heading", ["Price (£)", "Temp °C", "Größe", "Año", "Area m²"])
@pytest.mark.parametrize("rows", [3, 40, 300])
def test_an_older_encoding_is_always_named(read, heading, rows):
    lines = [f"{heading},who", *(f"{7 * i % 90},Ann Lee" for i in range(rows))]
    try:
        table = read("\r\n".join(lines).encode("cp1252"))
    except ValueError as refusal:
        assert "encoding='cp1252'" in str(refusal)
    else:
        assert table.columns[0] == heading and "read as Windows-1252" in table.attrs["notes"][0]
