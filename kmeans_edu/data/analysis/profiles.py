"""What sets each cluster apart from the table as a whole, in the table's own units."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from kmeans_edu.core.vocabulary import Labels
from kmeans_edu.data.messages import clocked, rounded, shortened
from kmeans_edu.data.preparing.prepare import Prepared
from kmeans_edu.data.preparing.roles import is_date, is_describable, treatment_for
from kmeans_edu.data.preparing.treatments import amounts, categories

NOTABLE = 0.45  # Standard deviations from the average of all rows.
COMMONEST = "commonest"


class Summary(NamedTuple):
    """One column, in one cluster."""

    value: str
    detail: str
    lean: float = 0.0  # How many standard deviations above the average of all rows.
    words: str = ""
    usual: str = ""  # The same figure for all rows.
    side: str = ""  # "high" or "low", "early" or "late", or the commonest category.


@dataclass(frozen=True)
class Contrast:
    """One column, in each cluster and in all rows together."""

    name: str
    measure: str
    used: bool
    clusters: list[Summary]
    overall: Summary


def contrasts(prepared: Prepared, labels: Labels) -> list[Contrast]:
    """The columns used, and then those left out that can still describe a cluster."""
    table, used = prepared.table, prepared.treatments
    found = []
    for name in [*used, *(name for name in prepared.left_out if is_describable(name, table[name]))]:
        column = table[name].reset_index(drop=True)
        if prepared.is_amount(name) and (name in used or treatment_for(column) != "category"):
            scores = used[name].encode(column)[:, 0] if name in used else amounts(name, column)
            parts = _amount(name, column, pd.Series(scores).where(column.notna()), labels)
        else:
            parts = _category(name, categories(column), labels)
        measure, (*clusters, overall) = parts
        found.append(Contrast(name, measure, name in used, clusters, overall))
    return found


def traits(columns: list[Contrast], cluster: int, most: int) -> list[Summary]:
    """The few ways in which a cluster is most unusual, and unlike any that those also describe."""
    used = [column for column in columns if column.used]

    def unusual(j: int) -> dict[str, Summary]:
        ranked = sorted(used, key=lambda column: -round(abs(column.clusters[j].lean), 6))[:most]
        return {c.name: c.clusters[j] for c in ranked if abs(c.clusters[j].lean) >= NOTABLE}

    def sides(j: int) -> dict[str, str]:
        return {name: summary.side for name, summary in unusual(j).items()}

    found, own = unusual(cluster), sides(cluster)
    twins: dict[str, list[int]] = {}
    for other in range(len(used[0].clusters)):
        if other != cluster and sides(other) == own:
            widest = max(used, key=partial(_difference, cluster, other))
            twins.setdefault(widest.name, []).append(other)
    found |= {c.name: _beside(c, cluster, twins[c.name]) for c in used if c.name in twins}
    return list(found.values())


def _difference(a: int, b: int, column: Contrast) -> float:
    """In standard deviations. Another category counts as one."""
    first, second = column.clusters[a], column.clusters[b]
    if column.measure == COMMONEST and first.side != second.side:
        return 1.0
    return abs(first.lean - second.lean)


def _beside(column: Contrast, cluster: int, others: list[int]) -> Summary:
    """The cluster's summary, worded by comparison with the nearest of the others."""
    own = column.clusters[cluster]
    other = min(others, key=lambda j: _difference(cluster, j, column))
    theirs = column.clusters[other]
    name = shortened(column.name)
    if column.measure == COMMONEST or not (own.side and theirs.side):
        shown = f"{theirs.value} {theirs.detail}".strip()
        words = f"{own.words or f'{name}: {own.value}'} (in cluster {other}, {shown})"
    else:
        less, more = ("earlier", "later") if own.side in ("early", "late") else ("lower", "higher")
        words = (
            f"{more if own.lean > theirs.lean else less} {name} than cluster {other}: {own.value}"
        )
    return own._replace(words=words)


def _groups(column: pd.Series, labels: Labels) -> list[pd.Series]:
    """The known values of each cluster, and last of all rows."""
    known = column.notna().to_numpy()
    values, labelled = column[known], labels[known]
    return [values[labelled == j] for j in range(labels.max() + 1)] + [values]


def _amount(
    name: str, column: pd.Series, scores: pd.Series, labels: Labels
) -> tuple[str, list[Summary]]:
    # With only a few different values, most clusters would share one median.
    average = "median" if column.nunique() > 10 else "mean"
    values, z = pd.Series(amounts(name, column)), (scores - scores.mean()) / scores.std(ddof=0)
    figures = clocked if column.dtype.kind == "m" else rounded
    show = _day if is_date(column) else partial(figures, spread=float(values.std(ddof=0)))
    low, high = ("early", "late") if is_date(column) else ("low", "high")
    usual, summaries = show(values.agg(average)), []
    for group, scored in zip(_groups(values, labels), _groups(z, labels)):
        if group.empty:
            summaries.append(Summary("no values", ""))
            continue
        value, lean = show(group.agg(average)), float(scored.mean())
        middle = dict.fromkeys(map(show, group.quantile([0.25, 0.75], interpolation="nearest")))
        side = high if lean > 0 else low
        words = f"{side} {shortened(name)}: {value}"
        summaries.append(Summary(value, " to ".join(middle), lean, words, usual, side))
    return average, summaries


def _category(name: str, column: pd.Series, labels: Labels) -> tuple[str, list[Summary]]:
    overall, summaries = column.value_counts(normalize=True), []
    for group in _groups(column, labels):
        if group.empty:
            summaries.append(Summary("no values", ""))
            continue
        shares = group.value_counts(normalize=True).sort_index()
        top, share = str(shares.idxmax()), shares.max()
        usual = overall[top]
        lean = max(0.0, (share - usual) / (np.sqrt(usual * (1 - usual)) or 1))
        words = f"{shortened(name)} is {shortened(top)}: {share:.0%}"
        summaries.append(Summary(shortened(top), f"{share:.0%}", lean, words, f"{usual:.0%}", top))
    return COMMONEST, summaries


def _day(days: float) -> str:
    return str(np.datetime64(int(np.floor(days)), "D"))
