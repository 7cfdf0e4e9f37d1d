"""Draws a scene with matplotlib."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import TYPE_CHECKING, Any

import numpy as np

from kmeans_edu.core.vocabulary import Floats
from kmeans_edu.views.picture import Part, Picture, Plot, Size, signed
from kmeans_edu.views.scene import Key, Panel, Scene
from kmeans_edu.views.style import INK, NAMED, PAPER, SHAPES, looks_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

POINT = 0.75  # Scenes measure in pixels, matplotlib in points.


def picture(scene: Scene | Panel, *, alt: str = "", size: Size = None) -> Picture:
    """A panel or a scene as a figure."""
    scene = Scene(scene) if isinstance(scene, Panel) else scene
    parts = [Part(partial(draw, panel), panel.view().shape, panel) for panel in scene.panels]
    caption = "\n".join(filter(None, [scene.status, scene.problem]))
    return Picture(parts, alt=alt, columns=scene.columns, size=size, caption=caption)


def pictured(build: Callable[..., Scene | Panel]) -> Plot:
    """Turn a function that builds a panel or a scene into a plot, which takes `alt` and `size`."""

    @wraps(build)
    def plot(*args: Any, alt: str = "", size: Size = None, **kwargs: Any) -> Picture:
        return picture(build(*args, **kwargs), alt=alt, size=size)

    return signed(plot, inspect.signature(build).parameters.values(), alt="", size=None)


def draw(panel: Panel, ax: "Axes") -> None:
    """Draw a panel on matplotlib's axes."""
    view = panel.view()
    for layer, mark in enumerate(panel.placed(view)):
        _DRAW[mark.kind](ax, mark.place, 1 + layer / 1000, **mark.look)
    ax.set(xscale="log" if panel.logx else "linear", yscale="log" if panel.logy else "linear")
    for axis, ticks in zip((ax.xaxis, ax.yaxis), panel.ticks(view)):
        axis.set_ticks(list(ticks), list(ticks.values()))
    ax.minorticks_off()
    ax.set(xlim=(view.x.low, view.x.high), ylim=(view.y.low, view.y.high))
    ax.set(title=panel.title, xlabel=panel.xlabel, ylabel=panel.ylabel, box_aspect=1 / view.shape)
    ax.spines["left"].set_visible(bool(panel.ylabel or len(ax.get_yticks())))
    if not panel.axes:
        ax.set_axis_off()
    if panel.keys:
        beside: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
        inside = len(panel.keys) <= 4 and view.shape < 3 and len(ax.figure.axes) > 1
        ax.legend(
            [_handle(key) for key in panel.keys],
            [key.text for key in panel.keys],
            ncols=1 + (len(panel.keys) - 1) // 14,
            **{} if inside else beside,
        )


def marker(shape: str) -> Any:
    """One of the style's shapes, as matplotlib's `marker=` takes it."""
    from matplotlib.path import Path

    return Path(np.vstack([SHAPES[shape], SHAPES[shape][:1]]), closed=True)


def _rgba(color: Any, n: int, opacity: Any = 1.0) -> Floats:
    from matplotlib.colors import to_rgba_array

    looks, which = looks_of(color)
    table = to_rgba_array([NAMED.get(name, name) for name, _ in looks])
    rgba = table[np.broadcast_to(which, n)]
    rgba[:, 3] = opacity
    return rgba


def _points(ax: "Axes", xy: Floats, layer: float, **look: Any) -> None:
    looks, which = looks_of(look["color"], look["shape"])
    shapes = np.array([shape for _, shape in looks])[np.broadcast_to(which, len(xy))]
    rgba, radii = _rgba(look["color"], len(xy), look["opacity"]), look["size"] * np.ones(len(xy))
    for shape in np.unique(shapes):
        rows = shapes == shape
        area = (2 * POINT * np.abs(SHAPES[shape]).max() * radii[rows]) ** 2
        scatter = partial(
            ax.scatter, xy[rows, 0], xy[rows, 1], s=area, marker=marker(shape), zorder=layer
        )
        if look["hollow"]:
            scatter(facecolors="none", edgecolors=rgba[rows], linewidths=1.3)
        elif look["outline"]:
            scatter(facecolors="none", edgecolors=PAPER, linewidths=3.4)
            scatter(facecolors=rgba[rows], edgecolors=INK, linewidths=1.3)
        else:
            scatter(facecolors=rgba[rows], linewidths=0)


def _paths(ax: "Axes", paths: Any, layer: float, **look: Any) -> None:
    from matplotlib.collections import LineCollection, PolyCollection

    rgba = partial(_rgba, look["color"], len(paths))
    style = {
        "edgecolors": rgba(look["opacity"]),
        "linewidths": look["width"] * POINT,
        "linestyles": "--" if look["dashed"] and look["width"] else "-",
        "zorder": layer,
    }
    if look["fill"]:
        ax.add_collection(PolyCollection(paths, facecolors=rgba(look["fill"]), **style))
    else:
        ax.add_collection(LineCollection(paths, **style))


def _text(ax: "Axes", xy: Floats, layer: float, **look: Any) -> None:
    from matplotlib.patheffects import withStroke

    for (x, y), text, rgba in zip(xy, look["texts"], _rgba(look["color"], len(xy))):
        halo = [] if rgba.min() == 1 else [withStroke(linewidth=2, foreground=PAPER)]
        ax.annotate(
            text,
            (x, y),
            (look["offset"][0] * POINT, look["offset"][1] * POINT),
            textcoords="offset points",
            color=rgba,
            fontsize=look["size"] * POINT,
            ha=look["align"],
            va="center",
            path_effects=halo,
            zorder=layer,
        )


def _image(ax: "Axes", corners: Floats, layer: float, pixels: Any) -> None:
    (left, bottom), (right, top) = corners
    extent = (left, right, bottom, top)
    ax.imshow(pixels, extent=extent, aspect="auto", interpolation="nearest", zorder=layer)


def _handle(key: Key) -> Any:
    from matplotlib.lines import Line2D

    [(name, shape)], _ = looks_of(key.color, key.shape)
    color = NAMED.get(name, name)
    if shape in ("line", "dashed"):
        return Line2D([], [], color=color, linestyle="-" if shape == "line" else "--")
    return Line2D([], [], color=color, linestyle="", marker=marker(shape), markeredgewidth=0)


_DRAW: dict[str, Any] = {"points": _points, "paths": _paths, "text": _text, "image": _image}
