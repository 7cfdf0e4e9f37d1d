"""The figures that every lesson uses. Further `options` are those of `Panel`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.core.lloyd import Step
from kmeans_edu.views.drawing import pictured
from kmeans_edu.views.picture import Picture, Size, figure
from kmeans_edu.views.scene import Panel, Scene, as_plane, chart, number_line
from kmeans_edu.views.style import INK, PAPER, number

__all__ = ["bars", "clusters", "curves", "filmstrip", "histogram", "matrix", "panels", "points"]


def points(X: ArrayLike, **options: Any) -> Picture:
    """Points with no clusters yet. It takes the options of `clusters`."""
    return clusters(X, **options)


@pictured
def clusters(
    X: ArrayLike,
    labels: ArrayLike | None = None,
    centers: ArrayLike | None = None,
    *,
    cells: bool = False,
    errors: bool = False,
    names: Iterable[Any] | None = None,
    new: ArrayLike | None = None,
    new_labels: ArrayLike | None = None,
    legend: Sequence[str] | Mapping[int, str] | bool = False,
    **options: Any,
) -> Panel:
    """Points with one or two features, coloured by `labels` (numbers, or text such as species).

    `cells` tints each centre's region, and `errors` joins each point to its centre. `names` are
    written beside the points, `new` points are stars, and `legend` is True or the clusters' names.
    """
    panel = plane_for(X, **options)
    if labels is not None:
        labels, kinds = numbered(labels)
        if kinds and isinstance(legend, bool):
            legend = kinds
    panel.clusters(X, labels, centers, cells=cells, errors=errors)
    if legend is True:
        present = np.unique(np.asarray([] if labels is None else labels, dtype=int)).tolist()
        legend = {j: "noise" if j < 0 else f"cluster {j}" for j in present}
    for j, name in legend.items() if isinstance(legend, Mapping) else enumerate(legend or ()):
        panel.key(name, j)
    if names is not None:
        panel.text(X, names, offset=(0, 13))
    if new is not None:
        stars = np.reshape(np.asarray(new), (-1, _features(X)))
        color = "paper" if new_labels is None else new_labels
        panel.points(stars, color, shape="star", size=7, opacity=1, outline=True)
        panel.key("new point", "ink", "star")
    return panel


def panels(
    *pictures: Picture,
    columns: int | None = None,
    title: str = "",
    alt: str = "",
    size: Size = None,
) -> Picture:
    """Any figures, side by side in one."""
    parts = [part for one in pictures for part in one.parts]
    alt = alt or "; ".join(one.alt for one in pictures)
    return Picture(
        parts, alt=alt, columns=columns or columns_for(len(parts)), size=size, title=title
    )


@pictured
def filmstrip(
    steps: Iterable[Step],
    *,
    cells: bool = False,
    errors: bool = True,
    columns: int | None = None,
    **options: Any,
) -> Scene:
    """A panel for each half-step of `km.lloyd_steps`, all to one scale."""
    film = list(steps)
    if not 1 <= len(film) <= 24:
        raise ValueError(f"A filmstrip holds 1 to 24 steps, not {len(film)}. Try list(steps)[:6].")
    everything = np.vstack([film[0].X, *(step.centers for step in film)])
    frames = []
    for before, step in zip([film[0], *film], film):
        title = f"Round {step.n_iter}, {step.kind}: SSE {number(step.sse)}"
        panel = plane_for(step.X, **{"title": title, "around": everything} | options)
        if step.kind == "update" and before.centers.shape == step.centers.shape:
            panel.segments(before.centers, step.centers, width=1.5, dashed=True)
            panel.centers(before.centers, hollow=True, outline=False)
        frames.append(panel.clusters(step.X, step.labels, step.centers, cells=cells, errors=errors))
    columns = columns or (columns_for(len(film)) if _features(film[0].X) > 1 else 2)
    return Scene(*frames, columns=columns)


@pictured
def curves(
    x: ArrayLike,
    y: ArrayLike | Mapping[str, ArrayLike],
    *,
    xlabel: str = "x",
    ylabel: str = "y",
    mark: float | None = None,
    **options: Any,
) -> Panel:
    """y against x, or a curve for each of {name: y}. `mark` draws a line at that x."""
    panel = chart(xlabel=xlabel, ylabel=ylabel, **options)
    if mark is not None:
        panel.rule(x=mark)
    for j, (name, values) in enumerate(_series(y).items()):
        panel.line(x, values, j, dots=len(values) <= 30)
        panel.key(name, j, None if len(values) <= 30 else "line")
    return panel


@pictured
def bars(
    names: Iterable[Any],
    values: ArrayLike | Mapping[str, ArrayLike],
    *,
    xlabel: str = "",
    ylabel: str = "",
    color: Any = None,
    horizontal: bool = False,
    mark: float | None = None,
    **options: Any,
) -> Panel:
    """A bar for each name, or a group of them for {series: values}. `mark` is a level to beat."""
    ticks, series = dict(enumerate(names)), _series(values)
    if horizontal:
        options = {"yticks": ticks, "ylim": (len(ticks) - 0.4, -0.6)} | options
    else:
        options = {"xticks": ticks} | options
    panel = chart(xlabel=xlabel, ylabel=ylabel, **options)
    thickness = 0.8 / len(series)
    for j, (name, lengths) in enumerate(series.items()):
        if len(lengths) != len(ticks):
            raise ValueError(f"There are {len(ticks)} name(s), but {len(lengths)} value(s).")
        at = np.arange(len(ticks)) - 0.4 + thickness * (j + 0.5)
        look: dict[str, Any] = {"thickness": thickness, "horizontal": horizontal, "legend": name}
        panel.bars(at, lengths, j if color is None else color, **look)
        if len(ticks) * len(series) <= 12:
            tips, texts = np.column_stack([at, lengths.clip(0)]), map(_short, lengths)
            if horizontal:
                panel.text(tips[:, ::-1], texts, offset=(4, 0), align="left", size=11)
            else:
                panel.text(tips, texts, offset=(0, 8), size=11)
    if mark is not None:
        panel.rule(x=mark) if horizontal else panel.rule(y=mark)
    return _standing(panel, horizontal)


@pictured
def histogram(
    values: ArrayLike | Mapping[str, ArrayLike],
    *,
    bins: Any = 30,
    xlabel: str = "value",
    ylabel: str = "count",
    mark: float | None = None,
    **options: Any,
) -> Panel:
    """How the values are spread, or each of {name: values}. Missing values are left out."""
    panel = chart(xlabel=xlabel, ylabel=ylabel, **options)
    series = {name: found[np.isfinite(found)] for name, found in _series(values).items()}
    pooled = np.concatenate(list(series.values()))
    if not len(pooled):
        raise ValueError("There are no values to count: all are missing, or none was given.")
    if panel.logx:
        if pooled.min() <= 0:
            raise ValueError(f"A log axis has no place for the value {pooled.min():g}.")
        edges = np.exp(
            np.histogram_bin_edges(np.log(pooled), bins if np.ndim(bins) == 0 else np.log(bins))
        )
        edges[[0, -1]] *= 1 - 1e-12, 1 + 1e-12  # So that rounding loses neither extreme.
    else:
        # Values that differ only by rounding, such as one SSE reached many times, are one value.
        alike = np.ptp(pooled) <= 1e-10 * np.abs(pooled).max()
        edges = np.histogram_bin_edges(pooled[:1] if alike else pooled, bins)
    for j, (name, found) in enumerate(series.items()):
        counts, fill = np.histogram(found, edges)[0], 0.9 if len(series) == 1 else 0.55
        middles, widths = (edges[:-1] + edges[1:]) / 2, np.diff(edges)
        panel.bars(middles, counts, j, thickness=widths, fill=fill, legend=name)
    if mark is not None:
        panel.rule(x=mark)
    return _standing(panel)


@figure
def matrix(
    ax: Any,
    values: ArrayLike,
    rows: Sequence[Any] | None = None,
    columns: Sequence[Any] | None = None,
    *,
    xlabel: str = "",
    ylabel: str = "",
) -> None:
    """A table of numbers, shaded by size. A DataFrame brings the names of its rows and columns."""
    table = np.asarray(values, dtype=float)
    if table.ndim != 2:
        raise ValueError(f"A matrix needs rows and columns, but this has shape {table.shape}.")
    reach, signed = np.abs(table[np.isfinite(table)]).max(initial=0) or 1, (table < 0).any()
    shades = "RdBu" if signed else "Blues"
    image = ax.imshow(table, shades, vmin=-reach if signed else 0, vmax=reach, aspect="auto")
    for axis, given, own, count in zip(
        (ax.yaxis, ax.xaxis), (rows, columns), ("index", "columns"), table.shape
    ):
        usual = getattr(values, own) if hasattr(values, "columns") else range(count)
        if count <= 25:
            axis.set_ticks(
                range(count), [str(name) for name in (usual if given is None else given)]
            )
    if sum(len(label.get_text()) for label in ax.get_xticklabels()) > 36:
        for label in ax.get_xticklabels():
            label.set(rotation=40, rotation_mode="anchor", ha="right")
    if max(table.shape) <= 12:
        for (i, j), value in np.ndenumerate(table):
            color = PAPER if abs(value) > 0.6 * reach else INK
            ax.text(j, i, _short(value), color=color, ha="center", va="center")
    else:
        ax.figure.colorbar(image, ax=ax)
    ax.set(xlabel=xlabel, ylabel=ylabel, box_aspect=np.clip(len(table) / table.shape[1], 0.3, 1))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def numbered(labels: ArrayLike) -> tuple[Any, list[str]]:
    """The labels as numbers and, if they were text such as species, the name of each number."""
    given = np.asarray(labels)
    if given.dtype.kind in "iubf":
        return given, []
    names, numbers = np.unique(given.astype(str), return_inverse=True)
    return numbers, names.tolist()


def _features(X: ArrayLike) -> int:
    return 1 if np.ndim(X) == 1 else np.shape(X)[1]


def plane_for(X: Any, **options: Any) -> Panel:
    """A panel that suits X, whose axes are named after its columns if they have names."""
    as_plane(X)
    named: dict[str, Any] = dict(zip(("xlabel", "ylabel"), map(str, getattr(X, "columns", ()))))
    return (number_line if _features(X) == 1 else Panel)(**named | options)


def _series(values: Any) -> dict[str, Any]:
    named = values if isinstance(values, Mapping) or hasattr(values, "columns") else {"": values}
    return {str(name): np.asarray(series, dtype=float) for name, series in named.items()}


def _standing(panel: Panel, horizontal: bool = False) -> Panel:
    """The panel, with no gap between its bars and the axis that they stand on."""
    view = panel.view()
    axis, limits = (view.x, "xlim") if horizontal else (view.y, "ylim")
    boxes = [m.place for m in panel.marks if m.kind == "paths" and m.look["fill"]]
    grounded = not (np.vstack(boxes)[..., 1 - horizontal] < 0).any()
    if axis.log:
        raise ValueError("Bars start at zero, which a log axis lacks. Use km.plot.curves.")
    if grounded and getattr(panel, limits) is None:
        setattr(panel, limits, (0, axis.high * (1.08 if horizontal else 1)))
    return panel


def _short(value: float) -> str:
    return number(value if abs(value) >= 1000 else float(f"{value:.3g}"))


def columns_for(count: int) -> int:
    """How many of these panels go in a row."""
    return count if count <= 3 else 2 if count == 4 else 3
