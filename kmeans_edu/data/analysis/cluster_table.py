"""From a table, or a file, to clusters: read, prepare, choose k, fit."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from kmeans_edu.api.kmeans import kmeans, lloyd
from kmeans_edu.api.metrics import silhouette, silhouette_samples
from kmeans_edu.api.results import Clustering
from kmeans_edu.api.validation import as_count
from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Floats, Labels, Seed
from kmeans_edu.data.analysis.choosing import MOST_TRIED, choice_for, runner_up
from kmeans_edu.data.analysis.profiles import Contrast, contrasts, traits
from kmeans_edu.data.column_names import Names, distinct, folded
from kmeans_edu.data.messages import option, printable, quoted
from kmeans_edu.data.preparing.prepare import Prepared, as_table, prepare, requests
from kmeans_edu.data.preparing.roles import suspected_gap
from kmeans_edu.data.preparing.treatments import category_keys
from kmeans_edu.data.reading.grid import BLOCK
from kmeans_edu.data.reading.read_table import Source
from kmeans_edu.data.writing import formula_safe, refuse_overwriting, safe_column, write_atomically
from kmeans_edu.methods.agreement import adjusted_rand
from kmeans_edu.methods.choose_k import Choice
from kmeans_edu.methods.criteria import noise_like

SAMPLE = 3000  # Rows for the silhouettes and the picture.
MOST_K = 100  # Each cluster is described for someone to read.
CLEAR = 0.05  # A silhouette this far above that of noise is seldom chance.
VALUE_OPTIONS = ("decimal", "dates", "missing", "text")


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """A clustered table, with every step that led there. Cluster 0 is the largest."""

    given: pd.DataFrame
    source: Source | None
    prepared: Prepared
    choice: Choice  # What the data suggests, even where k was given.
    clustering: Clustering
    k_was_given: bool

    @property
    def path(self) -> Path | None:
        return self.source.path if self.source else None

    @property
    def k(self) -> int:
        return self.clustering.k

    @cached_property
    def labels(self) -> Labels:
        """The cluster of each row given, or -1 for an outlier that was dropped."""
        labels = np.full(len(self.given), -1)
        labels[self.prepared.kept] = self.clustering.labels
        return labels

    @property
    def table(self) -> pd.DataFrame:
        """The rows given, and a last column for the cluster."""
        return self.given.assign(**{self.cluster_column: self.labels})

    @property
    def cluster_column(self) -> str:
        return distinct([*map(folded, self.given.columns), "cluster"])[-1]

    @property
    def profiles(self) -> pd.DataFrame:
        return self.prepared.profiles(self.clustering.labels)

    @cached_property
    def contrasts(self) -> list[Contrast]:
        return contrasts(self.prepared, self.clustering.labels)

    @cached_property
    def sample(self) -> Labels:
        """Rows of X: all of them, or a random few with some from every cluster."""
        labels = self.clustering.labels
        drawn = np.random.default_rng(0).permutation(len(labels))
        few_of_each = [drawn[labels[drawn] == j][:5] for j in range(self.k)]
        return np.unique(np.concatenate([drawn[:SAMPLE], *few_of_each]))

    @cached_property
    def silhouettes(self) -> Floats:
        """One for each row in `sample`."""
        return silhouette_samples(self.prepared.X[self.sample], self.clustering.labels[self.sample])

    @cached_property
    def noise_silhouette(self) -> float:
        """The mean silhouette of uniform noise as spread out as X, and cut into as many parts."""
        boxes = noise_like(self.prepared.X[self.sample], 3, np.random.default_rng(0))
        return float(np.mean([silhouette(box, kmeans(box, self.k).labels) for box in boxes]))

    @property
    def tiny(self) -> list[int]:
        """The clusters with so few rows that they may be slips, and no group."""
        n = len(self.prepared.X)
        return np.flatnonzero(self.clustering.sizes <= min(n / 20, 10 + n / 500)).tolist()

    @property
    def headline(self) -> str:
        rows = counted(len(self.prepared.X), "row")
        if self.k == 1 and not self.k_was_given:
            return f"No clusters were found in these {rows}."
        verb = "were split into" if self.k_was_given else "fall into"
        return f"{rows} {verb} {counted(self.k, 'cluster')}{', as asked' * self.k_was_given}."

    @property
    def verdict(self) -> str:
        """How far to trust the clusters."""
        if self.k == 1:
            if self.choice.k > 1:
                return f"The data itself suggests {self.choice.k}."
            return (
                "That is about the round groups that k-means sees, so look at the picture for "
                "stripes, rings or a small group. Other columns may show more."
            )
        score, noise = self.silhouettes.mean(), self.noise_silhouette
        if self.choice.k == 1:
            quality = "k-means finds no clusters of its own here, so these may be mere slices"
        elif score < noise + CLEAR:
            quality = "They score little or no better than noise, so treat them as rough groupings"
        elif score >= 0.5:
            quality = "They are well separated"
        elif score >= 0.25:
            quality = "They are more distinct than noise, but some rows lie between them"
        else:
            quality = "They overlap heavily, so treat them as rough groupings"
        other = f" The data itself suggests {self.choice.k}." * (self.choice.k not in (1, self.k))
        if not self.k_was_given and self.k == MOST_TRIED:
            other = f" But {self.k} is the most that was tried, so do not trust that count."
        elif not self.k_was_given and (rival := runner_up(self.choice)):
            other = f" {rival} clusters fit nearly as well, so also try {option('k', rival)}."
        if self.tiny:
            other += f" Beware of {counted(len(self.tiny), 'tiny cluster')}: see the notes."
        figures = f"mean silhouette {score:.2f} out of 1, where comparable noise scores {noise:.2f}"
        return f"{quality} ({figures}).{other}"

    @cached_property
    def notes(self) -> list[str]:
        """Whatever was skipped, guessed at or sampled."""
        notes = list(self.given.attrs["notes"]) if self.source else []
        n, used = len(self.prepared.X), self.prepared.table[list(self.prepared.treatments)]
        if dropped := len(self.given) - n:
            notes.append(f"Set aside {counted(dropped, 'outlier')}, as cluster -1.")
        notes += map(self._about_tiny, self.tiny[:MOST_TRIED])
        if sparse := (used.isna().mean(axis=1) > 0.5).sum():
            notes.append(
                f"For {counted(sparse, 'row')}, most of the values used were missing, so the "
                "cluster rests on filled-in ones."
            )
        for name, treatment in self.prepared.treatments.items():
            if (code := suspected_gap(used[name])) is not None:
                remedy = option("missing", [str(code)]) if self.source else "it as NaN"
                notes.append(
                    f"Column {quoted(name)} has {code}, far from its other values. If that stands "
                    f"for a gap, give {remedy}."
                )
            if treatment.kind == "category" and len(used.columns) > 1 and self._repeats(name):
                notes.append(
                    f"The clusters nearly repeat the column {quoted(name)}, which helped to make "
                    f"them. To see what the rest finds alone, give {option('ignore', [name])}."
                )
        if self.choice.sampled:
            notes.append("k was judged on a random sample of the rows. The clusters use them all.")
        if len(self.sample) < n:
            notes.append(f"Silhouettes and pictures use a sample of {len(self.sample):,} rows.")
        return notes

    def _about_tiny(self, cluster: int) -> str:
        places = np.flatnonzero(self.labels == cluster)
        rows = self.source.layout.rows[places] + 1 if self.source else self.given.index[places]
        shown = ", ".join(map(str, rows[:10])) + ", …" * (len(rows) > 10)
        where = f"row{'s' * (len(rows) > 1)} {shown} {'of the file' if self.source else 'by index'}"
        marks = "".join(f", with {trait.words}" for trait in traits(self.contrasts, cluster, 1)[:1])
        advice = "Check for a slip, which would distort the other clusters too"
        if self.prepared.kept.all():
            advice += ", or set far-out rows aside with drop_outliers=True (--drop-outliers)"
        return f"Cluster {cluster} has only {counted(len(rows), 'row')} ({where}){marks}. {advice}."

    def _repeats(self, name: str) -> bool:
        groups = category_keys(self.prepared.table[name].iloc[self.sample]).fillna("")
        return self.k > 1 and adjusted_rand(groups, self.clustering.labels[self.sample]) > 0.8

    def save(self, path: str | PathLike[str]) -> None:
        """Write the rows and their clusters as CSV: a file's as typed, a DataFrame's as held."""
        refuse_overwriting(self.path, Path(path))
        # Someone whose spreadsheet saves semicolons needs them back, or gets a single column.
        separator = ";" if self.source and self.source.grid.separator == ";" else ","
        file = io.StringIO()
        writer = csv.writer(file, delimiter=separator)
        writer.writerow(map(formula_safe, [*self.given.columns, self.cluster_column]))
        for start in range(0, len(self.given), BLOCK):
            part = slice(start, start + BLOCK)
            writer.writerows(zip(*map(safe_column, self._text(part)), self.labels[part].tolist()))
        text = file.getvalue()
        # Without the byte-order mark, Excel garbles every letter outside ASCII.
        write_atomically(Path(path), text if text.isascii() else "\ufeff" + text)

    def _text(self, part: slice) -> list[list[str]]:
        if self.source:
            return self.source.typed(part)
        rows = self.given.iloc[part]
        return rows.astype(str).where(rows.notna(), "").to_numpy().T.tolist()

    def __repr__(self) -> str:
        lines = [self.headline, self.verdict]
        for j, size in enumerate(self.clustering.sizes if self.k > 1 else []):
            marks = "; ".join(trait.words for trait in traits(self.contrasts, j, 3))
            lines.append(f"  Cluster {j}, {counted(size, 'row')}: {marks or 'near the average'}")
        for label, names in (
            ("Used", self.prepared.treatments),
            ("Left out", self.prepared.left_out),
        ):
            more = f" and {len(names) - 20:,} more" * (len(names) > 20)
            lines += [f"{label}: {', '.join(list(names)[:20])}{more}"] * bool(names)
        return "\n".join(map(printable, [*lines, *self.notes]))


def cluster_table(
    table: Any,
    k: int | None = None,
    *,
    columns: Names | None = None,
    ignore: Names = (),
    treat: Mapping[str, str] | None = None,
    scale: str = "standard",
    drop_outliers: bool = False,
    seed: Seed = 0,
    **reading: Any,
) -> Analysis:
    """Cluster a DataFrame, or the file at a path. Unless k is given, it is chosen from 1 to 10.

    The named options are those of `prepare`, and any others go to `read_table`.
    """
    if k is not None and as_count(k, "k") > MOST_K:
        raise ValueError(f"k is {k}, and a report describes {MOST_K} at most. Use km.kmeans.")
    source = None
    if isinstance(table, str | PathLike):
        values = {name: reading.pop(name) for name in VALUE_OPTIONS if name in reading}
        source = Source.open(table, **reading)
        asked = requests(source.layout.names, columns, ignore, treat)
        unneeded = [name for name, wish in asked.items() if wish in ("ignore", "category")]
        given = source.table(**values, unneeded=unneeded)
        # What the reader left as text is settled, and `prepare` is not to try it as numbers again.
        table = given.astype({name: "category" for name in given if given[name].dtype.kind == "O"})
    elif reading:
        raise ValueError(f"{', '.join(reading)}: no such option for a table that is already read.")
    else:
        table = given = as_table(table)
    prepared = prepare(
        table, columns=columns, ignore=ignore, treat=treat, scale=scale, drop_outliers=drop_outliers
    )
    asked_for = None if k is None else kmeans(prepared.X, k, seed=seed)
    choice = choice_for(prepared, seed)
    fit = asked_for or choice.fit
    largest_first = lloyd(prepared.X, fit.centers[np.argsort(-fit.sizes, kind="stable")])
    return Analysis(given, source, prepared, choice, largest_first, k is not None)
