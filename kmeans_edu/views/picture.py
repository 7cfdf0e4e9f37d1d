"""A figure that displays itself, with alt text, and can be set beside others."""

import inspect
import textwrap
from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from functools import cached_property, wraps
from html import escape
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.style import RC, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

DPI = 96  # Of a CSS pixel.
BUDGET = 36_000  # Bytes. A busy figure gives up some of its sharpness to stay under this.
PAGE = 860  # The widest figure, in pixels.
MARGIN = 66  # Beside and below each panel, for ticks and labels.

Size = tuple[int, int] | None  # Width and height in pixels, if the usual won't do.


class Part(NamedTuple):
    """How to draw one panel, and its width over its height."""

    draw: Callable[["Axes"], object]
    shape: float = 1.4
    panel: Panel | None = None  # What it draws, if that is data.


class Png(NamedTuple):
    """The file, and its size on the page."""

    data: bytes
    width: int
    height: int


class Picture:
    """Panels in rows of `columns`. Nothing is drawn, nor matplotlib loaded, until it is needed."""

    def __init__(
        self,
        parts: Sequence[Part],
        *,
        alt: str = "",
        columns: int | None = None,
        size: Size = None,
        title: str = "",
        caption: str = "",
    ) -> None:
        if not parts:
            raise ValueError("A picture needs at least one panel.")
        self.parts, self.columns = parts, min(columns or len(parts), len(parts))
        self._alt, self._size, self._title, self._caption = alt, size, title, caption

    @property
    def alt(self) -> str:
        if self._alt:
            return self._alt
        if self.scene:
            labels = [(panel.title, panel.ylabel, panel.xlabel) for panel in self.scene.panels]
        else:
            axes = self.figure.axes[: len(self.parts)]
            labels = [(ax.get_title(), ax.get_ylabel(), ax.get_xlabel()) for ax in axes]
        return "; ".join(_described(*each) for each in labels)

    @property
    def scene(self) -> Scene | None:
        """The same picture for the canvas script, unless only matplotlib can draw a part of it."""
        panels = [part.panel for part in self.parts if part.panel]
        whole = len(panels) == len(self.parts)
        return Scene(*panels, status=self._caption, columns=self.columns) if whole else None

    @cached_property
    def figure(self) -> "Figure":
        from matplotlib.figure import Figure

        parts, columns = self.parts, self.columns
        rows = [parts[start : start + columns] for start in range(0, len(parts), columns)]
        width, heights = _room(rows)
        lines = [
            piece
            for line in self._caption.splitlines()
            for piece in textwrap.wrap(line, width // 7)
        ]
        tall = sum(heights) + 24 * bool(self._title) + 16 * len(lines)
        width, height = self._size or (width, tall)
        with _styled():
            figure = Figure((width / DPI, height / DPI), layout="compressed")
            grid = figure.add_gridspec(
                len(rows),
                columns,
                width_ratios=[part.shape for part in rows[0]],
                height_ratios=[height - MARGIN for height in heights],
            )
            axes = [figure.add_subplot(grid[i]) for i in range(len(parts))]
            for part, ax in zip(parts, axes):
                part.draw(ax)
                _plain_log_ticks(ax)
            if self._title:
                figure.suptitle(self._title)
            if lines:
                figure.supxlabel("\n".join(lines), fontsize=9)
        return figure

    def draw(self, ax: "Axes") -> None:
        """Draw on someone else's axes, so that a new kind of figure can build on this one."""
        for part in self.parts:
            part.draw(ax)

    @cached_property
    def png(self) -> Png:
        """A small file, so that a lesson with a dozen of them stays light."""
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from PIL import Image, ImageChops, ImageOps

        canvas = FigureCanvasAgg(self.figure)
        for density in (2, 1.5, 1):
            self.figure.set_dpi(DPI * density)
            with _styled():
                canvas.draw()
                self.figure.set_layout_engine("none")  # Laid out once is enough.
            drawn = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
            inked = drawn.crop(ImageChops.invert(drawn).getbbox())
            image = ImageOps.expand(inked, round(8 * density), "white").quantize(256)
            image.save(file := BytesIO(), "png", compress_level=7)
            if file.tell() <= BUDGET * (1 if density == 2 else 1.3):
                break
        return Png(file.getvalue(), round(image.width / density), round(image.height / density))

    def save(self, path: str | Path) -> None:
        """Write the figure in the format that the file's name ends with."""
        with _styled():
            self.figure.savefig(path, dpi=2 * DPI, bbox_inches="tight")

    def __repr__(self) -> str:
        return f"<Figure: {self.alt}>"

    @property
    def html(self) -> str:
        """The picture as an <img> that carries its own file and its alt text."""
        data, width, _ = self.png
        return (
            f'<img src="data:image/png;base64,{b64encode(data).decode("ascii")}" '
            f'alt="{escape(self.alt)}" width="{width}" style="max-width:100%;height:auto">'
        )

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, width, height = self.png
        about = {"width": width, "height": height, "alt": self.alt}
        # JupyterLab gives an image/png output no alt text, so it gets the same file inside HTML.
        encoded = b64encode(data).decode("ascii")
        bundle = {"text/plain": repr(self), "text/html": self.html, "image/png": encoded}
        return bundle, {"image/png": about}


Plot = Callable[..., Picture]


def figure(draw: Callable[..., object]) -> Plot:
    """Turn `draw(ax, ...)` into a plot function, which also takes `alt`, `title` and `size`."""
    _, *own = inspect.signature(draw).parameters.values()
    has_title = any(parameter.name == "title" for parameter in own)

    @wraps(draw)
    def plot(*args: Any, alt: str = "", size: Size = None, **kwargs: Any) -> Picture:
        title = None if has_title else kwargs.pop("title", None)
        args, kwargs = deepcopy((args, kwargs))  # It is drawn again if it joins other panels.

        def titled(ax: "Axes") -> None:
            draw(ax, *args, **kwargs)
            if title is not None:
                ax.set_title(title)

        drawn = Picture([Part(titled, size[0] / size[1] if size else 1.4)], alt=alt, size=size)
        _ = drawn.figure  # Now, so that bad input fails in the call that gave it.
        return drawn

    return signed(plot, own, alt="", size=None, **({} if has_title else {"title": None}))


def signed(plot: Plot, own: Iterable[inspect.Parameter], **shared: Any) -> Plot:
    """The plot function, whose help now lists the `shared` keywords beside its own."""
    keyword = inspect.Parameter.KEYWORD_ONLY
    added = [inspect.Parameter(name, keyword, default=value) for name, value in shared.items()]
    vars(plot)["__signature__"] = inspect.Signature(sorted([*own, *added], key=lambda p: p.kind))
    return plot


def _styled() -> Any:
    from matplotlib import rc_context

    return rc_context(RC)


def _room(rows: Sequence[Sequence[Part]]) -> tuple[int, list[int]]:
    """The figure's width, and the height of each row, at which every panel has its shape."""
    columns = len(rows[0])
    shapes = [sum(part.shape for part in row) * columns / len(row) for row in rows]
    widest = (PAGE if columns > 1 else 620) - MARGIN * columns
    inner = min(widest, (320 if len(rows) == 1 else 220) * min(shapes))
    legend = 170 if columns == 1 else 0  # Room that is not used is cropped away.
    return round(inner + MARGIN * columns + legend), [round(inner / s) + MARGIN for s in shapes]


def _plain_log_ticks(ax: "Axes") -> None:
    """matplotlib writes these as formulas, which the style turns off."""
    from matplotlib.ticker import LogFormatter, NullFormatter

    for axis in (ax.xaxis, ax.yaxis):
        if isinstance(axis.get_major_formatter(), LogFormatter):
            axis.set_major_formatter(lambda value, _: number(value))
            axis.set_minor_formatter(NullFormatter())


def _described(title: str, ylabel: str, xlabel: str) -> str:
    axes = " against ".join(filter(None, [ylabel, xlabel]))
    return ": ".join(filter(None, [title, axes])) or "a plot"
