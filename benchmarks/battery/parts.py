"""The shapes and changes from which the kinds of table are put together."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.core.vocabulary import Points, Rng

Table = tuple[Points, int]  # The points, and the number of groups.
Kind = Callable[[Rng], Table]
Noise = Callable[[tuple[int, int]], Points]


def scaled(*columns: ArrayLike) -> Points:
    X = np.column_stack(columns).astype(float)
    return (X - X.mean(axis=0)) / X.std(axis=0)


def groups(
    rng: Rng,
    sizes: Sequence[int],
    m: int,
    apart: float,
    spreads: ArrayLike = 1,
    noise: Noise | None = None,
) -> Table:
    """Groups in m features, each placed `apart` from an earlier one and no nearer to any other."""
    centers = [np.zeros(m)]
    while len(centers) < len(sizes):
        step = rng.normal(size=m)
        new = centers[rng.integers(len(centers))] + apart * step / np.linalg.norm(step)
        if np.linalg.norm(centers - new, axis=1).min() > 0.999 * apart:
            centers.append(new)
    labels = np.repeat(range(len(sizes)), sizes)
    offsets = (noise or rng.standard_normal)((len(labels), m))
    spread = np.broadcast_to(spreads, len(sizes))[labels, None]
    return np.array(centers)[labels] + spread * offsets, len(sizes)


def some(rng: Rng, size: int, most: int = 6) -> list[int]:
    """From 2 to `most` group sizes, each within a third of `size`."""
    return rng.integers(size * 2 // 3, size * 4 // 3, rng.integers(2, most + 1)).tolist()


def one_hot(rng: Rng, n: int, levels: int) -> Points:
    return np.eye(levels)[rng.integers(levels, size=n)]


def stack(*parts: Points) -> Table:
    """Each part is one group."""
    return np.vstack(parts).astype(float), len(parts)


def standard(table: Table) -> Table:
    return scaled(table[0]), table[1]


def zero_to_one(table: Table) -> Table:
    X, k = table
    return (X - X.min(axis=0)) / np.ptp(X, axis=0), k


def unit_rows(table: Table) -> Table:
    X, k = table
    return X / np.linalg.norm(X, axis=1, keepdims=True), k


def logged(table: Table) -> Table:
    return np.log1p(table[0]), table[1]


def rounded(table: Table) -> Table:
    return table[0].round(), table[1]


def directions(table: Table) -> Table:
    X = table[0] + 1
    return X / np.linalg.norm(X, axis=1, keepdims=True), table[1]


def mixed(rng: Rng, table: Table) -> Table:
    """Every new feature is a random blend of the old ones."""
    X, k = table
    return scaled(X @ rng.normal(size=(X.shape[1], X.shape[1] + 2))), k


def beside(table: Table, columns: Points) -> Table:
    return np.column_stack([table[0], columns]), table[1]


def lifted(rng: Rng, table: Table, m: int, noise: float) -> Table:
    """The table turned at random into m features, with noise in all of them."""
    X, k = table
    axes = np.linalg.qr(rng.normal(size=(m, X.shape[1]))).Q
    return rng.normal(X @ axes.T, noise), k


def with_strays(rng: Rng, table: Table, n: int, reach: float) -> Table:
    """Add n lone rows, scattered `reach` times as widely as the table."""
    X, k = table
    strays = rng.normal(X.mean(axis=0), reach * X.std(axis=0), (n, X.shape[1]))
    return np.vstack([X, strays]), k


def with_gaps_filled(rng: Rng, table: Table, share: float) -> Table:
    """A share of the cells went missing and now hold their column's mean."""
    X, k = table
    return np.where(rng.random(X.shape) < share, X.mean(axis=0), X), k


def correlated(rng: Rng, shape: tuple[int, int], rho: float) -> Points:
    """Standard normal columns, any two with correlation rho."""
    return rho**0.5 * rng.normal(size=(shape[0], 1)) + (1 - rho) ** 0.5 * rng.normal(size=shape)


def heavy(rng: Rng, shape: tuple[int, int], df: float) -> Points:
    """Student's t, with tails equally heavy in every direction."""
    return rng.normal(size=shape) / np.sqrt(rng.chisquare(df, (shape[0], 1)) / df)


def shell(rng: Rng, shape: tuple[int, int], radius: float, noise: float) -> Points:
    X = rng.normal(size=shape)
    return rng.normal(radius * X / np.linalg.norm(X, axis=1, keepdims=True), noise)


def ball(rng: Rng, shape: tuple[int, int]) -> Points:
    return shell(rng, shape, 1, 0) * rng.random((shape[0], 1)) ** (1 / shape[1])


def along(rng: Rng, n: int, corners: ArrayLike, noise: float) -> Points:
    """Rows spread evenly along the path through the corners."""
    path = np.asarray(corners, float)
    length = np.r_[0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum()]
    at = rng.uniform(0, length[-1], n)
    return rng.normal(np.column_stack([np.interp(at, length, x) for x in path.T]), noise)


def arc(start: float, stop: float, radius: float, growth: float = 0) -> Points:
    """Corners of an arc, measured in turns. Its radius gains `growth` from end to end."""
    angle = 2 * np.pi * np.linspace(start, stop, 200)
    radii = np.linspace(radius, radius + growth, 200)
    return np.column_stack([radii * np.cos(angle), radii * np.sin(angle)])


def placed(rng: Rng, sizes: Sequence[int], centers: ArrayLike, spreads: ArrayLike = 1) -> Table:
    """Normal groups. Spreads may differ by feature (a row), by group (a column) or by both."""
    sds = np.broadcast_to(spreads, np.shape(centers))
    return stack(*(rng.normal(c, s, (n, len(s))) for n, c, s in zip(sizes, centers, sds)))


def profiles(rng: Rng, k: int, m: int, levels: Sequence[float]) -> Points:
    """k rows of m levels: of 200 random tries, the one whose closest two rows differ most."""
    tries = rng.choice(levels, (200, k, m))
    a, b = np.triu_indices(k, 1)
    return tries[np.linalg.norm(tries[:, a] - tries[:, b], axis=2).min(axis=1).argmax()]


def habits(
    rng: Rng,
    sizes: Sequence[int],
    m: int,
    levels: Sequence[float],
    draw: Callable[[Points], Points],
) -> Table:
    """Each group has its own level in each of m columns, and `draw` turns levels into values."""
    rows = profiles(rng, len(sizes), m, levels)
    return stack(*(draw(np.tile(row, (n, 1))) for n, row in zip(sizes, rows)))


def tilted(rng: Rng, sizes: Sequence[int], axes: Sequence[float], apart: float) -> Table:
    """Ovals with the same axes, each turned its own way."""
    m = len(axes)

    def turned(_: tuple[int, int]) -> Points:
        turns = np.linalg.qr(rng.normal(size=(len(sizes), m, m))).Q
        return np.vstack([rng.normal(0, axes, (n, m)) @ turn for n, turn in zip(sizes, turns)])

    return groups(rng, sizes, m, apart, noise=turned)


def drawn(rng: Rng, n: int, strokes: Sequence[ArrayLike], width: float) -> Points:
    """Rows that fill the strokes of a broad pen evenly, with no pile-up where strokes meet."""
    paths = [np.asarray(stroke, float) for stroke in strokes]
    starts = np.vstack([path[:-1] for path in paths])
    steps = np.vstack([np.diff(path, axis=0) for path in paths])
    corners = np.vstack(paths)
    X = corners[:0]
    while len(X) < n:
        tries = rng.uniform(corners.min(axis=0) - width, corners.max(axis=0) + width, (n, 2))
        offsets = tries[:, None] - starts
        share = ((offsets * steps).sum(axis=2) / (steps**2).sum(axis=1)).clip(0, 1)
        distance = np.linalg.norm(offsets - share[..., None] * steps, axis=2).min(axis=1)
        X = np.vstack([X, tries[distance < width / 2]])
    return X[:n]


def comb(teeth: Sequence[float], back: float, tips: float) -> list[ArrayLike]:
    """Strokes of a comb with an upright tooth at each given place."""
    return [[(teeth[0], back), (teeth[-1], back)], *([(x, back), (x, tips)] for x in teeth)]
