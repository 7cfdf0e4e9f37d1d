"""A scene as plain data for the canvas script, which then needs to know nothing about scales."""

import zlib
from base64 import b64encode
from functools import lru_cache
from typing import Any

import numpy as np

from kmeans_edu.core.vocabulary import Floats
from kmeans_edu.views.scene import Mark, Panel, Scene, View
from kmeans_edu.views.style import SHAPES, looks_of

UNIT = 10_000  # Places are whole numbers from 0 to this across a panel: short, and quick to write.
OUTLINES = {name: outline.round(2).tolist() for name, outline in SHAPES.items()}


def plain(scene: Scene) -> dict[str, Any]:
    keys = dict.fromkeys(key for panel in scene.panels for key in panel.keys)
    return {
        "panels": [_panel(panel) for panel in scene.panels],
        "columns": scene.columns,
        "legend": [[key.text, *looks_of(key.color, key.shape)[0][0]] for key in keys],
        "status": scene.status,
        "problem": scene.problem,
        "shapes": OUTLINES,
    }


def _panel(panel: Panel) -> dict[str, Any]:
    view = panel.view()
    xticks, yticks = panel.ticks(view)
    return {
        **{name: getattr(panel, name) for name in ("title", "xlabel", "ylabel", "axes", "paint")},
        "keyed": bool(panel.keys),
        "shape": float(view.shape),
        "xticks": [[round(float(view.x.fraction(v)), 4), text] for v, text in xticks.items()],
        "yticks": [[round(float(view.y.fraction(v)), 4), text] for v, text in yticks.items()],
        "marks": [_mark(mark, view) for mark in panel.placed(view)],
    }


def _mark(mark: Mark, view: View) -> dict[str, Any]:
    if isinstance(mark.place, list):
        place = [_places(path, view) for path in mark.place]
    else:
        place = _places(mark.place, view)
    if mark.kind == "image":
        pixels = mark.look["pixels"]
        source = _packed(pixels.tobytes())
        return {"kind": "image", "place": place, "source": source, "shape": pixels.shape}
    looks, which = looks_of(mark.look["color"], mark.look.get("shape"))
    look = {name: _value(value) for name, value in (mark.look | {"color": which}).items()}
    return {"kind": mark.kind, "place": place, "looks": looks, **look}


def _places(xy: Floats, view: View) -> list[Any]:
    """x, y, x, y and so on for each list of points. A point that has no place is null."""
    places = (view.fractions(xy) * UNIT).round().clip(-1e7, 1e7)
    places = places.reshape(*xy.shape[:-2], 2 * xy.shape[-2])
    missing = np.isnan(places)
    whole: Any = np.where(missing, 0, places).astype(int)
    return (np.where(missing, np.array(None), whole) if missing.any() else whole).tolist()


def _value(value: Any) -> Any:
    array = np.asarray(value)
    return (np.nan_to_num(array).round(2) if array.dtype.kind == "f" else array).tolist()


@lru_cache(maxsize=16)  # An image often stays while the rest of a scene changes.
def _packed(pixels: bytes) -> str:
    return b64encode(zlib.compress(pixels, 1)).decode("ascii")
