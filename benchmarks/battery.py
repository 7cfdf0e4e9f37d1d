"""Simulated tables whose number of groups is known. Each kind draws one from a random generator.

`choose_k`'s constants were set on TUNING. HELD_OUT is for reporting: do not tune on it.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.core.vocabulary import Points, Rng
from kmeans_edu.data.datasets import rings, stretched

Kind = Callable[[Rng], tuple[Points, int]]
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
) -> tuple[Points, int]:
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


def spending(rng: Rng, n: int, m: int, zeros: float) -> Points:
    return scaled(np.log1p(rng.lognormal(4, 1, (n, m)) * (rng.random((n, m)) > zeros)))


def with_ages(rng: Rng) -> tuple[Points, int]:
    X, k = groups(rng, [100] * 3, 2, 400)
    return np.column_stack([X, rng.uniform(18, 80, 300)]), k


def with_categories(rng: Rng) -> tuple[Points, int]:
    X, k = groups(rng, [80] * 3, 3, 8)
    return np.hstack([scaled(X), *(one_hot(rng, 240, c) / 2**0.5 for c in (2, 4))]), k


def with_outliers(rng: Rng) -> tuple[Points, int]:
    X, k = groups(rng, some(rng, 100, 4), 3, 8)
    return np.vstack([X, rng.normal(0, 20, (4, 3))]), k


def with_background(rng: Rng) -> tuple[Points, int]:
    X, k = groups(rng, some(rng, 120, 5), 2, 8)
    return np.vstack([X, rng.uniform(X.min(axis=0), X.max(axis=0), (len(X) // 10, 2))]), k


def with_idle_columns(rng: Rng) -> tuple[Points, int]:
    X, k = groups(rng, some(rng, 120, 4), 3, 8)
    return scaled(X, rng.normal(size=(len(X), 3))), k


def families(rng: Rng) -> tuple[Points, int]:
    (A, a), (B, b) = (groups(rng, some(rng, 60, 3), 2, 7) for _ in range(2))
    return np.vstack([A, B + 60]), a + b


def ovals(rng: Rng) -> tuple[Points, int]:
    def oval(shape: tuple[int, int]) -> Points:
        return rng.normal(size=shape) * (2, 1, 0.5) @ np.linalg.qr(rng.normal(size=(3, 3))).Q

    return groups(rng, some(rng, 120, 4), 3, 10, noise=oval)


def survey(rng: Rng) -> tuple[Points, int]:
    """Three kinds of people answer twelve questions from 1 to 5."""
    views = np.array([rng.permutation([1.5, 3, 4.5]) for _ in range(12)]).T
    return (views[rng.integers(3, size=300)] + rng.normal(0, 0.8, (300, 12))).round().clip(1, 5), 3


def ballots(rng: Rng) -> tuple[Points, int]:
    """Two parties vote on 16 questions, and one vote in ten breaks ranks."""
    line = rng.integers(2, size=(300, 1)) ^ rng.integers(2, size=16)
    return (line ^ (rng.random((300, 16)) < 0.1)).astype(float), 2


def word_counts(rng: Rng) -> tuple[Points, int]:
    """Texts of 25 words on four topics, scaled to length 1."""
    topics = 0.6 * rng.dirichlet([0.1] * 500, 4) + 0.4 / 500
    X = rng.multinomial(25, topics[np.arange(300) % 4])
    return X / np.linalg.norm(X, axis=1, keepdims=True), 4


def rounded(table: tuple[Points, int]) -> tuple[Points, int]:
    return table[0].round(), table[1]


def directions(table: tuple[Points, int]) -> tuple[Points, int]:
    X = table[0] + 1
    return X / np.linalg.norm(X, axis=1, keepdims=True), table[1]


def moons(rng: Rng) -> tuple[Points, int]:
    angle = rng.uniform(0, np.pi, 600)
    X = np.column_stack([np.cos(angle), np.sin(angle)])
    X[300:] = (1, 0.5) - X[300:]
    return X + rng.normal(0, 0.06, X.shape), 2


def stripes(rng: Rng) -> tuple[Points, int]:
    X = np.column_stack([rng.uniform(0, 30, 600), rng.normal(7 * rng.integers(2, size=600), 0.7)])
    return X, 2


def bars(rng: Rng) -> tuple[Points, int]:
    X, k = groups(rng, [250] * 3, 2, 8)
    return np.column_stack([X, rng.uniform(0, 20, 750)]), k


def c_round_a_blob(rng: Rng) -> tuple[Points, int]:
    angle = rng.uniform(0, 1.5 * np.pi, 400)
    X = np.vstack([10 * np.column_stack([np.cos(angle), np.sin(angle)]), np.zeros((150, 2))])
    return X + rng.normal(size=X.shape), 2


def banana(rng: Rng) -> tuple[Points, int]:
    x = rng.normal(size=500)
    return np.column_stack([2 * x, x**2]) + rng.normal(0, 0.4, (500, 2)), 1


def helix(rng: Rng) -> tuple[Points, int]:
    turn = rng.uniform(0, 2 * np.pi, 500)
    X = np.column_stack([np.cos(turn), np.sin(turn), turn / 3])
    return X + rng.normal(0, 0.12, X.shape), 1


def waves(rng: Rng) -> tuple[Points, int]:
    x = rng.uniform(0, 12, 600)
    return np.column_stack([x, np.sin(x) + rng.normal(5 * rng.integers(2, size=600), 0.3)]), 2


def bar_and_blobs(rng: Rng) -> tuple[Points, int]:
    bar = np.column_stack([rng.uniform(-12, 12, 300), np.zeros(300)])
    X = np.vstack([bar, np.repeat([(-5, 7), (5, -7)], 80, axis=0)])
    return X + rng.normal(size=X.shape), 3


def mixed(rng: Rng, table: tuple[Points, int]) -> tuple[Points, int]:
    """Every new feature is a random blend of the old ones."""
    X, k = table
    return scaled(X @ rng.normal(size=(X.shape[1], X.shape[1] + 2))), k


def with_ratings(rng: Rng) -> tuple[Points, int]:
    X, k = groups(rng, some(rng, 100, 4), 4, 8)
    return scaled(X, rng.integers(1, 6, (len(X), 2))), k


def baskets(rng: Rng) -> tuple[Points, int]:
    """Three kinds of shopper buy from nine shelves."""
    habits = np.array([rng.permutation([2, 6, 14]) for _ in range(9)]).T
    return scaled(np.log1p(rng.poisson(habits[rng.integers(3, size=360)]))), 3


TUNING: dict[str, Kind] = {
    "exponential, 160 × 5": lambda r: (r.exponential(size=(160, 5)) - 1, 1),
    "lognormal, 400 × 3": lambda r: (r.lognormal(size=(400, 3)), 1),
    "normal, 30 × 60": lambda r: (r.normal(size=(30, 60)), 1),
    "two normal columns and a coin": lambda r: (
        scaled(r.normal(size=(300, 2)), r.integers(1, 3, 300)),
        1,
    ),
    "spending, 30% zeros": lambda r: (spending(r, 400, 3, 0.3), 1),
    "uniform square": lambda r: (r.random((300, 2)), 1),
    "uniform line": lambda r: (r.random((200, 1)), 1),
    "normal, 1,000 × 10": lambda r: (r.normal(size=(1000, 10)), 1),
    "unrelated ratings": lambda r: (r.integers(1, 6, (400, 3)).astype(float), 1),
    "900 and 100, 6 sd apart": lambda r: groups(r, [900, 100], 2, 6),
    "300, 80 and 20, 10 sd apart": lambda r: groups(r, [300, 80, 20], 5, 10),
    "far groups with even ages": with_ages,
    "round groups, 5 sd apart": lambda r: groups(r, some(r, 100, 8), 2, 5),
    "groups of 15, 8 sd apart": lambda r: groups(r, some(r, 15, 4), 3, 8),
    "groups in 100 features": lambda r: groups(r, some(r, 60), 100, 9),
    "spreads of 0.5 to 2": lambda r: groups(r, [150] * 3, 2, 9, [0.5, 1, 2]),
    "groups and far outliers": with_outliers,
    "groups and unrelated categories": with_categories,
    "groups within families": families,
    "survey answers": survey,
    "two moons": moons,
    "two stripes": stripes,
    "two rings": lambda r: (rings(seed=r)[0], 2),
    "uniform, 4,000 × 3": lambda r: (r.random((4000, 3)), 1),
    "unrelated categories": lambda r: (np.hstack([one_hot(r, 600, c) for c in (2, 3, 5)]), 1),
    "word counts": word_counts,
    "heavy tails, 500 × 4": lambda r: (r.standard_t(3, (500, 4)), 1),
    "Pareto, 1,000 × 2": lambda r: (r.pareto(2, (1000, 2)), 1),
    "correlated normal, 300 × 6": lambda r: (r.normal(size=(300, 6)) @ r.normal(size=(6, 6)), 1),
    "uniform, 600 × 8": lambda r: (r.random((600, 8)), 1),
    "uniform strip": lambda r: (r.random((400, 2)) * (8, 1), 1),
    "normal, 20 × 2": lambda r: (r.normal(size=(20, 2)), 1),
    "normal, 150 × 400": lambda r: (r.normal(size=(150, 400)), 1),
    "shares of a whole": lambda r: (r.dirichlet([1] * 4, 400), 1),
    "unrelated counts": lambda r: (scaled(r.poisson([0.5, 1, 3, 8], (500, 4))), 1),
    "four coins": lambda r: (r.integers(2, size=(400, 4)).astype(float), 1),
    "groups on a line": lambda r: groups(r, some(r, 80, 5), 1, 6),
    "groups in 8 features, 5 sd apart": lambda r: groups(r, some(r, 100), 8, 5),
    "large groups, 4 sd apart": lambda r: groups(r, some(r, 400, 4), 3, 4),
    "nine groups of 40": lambda r: groups(r, [40] * 9, 4, 7),
    "500, 200, 60 and 30, 8 sd apart": lambda r: groups(r, [500, 200, 60, 30], 3, 8),
    "skewed groups": lambda r: groups(r, some(r, 120, 4), 4, 7, noise=r.standard_exponential),
    "heavy-tailed groups": lambda r: groups(
        r, some(r, 120, 4), 3, 9, noise=lambda shape: r.standard_t(3, shape)
    ),
    "oval groups": ovals,
    "groups on a background": with_background,
    "groups and idle columns": with_idle_columns,
    "rounded groups": lambda r: rounded(groups(r, some(r, 100, 4), 2, 7)),
    "unit vectors, 256 features": lambda r: directions(groups(r, some(r, 60), 256, 14)),
    "yes-or-no ballots": ballots,
    "three bars": bars,
    "a C round a blob": c_round_a_blob,
    "three slanting stripes": lambda r: (stretched(seed=r)[0], 3),
}
HELD_OUT: dict[str, Kind] = {
    "one banana": banana,
    "one helix": helix,
    "one long oval, 300 × 3": lambda r: (r.normal(size=(300, 3)) * (8, 1, 0.3), 1),
    "gamma, 120 × 12": lambda r: (scaled(r.gamma(2, size=(120, 12))), 1),
    "one factor behind ratings": lambda r: (
        (r.normal(3, 0.8, (400, 1)) + r.normal(0, 0.7, (400, 6))).round().clip(1, 5),
        1,
    ),
    "uniform, 80 × 2": lambda r: (r.random((80, 2)), 1),
    "two waves": waves,
    "a bar between two blobs": bar_and_blobs,
    "parallel plates": lambda r: (
        r.normal(size=(450, 3)) * (4, 4, 0.5) + np.outer(r.integers(3, size=450), (0, 0, 6)),
        3,
    ),
    "groups in blended features": lambda r: mixed(r, groups(r, some(r, 100, 4), 4, 8)),
    "groups and unrelated ratings": with_ratings,
    "square groups": lambda r: groups(
        r, some(r, 100), 2, 5, noise=lambda shape: r.uniform(-1.5, 1.5, shape)
    ),
    "600 and two of 40, 7 sd apart": lambda r: groups(r, [600, 40, 40], 4, 7),
    "groups of 30 in 20 features": lambda r: groups(r, some(r, 30), 20, 8),
    "shopping baskets": baskets,
}
