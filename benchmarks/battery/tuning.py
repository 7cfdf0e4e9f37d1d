"""The kinds of table on which `choose_k`'s constants were set."""

from collections.abc import Sequence

import numpy as np

from benchmarks.battery.parts import (
    Kind,
    Table,
    along,
    arc,
    ball,
    beside,
    comb,
    correlated,
    directions,
    drawn,
    groups,
    habits,
    heavy,
    lifted,
    mixed,
    one_hot,
    placed,
    rounded,
    scaled,
    shell,
    some,
    stack,
    standard,
    tilted,
    with_gaps_filled,
)
from kmeans_edu.core.vocabulary import Points, Rng
from kmeans_edu.data.datasets import rings, stretched


def spending(rng: Rng, n: int, m: int, zeros: float) -> Points:
    return scaled(np.log1p(rng.lognormal(4, 1, (n, m)) * (rng.random((n, m)) > zeros)))


def with_ages(rng: Rng) -> Table:
    X, k = groups(rng, [100] * 3, 2, 400)
    return np.column_stack([X, rng.uniform(18, 80, 300)]), k


def with_categories(rng: Rng) -> Table:
    X, k = groups(rng, [80] * 3, 3, 8)
    return np.hstack([scaled(X), *(one_hot(rng, 240, c) / 2**0.5 for c in (2, 4))]), k


def with_outliers(rng: Rng) -> Table:
    X, k = groups(rng, some(rng, 100, 4), 3, 8)
    return np.vstack([X, rng.normal(0, 20, (4, 3))]), k


def with_background(rng: Rng) -> Table:
    X, k = groups(rng, some(rng, 120, 5), 2, 8)
    return np.vstack([X, rng.uniform(X.min(axis=0), X.max(axis=0), (len(X) // 10, 2))]), k


def with_idle_columns(rng: Rng) -> Table:
    X, k = groups(rng, some(rng, 120, 4), 3, 8)
    return scaled(X, rng.normal(size=(len(X), 3))), k


def families(rng: Rng) -> Table:
    (A, a), (B, b) = (groups(rng, some(rng, 60, 3), 2, 7) for _ in range(2))
    return np.vstack([A, B + 60]), a + b


def ovals(rng: Rng) -> Table:
    def oval(shape: tuple[int, int]) -> Points:
        return rng.normal(size=shape) * (2, 1, 0.5) @ np.linalg.qr(rng.normal(size=(3, 3))).Q

    return groups(rng, some(rng, 120, 4), 3, 10, noise=oval)


def survey(rng: Rng) -> Table:
    """Three kinds of people answer twelve questions from 1 to 5."""
    views = np.array([rng.permutation([1.5, 3, 4.5]) for _ in range(12)]).T
    return (views[rng.integers(3, size=300)] + rng.normal(0, 0.8, (300, 12))).round().clip(1, 5), 3


def ballots(rng: Rng) -> Table:
    """Two parties vote on 16 questions, and one vote in ten breaks ranks."""
    line = rng.integers(2, size=(300, 1)) ^ rng.integers(2, size=16)
    return (line ^ (rng.random((300, 16)) < 0.1)).astype(float), 2


def word_counts(rng: Rng) -> Table:
    """Texts of 25 words on four topics, scaled to length 1."""
    topics = 0.6 * rng.dirichlet([0.1] * 500, 4) + 0.4 / 500
    X = rng.multinomial(25, topics[np.arange(300) % 4])
    return X / np.linalg.norm(X, axis=1, keepdims=True), 4


def moons(rng: Rng) -> Table:
    angle = rng.uniform(0, np.pi, 600)
    X = np.column_stack([np.cos(angle), np.sin(angle)])
    X[300:] = (1, 0.5) - X[300:]
    return X + rng.normal(0, 0.06, X.shape), 2


def stripes(rng: Rng) -> Table:
    X = np.column_stack([rng.uniform(0, 30, 600), rng.normal(7 * rng.integers(2, size=600), 0.7)])
    return X, 2


def bars(rng: Rng) -> Table:
    X, k = groups(rng, [250] * 3, 2, 8)
    return np.column_stack([X, rng.uniform(0, 20, 750)]), k


def c_round_a_blob(rng: Rng) -> Table:
    angle = rng.uniform(0, 1.5 * np.pi, 400)
    X = np.vstack([10 * np.column_stack([np.cos(angle), np.sin(angle)]), np.zeros((150, 2))])
    return X + rng.normal(size=X.shape), 2


def banana(rng: Rng) -> Table:
    x = rng.normal(size=500)
    return np.column_stack([2 * x, x**2]) + rng.normal(0, 0.4, (500, 2)), 1


def helix(rng: Rng) -> Table:
    turn = rng.uniform(0, 2 * np.pi, 500)
    X = np.column_stack([np.cos(turn), np.sin(turn), turn / 3])
    return X + rng.normal(0, 0.12, X.shape), 1


def waves(rng: Rng) -> Table:
    x = rng.uniform(0, 12, 600)
    return np.column_stack([x, np.sin(x) + rng.normal(5 * rng.integers(2, size=600), 0.3)]), 2


def bar_and_blobs(rng: Rng) -> Table:
    bar = np.column_stack([rng.uniform(-12, 12, 300), np.zeros(300)])
    X = np.vstack([bar, np.repeat([(-5, 7), (5, -7)], 80, axis=0)])
    return X + rng.normal(size=X.shape), 3


def with_ratings(rng: Rng) -> Table:
    X, k = groups(rng, some(rng, 100, 4), 4, 8)
    return scaled(X, rng.integers(1, 6, (len(X), 2))), k


def baskets(rng: Rng) -> Table:
    """Three kinds of shopper buy from nine shelves."""
    habits = np.array([rng.permutation([2, 6, 14]) for _ in range(9)]).T
    return scaled(np.log1p(rng.poisson(habits[rng.integers(3, size=360)]))), 3


def pictures(rng: Rng, sizes: Sequence[int]) -> Table:
    """Grey 8 × 8 pictures. Each group has its own bright row and bright column."""
    lines = (rng.permutation(np.eye(8)) for _ in range(2))
    crosses = [np.maximum.outer(row, column).ravel() for row, column in zip(*lines)]
    return stack(*(rng.normal(c, 0.4, (n, 64)).clip(0, 1) for n, c in zip(sizes, crosses)))


def wave(rng: Rng) -> Points:
    x = rng.uniform(0, 10, 500)
    return rng.normal(np.column_stack([x, np.sin(x)]), 0.2)


def bowl(rng: Rng, n: int, radius: float, noise: float) -> Points:
    X = shell(rng, (n, 3), radius, 0)
    return rng.normal(np.c_[X[:, :2], -np.abs(X[:, 2])], noise)


def trefoil() -> Points:
    """Corners of the simplest knot."""
    t = np.linspace(0, 2 * np.pi, 300)
    return np.c_[np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), np.sin(3 * t)]


def tangle() -> Points:
    t = np.linspace(0, 2 * np.pi, 400)
    return np.c_[np.sin(2 * t), np.sin(3 * t + 0.4), np.cos(5 * t)]


def ripples() -> Points:
    t = np.linspace(0, 5 * np.pi, 400)
    return np.c_[t, 3 * np.sin(t)]


def hollow_box(rng: Rng) -> Points:
    X = rng.uniform(-1, 1, (1200, 3))
    return rng.normal(X / abs(X).max(axis=1, keepdims=True) * (3, 4, 6), 0.2)


E = [[(6, 0), (0, 0), (0, 12), (6, 12)], [(0, 6), (6, 6)]]
H = [[(0, 0), (0, 12)], [(7, 0), (7, 12)], [(0, 6), (7, 6)]]
N = np.array([(0, 0), (0, 10), (8, 0), (8, 10)])
U = np.array([(12, 0), (0, 0), (0, 4), (12, 4)])
W = [(0, 9), (4, 0), (8, 9), (12, 0), (16, 9)]
LATTICE = [line for x in (0, 6, 12) for line in ([(x, 0), (x, 12)], [(0, x), (12, x)])]
MEANDER = [(4 * i, y) for i in range(5) for y in ((0, 10), (10, 0))[i % 2]]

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
    "one column of incomes": lambda r: (r.lognormal(10, 0.8, (300, 1)), 1),
    "yearly floods, 250 × 3": lambda r: (scaled(r.gumbel(size=(250, 3))), 1),
    "one widening fan": lambda r: (
        scaled(r.gamma(4, size=(450, 1)) * r.normal(1, (0.05, 0.35), (450, 2))),
        1,
    ),
    "daily returns of 25 shares": lambda r: (
        scaled(heavy(r, (500, 25), 4) @ (np.eye(25) + 0.15)),
        1,
    ),
    "one filled disc": lambda r: (ball(r, (600, 2)), 1),
    "sizes of errors, 180 × 3": lambda r: (np.abs(r.normal(0, (3, 2, 1), (180, 3))), 1),
    "two dice": lambda r: (r.integers(1, 7, (500, 2)).astype(float), 1),
    "heights and shoe sizes": lambda r: rounded(
        (correlated(r, (400, 2), 0.7) * (3, 1.2) + (66, 8), 1)
    ),
    "one column of counts": lambda r: (r.poisson(4, (600, 1)).astype(float), 1),
    "signals cut off at zero": lambda r: (correlated(r, (250, 32), 0.3).clip(0), 1),
    "four near copies of a column": lambda r: (r.normal(r.random((220, 1)), 0.03, (220, 4)), 1),
    "one hollow ball": lambda r: (shell(r, (600, 3), 4, 0.25), 1),
    "one horseshoe in 12 features": lambda r: lifted(
        r, (along(r, 300, arc(0, 0.7, 5), 0.5), 1), 12, 0.3
    ),
    "one tilted oval, 3,000 × 2": lambda r: (correlated(r, (3000, 2), 0.8), 1),
    "two groups of 20": lambda r: groups(r, [20, 20], 2, 6.5),
    "five groups in a row": lambda r: placed(r, [90] * 5, np.outer(range(5), (4, 4, 1.5))),
    "eight corners of a cube": lambda r: placed(
        r, [45] * 8, 6.5 * np.array([*np.ndindex(2, 2, 2)])
    ),
    "short waits and long waits": lambda r: rounded(
        placed(r, [100, 170], [[53], [81]], [[4.5], [5.5]])
    ),
    "1,500 and 30": lambda r: groups(r, [1500, 30], 3, 8),
    "a crowd and five small groups": lambda r: groups(
        r, [450, 25, 25, 25, 25, 25], 3, 11, [1.5, 1, 1, 1, 1, 1]
    ),
    "larger groups are wider": lambda r: groups(r, [30, 70, 150, 350], 4, 10, [0.5, 0.9, 1.4, 2]),
    "unequal spreads in 30 features": lambda r: groups(r, [80] * 4, 30, 11, [0.6, 0.9, 1.2, 1.5]),
    "five ovals turned every way": lambda r: tilted(r, [90] * 5, (2, 0.7), 10),
    "groups that share a size factor": lambda r: standard(
        groups(r, [130, 70, 110], 12, 8, noise=lambda s: correlated(r, s, 0.5))
    ),
    "gamma groups in 15 features": lambda r: standard(habits(r, [70] * 5, 15, (3, 12), r.gamma)),
    "four discs that nearly touch": lambda r: groups(
        r, [150] * 4, 2, 2.5, noise=lambda s: ball(r, s)
    ),
    "raw counts at three sites": lambda r: habits(r, [100, 80, 60], 4, (4, 24), r.poisson),
    "fans and critics, five ratings": lambda r: stack(
        *(1 + r.binomial(4, p, (n, 5)) for p, n in ((0.82, 260), (0.2, 110)))
    ),
    "four illnesses, yes or no": lambda r: habits(
        r, [120, 90, 60, 40], 30, (0.1, 0.85), lambda p: r.binomial(1, p)
    ),
    "two useful columns in 22": lambda r: beside(
        groups(r, [100] * 4, 2, 7.5), r.normal(size=(400, 20))
    ),
    "groups and a region code": lambda r: beside(groups(r, [90] * 5, 3, 7), one_hot(r, 450, 6)),
    "groups with gaps filled in": lambda r: with_gaps_filled(r, groups(r, [90] * 4, 12, 8), 0.04),
    "pictures of five crosses": lambda r: pictures(r, [70] * 5),
    "three faint groups in 50 features": lambda r: groups(r, [200] * 3, 50, 6.8),
    "a T with a gap": lambda r: stack(
        along(r, 250, [(-10, 0), (10, 0)], 0.6), along(r, 200, [(0, -3.2), (0, -20)], 0.6)
    ),
    "two trends with different slopes": lambda r: standard(
        stack(along(r, 260, [(0, 0), (20, 4)], 0.6), along(r, 200, [(0, 5), (20, 20)], 0.6))
    ),
    "a large moon and a small one": lambda r: stack(
        along(r, 380, arc(0, 0.5, 8), 0.55),
        along(r, 120, arc(0.5, 1, 4.5) + np.array([7.5, 2]), 0.45),
    ),
    "two zigzags": lambda r: stack(
        *(along(r, 280, [(5 * i, y + 4 * (i % 2)) for i in range(5)], 0.6) for y in (0, 5))
    ),
    "a blob inside a ring": lambda r: stack(r.normal(size=(150, 2)), shell(r, (350, 2), 6.5, 0.6)),
    "two linked rings": lambda r: stack(
        *(
            along(r, 280, arc(0, 1, 4) @ np.eye(3)[[0, axis]] + (x, 0, 0), 0.4)
            for axis, x in ((1, 0), (2, 4))
        )
    ),
    "one S": lambda r: (
        along(r, 500, np.vstack([arc(0, 0.75, 3), arc(0.25, -0.5, 3) - (0, 6)]), 0.45),
        1,
    ),
    "one rolled sheet": lambda r: beside(
        (along(r, 750, arc(0, 1.25, 4, 8), 0.4), 1), r.uniform(0, 10, 750)
    ),
    "one thick L": lambda r: (along(r, 500, [(0, 8), (0, 0), (8, 0)], 0.9), 1),
    "one ring": lambda r: (shell(r, (500, 2), 5, 0.5), 1),
    "two long parallel ovals": lambda r: placed(r, [250, 250], [(0, 0), (0, 6.5)], (6, 1)),
    "four lanes": lambda r: stack(
        *(along(r, 170, [(0, y), (20, y)], 0.6) for y in (0, 3.5, 7, 10.5))
    ),
    "three spokes": lambda r: stack(
        *(
            along(r, 160, np.outer((2, 15), way), 0.6)
            for way in ((0, 1), (0.87, -0.5), (-0.87, -0.5))
        )
    ),
    "two rods that pass in space": lambda r: placed(
        r, [220, 220], [(0, 0, 0), (0, 0, 5)], [(5, 0.7, 0.7), (0.7, 5, 0.7)]
    ),
    "three rods in 20 features": lambda r: lifted(
        r, stack(*(along(r, 150, [(0, y), (18, y)], 0.4) for y in (0, 5, 10))), 20, 0.4
    ),
    "two spirals": lambda r: stack(
        *(along(r, 380, side * arc(0, 1.1, 2, 8), 0.3) for side in (1, -1))
    ),
    "a rainbow of three arcs": lambda r: stack(
        *(along(r, 25 * radius, arc(0, 0.5, radius), 0.5) for radius in (5, 8, 11))
    ),
    "two eyes and a smile": lambda r: stack(
        r.normal((-3, 3), 0.7, (70, 2)),
        r.normal((3, 3), 0.7, (70, 2)),
        along(r, 240, arc(0.55, 0.95, 6), 0.45),
    ),
    "two brackets in 8 features": lambda r: lifted(
        r, stack(*(along(r, 200, arc(t, t + 0.36, 7), 0.4) for t in (0, 0.5))), 8, 0.3
    ),
    "a double helix": lambda r: stack(
        *(along(r, 300, np.c_[arc(t, t + 1.2, 3), np.linspace(0, 12, 200)], 0.35) for t in (0, 0.5))
    ),
    "a target with two rings": lambda r: stack(
        r.normal(0, 0.6, (80, 2)), shell(r, (250, 2), 4, 0.35), shell(r, (450, 2), 8, 0.35)
    ),
    "a core inside a hollow ball": lambda r: stack(
        r.normal(size=(150, 3)), shell(r, (600, 3), 7, 0.4)
    ),
    "three blobs inside a frame": lambda r: stack(
        along(r, 520, [(-12, -6), (12, -6), (12, 6), (-12, 6), (-12, -6)], 0.4),
        *(r.normal((x, 0), 0.8, (70, 2)) for x in (-6, 0, 6)),
    ),
    "two rings side by side": lambda r: stack(
        shell(r, (280, 2), 4, 0.35), shell(r, (220, 2), 3, 0.35) + np.array([9.2, 0])
    ),
    "one thin C": lambda r: (along(r, 300, arc(0, 0.75, 1), 0.08), 1),
    "one ring of 2,000": lambda r: (shell(r, (2000, 2), 1, 0.15), 1),
    "one ring in 10 features": lambda r: lifted(r, (shell(r, (500, 2), 1, 0), 1), 10, 0.1),
    "one V": lambda r: (along(r, 400, [(-1, 1.5), (0, 0), (1, 1.5)], 0.06), 1),
    "one wave": lambda r: (wave(r), 1),
    "one folded sheet": lambda r: beside(
        (along(r, 600, np.vstack([arc(0, 0.75, 1), arc(0.25, -0.5, 1) - (0, 2)]), 0.05), 1),
        r.uniform(0, 2, 600),
    ),
    "uniform, 40 × 2": lambda r: (r.random((40, 2)), 1),
    "uniform, 60 × 1": lambda r: (r.random((60, 1)), 1),
    "two groups of 30 and their code": lambda r: standard(
        beside(groups(r, [30, 30], 2, 9), np.repeat([1, 2], 30))
    ),
    "a coin and a normal column": lambda r: (scaled(r.normal(size=2000), r.random(2000) < 0.3), 1),
    "one comb": lambda r: (drawn(r, 1000, comb((0, 5, 10, 15), 0, 10), 1.8), 1),
    "one knot": lambda r: (along(r, 900, trefoil(), 0.14), 1),
    "one sheet folded like a W": lambda r: beside(
        (drawn(r, 1100, [W], 1.2), 1),
        r.uniform(0, 8, 1100),
    ),
    "one E": lambda r: (drawn(r, 500, E, 1.6), 1),
    "one H": lambda r: (drawn(r, 400, H, 1.5), 1),
    "one N of 200": lambda r: (along(r, 200, N, 0.35), 1),
    "one U": lambda r: (along(r, 400, U, 0.4), 1),
    "one U of 3,000": lambda r: (along(r, 3000, U * (1, 1.5), 0.5), 1),
    "one W in 12 features": lambda r: lifted(r, (along(r, 500, W, 0.3), 1), 12, 0.25),
    "one meander": lambda r: (along(r, 900, MEANDER, 0.4), 1),
    "one spiral": lambda r: (along(r, 800, arc(0, 2.2, 2, 9), 0.35), 1),
    "one coil": lambda r: (along(r, 900, np.c_[arc(0, 3, 3), np.linspace(0, 12, 200)], 0.3), 1),
    "one lattice": lambda r: (drawn(r, 1500, LATTICE, 1.3), 1),
    "one tangle": lambda r: (along(r, 1200, tangle(), 0.05), 1),
    "one walk": lambda r: (along(r, 1000, r.normal(0, 3, (10, 3)).cumsum(axis=0), 0.25), 1),
    "one rippled sheet": lambda r: beside(
        (along(r, 2000, ripples(), 0.25), 1), r.uniform(0, 8, 2000)
    ),
    "one gutter": lambda r: beside((along(r, 700, U * (0.75, 1.5), 0.3), 1), r.uniform(0, 7, 700)),
    "one hollow box": lambda r: (hollow_box(r), 1),
    "an E and an N": lambda r: stack(
        drawn(r, 500, E, 1.6), along(r, 400, N * (1, 1.2) + (11, 0), 0.4)
    ),
    "two U's": lambda r: stack(*(along(r, 400, U + np.r_[0, y], 0.4) for y in (0, 9))),
    "two folded sheets": lambda r: stack(
        *(np.c_[along(r, 700, W, 0.35), r.uniform(z, z + 8, 700)] for z in (0, 12))
    ),
    "a bowl inside a bowl": lambda r: stack(bowl(r, 350, 4, 0.35), bowl(r, 850, 6.8, 0.35)),
    "two shells": lambda r: stack(shell(r, (400, 3), 3, 0.25), shell(r, (1100, 3), 6.5, 0.25)),
    "two pipes": lambda r: stack(
        *(np.c_[shell(r, (n, 2), a, 0.25), r.uniform(0, 8, n)] for n, a in ((400, 2.5), (800, 5.5)))
    ),
    "three sheets": lambda r: stack(
        *(np.c_[r.uniform(0, 10, (350, 2)), r.normal(z, 0.3, 350)] for z in (0, 3, 6))
    ),
}
