"""The one look of every figure and widget."""

from typing import Any

import numpy as np

from kmeans_edu.core.vocabulary import Floats

# The first six are Okabe and Ito's, which stay distinct under the common colour blindnesses.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7d54c7", "#8c7a2b")
INK, MUTED, GRID, PAPER = "#1f2933", "#8b949e", "#e6e9ed", "#ffffff"
NAMED = {"ink": INK, "muted": MUTED, "paper": PAPER}  # A widget swaps these in a dark theme.


def _ring(corners: int, *radii: float, turn: float = 0.0) -> Floats:
    angles = 2 * np.pi * (np.arange(corners) + turn) / corners
    return np.resize(radii, corners)[:, None] * np.column_stack([np.sin(angles), np.cos(angles)])


_ARM = np.array([[-0.42, 1.2], [0.42, 1.2], [0.42, 0.42]])
_PLUS = np.vstack([_ARM @ np.linalg.matrix_power([[0, -1], [1, 0]], i) for i in range(4)])

# Outlines of about equal area. Seven shapes and eight colours give 56 different clusters.
SHAPES = {
    "circle": _ring(24, 1.0),
    "square": _ring(4, 1.25, turn=0.5),
    "triangle": _ring(3, 1.45),
    "diamond": _ring(4, 1.3),
    "wedge": _ring(3, 1.45, turn=0.5),
    "plus": _PLUS,
    "star": _ring(10, 1.5, 0.7),
    "cross": _PLUS @ np.array([[1, 1], [-1, 1]]) / np.sqrt(2),  # For noise, and no cluster.
}
_CYCLE = tuple(SHAPES)[:-1]


def color_of(label: int) -> str:
    """A cluster's colour. Noise, -1, is grey."""
    return MUTED if label < 0 else PALETTE[label % len(PALETTE)]


def shape_of(label: int) -> str:
    """A cluster's shape, as a key of SHAPES."""
    return "cross" if label < 0 else _CYCLE[label % len(_CYCLE)]


def looks_of(color: Any, shape: str | None = None) -> tuple[list[tuple[str, str]], Any]:
    """The distinct (colour, shape) pairs among labels or colours, and which one each item has."""
    values, which = np.unique(color, return_inverse=True)
    looks = []
    for value in values.tolist():
        # A list that mixes labels with named colours reaches here as text throughout.
        if isinstance(value, str) and not value.lstrip("-").isdigit():
            looks.append((value if value in NAMED else _hex(value), shape or "circle"))
        else:
            looks.append((color_of(int(value)), shape or shape_of(int(value))))
    return looks, which.reshape(np.shape(color))


def _hex(color: str) -> str:
    if len(color) == 7 and color[0] == "#":
        return color.lower()
    from matplotlib.colors import to_hex

    return to_hex(color)


def number(value: float) -> str:
    """A number as an axis or a label shows it: 0.25, 1,500, 1e-09."""
    text = f"{value:,.0f}" if 1000 <= abs(value) < 1e9 else f"{value + 0.0:.4g}"
    return "−" + text[1:] if text.startswith("-") else text


RC: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": MUTED,
    "axes.facecolor": PAPER,
    "axes.labelcolor": INK,
    "axes.prop_cycle": f"cycler(color={PALETTE})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.09,
    "figure.facecolor": PAPER,
    "font.family": "DejaVu Sans",
    "font.size": 9,
    "grid.color": GRID,
    "legend.edgecolor": GRID,
    "legend.fontsize": 8.5,
    "lines.linewidth": 1.6,
    "text.color": INK,
    "text.parse_math": False,  # A column called "cost in $ or US$" is not a formula.
    "xtick.color": MUTED,
    "xtick.labelcolor": INK,
    "xtick.labelsize": 8,
    "ytick.color": MUTED,
    "ytick.labelcolor": INK,
    "ytick.labelsize": 8,
}
