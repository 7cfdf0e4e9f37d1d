"""Any table's clusters, as its columns are switched on and off."""

from functools import cache
from os import PathLike
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.api.validation import as_count
from kmeans_edu.core.vocabulary import Floats, Labels, Points
from kmeans_edu.data.analysis.cluster_table import Analysis
from kmeans_edu.data.analysis.profiles import can_describe
from kmeans_edu.data.columns import Column
from kmeans_edu.data.messages import told_apart
from kmeans_edu.methods.sampling import count_distinct
from kmeans_edu.views.controls import State, choice, slider, toggle
from kmeans_edu.views.plot.projection import flattened
from kmeans_edu.views.scene import Panel, Scene, chart
from kmeans_edu.views.stories.steady_colors import recolored
from kmeans_edu.views.widget import Widget

__all__ = ["explorer"]

MOST_ROWS = 1000  # So that each change is answered at once.
MOST_SWITCHES = 24
MOST_CATEGORIES = 8  # On one axis. Rarer ones share a row.
ALT = (
    "On the left, a table's rows along their two widest directions, coloured by cluster. On the "
    "right, one column's values in each cluster."
)


def explorer(table: Any = None, k: int = 4, **options: Any) -> Widget:
    """Choose a table's columns and k, and look at any column cluster by cluster.

    `table` is a DataFrame, a path, or the result of `km.cluster_table`, which brings its own k.
    The options are those of `km.prepare`.
    """
    reported = None
    if isinstance(table, Analysis):
        if options:
            raise ValueError("This table is already prepared. Give the options to cluster_table.")
        prepared, reported, k = table.prepared, table.clustering, table.k
    else:
        table = km.read_table(table) if isinstance(table, str | PathLike) else table
        prepared = km.prepare(
            km.datasets.columns("customers") if table is None else table, **options
        )
    rng = np.random.default_rng(0)
    rows = np.sort(rng.permutation(len(prepared.X))[:MOST_ROWS])
    jitter = rng.uniform(-0.3, 0.3, (len(rows), 2))
    used = tuple(prepared.treatments)
    edges = np.cumsum([len(one.features) for one in prepared.treatments.values()])
    blocks = dict(zip(used, np.split(prepared.X[rows], edges[:-1], axis=1)))
    switches = {f"use_{i}": name for i, name in enumerate(used[:MOST_SWITCHES])}
    looks = [*used, *(name for name in prepared.left_out if can_describe(prepared.columns[name]))]
    short = dict(zip(looks, told_apart(looks, 30)))
    ks = sorted({*range(1, 9), as_count(k, "k")})

    def points(chosen: tuple[str, ...]) -> Points:
        return np.hstack([np.empty((len(rows), 0)), *(blocks[name] for name in chosen)])

    @cache
    def groups(chosen: tuple[str, ...], k: int) -> Labels:
        """Numbered by size, as in a report."""
        if not chosen:
            return np.zeros(len(rows), dtype=np.intp)
        # Another fit, on a sample or from another seed, might contradict the report.
        if reported and chosen == used and k == reported.k == len(set(reported.labels[rows])):
            return reported.labels[rows]
        fit = km.kmeans(X := points(chosen), count_distinct(X, k))
        return np.argsort(np.argsort(-fit.sizes, kind="stable"))[fit.labels]

    @cache
    def heights(name: str) -> tuple[Floats, dict[str, Any]]:
        column = prepared.columns[name]
        if not prepared.is_amount(name):
            places, ticks = _category_places(column)
            return places[rows] + jitter[:, 1], {"yticks": ticks, "ylabel": short[name]}
        values = column.amounts[rows]
        log = name in used and prepared.treatments[name].kind == "log" and not (values <= 0).any()
        axis = {"logy": log, "ylabel": short[name] + " (log scale)" * log}
        if column.known[rows].any() and (
            column.kind != "number" or column.unit or column.holds_years
        ):
            ends = np.nanmin(values), np.nanmax(values)
            marks = np.geomspace(*ends, 5) if log else np.linspace(*ends, 5)
            axis["yticks"] = {mark: column.written(mark) for mark in marks.tolist()}
        return values, axis

    def prepare(state: State, changed: str | None) -> None:
        on = (name for key, name in switches.items() if getattr(state, key))
        state.chosen = (*on, *used[MOST_SWITCHES:])
        labels = groups(state.chosen, state.k)
        as_opened = (state.chosen, state.k) == (used, k)  # Then the numbers are the report's.
        state.labels = labels if as_opened else recolored(labels, state.labels)

    def scene(state: State) -> Scene:
        chosen, labels, (values, axis) = state.chosen, state.labels, heights(state.look)
        numbers, at, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        strips = chart(xlabel="cluster", xticks=dict(enumerate(numbers)), shape=1, **axis)
        strips.xlim, known = (-0.6, len(sizes) - 0.4), np.isfinite(values)
        strips.points(np.column_stack([at + jitter[:, 0], values])[known], labels[known])
        status = f"Sizes: {', '.join(map(str, sizes))}."
        if len(rows) < len(prepared.X):
            status += f" These are a random {len(rows):,} of the {len(prepared.X):,} rows."
        if len(used) > MOST_SWITCHES:
            status += f" The columns after the first {MOST_SWITCHES} are always on."
        if chosen and chosen != used:
            rand = km.adjusted_rand(groups(used, state.k), labels)
            status += f" Against the clusters from all the columns: adjusted Rand {rand:z.2f}."
        problem = ""
        if not chosen:
            problem = "Choose at least one column."
        elif len(sizes) < state.k:
            problem = f"These columns tell only {len(sizes)} kinds of row apart."
        view = _view(points(chosen), labels, jitter[:, 1])
        return Scene(view, strips, status=status, problem=problem)

    for each in ks:  # So that the slider answers at once.
        groups(used, each)
    toggles: dict[str, Any] = {key: toggle(short[name], True) for key, name in switches.items()}
    return Widget(
        scene,
        alt=ALT,
        prepare=prepare,
        k=slider("k", ks, k),
        look=choice("Look at", {short[name]: name for name in looks}),
        **toggles,
    )


def _view(X: Points, labels: Labels, jitter: Floats) -> Panel:
    """The projection. A single feature needs none, and is spread upwards to be seen."""
    if X.shape[1] > 1 and np.ptp(X, axis=0).any():
        flat, names = flattened(X)
        return Panel(shape=1.25, **names).points(flat, labels)
    panel = chart(xlabel="the one feature, scaled", ylabel="", yticks=(), ylim=(-1, 1), shape=1.25)
    return panel.points(np.column_stack([X[:, 0], jitter]), labels) if X.size else panel


def _category_places(column: Column) -> tuple[Floats, dict[int, str]]:
    """Each row's place on an axis of categories (NaN for a gap), and the names along it."""
    _, names, counts, codes = column.categories
    common = np.argsort(-counts, kind="stable")
    ticks = dict(enumerate(told_apart([names[i] for i in common[:MOST_CATEGORIES]], 14)))
    if len(common) > MOST_CATEGORIES:
        ticks[MOST_CATEGORIES - 1] = "all others"
    return np.append(np.argsort(common).clip(max=MOST_CATEGORIES - 1), np.nan)[codes], ticks
