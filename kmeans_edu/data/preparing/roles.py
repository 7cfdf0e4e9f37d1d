"""What part a column should play, judged from its name and its values."""

import re

import numpy as np
import pandas as pd

from kmeans_edu.api.validation import LARGEST
from kmeans_edu.core.vocabulary import Floats
from kmeans_edu.data.preparing.treatments import category_counts, logged, logging_unit

MOST_CATEGORIES = 30
ID_WORDS = {"id", "uuid", "code", "key", "zip", "zipcode", "postcode", "phone", "isbn", "sku"}
SERIAL_WORDS = {"number", "no", "nr", "num"}
NINES = {sign * (10**digits - 1) for digits in range(2, 8) for sign in (1, -1)}
ANSWER = re.compile(r"(cluster|label|target)( \d+)?")


def words_of(name: str) -> list[str]:
    """ "PassengerId" and "passenger_id" are both passenger, id."""
    return re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def is_number(column: pd.Series) -> bool:
    return column.dtype.kind in "iufm"


def is_date(column: pd.Series) -> bool:
    return column.dtype.kind == "M"


def why_useless(column: pd.Series) -> str | None:
    """The reason, if the column cannot tell any two rows apart."""
    known = column.dropna()
    if known.empty:
        return "it is empty"
    if is_number(column) or is_date(column):
        varies = known.min() != known.max()
    else:
        varies = _different(known) > 1
    return None if varies else "it has only one value"


def why_unwise(name: str, column: pd.Series) -> str | None:
    """The reason, if the column is better left out unless it is asked for."""
    known, words = column.dropna(), words_of(name)
    if len(known) < len(column) / 2:
        return f"{1 - len(known) / len(column):.0%} of it is missing"
    if ANSWER.fullmatch(" ".join(words)):
        return "by its name it is an answer, and no measurement"
    dated = words == ["year"] or "date" in words or "timestamp" in words  # As 2009, or 39397.
    if is_date(column) or (dated and column.dtype.kind in "iuf" and known.min() > 1000):
        return "it is a date, which mostly says when a row was recorded"
    if is_number(column):
        return "it looks like an identifier" if _is_identifier(words, known) else None
    different = _different(known)
    if different > MOST_CATEGORIES or different > max(2, len(known) / 2):
        return f"with {different:,} different values it is an identifier or free text"
    return None


def is_describable(name: str, column: pd.Series) -> bool:
    """Whether a column that was left out is still worth showing beside the clusters."""
    if why_useless(column) or (column.dtype.kind == "f" and (column.abs() > LARGEST).any()):
        return False
    return why_unwise("" if ANSWER.fullmatch(" ".join(words_of(name))) else name, column) is None


def suspected_gap(column: pd.Series) -> int | None:
    """A value such as 999 or -99 that stands far from the others, and may mean "not known"."""
    if column.dtype.kind not in "iuf":
        return None
    for extreme in column.max(), column.min():
        others = column[column != extreme].astype(float)
        low, high = others.min(), others.max()
        if extreme in NINES and max(extreme - high, low - extreme) > (high - low) / 2:
            return int(extreme)
    return None


def treatment_for(column: pd.Series) -> str:
    """ "number", "log" or "category"."""
    if is_date(column) or column.dtype.kind == "m":
        return "number"
    if not is_number(column):
        return "category"
    values = column.dropna().to_numpy(float)
    different = len(pd.unique(values))
    if different == 2 and values.min() == 0 and values.max() == 1:
        return "category"  # Standardised, a rare 1 would lie far out and take a cluster.
    if different > 10 and values.min() >= 0 and (skew := _skew(values)) > 1:
        return "log" if abs(_skew(logged(values, logging_unit(values)))) < skew / 2 else "number"
    return "number"


def _different(known: pd.Series) -> int:
    spellings = known.drop_duplicates()  # Among thousands, variants are not worth looking for.
    return len(spellings if len(spellings) > 5000 else category_counts(spellings))


def _is_identifier(words: list[str], known: pd.Series) -> bool:
    if known.dtype.kind == "m" or (known % 1 != 0).any():
        return False
    if words[-1] in ID_WORDS or words[0] in ("id", "unnamed") or words in (["index"], ["row"]):
        return True
    n, different = len(known), known.nunique()
    if words[-1] in SERIAL_WORDS and (different == n or different > MOST_CATEGORIES):
        return True
    counts_up = n >= 10 and (np.diff(known.to_numpy(float)) == 1).mean() >= 0.9
    return counts_up or (n >= 20 and different == n == float(known.max()) - float(known.min()) + 1)


def _skew(values: Floats) -> float:
    """Skewness without the extremes, so that one typing slip is not taken for a long tail."""
    body = values.clip(*np.quantile(values, [0.02, 0.98], method="nearest"))
    return float(np.mean(((body - body.mean()) / (body.std() or 1)) ** 3))
