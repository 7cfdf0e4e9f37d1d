"""What sets each cluster apart from the table as a whole, in the table's own units."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kmeans_edu.api.validation import LARGEST
from kmeans_edu.core.vocabulary import Floats, Labels
from kmeans_edu.data.columns import Column
from kmeans_edu.data.messages import told_apart
from kmeans_edu.data.preparing import roles
from kmeans_edu.data.preparing.prepare import AS_ASKED, Prepared
from kmeans_edu.data.preparing.treatments import MOST_ONE_HOT

NOTABLE = 0.4  # Standard deviations from the average of all rows.
SURE = 3  # Standard errors, without which a held-out column may differ by chance.
SIDES = {"date": ("early", "late"), "duration": ("short", "long")}
COMMONEST = 5  # How many categories of a column are shown, besides any that marks a cluster.


class Figure(NamedTuple):
    """One measure, in one cluster."""

    value: str
    detail: str = ""
    lean: float = 0.0  # How many standard deviations above the average of all rows.
    words: str = ""  # As a trait of the cluster, if it can be one.

    @property
    def side(self) -> int:
        """1 if it is well above all rows, -1 if well below, and otherwise 0."""
        return int(np.sign(self.lean)) * (abs(self.lean) >= NOTABLE)


@dataclass(frozen=True)
class Contrast:
    """A column's median, or the share of one of its categories, in each cluster and overall."""

    name: str
    measure: str
    used: bool
    clusters: list[Figure]
    overall: Figure

    def about(self, cluster: int) -> str:
        return self.clusters[cluster].words + " (held out)" * (not self.used)


def can_describe(column: Column, most_categories: int = MOST_ONE_HOT) -> bool:
    """Whether a column that was left out still says something about a cluster."""
    if column.kind == "text" and roles.different(column) > most_categories:
        return False
    infinite = column.kind == "number" and (np.abs(column.values) > LARGEST).any()
    return not (infinite or roles.why_useless(column) or roles.is_identifier(column))


def contrasts(prepared: Prepared, labels: Labels) -> list[Contrast]:
    """The columns used, those left out on request, and any others that can describe a cluster."""
    found: list[Contrast] = []
    for name in [*prepared.treatments, *prepared.left_out]:
        column, treatment = prepared.columns[name], prepared.treatments.get(name)
        asked = prepared.left_out.get(name) == AS_ASKED
        groups = [np.flatnonzero(column.known & (labels == j)) for j in range(labels.max() + 1)]
        groups.append(np.flatnonzero(column.known))
        if treatment and prepared.is_amount(name):
            measures = _average(column, treatment.encode(column)[:, 0], groups)
        elif treatment:
            measures = _shares(column, groups)
        elif not asked and not can_describe(column, roles.MOST_CATEGORIES):
            continue
        elif not can_describe(column):
            # Counted and never quoted: a report gets passed round, and these may be names.
            counts = [Figure(f"{len(set(column.values[rows].tolist())):,}") for rows in groups]
            measures = {"different values": counts}
        elif roles.treatment_for(column) == "category":
            measures = _shares(column, groups)
        else:
            measures = _average(column, column.amounts, groups)
        for order, (measure, (*clusters, overall)) in enumerate(measures.items()):
            if not treatment:
                sure = [abs(x.lean) * len(rows) ** 0.5 >= SURE for x, rows in zip(clusters, groups)]
                clusters = [x._replace(lean=x.lean * kept) for x, kept in zip(clusters, sure)]
            if order < COMMONEST or any(x.side > 0 for x in clusters):
                found.append(Contrast(name, measure, bool(treatment), clusters, overall))
    return found


def traits(measures: list[Contrast], cluster: int, most: int) -> list[Contrast]:
    """Where a cluster is most unusual: in `most` of the columns used, and as many held out."""
    figures = [(c, c.clusters[cluster]) for c in measures if c.clusters[cluster].words]
    best: dict[str, Contrast] = {}
    for contrast, _ in sorted(figures, key=lambda pair: -round(abs(pair[1].lean), 6)):
        best.setdefault(contrast.name, contrast)
    used = [c for c in best.values() if c.used]
    chosen = [c for c in used if c.clusters[cluster].side][:most] or used[:1]
    chosen += [c for c in best.values() if not c.used and c.clusters[cluster].side][:most]
    return [c for c in best.values() if c in chosen]


def _average(column: Column, scaled: Floats, groups: list[Labels]) -> dict[str, list[Figure]]:
    """Medians, or means if the medians hide a difference, as when most values are 0."""
    everyone = scaled[groups[-1]]
    z = (scaled - everyone.mean()) / (everyone.std() or 1)
    low, high = SIDES.get(column.kind, ("low", "high"))
    for measure, average in ("median", np.median), ("mean", np.mean):
        usual, figures, hidden = float(average(column.amounts[groups[-1]])), [], False
        for rows in groups:
            if not len(rows):
                figures.append(Figure("no values"))
                continue
            values, lean = column.amounts[rows], float(z[rows].mean())
            value = column.written(middle := float(average(values)))
            if (middle - usual) * lean <= 0 or value == column.written(usual):
                hidden, lean = hidden or abs(lean) >= NOTABLE, 0.0
            half = map(column.written, np.quantile(values, [0.25, 0.75], method="nearest"))
            words = f"{high if lean > 0 else low} {column.name}: {measure} {value}" * bool(lean)
            figures.append(Figure(value, " to ".join(dict.fromkeys(half)), lean, words))
        if not hidden:
            break
    return {measure: figures}


def _shares(column: Column, groups: list[Labels]) -> dict[str, list[Figure]]:
    """Commonest first. A lean is Cohen's h, by which a rare category does not loom large."""
    _, names, totals, codes = column.categories
    counts = np.array([np.bincount(codes[rows], minlength=len(names)) for rows in groups])
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    leans = 2 * (np.arcsin(shares**0.5) - np.arcsin(shares[-1] ** 0.5))
    commonest, measures = np.argsort(-totals, kind="stable"), {}
    for i, name in zip(commonest, told_apart([names[i] for i in commonest], 60)):
        shown = [f"{share:.0%}" for share in shares[:, i]]
        measures[f"share that is {name}"] = [
            Figure(value, "", lean, f"{column.name} is {name}: {value}" * bool(lean > 0))
            if len(rows)
            else Figure("no values")
            for value, lean, rows in zip(shown, leans[:, i].tolist(), groups)
        ]
    return measures
