"""A picture as data: panels of marks, which both matplotlib and the canvas script can draw.

Wherever a colour is asked for, give a cluster's number (-1 is noise), "ink", "muted", "paper" or
"#rrggbb". A colour, size or opacity is one value, or one for each item. Sizes are in pixels.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.validation import as_labels
from kmeans_edu.core.vocabulary import Floats
from kmeans_edu.views.geometry.axis import Axis, Ticks
from kmeans_edu.views.geometry.voronoi import voronoi_cells


class Mark(NamedTuple):
    """`place` holds coordinates, or finds them from the four corners of the panel."""

    kind: Literal["points", "paths", "text", "image"]
    place: Any
    look: dict[str, Any]


class Key(NamedTuple):
    """One entry of a legend. `shape` is a marker, "line", "dashed", or None for the cluster's."""

    text: str
    color: Any
    shape: str | None = None


class View(NamedTuple):
    """What a panel shows of the plane, and its width over its height."""

    x: Axis
    y: Axis
    shape: float

    @property
    def corners(self) -> Floats:
        return self.values(np.array([[0, 0], [1, 0], [1, 1], [0, 1]]))

    def fractions(self, xy: Floats) -> Floats:
        return np.stack([self.x.fraction(xy[..., 0]), self.y.fraction(xy[..., 1])], axis=-1)

    def values(self, xy: Floats) -> Floats:
        return np.stack([self.x.value(xy[..., 0]), self.y.value(xy[..., 1])], axis=-1)


def as_plane(X: ArrayLike) -> Floats:
    """(n, 2): a copy of X's points. Points with one feature lie along y = 0."""
    xy = np.array(X, dtype=float)
    if xy.ndim == 1 or xy.shape[1:] == (1,):
        return np.column_stack([xy, np.zeros(len(xy))])
    if xy.shape[1:] != (2,):
        raise ValueError(
            f"A picture has room for two features, but these points have shape {xy.shape}. "
            "Choose two columns, as in X[:, :2]."
        )
    return xy


def arc(start: float = 0, stop: float = 2 * np.pi) -> Floats:
    """Points along the unit circle, between two angles."""
    angles = np.linspace(start, stop, 65)
    return np.column_stack([np.cos(angles), np.sin(angles)])


@dataclass(eq=False)
class Panel:
    """A pair of axes, and the marks on them. Each method adds marks and returns the panel.

    The axes hold all the marks, unless `around` (points) or `xlim` and `ylim` fix them. `equal`
    gives both one scale. `shape` is width over height. Ticks are values, or {value: text}.
    `paint` names the points in a widget's state that the brush adds to and erases from.
    """

    title: str = ""
    _: KW_ONLY
    xlabel: str = "feature 1"
    ylabel: str = "feature 2"
    around: ArrayLike | None = None
    xlim: tuple[float, float] | None = None
    ylim: tuple[float, float] | None = None
    equal: bool = True
    shape: float | None = None
    logx: bool = False
    logy: bool = False
    xticks: Ticks = None
    yticks: Ticks = None
    axes: bool = True
    paint: str | None = None
    marks: list[Mark] = field(default_factory=list, init=False, repr=False)
    keys: list[Key] = field(default_factory=list, init=False, repr=False)
    fixed: View | None = field(default=None, init=False, repr=False)

    def points(
        self,
        X: ArrayLike,
        color: Any = "muted",
        *,
        size: Any = None,
        opacity: Any = 0.85,
        shape: str | None = None,
        hollow: bool = False,
        outline: bool = False,
        drag: str | None = None,
        pick: str | None = None,
        name: str = "point",
        legend: str = "",
    ) -> Self:
        """Markers of radius `size`. Pass the labels as `color`, and each cluster gets its shape.

        In a widget, moving point i sets `state.<drag>[i]`, and choosing it sets `state.<pick>`
        to i. `name` is what a screen reader calls such a point.
        """
        xy = as_plane(X)
        size = np.clip(14 / max(len(xy), 1) ** 0.25, 1.2, 5.5) if size is None else size
        look = _each(len(xy), color=color, size=size, opacity=opacity)
        look |= {"shape": shape, "hollow": hollow, "outline": outline}
        self.marks.append(Mark("points", xy, look | {"drag": drag, "pick": pick, "name": name}))
        return self.key(legend, color, shape)

    def centers(self, centers: ArrayLike, color: Any = None, **look: Any) -> Self:
        """Large outlined markers, by default in the colours of clusters 0, 1, 2 and so on."""
        k = len(as_plane(centers))
        look = _unless(look, size=8 if k <= 12 else 5, opacity=1, outline=True, name="centre")
        return self.points(centers, np.arange(k) if color is None else color, **look)

    def paths(
        self,
        paths: Iterable[ArrayLike] | Callable[[Floats], Any],
        color: Any = "ink",
        *,
        width: float = 1.5,
        opacity: float = 1.0,
        dashed: bool = False,
        fill: float = 0.0,
        legend: str = "",
    ) -> Self:
        """Lines through each (p, 2) list of points. With a `fill` opacity they are polygons."""
        look: dict[str, Any] = {"width": width, "opacity": opacity, "dashed": dashed, "fill": fill}
        place: Any = paths
        if callable(paths):
            look["color"] = np.array(color)
        else:
            regular = isinstance(paths, np.ndarray) and paths.ndim == 3
            place = np.array(paths, dtype=float) if regular else [as_plane(p) for p in paths]
            look |= _each(len(place), color=color)
        self.marks.append(Mark("paths", place, look))
        return self.key(legend, color, "square" if fill else "dashed" if dashed else "line")

    def line(
        self, x: ArrayLike, y: ArrayLike, color: Any = 0, *, dots: bool = False, **look: Any
    ) -> Self:
        """A curve, with a marker at each value if `dots`."""
        if np.shape(x) != np.shape(y):
            raise ValueError(f"x has shape {np.shape(x)} and y {np.shape(y)}. Make them agree.")
        xy = np.column_stack([np.asarray(x), np.asarray(y)])
        self.paths([xy], color, **_unless(look, width=2))
        return self.points(xy, color, size=3.2, opacity=1) if dots else self

    def segments(self, starts: ArrayLike, ends: ArrayLike, color: Any = "ink", **look: Any) -> Self:
        """A straight line from each start to its end. One start, (1, 2), may serve all ends."""
        pairs = np.stack(np.broadcast_arrays(as_plane(starts), as_plane(ends)), axis=1)
        return self.paths(pairs, color, **_unless(look, width=1))

    def rule(
        self, *, x: float | None = None, y: float | None = None, color: Any = "ink", **look: Any
    ) -> Self:
        """A dashed line right across the panel, at this x or this y."""

        def across(box: Floats) -> Floats:
            ends = [(x, box[0, 1]), (x, box[2, 1])] if y is None else [(a, y) for a in box[:2, 0]]
            return np.array([ends], dtype=float)

        self.points([[np.nan if x is None else x, np.nan if y is None else y]])  # Keeps it in view.
        return self.paths(across, color, **_unless(look, width=1, dashed=True))

    def cells(self, centers: ArrayLike, color: Any = None) -> Self:
        """Tint the region that is nearest to each centre."""
        xy = as_plane(centers)
        color = np.arange(len(xy)) if color is None else color
        return self.paths(partial(voronoi_cells, xy), color, width=1, opacity=0.4, fill=0.1)

    def circles(self, centers: ArrayLike, radius: Any, color: Any = "ink", **look: Any) -> Self:
        """Circles, whose radii are in the units of the data."""
        rims = np.reshape(radius, (-1, 1, 1)) * arc()
        return self.paths(as_plane(centers)[:, None] + rims, color, **_unless(look, width=1))

    def bars(
        self,
        at: ArrayLike,
        lengths: ArrayLike,
        color: Any = 0,
        *,
        thickness: Any = 0.8,
        horizontal: bool = False,
        **look: Any,
    ) -> Self:
        """Bars that rise from 0, centred on each place in `at`."""
        given = (np.asarray(values, dtype=float) for values in (at, lengths, thickness))
        middle, top, wide = np.broadcast_arrays(*given)
        a, b, foot = middle - wide / 2, middle + wide / 2, np.zeros_like(top)
        boxes = np.array([[a, foot], [b, foot], [b, top], [a, top]]).transpose(2, 0, 1)
        boxes = boxes[..., ::-1] if horizontal else boxes
        return self.paths(boxes, color, **_unless(look, width=0, fill=0.9))

    def text(
        self,
        X: ArrayLike,
        texts: Iterable[Any],
        color: Any = "ink",
        *,
        offset: tuple[float, float] = (0, 0),
        align: Literal["left", "center", "right"] = "center",
        size: float = 12,
    ) -> Self:
        """A line of text at each point, moved right and up by `offset` pixels."""
        xy = as_plane(X)
        look = _each(len(xy), color=color, texts=[str(text) for text in texts])
        self.marks.append(Mark("text", xy, look | {"offset": offset, "align": align, "size": size}))
        return self

    def image(self, pixels: ArrayLike, extent: Sequence[float] | None = None) -> Self:
        """(h, w, 3 or 4) colours, 0 to 255 or floats 0 to 1, over (left, right, bottom, top).

        With no `extent` it is a photograph, which fills the panel and hides the axes.
        """
        rgb = np.asarray(pixels)
        rgb = (rgb.clip(0, 1) * 255).round() if rgb.dtype.kind == "f" else rgb
        left, right, bottom, top = (0, rgb.shape[1], 0, len(rgb)) if extent is None else extent
        if extent is None:
            self.xlim, self.ylim, self.axes = (left, right), (bottom, top), False
        corners = as_plane([[left, bottom], [right, top]])
        self.marks.append(Mark("image", corners, {"pixels": rgb.astype(np.uint8)}))
        return self

    def clusters(
        self,
        X: ArrayLike,
        labels: ArrayLike | None = None,
        centers: ArrayLike | None = None,
        *,
        cells: bool = False,
        errors: bool = False,
        drag: str | None = None,
    ) -> Self:
        """Points by cluster, with centres, their cells, and a line from each point to its own."""
        if ((cells or errors) and centers is None) or (errors and labels is None):
            raise ValueError("Cells need centers, and error lines need both labels and centers.")
        if cells and centers is not None:
            self.cells(centers)
        if errors and centers is not None and labels is not None:
            own = as_labels(labels, len(as_plane(X)), len(as_plane(centers)))
            self.segments(X, as_plane(centers)[own], own, opacity=0.5)
        self.points(X, "muted" if labels is None else labels)
        return self if centers is None else self.centers(centers, drag=drag)

    def key(self, text: str, color: Any, shape: str | None = None) -> Self:
        """Add an entry to the legend."""
        if text and np.size(color):
            self.keys.append(Key(str(text), np.ravel(color)[0].item(), shape))
        return self

    def view(self) -> View:
        """The ranges of the axes, as things stand."""
        if self.fixed:
            return self.fixed
        places = [mark.place for mark in self.marks if not callable(mark.place)]
        parts = [part for p in places for part in (p if isinstance(p, list) else [p])]
        xy = np.vstack([np.empty((0, 2)), *(part.reshape(-1, 2) for part in parts)])
        xy = xy if self.around is None else as_plane(self.around)
        equal = self.equal and not (self.logx or self.logy)
        least = np.nan_to_num(np.ptp(xy, axis=0)).max() / 4 if equal and len(xy) else 0.0
        x = _axis(xy[:, 0], self.xlim, self.logx, least)
        y = _axis(xy[:, 1], self.ylim, self.logy, least)
        if not equal:
            return View(x, y, self.shape or 1.4)
        natural = x.span / y.span
        shape = self.shape or (natural if self.xlim and self.ylim else min(max(natural, 1), 1.7))
        return View(
            x.stretched(max(1, shape / natural)), y.stretched(max(1, natural / shape)), shape
        )

    def placed(self, view: View) -> list[Mark]:
        """The marks, each with its coordinates worked out."""
        return [
            m._replace(place=m.place(view.corners)) if callable(m.place) else m for m in self.marks
        ]

    def ticks(self, view: View) -> tuple[dict[float, str], dict[float, str]]:
        return view.x.ticks(self.xticks), view.y.ticks(self.yticks)


def chart(title: str = "", *, xlabel: str, ylabel: str, **options: Any) -> Panel:
    """A panel for curves and bars, whose two axes measure different things."""
    return Panel(title, xlabel=xlabel, ylabel=ylabel, equal=False, **options)


def number_line(title: str = "", *, xlabel: str = "value", **options: Any) -> Panel:
    """A low, wide panel for points with one feature."""
    usual = {"ylim": (-1, 1), "yticks": (), "shape": 6}
    return chart(title, xlabel=xlabel, ylabel="", **usual | options)


class Scene:
    """Panels in rows of `columns`, over a line of text. A `problem` is shown as a calm notice."""

    def __init__(
        self, *panels: Panel, status: str = "", problem: str = "", columns: int | None = None
    ) -> None:
        self.panels, self.status, self.problem = panels, status, problem
        self.columns = columns or len(panels)


def _unless(given: dict[str, Any], **usual: Any) -> dict[str, Any]:
    return usual | given


def _axis(values: Floats, limits: tuple[float, float] | None, log: bool, least: float) -> Axis:
    axis = Axis.holding(values, log, least)
    if limits is None or limits[0] == limits[1]:
        return axis
    return Axis(float(limits[0]), float(limits[1]), log, axis.whole)


def _each(n: int, **looks: Any) -> dict[str, Any]:
    """Copies of the looks, once each is known to hold one value, or one for each of n items."""
    arrays = {name: np.array(values) for name, values in looks.items()}
    for name, values in arrays.items():
        if values.shape not in ((), (n,)):
            raise ValueError(f"There are {n} item(s) to draw, but {values.size} values of {name}.")
    return arrays
