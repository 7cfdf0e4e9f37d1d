"""From a table, or a file, to clusters: read, prepare, choose k, fit."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from kmeans_edu.api.kmeans import kmeans, lloyd
from kmeans_edu.api.metrics import silhouette_samples
from kmeans_edu.api.results import Clustering
from kmeans_edu.api.validation import as_count
from kmeans_edu.api.wording import counted
from kmeans_edu.core.vocabulary import Floats, Labels, Seed
from kmeans_edu.data.analysis.profiles import Contrast, contrasts, traits
from kmeans_edu.data.column_names import Names, distinct, folded
from kmeans_edu.data.columns import Frame, Table, as_frame, as_table
from kmeans_edu.data.messages import option, printable, quoted
from kmeans_edu.data.preparing.prepare import Prepared, prepare, requests
from kmeans_edu.data.preparing.roles import suspected_gap
from kmeans_edu.data.reading.read_table import Source, read_source, traced
from kmeans_edu.data.writing import csv_bytes, formula_safe, safe_column, save_result
from kmeans_edu.methods.agreement import adjusted_rand
from kmeans_edu.methods.choose_k import Choice, choose_k

MOST_TRIED = 10
SAMPLE = 3000  # Rows for the silhouettes and the picture.
MOST_K = 100  # Each cluster is described for someone to read.
BLOCK = 5000  # Rows turned into text at once.


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """A clustered table, with every step that led there. Cluster 0 is the largest."""

    given: Table
    frame: "Frame | None"  # The same, if it came as a DataFrame.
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
        labels = np.full(len(self.prepared.kept), -1)
        labels[self.prepared.kept] = self.clustering.labels
        return labels

    @property
    def table(self) -> Frame:
        """The rows given, and a last column for the cluster."""
        frame = as_frame(self.given) if self.frame is None else self.frame
        return frame.assign(**{self.cluster_column: self.labels})

    @property
    def cluster_column(self) -> str:
        return distinct([*map(folded, self.given), "cluster"])[-1]

    @property
    def profiles(self) -> Frame:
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
        """How far to trust the clusters. Whether there are any is for the choice alone to say."""
        choice, other = self.choice, ""
        if choice.k not in (1, self.k):
            other = f" The data itself suggests {choice.k}."
        elif choice.may_be_more:
            other = f" There may be more groups: {MOST_TRIED} is the most that was tried."
        elif choice.runner_up and choice.k == self.k:
            other = f" It is a close call, so also try {option('k', choice.runner_up)}."
        if self.k == 1 and choice.k > 1:
            return other.strip()
        if self.k == 1:
            slices = max(2, choice.slices)
            return (
                f"Nowhere do the rows clearly thin out between groups.{other} To slice them "
                f"anyway, {slices} parts do best: give {option('k', slices)}."
            )
        score = self.silhouettes.mean()
        if choice.k == 1:
            quality = "The data has no clusters of its own, so these are slices of one cloud"
        elif self.k == choice.k and not choice.cuts_cleanly:
            quality = "There are groups, but k-means cannot cut them out, so look at the picture"
        elif score >= 0.5:
            quality = "They are well separated"
        elif score >= 0.25:
            quality = "They are distinct, but some rows lie between them"
        else:
            quality = "They overlap, so treat them as rough groupings"
        if self.tiny:
            other += f" Beware of {counted(len(self.tiny), 'tiny cluster')}: see the notes."
        return f"{quality} (mean silhouette {score:.2f} out of 1).{other}"

    @cached_property
    def notes(self) -> list[str]:
        """Whatever was skipped, guessed at or sampled."""
        notes, n = list(self.source.notes if self.source else []), len(self.prepared.X)
        used = {name: self.prepared.columns[name] for name in self.prepared.treatments}
        if dropped := len(self.labels) - n:
            notes.append(f"Set aside {counted(dropped, 'outlier')}, as cluster -1.")
        notes += map(self._about_tiny, self.tiny[:MOST_TRIED])
        if sparse := (np.mean([column.known for column in used.values()], axis=0) < 0.5).sum():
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
            if treatment.kind != "category" or len(used) == 1 or self.k == 1:
                continue
            if adjusted_rand(used[name].categories.codes, self.clustering.labels) > 0.8:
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
        rows = next(iter(self.given.values())).rows[self.labels == cluster]
        shown = ", ".join(map(str, rows[:10])) + ", …" * (len(rows) > 10)
        where = f"row{'s' * (len(rows) > 1)} {shown} {'of the file' if self.source else 'by index'}"
        marks = "".join(
            f", with {trait.about(cluster)}" for trait in traits(self.contrasts, cluster, 1)[:1]
        )
        advice = "Check for a slip, which would distort the other clusters too"
        if self.prepared.kept.all():
            advice += ", or set far-out rows aside with drop_outliers=True (--drop-outliers)"
        return f"Cluster {cluster} has only {counted(len(rows), 'row')} ({where}){marks}. {advice}."

    def save(self, path: str | PathLike[str]) -> None:
        """Write the rows, as they were typed, and their clusters as CSV."""
        target = Path(path).expanduser()
        # Someone whose spreadsheet saves semicolons needs them back, or gets a single column.
        separator = ";" if self.source and self.source.separator == ";" else ","
        content = csv_bytes(self._rows(), "\t" if target.suffix.lower() == ".tsv" else separator)
        save_result(target, content, self.path)

    def _rows(self) -> Iterator[Iterable[object]]:
        yield map(formula_safe, [*self.given, self.cluster_column])
        for start in range(0, len(self.labels), BLOCK):
            part = slice(start, start + BLOCK)
            cells = [safe_column(column.text(part)) for column in self.given.values()]
            yield from zip(*cells, self.labels[part].tolist())

    def __repr__(self) -> str:
        lines = [self.headline, self.verdict]
        for j, size in enumerate(self.clustering.sizes if self.k > 1 else []):
            marks = "; ".join(trait.about(j) for trait in traits(self.contrasts, j, 3))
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
    frame = table.copy() if hasattr(table, "columns") and hasattr(table, "iloc") else None
    source: Source | None
    if isinstance(table, str | PathLike):
        source = read_source(table, **reading)
        given, asked = source.table, requests(list(source.table), columns, ignore, treat)
        source.refuse_doubts([name for name in asked if asked[name] in ("ignore", "category")])
    elif reading:
        raise ValueError(f"This table is already read. Give {', '.join(reading)} to km.read_table.")
    else:
        given, source = traced(as_table(table), getattr(table, "attrs", {}))
    prepared = prepare(
        given, columns=columns, ignore=ignore, treat=treat, scale=scale, drop_outliers=drop_outliers
    )
    asked_for = None if k is None else kmeans(prepared.X, k, seed=seed)
    choice = choose_k(prepared.X, range(1, MOST_TRIED + 1), seed=seed)
    fit = asked_for or choice.fit
    largest_first = lloyd(prepared.X, fit.centers[np.argsort(-fit.sizes, kind="stable")])
    return Analysis(given, frame, source, prepared, choice, largest_first, k is not None)
