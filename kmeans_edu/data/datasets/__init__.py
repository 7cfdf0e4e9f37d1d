"""The course's data. All of it works offline, and `credit` says whose each set is.

Only the functions that return a DataFrame need pandas. `columns` and `points` give the same
tables with NumPy alone, as a browser has it.
"""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kmeans_edu.api.validation import as_option
from kmeans_edu.core.vocabulary import Points, Seed
from kmeans_edu.data.column_names import matching
from kmeans_edu.data.columns import Frame
from kmeans_edu.data.datasets.credits import CREDITS, Credit
from kmeans_edu.data.datasets.shapes import *  # noqa: F403
from kmeans_edu.data.datasets.shapes import Sample
from kmeans_edu.data.datasets.shop import customer_columns

__all__ = [*CREDITS, "columns", "credit", "penguins_raw_path", "points"]

FILES = Path(__file__).parent / "files"
TABLES = (
    *("customers", "emoji", "grocer_households", "penguins", "penguins_raw"),
    *("sports_articles", "titanic", "wines"),
)
SPORTS_WORDS = (
    *("table", "bat", "spin", "serve", "rally", "net"),
    *("basket", "court", "shot", "pass", "rebound", "dunk"),
    *("sport", "club", "season", "fans", "stadium", "tickets", "training"),
    *("ball", "game", "match", "player", "team", "coach"),
)


def credit(name: str) -> Credit:
    """Who made the data set of this name, where it comes from, and its licence."""
    return CREDITS[as_option(name, "name", CREDITS)]


def columns(name: str) -> dict[str, np.ndarray]:
    """One of the tables, such as "titanic", as an array for each column. A gap is NaN."""
    if as_option(name, "name", TABLES) == "customers":
        return customer_columns()
    with _path(name).open(encoding="utf-8", newline="") as file:
        return {heading: _array(cells) for heading, *cells in zip(*csv.reader(file))}


def points(name: str, features: Sequence[str]) -> Points:
    """(n, m): these columns of numbers from one of the tables, without the rows that have a gap."""
    table = columns(name)
    X = np.column_stack([table[column] for column in matching(features, list(table))]).astype(float)
    return X[~np.isnan(X).any(axis=1)]


def six_points() -> Points:
    """(6, 2): few enough to cluster by hand."""
    return np.array([(1, 2), (1.5, 1.8), (5, 8), (8, 8), (1, 0.6), (9, 11)])


def titanic(path: str | PathLike[str] | None = None) -> Frame:
    """1,309 passengers by 14 columns. `path` reads a copy of your own, such as titanic.xls."""
    if path is None:
        return _frame(columns("titanic"))
    from kmeans_edu.data.reading.read_table import read_table

    table = read_table(path, text=["ticket", "boat"])
    # The bundled copy writes nicknames between single quotation marks.
    return table.assign(name=table["name"].str.replace('"', "'"))


def penguins() -> Frame:
    """344 penguins of three species, with four body measurements. A few values are missing."""
    return _frame(columns("penguins"))


def penguins_raw() -> Frame:
    """The same penguins as recorded in the field: 17 columns, with ids, dates and comments."""
    return _frame(columns("penguins_raw"))


def penguins_raw_path() -> Path:
    """Where the CSV file behind `penguins_raw` is."""
    return _path("penguins_raw")


def wines() -> Frame:
    """178 Italian wines: 13 chemical measurements, and in `target` which of three vines it was."""
    return _frame(columns("wines"))


def customers(n: int = 600, *, segments: bool = False, seed: Seed = 0) -> Frame:
    """A year of generated customer records, with an id, skewed money, a category and gaps.

    They are drawn from four segments. `segments=True` adds the column that gives them away.
    """
    return _frame(customer_columns(n, segments, seed))


def grocer_baskets() -> Frame:
    """A year of trips to a grocer, a row each: household, date, and dollars spent and saved."""
    import pandas as pd

    return pd.read_csv(FILES / "grocer_baskets.csv.xz", parse_dates=["date"])


def grocer_households() -> Frame:
    """Bands of age, income and number of children, for 801 of the grocer's households."""
    return _frame(columns("grocer_households"))


def emoji() -> Frame:
    """1,923 emoji, each with the label, keywords and group that Unicode gives it."""
    return _frame(columns("emoji"))


def emoji_embeddings() -> Points:
    """(1923, 384): each emoji's "label: words", embedded by all-MiniLM-L6-v2, at length 1."""
    with np.load(FILES / "emoji_embeddings.npz") as file:
        X = file["embeddings"].astype(float)
    return X / np.linalg.norm(X, axis=1, keepdims=True)


def digits() -> Sample:
    """(X, truth): 1,797 handwritten digits. A row is 8 by 8 pixels, each from 0 to 16."""
    rows = np.loadtxt(FILES / "digits.csv.gz", delimiter=",")
    return rows[:, :-1], rows[:, -1].astype(int)


def photograph(name: str = "china") -> NDArray[np.uint8]:
    """(427, 640, 3): red, green and blue from 0 to 255, of "china" or "flower"."""
    # The file holds np.diff along colour, row and column in turn, which packs smaller.
    with np.load(FILES / f"{as_option(name, 'name', ('china', 'flower'))}.npz") as file:
        planes = file["differences"]
    for axis in range(3):
        planes = planes.cumsum(axis, dtype=np.uint8)
    return planes.transpose(1, 2, 0).copy()


def sports_articles() -> Frame:
    """The title, topic and text of 15 short articles, written for this course."""
    return _frame(columns("sports_articles"))


def sports_word_counts() -> Frame:
    """How often each of 25 sporting words (columns) occurs in each article (rows, by title)."""
    articles = columns("sports_articles")
    counts = [Counter(re.findall("[a-z]+", text.lower())) for text in articles["text"]]
    words = {word: np.array([count[word] for count in counts]) for word in SPORTS_WORDS}
    return _frame({"title": articles["title"], **words}).set_index("title")


def _path(name: str) -> Path:
    return FILES / f"{name.replace('_raw', '-raw')}.csv"


def _array(cells: list[str]) -> np.ndarray:
    values = np.array([np.nan if cell in ("", "NA") else cell for cell in cells], dtype=object)
    for number in np.int64, float:
        with suppress(ValueError):
            return values.astype(number)
    return values


def _frame(table: dict[str, np.ndarray]) -> Frame:
    import pandas as pd

    return pd.DataFrame(table)
