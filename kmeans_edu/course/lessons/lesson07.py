"""Lesson 07: finding a cluster with no points, and repairing it."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng
from kmeans_edu.course.checker import pictures
from kmeans_edu.course.comparing import Wrong, numbers, parts, same, whole_numbers
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import distinct_rows, points_and_centers
from kmeans_edu.course.lessons.lesson04 import same_fit, slow_line
from kmeans_edu.course.lessons.lesson05 import PIECES

NOTEBOOK = "07_empty_clusters"


def column(*values: float) -> Points:
    return np.array(values, dtype=float)[:, None]


# find_empty


def gappy_labels(rng: Rng) -> Iterator[tuple[str, Labels, int]]:
    """A trait, labels, and a k that they may not fill."""
    yield "", np.array([0, 2, 0]), 3
    yield "", np.array([1, 2, 1]), 3
    yield "the last cluster empty", np.array([1, 0, 1]), 3
    yield "no empty cluster", np.array([1, 0, 1]), 2
    yield "several empty clusters", np.array([3, 0, 3, 0]), 4
    yield "several empty clusters", np.array([4, 1, 2, 4, 6]), 7
    for k in range(3, 13):
        used = rng.choice(k, size=rng.integers(1, k), replace=False)
        yield "", rng.choice(used, size=k + 3), k


def same_numbers(got: Any, expected: Labels, labels: Labels, k: int) -> None:
    found = numbers(got, None)
    if found.ndim != 1:
        raise Wrong("The result should be a flat list of cluster numbers.")
    if np.asarray(got).dtype.kind == "b" or not np.array_equal(np.sort(found), expected):
        raise Wrong("These are not the numbers of the empty clusters.")


@function_exercise(
    cases=lambda rng: (Case(trait, labels=labels, k=k) for trait, labels, k in gappy_labels(rng)),
    judge=same_numbers,
    hints=[
        "Why does the function need to be told k? Think of the labels `[0, 1, 0]`.",
        "Go through `range(k)`, and keep each j that is `not in labels`.",
    ],
)
def find_empty(labels: Labels, k: int) -> Labels:
    return np.setdiff1d(np.arange(k), labels)


@find_empty.mistake(
    "It misses an empty cluster whose number is above every label. Look at all k clusters. "
    "`np.bincount` stops at the largest label, unless you give it `minlength=k`."
)
def stops_at_the_largest_label(labels: Labels, k: int) -> Any:
    return np.flatnonzero(np.bincount(labels) == 0)


@find_empty.mistake("These are the clusters that do have points. You want the others.")
def the_occupied_ones(labels: Labels, k: int) -> Any:
    return np.unique(labels)


@find_empty.mistake("This is a mask, with True for an empty cluster. Return those positions.")
def a_mask(labels: Labels, k: int) -> Any:
    return np.bincount(labels, minlength=k) == 0


@find_empty.mistake("This is how many clusters are empty. Return which they are.")
def a_count(labels: Labels, k: int) -> Any:
    return k - len(np.unique(labels))


@find_empty.mistake("It stops at the first empty cluster. There may be several.")
def only_the_first(labels: Labels, k: int) -> Any:
    return find_empty.reference(labels, k)[:1]


@find_empty.mistake("The result is wrapped in a tuple, as `np.where` leaves it. Take its `[0]`.")
def inside_a_tuple(labels: Labels, k: int) -> Any:
    return np.where(a_mask(labels, k))


when_empty = Choice(
    name="when_empty",
    right="d",
    explanations={
        "a": "k-means++ starts on different points, which makes the first assign safe. After an "
        "update the centres are off the points, and one can be squeezed out.",
        "b": "Having enough points makes a repair possible, and no more. The lesson's seven "
        "points left one of three centres empty.",
        "c": "Two different rows can hold the same values. Then two centres coincide, and the tie "
        "gives all their points to one of them.",
        "d": "Each centre is at distance 0 from its own point, and every other centre is farther. "
        "That holds only until the centres move.",
    },
    hints=[
        "What makes it certain that a centre gets at least one point?",
        "Try each statement on 1, 1, 5, 6 and on 1, 18, 19, 9, 10, 9, 9.",
    ],
)

repair_by_hand = Value(
    name="repair_by_hand",
    answer=[0.5, 20.5, 7],
    tolerance=0.01,
    mistakes=[
        Mistake(
            "before the update",
            [1, 20, 7],
            "The repair is right. Now assign again, and move each centre to its mean.",
        ),
        Mistake(
            "not assigned again",
            [8 / 3, 20.5, 7],
            "The repair is right, but 7 still counts towards its old cluster. Assign again first.",
        ),
        Mistake(
            "farthest from the empty centre",
            [4, 20.5, 0],
            "0 is farthest from the empty centre. Measure each point from its own centre.",
        ),
        Mistake(
            "nearest to the empty centre",
            [8 / 3, 20, 21],
            "21 is nearest to the empty centre. Take the point that is farthest from its own.",
        ),
        Mistake(
            "sorted",
            [0.5, 7, 20.5],
            "The places are right. Keep the centres in their order: it is centre 2 that moved.",
        ),
    ],
    hints=[
        "Write each point's distance to its own centre. The largest says where centre 2 goes.",
        "After the repair the centres are 1, 20 and 7. Which points does each get now?",
    ],
)


# drop_empty


def drop_cases(rng: Rng) -> Iterator[Case]:
    for trait, labels, k in gappy_labels(rng):
        yield Case(trait, centers=distinct_rows(rng, k, 2 if k < 9 else 3), labels=labels)


@function_exercise(
    cases=drop_cases,
    hints=[
        "Try the example, and then `centers[labels]` with what comes back. What is a label?",
        "When a row of `centers` goes, the rows after it move up. A point's new label is the "
        "position of its old one in `kept`.",
        "`kept` is a list, and `kept.index(label)` gives that position.",
    ],
)
def drop_empty(centers: Centers, labels: Labels) -> tuple[Centers, Labels]:
    kept, renumbered = np.unique(labels, return_inverse=True)
    return centers[kept], renumbered


@drop_empty.given
def keeps_the_old_labels(centers: Centers, labels: Labels) -> Any:
    return centers[np.unique(labels)], labels


@drop_empty.mistake(
    "Every label goes down by the same amount. A label should go down by the number of dropped "
    "clusters that came before it."
)
def shifts_every_label(centers: Centers, labels: Labels) -> Any:
    kept = np.unique(labels)
    return centers[kept], labels - (len(centers) - len(kept))


@drop_empty.mistake("It allows for one dropped cluster only. There may be several.")
def allows_for_one(centers: Centers, labels: Labels) -> Any:
    first = find_empty.reference(labels, len(centers)).min(initial=len(centers))
    return centers[np.unique(labels)], labels - (labels > first)


@drop_empty.mistake(
    "The labels are renumbered in the order that they first appear, which is not the order of the "
    "centres. Each point must keep the centre that it had."
)
def order_of_appearance(centers: Centers, labels: Labels) -> Any:
    seen = list(dict.fromkeys(labels))
    return centers[np.unique(labels)], [seen.index(label) for label in labels]


# repair_empty


def is_clear_cut(X: Points, centers: Centers) -> bool:
    """Whether no tie decides a nearest centre or a farthest point, here or during the repairs."""
    while True:
        d2 = np.sort(km.plain.squared_distances(X, centers), axis=1)
        errors, slack = np.sort(d2[:, 0]), 1e-8 * d2.max()
        if (d2[:, 1:2] - d2[:, :1] < slack).any():
            return False
        if not len(empties(X, centers)):
            return True
        if errors[-1] - errors[-2] < slack:
            return False
        centers = repaired_with(own_errors, X, centers, most=1)


def empties(X: Points, centers: Centers) -> Labels:
    return find_empty.reference(km.plain.assign(X, centers), len(centers))


def own_errors(X: Points, centers: Centers, empty: int) -> Floats:
    return km.plain.squared_distances(X, centers).min(axis=1)


def repaired_with(
    score: Callable[[Points, Centers, int], Floats], X: Points, centers: Centers, most: int = 0
) -> Centers:
    """Move each empty centre in turn to the point with the highest score, at most k times."""
    centers = centers.astype(float)
    for _ in range(most or len(centers)):
        for empty in empties(X, centers)[:1]:
            centers[empty] = X[score(X, centers, empty).argmax()]
    return centers


def stranded_starts(rng: Rng) -> Iterator[Case]:
    """Random starts, from which some of the centres have been carried far off."""
    for trait, X, centers in points_and_centers(rng):
        if 4 < len(X) < 30 and len(X) > len(centers):
            far = rng.permutation(len(centers))[: rng.integers(1, max(2, len(centers)))]
            centers[far] += 2 * np.ptp(np.vstack([X, centers]), axis=0).max()
            yield Case(trait, X=X, centers=centers)


def repair_cases(rng: Rng) -> Iterator[Case]:
    X = column(0, 1, 7, 20, 22)
    yield Case(X=X, centers=column(1, 20, 50))
    yield Case(X=X, centers=column(-30, 21.5, 2))
    yield Case("no empty cluster", X=X, centers=column(1, 6, 19))
    yield Case("several empty clusters", X=X, centers=column(60, 2, 50))
    yield Case("a repair that empties another cluster", X=X, centers=column(2, 31, 70))
    yield Case("a repair that empties another cluster", X=X[1:], centers=column(31, 50, 70, 90))
    yield Case("two centres in one place", X=X, centers=column(1, 1, 20))
    yield Case("integer centres", X=X + 0.5, centers=np.array([[1], [20], [50]]))
    yield from (case for case in stranded_starts(rng) if is_clear_cut(**case.args))


def same_repairs(got: Any, expected: Centers, X: Points, centers: Centers) -> None:
    found = numbers(got, centers.shape)
    if len(empties(X, found)):
        raise Wrong("With these centres, a cluster is still empty.")
    # Which of several empty centres takes which place is free.
    same(found[km.plain.assign(expected, found)], expected)
    if stayed(found, centers) < stayed(expected, centers):
        raise Wrong("A centre that needs no repair should stay in its row.")


def stayed(after: Centers, before: Centers) -> int:
    return int(np.isclose(after, before, atol=0).all(axis=1).sum())


def draw_repairs(got: Any, expected: Centers, X: Points, centers: Centers) -> Any:
    found = numbers(got, centers.shape)
    fits = [(at, km.plain.assign(X, at)) for at in (found, expected)]
    return pictures.of_fit(list(fits[0]), fits[1], X)


@function_exercise(
    cases=repair_cases,
    judge=same_repairs,
    picture=draw_repairs,
    may_use=PIECES,
    hints=[
        "Begin with `centers = centers.astype(float)`, which makes a copy. Then write a single "
        "repair, and last put it in a loop.",
        "Each point's squared error is the smallest entry in its row of the distance table. You "
        "want the point for which that is largest.",
        "In the loop: assign, call `find_empty`, and leave the loop if it finds nothing. "
        "Otherwise set the first empty centre to `X[errors.argmax()]`.",
    ],
)
def repair_empty(X: Points, centers: Centers) -> Centers:
    return next(km.plain.lloyd_steps(X, centers.astype(float))).centers


@repair_empty.mistake("It makes one repair and stops. Go on until no cluster is empty.")
def one_repair(X: Points, centers: Centers) -> Any:
    return repaired_with(own_errors, X, centers, most=1)


@repair_empty.mistake(
    "It repairs only the clusters that were empty at first. A repair can take all of another "
    "centre's points, so look for empty clusters again after each one."
)
def looks_only_once(X: Points, centers: Centers) -> Any:
    moved = centers.astype(float)
    for empty in empties(X, centers):
        moved[empty] = X[own_errors(X, moved, empty).argmax()]
    return moved


@repair_empty.mistake("Several centres go to one point. Measure again after each repair.")
def all_to_one_point(X: Points, centers: Centers) -> Any:
    moved = centers.astype(float)
    moved[empties(X, centers)] = X[own_errors(X, centers, 0).argmax()]
    return moved


@repair_empty.mistake(
    "It ranks the points once, and hands out the worst few. They may be neighbours, and one new "
    "centre would serve them all. Measure again after each repair."
)
def ranks_once(X: Points, centers: Centers) -> Any:
    moved, empty = centers.astype(float), empties(X, centers)
    moved[empty] = X[np.argsort(-own_errors(X, centers, 0))[: len(empty)]]
    return moved


@repair_empty.mistake("It measures from the empty centre. Measure each point from its own centre.")
def farthest_from_the_empty_centre(X: Points, centers: Centers) -> Any:
    return repaired_with(lambda X, at, empty: ((X - at[empty]) ** 2).sum(axis=1), X, centers)


@repair_empty.mistake("It measures each point from its farthest centre. Use its own, the nearest.")
def farthest_from_any_centre(X: Points, centers: Centers) -> Any:
    return repaired_with(lambda X, at, _: km.plain.squared_distances(X, at).max(axis=1), X, centers)


@repair_empty.mistake("It takes the point with the smallest error. You want the worst served.")
def smallest_error(X: Points, centers: Centers) -> Any:
    return repaired_with(lambda *state: -own_errors(*state), X, centers)


@repair_empty.mistake("It goes on to update. Only the empty centres should move.")
def updates_too(X: Points, centers: Centers) -> Any:
    labels = km.plain.assign(X, repair_empty.reference(X, centers))
    return km.plain.update(X, labels, len(centers))


@repair_empty.mistake(
    "When `centers` holds integers, the new centre loses its fraction. Copy them as floats."
)
def truncated(X: Points, centers: Centers) -> Any:
    return repair_empty.reference(X, centers).astype(centers.dtype)


# safe_lloyd


def safe_cases(rng: Rng) -> Iterator[Case]:
    squeezed = column(1, 18, 19, 9, 10, 9, 9)
    yield Case(X=column(0, 1, 7, 20, 22), centers=column(1, 20, 50))
    yield Case("two centres in one place", X=column(1, 1, 5, 6), centers=column(1, 1))
    for scale in (1, -1, 1e-10):
        yield Case(
            "a cluster that empties mid-run", X=squeezed * scale, centers=squeezed[:3] * scale
        )
    doubling = column(0, 1, 3, 8, 17, 36)
    for max_iter in (1, 2):
        yield Case("a small max_iter", X=doubling, centers=column(0, 1), max_iter=max_iter)
    crawl = slow_line(rng)
    yield Case("slow convergence", X=crawl, centers=crawl[:6])
    for case in stranded_starts(rng):
        X, start = case.args.values()
        steps = km.lloyd_steps(X, start)
        if is_clear_cut(X, start) and all(is_clear_cut(X, step.centers) for step in steps):
            yield case


def same_run(got: Any, expected: Any, X: Points, centers: Centers, max_iter: int = 300) -> None:
    """As in lesson 04, but the clusters may come in any order."""
    final, labels = parts(got, 2)
    if numbers(final, None, "`centers`").shape == centers.shape:
        order = km.plain.assign(expected[0], np.array(final, dtype=float))
        labels = np.argsort(order)[whole_numbers(labels, len(X), len(centers), "`labels`")]
        got = [np.array(final)[order], labels]
    same_fit(got, expected, X, centers, max_iter)


@function_exercise(
    cases=safe_cases,
    judge=same_run,
    picture=pictures.of_fit,
    may_use=PIECES,
    praise="Your k-means now returns k clusters from any start.",
    hints=[
        "Start from your loop of lesson 04. Which half-step cannot cope with an empty cluster?",
        "A cluster can empty in any round, so `centers = repair_empty(X, centers)` belongs inside "
        "the loop, before the assign whose labels go to the update.",
    ],
)
def safe_lloyd(X: Points, centers: Centers, max_iter: int = 300) -> tuple[Centers, Labels]:
    fit = km.lloyd(X, centers, max_iter=max_iter)
    return fit.centers, fit.labels


@safe_lloyd.mistake("It repairs only the start. A cluster can also empty in a later round.")
def repairs_only_the_start(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    centers = repair_empty.reference(X, centers)
    for _ in range(min(max_iter, km.lloyd(X, centers).n_iter)):
        centers = km.update(X, km.plain.assign(X, centers), len(centers))
    return centers, km.plain.assign(X, centers)


@safe_lloyd.mistake(
    "The update meets an empty cluster. Repair first, keep the centres that come back, and only "
    "then work out the labels."
)
def labels_from_before_the_repair(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    for _ in range(min(max_iter, km.lloyd(X, centers).n_iter)):
        centers = km.update(X, km.plain.assign(X, centers), len(centers))
    return centers, km.plain.assign(X, centers)


@safe_lloyd.mistake("It drops an empty cluster. Move its centre, so that k clusters come back.")
def drops_the_cluster(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    fit = km.lloyd(X, centers, max_iter=max_iter, on_empty="drop")
    return fit.centers, fit.labels


@safe_lloyd.mistake("An empty cluster's centre stays where it is. Move it with `repair_empty`.")
def leaves_the_centre(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    for _ in range(max_iter):
        old, labels = centers, km.plain.assign(X, centers)
        centers = np.array(
            [X[labels == j].mean(axis=0) if j in labels else c for j, c in enumerate(old)]
        )
        if np.array_equal(old, centers):
            break
    return centers, labels


@safe_lloyd.mistake("It stops after one round. Check where the `return` is, and the stopping test.")
def one_round(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return safe_lloyd.reference(X, centers, 1)


@safe_lloyd.mistake("It runs on past `max_iter` rounds.")
def no_cap(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return safe_lloyd.reference(X, centers)


missing_cluster = Written(
    name="missing_cluster",
    question=(
        "A delivery firm has 20 vans, and asks for its addresses in 20 clusters. Your program "
        "returns 19, with no error. A few addresses are known to be mistyped, and lie far out at "
        "sea. In a few sentences, say what probably happened, which repair you would use and why, "
        "and what you would check afterwards."
    ),
    rubric=[
        "Says that a centre got no points and was dropped, and gives a way that this can arise.",
        "Picks a repair that keeps 20 clusters, because the purpose fixes k.",
        "Notes that the farthest point may be a mistyped address, and says how to guard against "
        "that, such as cleaning the data first or looking at the cluster sizes.",
    ],
    hints=[
        "Which of the three repairs returns fewer clusters, and can this firm accept that?",
        "Which address would the farthest-point repair choose?",
    ],
)

EXERCISES = [
    find_empty,
    when_empty,
    repair_by_hand,
    drop_empty,
    repair_empty,
    safe_lloyd,
    missing_cluster,
]
