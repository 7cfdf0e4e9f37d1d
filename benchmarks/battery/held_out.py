"""The kinds of table for reporting. One that leads to a change in `choose_k` moves to TUNING."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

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
    logged,
    placed,
    scaled,
    shell,
    some,
    stack,
    standard,
    tilted,
    unit_rows,
    with_strays,
    zero_to_one,
)
from kmeans_edu.core.vocabulary import Points, Rng


def texts(rng: Rng, sizes: Sequence[int], words: int, length: int) -> Table:
    """Word counts. Half of a text's words are common ones and half belong to its topic."""
    common = 1 / np.arange(5, words + 5)
    topics = (rng.dirichlet([0.2] * words, len(sizes)) + common / common.sum()) / 2
    return stack(*(rng.multinomial(length, topic, n) for n, topic in zip(sizes, topics)))


def daily_curves(rng: Rng, sizes: Sequence[int], peaks: Sequence[float]) -> Table:
    """Use by the hour. Each group peaks at its own time of day."""
    use = [np.exp(-(((np.arange(24) - peak) / 2.5) ** 2)) for peak in peaks]
    return stack(*(rng.normal(u * rng.normal(1, 0.15, (n, 1)), 0.15) for n, u in zip(sizes, use)))


def bent(rng: Rng, lengths: Points, radius: float, noise: ArrayLike) -> Points:
    """Lengths laid along a circle that leaves the origin to the right and curls upwards."""
    angle = lengths / radius
    return rng.normal(radius * np.column_stack([np.sin(angle), 1 - np.cos(angle)]), noise)


def turned(X: Points, turns: float) -> Points:
    cos, sin = np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)
    return X @ np.array([(cos, sin), (-sin, cos)])


def saddle(rng: Rng, n: int) -> Points:
    x, y = rng.normal(0, 3, (2, n))
    return np.column_stack([x, y, (x**2 - y**2) / 8])


def pulses(rng: Rng, n: int, m: int, width: float, noise: float) -> Points:
    """A row of m sensors reads one pulse, which may be anywhere away from the ends."""
    at = rng.uniform(2 * width, m - 1 - 2 * width, (n, 1))
    return rng.normal(np.exp(-0.5 * ((np.arange(m) - at) / width) ** 2), noise)


def tones(rng: Rng, n: int, m: int, cycles: int, noise: float) -> Points:
    """m readings of a sine wave that starts anywhere in its cycle. The rows form a loop."""
    return rng.normal(np.sin(2 * np.pi * (cycles * np.arange(m) / m + rng.random((n, 1)))), noise)


def fork(start: tuple[float, float], turn: float, length: float, depth: int) -> list[Points]:
    """Strokes of a branch that splits in two `depth` times."""
    x, y = arc(turn, turn, length)[0] + start
    ways = (turn - 0.1, turn + 0.1) if depth else ()
    twigs = [stroke for way in ways for stroke in fork((x, y), way, 0.75 * length, depth - 1)]
    return [np.array([start, (x, y)]), *twigs]


def river(swing: float, bends: int, length: float) -> Points:
    """Corners of a path whose heading swings from side to side by `swing` radians."""
    heading = swing * np.cos(np.linspace(0, np.pi * bends, 200))
    return length / 200 * np.c_[np.cos(heading), np.sin(heading)].cumsum(axis=0)


def doughnut(rng: Rng, n: int, radius: float, tube: float, noise: float) -> Points:
    """Rows spread evenly over the skin of a doughnut."""
    a, b = rng.uniform(0, 2 * np.pi, (2, 4 * n))
    out = radius + tube * np.cos(b)
    X = np.c_[out * np.cos(a), out * np.sin(a), tube * np.sin(b)]
    return rng.normal(X[rng.uniform(0, radius + tube, 4 * n) < out][:n], noise)


def seam() -> Points:
    """Corners of the seam of a tennis ball."""
    return np.c_[arc(0, 1, 4) + arc(0, -3, 1.6), arc(0, 2, 5)[:, 1]]


def rising(rng: Rng, n: int, m: int, noise: float) -> Points:
    """m measures switch on one after another, and each row is caught at some stage."""
    stage = rng.uniform(0, m - 1, (n, 1))
    return rng.normal(np.tanh((stage - np.arange(m)) / 1.5), noise)


def funnel(rng: Rng, n: int, narrow: float, wide: float, height: float, noise: float) -> Points:
    """Rows spread evenly over the wall of a cone that is open at both ends."""
    radius = np.sqrt(rng.uniform(narrow**2, wide**2, (n, 1)))
    up = height * (radius - narrow) / (wide - narrow)
    return rng.normal(np.c_[radius * shell(rng, (n, 2), 1, 0), up], noise)


def blanket(rng: Rng, n: int, level: float, noise: float) -> Points:
    """A round sheet with a gentle swell, lying at the given level."""
    x, y = 7 * ball(rng, (n, 2)).T
    return rng.normal(np.c_[x, y, level + 1.3 * np.sin(x / 2.5) + y**2 / 60], noise)


def band(rng: Rng, n: int, radius: float, width: float, noise: float) -> Points:
    """A strip joined into a loop after half a twist."""
    angle, across = rng.uniform(0, 2 * np.pi, n), rng.uniform(-width / 2, width / 2, n)
    out = radius + across * np.cos(angle / 2)
    X = np.c_[out * np.cos(angle), out * np.sin(angle), across * np.sin(angle / 2)]
    return rng.normal(X, noise)


def petals(count: int, radius: float, swing: float) -> Points:
    """Corners of a loop whose radius swings in and out `count` times."""
    return arc(0, 1, 1) * (radius + arc(0, count, swing)[:, :1])


HELD_OUT: dict[str, Kind] = {
    "related prices, 500 × 5": lambda r: (scaled(np.exp(0.7 * correlated(r, (500, 5), 0.6))), 1),
    "lifetimes, 90 × 2": lambda r: (r.weibull(1.3, (90, 2)) * (40, 25), 1),
    "squared errors, 60 × 30": lambda r: (r.chisquare(1, (60, 30)), 1),
    "marks in an easy exam": lambda r: ((100 * r.beta(6, 1.5, (200, 4))).round(), 1),
    "Cauchy, 300 × 2": lambda r: (heavy(r, (300, 2), 1), 1),
    "Laplace, 700 × 6": lambda r: (r.laplace(size=(700, 6)), 1),
    "one heavy-tailed column": lambda r: (r.standard_t(2, (150, 1)), 1),
    "insurance claims, from 0 to 1": lambda r: zero_to_one(
        (np.exp(r.logistic(0, 0.4, (2000, 3))), 1)
    ),
    "one filled triangle": lambda r: (np.sort(r.random((350, 2))), 1),
    "one filled ball, 250 × 5": lambda r: (ball(r, (250, 5)), 1),
    "unrelated ranks, 50 × 4": lambda r: (r.random((50, 4)).argsort(axis=0) + 1.0, 1),
    "forty rare symptoms": lambda r: (1.0 * (r.random((300, 40)) < r.uniform(0.03, 0.2, 40)), 1),
    "widely varying counts, logged": lambda r: logged((r.negative_binomial(3, 0.15, (350, 5)), 1)),
    "mostly five stars": lambda r: (5.0 - r.binomial(4, 0.17, (450, 5)), 1),
    "texts on one topic": lambda r: unit_rows(texts(r, [200], 300, 60)),
    "rain, with many dry days": lambda r: (
        r.exponential(6, (365, 3)) * (r.random((365, 3)) < 0.55),
        1,
    ),
    "visits, mostly none": lambda r: (
        scaled(r.geometric(0.4, (500, 8)) * (r.random((500, 8)) < 0.35)),
        1,
    ),
    "random walks of 50 steps": lambda r: (r.normal(size=(120, 50)).cumsum(axis=1), 1),
    "three factors behind 40 columns": lambda r: standard(
        lifted(r, (r.normal(0, (6, 4, 3), (400, 3)), 1), 40, 0.5)
    ),
    "one cloud of embeddings": lambda r: (r.normal(size=(300, 128)) / np.arange(1, 129) ** 0.7, 1),
    "normal, 12 × 3": lambda r: (r.normal(size=(12, 3)), 1),
    "gene levels, 40 × 500": lambda r: (scaled(r.lognormal(0, 0.5, (40, 500))), 1),
    "two groups, just clear": lambda r: groups(r, [200, 200], 2, 4.8),
    "three groups, just clear": lambda r: groups(r, [150] * 3, 4, 5.2),
    "four very far groups": lambda r: groups(r, [50] * 4, 3, 80),
    "eight groups, 3,000 rows": lambda r: groups(r, [375] * 8, 6, 5.6),
    "seven groups in a circle": lambda r: placed(r, [70] * 7, arc(0, 1, 7.2)[:196:28]),
    "six groups on a grid": lambda r: placed(r, [80] * 6, 6 * np.array([*np.ndindex(3, 2)])),
    "a close pair and a far group": lambda r: placed(r, [120] * 3, [(0, 0), (5.5, 0), (14, 22)]),
    "six groups, all equally far": lambda r: placed(r, [50] * 6, 4.6 * np.eye(6)),
    "four pack weights": lambda r: placed(
        r, [120, 90, 60, 30], [[250], [400], [750], [1000]], [[12], [18], [25], [35]]
    ),
    "three price bands, logged": lambda r: logged(
        stack(*(r.gamma(20, s, (80, 1)) for s in (1, 4, 18)))
    ),
    "sizes that halve": lambda r: groups(r, [384, 192, 96, 48, 24], 2, 7.5),
    "three large groups and a small one": lambda r: groups(r, [220, 220, 220, 25], 6, 8.5),
    "70 and 25 in 10 features": lambda r: groups(r, [70, 25], 10, 7),
    "a tight group beside a wide one": lambda r: groups(r, [150, 150], 2, 10, [0.4, 2.5]),
    "a dense crowd and two loose groups": lambda r: groups(r, [400, 45, 45], 3, 14, [0.7, 2, 2]),
    "a face and two ears": lambda r: placed(
        r, [400, 70, 70], [(0, 0), (-6.5, 7), (6.5, 7)], [[2], [0.7], [0.7]]
    ),
    "three kinds of flower": lambda r: standard(
        placed(
            r,
            [50] * 3,
            [(5, 3.4, 1.5, 0.3), (5.9, 2.7, 4.1, 1.2), (6.9, 3.1, 6, 2.2)],
            (0.4, 0.25, 0.3, 0.14),
        )
    ),
    "ovals with the same tilt": lambda r: groups(
        r, some(r, 110, 5), 2, 8, noise=lambda s: correlated(r, s, 0.7)
    ),
    "flat ovals in 8 features": lambda r: tilted(
        r, [160, 100, 60], (2.5, 2, 1, 1, 0.5, 0.5, 0.3, 0.3), 9
    ),
    "five kinds of customer": lambda r: standard(
        placed(
            r, [80, 35, 35, 25, 25], [(55, 50), (88, 83), (88, 16), (24, 80), (24, 20)], (6.5, 6)
        )
    ),
    "lognormal groups": lambda r: groups(
        r, [180, 120, 80], 3, 6, noise=lambda s: r.lognormal(0, 0.6, s)
    ),
    "spending tiers, not logged": lambda r: standard(
        stack(*(r.lognormal(mu, 0.22, (n, 3)) for mu, n in ((3, 250), (4, 120), (5, 60))))
    ),
    "Laplace groups": lambda r: groups(r, some(r, 90), 2, 10, noise=lambda s: r.laplace(size=s)),
    "two groups with long tails": lambda r: groups(
        r, [300, 200], 6, 10, noise=lambda s: heavy(r, s, 2.5)
    ),
    "three recipes, as shares": lambda r: stack(
        *(r.dirichlet(a, 90) for a in 2 + 14 * np.eye(3, 5))
    ),
    "rates near 0 or 1": lambda r: habits(r, [60] * 4, 7, (2, 9), lambda a: r.beta(a, 11 - a)),
    "cell types, 200 logged counts": lambda r: logged(
        habits(
            r,
            [150, 100, 70, 50, 30, 25],
            200,
            (0.3, 0.5, 1, 4),
            lambda mu: r.poisson(r.gamma(4, mu / 4)),
        )
    ),
    "texts on six topics": lambda r: unit_rows(texts(r, [90, 70, 60, 50, 40, 30], 400, 90)),
    "five tastes, rated 0 to 10": lambda r: habits(
        r, [60] * 5, 10, (0.2, 0.5, 0.8), lambda p: r.binomial(10, p)
    ),
    "four outlooks, rated 1 to 7": lambda r: standard(
        habits(r, [160, 110, 80, 50], 20, (0.25, 0.5, 0.75), lambda p: 1 + r.binomial(6, p))
    ),
    "seven kinds of animal, yes or no": lambda r: habits(
        r, [25] * 7, 24, (0.05, 0.95), lambda p: r.binomial(1, p)
    ),
    "three populations, 300 gene variants": lambda r: habits(
        r, [60, 50, 40], 300, (0.2, 0.35, 0.55), lambda p: r.binomial(2, p)
    ),
    "groups and skewed idle columns": lambda r: standard(
        beside(groups(r, [120] * 3, 6, 10), r.gamma(2, size=(360, 3)))
    ),
    "groups and a row number": lambda r: standard(
        beside(groups(r, [110] * 3, 4, 9), r.permutation(330))
    ),
    "two groups and three wild rows": lambda r: with_strays(r, groups(r, [90, 60], 4, 7), 3, 10),
    "six groups and scattered rows": lambda r: zero_to_one(
        with_strays(r, groups(r, [90] * 6, 2, 9), 15, 1.5)
    ),
    "two groups, 50 × 500": lambda r: standard(groups(r, [28, 22], 500, 16)),
    "eight groups of embeddings": lambda r: directions(
        lifted(r, groups(r, [50] * 8, 10, 12), 384, 0.5)
    ),
    "morning, noon and evening users": lambda r: daily_curves(r, [110, 60, 150], (8, 12, 19)),
    "four groups seen by 60 sensors": lambda r: standard(
        lifted(r, groups(r, [140, 100, 70, 50], 3, 7), 60, 0.4)
    ),
    "one Y in 7 features": lambda r: lifted(
        r,
        (np.vstack([along(r, 120, arc(t, t, 0, 10), 0.6) for t in (0.1, 0.4, 0.75)]), 1),
        7,
        0.35,
    ),
    "one starfish": lambda r: (
        np.vstack([along(r, 140, arc(t / 5, t / 5 + 0.06, 0, 11), 0.7) for t in range(5)]),
        1,
    ),
    "one figure of eight": lambda r: (
        drawn(r, 450, [arc(0, 1, 4) + np.array([x, 0]) for x in (-4, 4)], 1.5),
        1,
    ),
    "one hollow pipe": lambda r: beside((shell(r, (1400, 2), 3, 0.25), 1), r.uniform(0, 20, 1400)),
    "one saddle in 5 features": lambda r: lifted(r, (saddle(r, 500), 1), 5, 0.3),
    "one comet with a curled tail": lambda r: (bent(r, r.gamma(1.6, 4, 220), 7, 0.7), 1),
    "one pulse passing 20 sensors": lambda r: (pulses(r, 400, 20, 1.5, 0.08), 1),
    "two combs with their teeth meshed": lambda r: stack(
        drawn(r, 650, comb((0, 7, 14), 0, 9), 1.5), drawn(r, 450, comb((3.5, 10.5), 12.5, 3.5), 1.5)
    ),
    "a pinwheel of four blades": lambda r: stack(
        *(turned(bent(r, r.normal(0, 2.2, 160), 5, 0.4) + np.r_[6.5, 0], t / 4) for t in range(4))
    ),
    "a rod through a hoop": lambda r: stack(
        along(r, 160, [(0, 0, -9), (0, 0, 9)], 0.5), along(r, 240, arc(0, 1, 4) @ np.eye(2, 3), 0.5)
    ),
    "a question mark and its dot": lambda r: stack(
        drawn(r, 210, [np.vstack([arc(0.5, -0.2, 4), (0, -5), (0, -8)])], 1.6),
        r.normal((0, -12.5), 0.55, (30, 2)),
    ),
    "the letters C, A and T": lambda r: stack(
        drawn(r, 220, [arc(0.14, 0.86, 5)], 1.4),
        drawn(r, 270, [[(7, -5), (11, 5), (15, -5)], [(8.4, -1.5), (13.6, -1.5)]], 1.4),
        drawn(r, 180, [[(15, 5), (23, 5)], [(19, 5), (19, -5)]], 1.4),
    ),
    "two bananas back to back": lambda r: standard(
        stack(*(side * (bent(r, r.normal(0, 4, 250), 6, 0.6) + np.r_[0, 1.6]) for side in (1, -1)))
    ),
    "a planet, its ring and a moon": lambda r: lifted(
        r,
        stack(
            r.normal(0, 1.1, (300, 3)),
            along(r, 420, arc(0, 1, 8) @ np.eye(2, 3), 0.4),
            r.normal((9, 7, 6), 0.5, (40, 3)),
        ),
        6,
        0.3,
    ),
    "three dashes end to end": lambda r: stack(
        *(along(r, 110, [(x, x / 2), (x + 9, x / 2 + 4.5)], 0.5) for x in (0, 11.7, 23.4))
    ),
    "a cross and three blobs in its corners": lambda r: stack(
        drawn(r, 480, [[(-11, 0), (11, 0)], [(0, -11), (0, 11)]], 1.8),
        *(r.normal(c, 0.9, (n, 2)) for n, c in ((100, (6, 6)), (70, (-5, 5)), (40, (6, -6)))),
    ),
    "a thread round half a cloud": lambda r: stack(
        r.normal(0, (2.6, 2), (450, 2)), along(r, 150, arc(0.05, 0.5, 9), 0.15)
    ),
    "three tones, 16 readings": lambda r: stack(
        *(tones(r, n, 16, cycles, 0.35) for n, cycles in ((260, 1), (200, 2), (140, 3)))
    ),
    "nested triangles in 10 features": lambda r: lifted(
        r,
        stack(
            *(
                drawn(r, n, [size * np.array([(0, 2), (-1.73, -1), (1.73, -1), (0, 2)])], 1)
                for n, size in ((250, 2.5), (550, 6))
            )
        ),
        10,
        0.25,
    ),
    "a hook, a hoop and a stick, far apart": lambda r: lifted(
        r,
        stack(
            along(r, 130, np.vstack([arc(0.5, 1, 3), (3, 9)]), 0.4),
            shell(r, (150, 2), 3.5, 0.4) + np.array([30, 5]),
            along(r, 70, [(8, 28), (19, 33)], 0.4),
        ),
        4,
        0.3,
    ),
    "one tree": lambda r: (drawn(r, 1200, fork((0, 0), 0.25, 8, 2), 1.5), 1),
    "one winding river": lambda r: standard((along(r, 800, river(1.7, 4, 70), 0.45), 1)),
    "one doughnut": lambda r: (doughnut(r, 2800, 6, 2, 0.2), 1),
    "one tennis ball seam in 14 features": lambda r: lifted(
        r, (along(r, 650, seam(), 0.35), 1), 14, 0.25
    ),
    "one hairpin": lambda r: (
        drawn(r, 240, [np.vstack([(2.2, -6), arc(0, 0.5, 2.2), (-2.2, -4)])], 1.5),
        1,
    ),
    "one lasso in 4 features": lambda r: lifted(
        r, (drawn(r, 420, [arc(0, 1, 3.5), [(3.5, 0), (8, 1), (12, 5)]], 1.4), 1), 4, 0.15
    ),
    "one course through 30 stages": lambda r: (rising(r, 700, 30, 0.2), 1),
    "a river and two towns": lambda r: stack(
        along(r, 620, river(1.2, 3, 60), 0.5),
        r.normal((7, -2.5), 0.9, (130, 2)),
        r.normal((34, 14), 1.2, (200, 2)),
    ),
    "a tree and a fallen log in 9 features": lambda r: lifted(
        r,
        stack(drawn(r, 420, fork((0, 0), 0.25, 8, 1), 1.6), along(r, 160, [(5, 1), (15, 5)], 0.5)),
        9,
        0.2,
    ),
    "three growth curves": lambda r: standard(
        stack(
            *(
                along(r, n, [(t, top * (1 - np.exp(-t / 5))) for t in range(4, 21)], 0.45)
                for n, top in ((240, 5), (300, 13), (330, 22))
            )
        )
    ),
    "two roof tiles and two pebbles": lambda r: stack(
        *(
            np.c_[along(r, 600, arc(0.08, 0.42, 7) + np.r_[0, y], 0.3), r.uniform(0, 6, 600)]
            for y in (0, 5)
        ),
        r.normal((0, 0.5, 3), 0.9, (150, 3)),
        r.normal((12, 8, 3), 0.7, (90, 3)),
    ),
    "three kinds of penguin": lambda r: standard(
        placed(
            r,
            [80, 45, 65],
            [(38, 18.3, 188, 3.6), (51, 18.6, 198, 3.8), (47, 15, 217, 5.1)],
            [(2.1, 0.7, 5, 0.3), (2, 0.6, 5, 0.25), (2.5, 0.7, 6, 0.4)],
        )
    ),
    "five kinds of blood cell": lambda r: placed(
        r,
        [1300, 700, 220, 130, 90],
        [(10, 12), (3, 2), (10.5, 3.5), (3, 18), (17, 4)],
        [(1.5, 1.6), (1, 0.7), (1, 0.9), (0.8, 1.1), (0.7, 0.7)],
    ),
    "seven kinds of bean, 16 measures": lambda r: standard(
        lifted(r, tilted(r, [300, 230, 180, 150, 120, 90, 60], (1.4, 1, 0.7), 8.5), 16, 0.4)
    ),
    "a pole in a lampshade": lambda r: stack(
        funnel(r, 1300, 3.5, 6.5, 8, 0.25), along(r, 220, [(0, 0, -3), (0, 0, 10)], 0.3)
    ),
    "three blankets in 7 features": lambda r: lifted(
        r, stack(*(blanket(r, n, z, 0.2) for n, z in ((1000, 0), (750, 3.4), (900, 7.2)))), 7, 0.2
    ),
    "an island, two reefs and a rock": lambda r: standard(
        stack(
            along(r, 230, petals(3, 4, 0.7), 0.25),
            along(r, 210, arc(0.02, 0.42, 7.6, 1), 0.3),
            along(r, 170, arc(0.54, 0.86, 8.6, -1), 0.3),
            r.normal((11.5, -5), 0.55, (50, 2)),
        )
    ),
    "an egg in an egg, 18 features": lambda r: lifted(
        r,
        stack(
            shell(r, (450, 3), 2.8, 0.12) * (1.3, 1, 1) + (0.6, 0, 0),
            shell(r, (1500, 3), 6, 0.12) * (1.25, 1, 1),
        ),
        18,
        0.18,
    ),
    "one twisted band in 5 features": lambda r: lifted(r, (band(r, 1300, 6, 4, 0.15), 1), 5, 0.15),
    "one open clover in 11 features": lambda r: lifted(
        r, (along(r, 480, petals(4, 5, 1.7)[:165], 0.25), 1), 11, 0.2
    ),
}
