"""Lesson 13: DBSCAN piece by piece, a feature that untangles rings, and soft membership."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.comparing import Wrong, numbers, same, same_groups
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import distinct_rows, points_and_centers
from kmeans_edu.methods.pairwise import euclidean, manhattan

NOTEBOOK = "13_limits_and_dbscan"

DISTANCES = ["distance_matrix", "squared_distances"]


def crowds(rng: Rng) -> Iterator[tuple[str, Points, float, int]]:
    """A trait, X, eps and min_samples. Scales are powers of 2, so that exact ties stay exact."""
    line = np.array([[0.0, 0], [1, 0], [2, 0], [9, 0]])
    yield "", line, 1.5, 3
    yield "a distance of exactly eps", line * 2, 2.0, 3
    yield "a distance of exactly eps", np.array([[0.0, 0], [3, 4], [6, 8], [9, 0]]), 5.0, 2
    yield "repeated points", np.array([[1.0, 1], [1, 1], [5, 2], [1, 1], [7, 2]]), 1.5, 3
    yield "min_samples of 1", line, 0.5, 1
    for n, m, eps, min_samples in [(6, 2, 3.3, 3), (9, 2, 2.9, 3), (7, 1, 1.5, 3), (20, 3, 3.5, 4)]:
        X = distinct_rows(rng, n, m)
        yield "", X, eps, min_samples
        yield "integer arrays", X.astype(int), eps, min_samples
        yield "negative values", X - 7.5, eps, min_samples
    X = distinct_rows(rng, 25, 2)
    yield "very small values", X * 2.0**-30, 2.1 * 2.0**-30, 4
    yield "very large values", X * 2.0**30, 2.1 * 2.0**30, 4
    yield "", rng.uniform(0, 10, (60, 2)), 1.45, 4


def same_mask(got: Any, expected: Any, **args: Any) -> None:
    same(got, expected)
    if np.asarray(got).dtype != bool:
        raise Wrong(
            "The result holds numbers, and a mask holds True and False. `X[result]` would take "
            "ones and zeros for row numbers. Use `dtype=bool`.",
        )


def masks_side_by_side(got: Any, expected: Any, X: Points, **args: Any) -> Any:
    if X.shape[1] != 2:
        return None
    masks = {"expected": expected, "yours": numbers(got, (len(X),)) != 0}
    panels = [
        km.plot.clusters(X, np.where(mask, 0, -1), names=range(len(X)), title=title)
        for title, mask in masks.items()
    ]
    alt = "The expected result beside yours. True is a blue dot, and False is a grey cross."
    return km.plot.panels(*panels, alt=alt, size=(560, 270))


# core_points


def core_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, eps, min_samples in crowds(rng):
        yield Case(trait, X=X, eps=eps, min_samples=min_samples)


@function_exercise(
    cases=core_cases,
    judge=same_mask,
    picture=masks_side_by_side,
    may_use=DISTANCES,
    hints=[
        "`km.distance_matrix(X)` has a row for each point. What does comparing it with `eps` give?",
        "True counts as 1, so summing a row of that table counts a point's neighbours. The point "
        "itself, at distance 0, is already among them.",
    ],
)
def core_points(X: Points, eps: float, min_samples: int) -> Any:
    return (euclidean(X, X) <= eps).sum(axis=1) >= min_samples


@core_points.mistake("It leaves out a neighbour at exactly `eps`, which counts as within reach.")
def exactly_eps_left_out(X: Points, eps: float, min_samples: int) -> Any:
    return (euclidean(X, X) < eps).sum(axis=1) >= min_samples


@core_points.mistake(
    "It asks for one point too many. A point counts itself, and exactly `min_samples` is enough."
)
def one_too_many(X: Points, eps: float, min_samples: int) -> Any:
    return core_points.reference(X, eps, min_samples + 1)


@core_points.mistake("It asks for one point too few. Is the point itself counted twice?")
def one_too_few(X: Points, eps: float, min_samples: int) -> Any:
    return core_points.reference(X, eps, min_samples - 1)


@core_points.mistake("It compares squared distances with `eps`, which is a plain distance.")
def squared_against_eps(X: Points, eps: float, min_samples: int) -> Any:
    return (squared_distances(X, X) <= eps).sum(axis=1) >= min_samples


@core_points.mistake("It measures Manhattan distance. Use the straight line.")
def manhattan_reach(X: Points, eps: float, min_samples: int) -> Any:
    return (manhattan(X, X) <= eps).sum(axis=1) >= min_samples


@core_points.mistake("These are the counts of neighbours. One comparison remains.")
def counts_for_mask(X: Points, eps: float, min_samples: int) -> Any:
    return (euclidean(X, X) <= eps).sum(axis=1)


@core_points.mistake("These are row numbers. Return a mask, with True or False for every point.")
def rows_for_mask(X: Points, eps: float, min_samples: int) -> Any:
    return np.flatnonzero(core_points.reference(X, eps, min_samples))


# grow_cluster


def growth_cases(rng: Rng) -> Iterator[Case]:
    bridge = np.array([[-1.0, 0], [0, 1], [0, 0], [1, 0], [2, 0], [2, 1], [3, 0]])
    chain = np.column_stack([rng.permutation(40), np.zeros(40)])
    shapes = [
        ("a border point between two crowds", bridge, 1.2, 4),
        ("a long chain", chain, 1.5, 3),
    ]
    for trait, X, eps, min_samples in [*crowds(rng), *shapes]:
        core = core_points.reference(X, eps, min_samples)
        for first in np.flatnonzero(core)[[0, -1]].tolist() if core.any() else []:
            yield Case(trait, X=X, eps=eps, core=core, first=first)


def reachable(near: Any, core: Any, first: int, waves: int | None = None) -> Any:
    """The points reached from `first`, where `near[i, j]` says whether i reaches j."""
    reached = np.arange(len(near)) == first
    for _ in range(waves or len(near)):
        reached = reached | near[reached & core].any(axis=0)
    return reached


@function_exercise(
    cases=growth_cases,
    judge=same_mask,
    picture=masks_side_by_side,
    may_use=DISTANCES,
    praise="Repeat that from each core point still unclaimed, and you have DBSCAN.",
    hints=[
        "Keep a mask of the points reached so far, starting with the neighbours of `first`. Which "
        "of them may pass the cluster on?",
        "`reached & core` is True where both masks are. One wave adds every point within `eps` "
        "of one of those. Repeat until a wave adds nobody.",
        "With `near = km.distance_matrix(X) <= eps`, take the rows of the points that may pass it "
        "on, and pool them with `.any(axis=0)`.",
    ],
)
def grow_cluster(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(euclidean(X, X) <= eps, core, first)


@grow_cluster.mistake("It stops at the neighbours of `first`. Those that are core points go on.")
def one_wave(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(euclidean(X, X) <= eps, core, first, 1)


@grow_cluster.mistake("It stops after two waves. Go on until nothing new is reached.")
def two_waves(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(euclidean(X, X) <= eps, core, first, 2)


@grow_cluster.mistake(
    "It goes through the rows once, so it misses a chain that leads back to an earlier row. Go on "
    "until nothing new is reached."
)
def one_sweep(X: Points, eps: float, core: Any, first: int) -> Any:
    near = euclidean(X, X) <= eps
    reached = near[first].copy()
    for i in np.flatnonzero(core):
        reached |= near[i] & reached[i]
    return reached


@grow_cluster.mistake("Border points pass the cluster on. They join it, but it stops with them.")
def borders_spread(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(euclidean(X, X) <= eps, np.ones_like(core), first)


@grow_cluster.mistake("The border points are missing. They join, although they pass nothing on.")
def borders_left_out(X: Points, eps: float, core: Any, first: int) -> Any:
    return grow_cluster.reference(X, eps, core, first) & core


@grow_cluster.mistake("It leaves out a neighbour at exactly `eps`, which counts as within reach.")
def stops_short_of_eps(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(euclidean(X, X) < eps, core, first)


@grow_cluster.mistake("It compares squared distances with `eps`, which is a plain distance.")
def squared_reach(X: Points, eps: float, core: Any, first: int) -> Any:
    return reachable(squared_distances(X, X) <= eps, core, first)


@grow_cluster.mistake("It spreads from every core point. Only those that it has reached count.")
def every_cluster(X: Points, eps: float, core: Any, first: int) -> Any:
    return (euclidean(X, X) <= eps)[core].any(axis=0)


@grow_cluster.mistake("These are row numbers. Return a mask, with True or False for every point.")
def rows_of_the_cluster(X: Points, eps: float, core: Any, first: int) -> Any:
    return np.flatnonzero(grow_cluster.reference(X, eps, core, first))


# core_radius


def radius_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, _, min_samples in crowds(rng):
        yield Case(trait, X=X, min_samples=min_samples)


def ranked(X: Points) -> Floats:
    return np.sort(euclidean(X, X), axis=1)


@function_exercise(
    cases=radius_cases,
    may_use=DISTANCES,
    hints=[
        "With `min_samples=1` every point is a core point at once. What should the radii be? "
        "What does the code give?",
        "Print `ordered` for three points. What is in column 0, and how many points lie within "
        "the distance in column 2?",
    ],
)
def core_radius(X: Points, min_samples: int) -> Floats:
    return ranked(X)[:, min_samples - 1]


@core_radius.given
def one_column_too_far(X: Points, min_samples: int) -> Any:
    return ranked(X)[:, min_samples]


@core_radius.mistake("Now it looks two points too far. Go the other way.")
def two_columns_too_far(X: Points, min_samples: int) -> Any:
    return ranked(X)[:, min_samples + 1]


@core_radius.mistake("Now it looks one point too near. The point itself counts only once.")
def one_column_too_near(X: Points, min_samples: int) -> Any:
    return ranked(X)[:, min_samples - 2]


@core_radius.mistake("The radii are right, but sorted. Keep them in the order of the rows of X.")
def sorted_radii(X: Points, min_samples: int) -> Any:
    return np.sort(core_radius.reference(X, min_samples))


@core_radius.mistake("It sorts down the columns. Each row was rightly sorted before.")
def sorted_down(X: Points, min_samples: int) -> Any:
    return ranked(X).T[:, min_samples]


# soft_memberships


def soft_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        unit = {"very small values": 1e-9, "very large values": 1e8}.get(trait, 1)
        yield Case(trait, X=X, centers=centers, spread=int(rng.integers(3, 6)) * unit)
    X, centers = np.array([[1.0, 0], [2, 0], [3, 1], [900, 0], [-700, 5]]), np.eye(2) * 4
    yield Case("a point far from every centre", X=X, centers=centers, spread=1.5)


def shares(scores: Floats, axis: int = 1) -> Floats:
    weights = np.exp(scores - scores.max(axis=axis, keepdims=True))
    return weights / weights.sum(axis=axis, keepdims=True)


@naming_truncation
@function_exercise(
    cases=soft_cases,
    may_use=DISTANCES,
    hints=[
        "Start from the (n, k) table of squared distances, and turn the whole table into weights "
        "with `np.exp`. Then divide each row by its own total.",
        "`weights.sum(axis=1, keepdims=True)` has shape (n, 1), so it divides row by row. `min` "
        "takes `keepdims` too.",
        "Before `np.exp`, subtract each row's smallest squared distance from that row.",
    ],
)
def soft_memberships(X: Points, centers: Centers, spread: float) -> Floats:
    return shares(-squared_distances(X, centers) / (2 * spread**2))


@soft_memberships.mistake(
    "Right, except far from every centre: there all of a row's weights round to 0, and 0 / 0 is "
    "NaN. Shift each row so that its nearest centre gets a weight of 1."
)
def weights_vanish(X: Points, centers: Centers, spread: float) -> Any:
    weights = bare_weights(X, centers, spread)
    return weights / weights.sum(axis=1, keepdims=True)


@soft_memberships.mistake(
    "It subtracts each row's largest squared distance. Far from the centres, that gives the "
    "nearest a weight too large for the computer, and infinity / infinity is NaN. Shift each row "
    "so that no weight is above 1."
)
def weights_overflow(X: Points, centers: Centers, spread: float) -> Any:
    d2 = squared_distances(X, centers)
    weights = np.exp((d2.max(axis=1, keepdims=True) - d2) / (2 * spread**2))
    return weights / weights.sum(axis=1, keepdims=True)


@soft_memberships.mistake("These are weights. Divide them so that each row adds up to 1.")
def bare_weights(X: Points, centers: Centers, spread: float) -> Any:
    return np.exp(-squared_distances(X, centers) / (2 * spread**2))


@soft_memberships.mistake("Each column adds up to 1. It is a point's shares, a row, that should.")
def columns_add_to_one(X: Points, centers: Centers, spread: float) -> Any:
    return shares(-squared_distances(X, centers) / (2 * spread**2), axis=0)


@soft_memberships.mistake("The farthest centre gets the largest share. Look at the sign.")
def sign_lost(X: Points, centers: Centers, spread: float) -> Any:
    return shares(squared_distances(X, centers) / (2 * spread**2))


@soft_memberships.mistake("It uses plain distances. The formula squares them.")
def not_squared(X: Points, centers: Centers, spread: float) -> Any:
    return shares(-euclidean(X, centers) / (2 * spread**2))


@soft_memberships.mistake("It multiplies by the spread squared. Put brackets round the divisor.")
def brackets_missing(X: Points, centers: Centers, spread: float) -> Any:
    return shares(-squared_distances(X, centers) / 2 * spread**2)


@soft_memberships.mistake("The spread is not squared. Compare your divisor with the formula's.")
def spread_not_squared(X: Points, centers: Centers, spread: float) -> Any:
    return shares(-squared_distances(X, centers) / (2 * spread))


@soft_memberships.mistake("The 2 is missing from the divisor.")
def two_missing(X: Points, centers: Centers, spread: float) -> Any:
    return shares(-squared_distances(X, centers) / spread**2)


def same_crowds(got: Any, expected: list[int]) -> None:
    labels = numbers(got, (len(expected),), "Your answer")
    if ((labels == -1) != (np.array(expected) == -1)).any():
        raise Wrong("Your answer does not have the right points as noise.")
    same_groups(labels, expected, "Your answer")


dbscan_by_hand = Value(
    name="dbscan_by_hand",
    answer=[0, 0, 0, 0, -1, -1, 1, 1, 1],
    judge=same_crowds,
    mistakes=[
        Mistake(
            "border points as noise",
            [-1, 0, 0, -1, -1, -1, -1, 1, -1],
            "Those are the core points. A point within eps of one joins its cluster too.",
        ),
        Mistake(
            "a pair as a cluster",
            [0, 0, 0, 0, 1, 1, 2, 2, 2],
            "Every cluster needs a core point. Count the neighbours in your smallest cluster.",
        ),
        Mistake(
            "exactly eps left out",
            [-1] * 9,
            "A point counts itself, and a neighbour at exactly eps counts too.",
        ),
    ],
    hints=[
        "Under each point, write how many points are within 2 of it, itself included. Ring those "
        "with 3 or more.",
        "Ringed points within 2 of each other share a cluster. Any other point within 2 of a "
        "ringed one joins it, and the rest are noise.",
    ],
)

what_cells_allow = Choice(
    name="what_cells_allow",
    right="d",
    explanations={
        "a": "The three stripes of the gallery are convex, and k-means cut across them. Cells "
        "that fit the groups may exist and still not have the lowest SSE.",
        "b": "It converges on any data, as lesson 05 proved. On the moons it converges to an "
        "answer that we did not want.",
        "c": "The cells must be convex, but the groups inside them need not be. Two moons far "
        "enough apart each fit in a cell.",
        "d": "A cell holds the whole line between any two of its points. So a cell that holds all "
        "the outer ring holds everything inside it, whatever the start.",
    },
    hints=[
        "For three of these, the lesson has a picture or a number that shows it false.",
        "What has to be convex: the groups, or the cells?",
    ],
)


def shifted_rings() -> tuple[Points, Labels]:
    X, truth = km.datasets.rings(200, seed=1)
    return 5 * X + (20, -10), truth


def from_the_middle() -> Floats:
    X, _ = shifted_rings()
    return np.linalg.norm(X - X.mean(axis=0), axis=1)


def untangles(got: Any, expected: Floats) -> None:
    X, truth = shifted_rings()
    feature = numbers(got, (len(X),), "Your answer")
    if km.adjusted_rand(truth, km.kmeans(np.column_stack([X, feature]), 2).labels) < 0.95:
        inner, outer = feature[truth == 0], feature[truth == 1]
        apart = inner.max() < outer.min() or outer.max() < inner.min()
        raise Wrong("k-means does not find the rings.", "too faint" if apart else "rings overlap")


ring_feature = Value(
    name="ring_feature",
    answer=lambda: from_the_middle() ** 2,
    judge=untangles,
    praise="With that feature beside the other two, k-means finds the rings.",
    mistakes=[
        Mistake(
            "rings overlap",
            lambda: (shifted_rings()[0] ** 2).sum(axis=1),
            "The two rings overlap in this feature. What do all the points of one ring have in "
            "common, and where must you measure it from?",
        ),
        Mistake(
            "too faint",
            from_the_middle,
            "This feature does tell the rings apart, but cutting across them still gives a lower "
            "SSE. Widen the gap between them, so that the feature has more say.",
        ),
    ],
    hints=[
        "The lesson measured from (0, 0), because that was the middle of its rings.",
        "Subtract `hoops.mean(axis=0)` first. If k-means still cuts across, multiply your feature "
        "by a larger number.",
    ],
)

delivery_stops = Written(
    name="delivery_stops",
    question=(
        "A courier has the map positions of 20,000 deliveries, in a dense city and the thinly "
        "settled country round it. They want (1) sites for 6 depots, so that every address has "
        "one nearby, and (2) to find the busy shopping streets. Choose k-means or DBSCAN for each "
        "job, give your reasons, and name one thing that could go wrong."
    ),
    rubric=[
        "Chooses k-means for the depots: k is given, centres are wanted, or all must be served.",
        "Chooses DBSCAN for the streets: they are long and thin, their number is unknown, or most "
        "addresses belong to none.",
        "Names a real risk, such as one eps for both city and country, or remote addresses "
        "pulling a centre.",
    ],
    hints=[
        "For each job: is the number of groups known? May a point belong to none? Is a centre "
        "needed?",
        "What did the lesson's tight and loose clusters do to DBSCAN?",
    ],
)

EXERCISES = [
    what_cells_allow,
    dbscan_by_hand,
    core_points,
    grow_cluster,
    core_radius,
    soft_memberships,
    ring_feature,
    delivery_stops,
]
