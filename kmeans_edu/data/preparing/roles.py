"""What part a column should play, judged from its name and its values."""

import re

import numpy as np

from kmeans_edu.core.vocabulary import Floats
from kmeans_edu.data.columns import Column
from kmeans_edu.data.preparing.treatments import logged, logging_unit

MOST_CATEGORIES = 30
# These name a measurement as well, such as a song's key, so the values have to agree.
SERIAL = re.compile(r".*\b(number|no|nr|num|key|(post|zip)?code|zip|phone|isbn|sku)")
ID = re.compile(r"(id|unnamed)\b.*|.*\b(uu)?id|index|row")
ANSWER = re.compile(r"(cluster|label|target)( \d+)?")
DATED = re.compile(r"year|.*\b(date|timestamp)\b.*")
NINES = {sign * (10**digits - 1) for digits in range(2, 8) for sign in (1, -1)}


def why_useless(column: Column) -> str | None:
    """The reason, if the column cannot tell any two rows apart."""
    if not column.known.any():
        return "it is empty"
    known = column.values[column.known]
    varies = different(column) > 1 if column.kind == "text" else known.min() != known.max()
    return None if varies else "it has only one value"


def why_unwise(column: Column) -> str | None:
    """The reason, if the column is better left out unless it is asked for."""
    known, words = column.values[column.known], _words(column.name)
    if len(known) < len(column.values) / 2:
        return f"{1 - column.known.mean():.0%} of it is missing"
    if ANSWER.fullmatch(words):
        return "by its name it is an answer, and no measurement"
    dated = column.kind == "number" and DATED.fullmatch(words) and known.min() > 1000
    if dated or column.kind == "date":
        return "it is a date, which mostly says when a row was recorded"
    if column.kind == "text" and (is_identifier(column) or different(column) > MOST_CATEGORIES):
        return f"with {different(column):,} different values it is an identifier or free text"
    return "it looks like an identifier" if is_identifier(column) else None


def is_identifier(column: Column) -> bool:
    known, words = column.values[column.known], _words(column.name)
    if column.kind == "text":
        return different(column) > max(2, 0.8 * len(known))
    if column.kind != "number" or column.unit or not np.isfinite(known).all() or (known % 1).any():
        return False
    n, count, low, high = len(known), different(column), int(known.min()), int(known.max())
    one_length = low > 999 and len(str(low)) == len(str(high))
    unique = n >= 20 and count == n
    serial = SERIAL.fullmatch(words) and (one_length or unique or count > 100)
    counts_rows = n >= 10 and (np.diff(known.astype(float)) == 1).mean() >= 0.9
    return bool(ID.fullmatch(words) or serial or counts_rows or (unique and n == high - low + 1))


def treatment_for(column: Column) -> str:
    """ "number", "log" or "category"."""
    if column.kind != "number":
        return "category" if column.kind == "text" else "number"
    values, count = column.amounts[column.known], different(column)
    if count == 2 and values.min() == 0 and values.max() == 1:
        return "category"  # Standardised, a rare 1 would lie far out and take a cluster.
    if _words(column.name).endswith("code") and count <= min(MOST_CATEGORIES, len(values) / 2):
        return "category"
    # Zeros say nothing of the tail, and their logs would make a tail of their own.
    if count > 10 and values.min() >= 0 and (skew := _skew(tail := values[values > 0])) > 1:
        return "log" if abs(_skew(logged(tail, logging_unit(tail)))) < skew / 2 else "number"
    return "number"


def suspected_gap(column: Column) -> int | None:
    """A value such as 999 or -99 that stands far from the others, and may mean "not known"."""
    values = column.amounts[column.known] if column.kind == "number" else np.zeros(1)
    for extreme in NINES & {values.max(), values.min()}:
        others = values[values != extreme]
        if max(extreme - others.max(), others.min() - extreme) > np.ptp(others) / 2:
            return int(extreme)
    return None


def different(column: Column) -> int:
    known = column.values[column.known]
    if column.kind != "text":
        return len(np.unique(known))
    # Among thousands, variant spellings are not worth looking for.
    return count if (count := len(set(known))) > 5000 else len(column.categories.keys)


def _words(name: str) -> str:
    """PassengerId and passenger_id are both "passenger id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _skew(values: Floats) -> float:
    """Skewness without the extremes, so that one typing slip is not taken for a long tail."""
    body = values.clip(*np.quantile(values, [0.02, 0.98], method="nearest"))
    return float(np.mean(((body - body.mean()) / (body.std() or 1)) ** 3))
