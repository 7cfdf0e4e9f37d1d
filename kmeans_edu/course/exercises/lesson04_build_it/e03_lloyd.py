from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.checker import pictures
from kmeans_edu.course.comparing import Wrong, numbers, parts, same, whole_numbers
from kmeans_edu.course.exercise import Case, Mistake, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.vocabulary import Centers, Labels, Points, Rng
from kmeans_edu.plain import squared_distances

from .e01_assign import assign
from .e02_update import update
from .shared import any_nearest

Fit = tuple[Centers, Labels]


def is_clear_cut(X: Points, centers: Centers) -> bool:
    """Whether every right loop takes the same route: no tie arises, and no cluster empties."""
    for step in km.lloyd_steps(X, centers):
        d2 = np.sort(squared_distances(X, step.centers), axis=1)
        if step.repairs or (d2[:, 1:2] - d2[:, :1] < 1e-8 * d2.max()).any():
            return False
    return True


def lloyd_cases(rng: Rng) -> Iterator[Case]:
    line = np.array([[1.0], [2], [10], [11]])
    yield Case(X=line, centers=line[:2])
    for max_iter in (20, 40):  # For `on_stopping`.
        yield Case(X=line, centers=line[:2], max_iter=max_iter)
    yield Case(X=line, centers=line[2:])
    yield Case("a centre at zero", X=line - 1, centers=line[:2] - 1)
    yield Case("integer arrays", X=line.astype(int), centers=np.array([[1], [2]]))
    yield Case("very small values", X=line * 1e-10, centers=line[:2] * 1e-10)
    far = np.array([[0.0], [1], [4], [9], [15], [90]])
    yield Case("a centre that never moves", X=far, centers=far[[0, 1, 5]])
    flat = np.column_stack([line, [3, 3, 3, 3]])
    yield Case("a constant feature", X=flat, centers=np.array([[0.0, 3], [3.5, 3]]))
    mirror = np.array([[-20.0], [-16], [-4], [-1], [1], [4], [16], [20]])
    yield Case("moves that cancel out", X=mirror, centers=np.array([[-3.0], [0], [3]]))
    doubling = np.array([[0.0], [1], [3], [8], [17], [36]])
    for max_iter in (1, 2):
        yield Case("a small max_iter", X=doubling, centers=doubling[:2], max_iter=max_iter)
    for trait, X, centers in points_and_centers(rng):
        if len(X) > 4 and is_clear_cut(X, X[: len(centers)]):
            yield Case(trait, X=X, centers=X[: len(centers)])
    crawl = slow_line(rng)
    yield Case("slow convergence", X=crawl, centers=crawl[:6])
    for X in (crawl * 1e-9, crawl * 100 + 1e5):  # Capped, for a slow loop that never stops early.
        yield Case("slow convergence", X=X, centers=X[:6], max_iter=80)


def slow_line(rng: Rng) -> Points:
    """Points on a line, on which a start from the first six takes many rounds."""
    while True:
        X = np.sort(rng.uniform(1, 2, (120, 1)), axis=0)
        if km.lloyd(X, X[:6]).n_iter > 25 and is_clear_cut(X, X[:6]):
            return X


def same_fit(got: Any, expected: Fit, X: Points, centers: Centers, max_iter: int = 300) -> None:
    final, labels = parts(got, 2)
    if numbers(labels, None).shape == centers.shape:
        raise Wrong("The two results are the wrong way round.", "labels first")
    # Measured from the data's middle, so that a small error counts far from the origin too.
    middle = X.mean(axis=0)
    found = numbers(final, centers.shape, "`centers`")
    same(found - middle, expected[0] - middle, "`centers`", tolerance=1e-7 * np.abs(X).max())
    # A run that is cut short may keep the labels from which its last centres were made.
    labels = whole_numbers(labels, len(X), len(centers), "`labels`")
    if not np.array_equal(km.plain.update(X, labels, len(centers)), expected[0]):
        any_nearest(labels, None, X, expected[0])


def on_stopping(efforts: list[int]) -> str:
    """A run that is over in three rounds should cost no more for being allowed 40 than 20."""
    if len(efforts) < 3 or efforts[2] <= 1.5 * efforts[1]:
        return ""
    return (
        "It runs all `max_iter` rounds, even when the centres have long come to rest. The result "
        "is the same, but most of the time is wasted: `break` when a round moves nothing."
    )


@function_exercise(
    title="The loop",
    cases=lloyd_cases,
    judge=same_fit,
    picture=pictures.of_fit,
    may_use=["squared_distances", "assign", "update"],
    praise="That is the whole algorithm, and it is yours.",
    remark=on_stopping,
    hints=[
        "One round is your `assign` and then your `update`. Put a round inside "
        "`for _ in range(max_iter)`.",
        "Keep the old centres under one name and the new under another, and `break` when "
        "`np.array_equal` says they are the same. `np.allclose` calls any two tiny numbers equal.",
        "In the loop: get `labels` from `centers`, get `new` from `labels` and `len(centers)`, "
        "break if `new` equals `centers`, and otherwise let `centers = new`. Return after it.",
    ],
    explanation="""
    **Why it works.** `update` builds a new array, so `centers` still holds the old positions when
    the two are compared, and the caller's array is never written to. `centers = new` only moves a
    name.

    The `assign` in the last line matters when `max_iter` cuts the run short. The centres have just
    moved, and it makes sure that the labels belong to them. The check also accepts the labels from
    just before that move.
    """,
)
def lloyd(X, centers, max_iter=300):
    """
    Write `lloyd(X, centers, max_iter=300)`. Starting from `centers`, repeat a round of your
    `assign` and your `update`. Stop when a round leaves the centres exactly where they were, or
    after `max_iter` rounds. Return `centers, labels`.

    Do not change the arrays you were given. No cluster will become empty here; that is lesson 07's
    problem.

    For example, `lloyd(np.array([[1.0], [2], [10], [11]]), np.array([[1.0], [2]]))` gives
    `([[1.5], [10.5]], [0, 0, 1, 1])`.
    """
    for _ in range(max_iter):
        new = update(X, assign(X, centers), len(centers))
        if np.array_equal(new, centers):
            break
        centers = new
    return centers, assign(X, centers)


@lloyd.mistake(
    "It stops after one round. If you do have a loop, look at what its test compares: after "
    "`old = centers`, changing `centers` in place changes `old` too, so they always look equal.",
    share=0.25,
)
def one_round(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return lloyd(X, centers, 1)


@lloyd.mistake(
    "It stops after one round. Check where the `return` is, and what the test compares.", share=0.25
)
def one_round_with_old_labels(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return lloyd(X, centers, 1)[0], km.plain.assign(X, centers)


@lloyd.mistake(
    "It runs on past `max_iter` rounds. The cap is there so that a run always ends.", share=0.75
)
def no_cap(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return lloyd(X, centers)


@lloyd.mistake("When `max_iter` cuts the run short, it has made one round too many.", share=0.75)
def one_round_too_many(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return lloyd(X, centers, max_iter + 1)


@lloyd.mistake("Return `centers, labels`, in that order.", share=0.75)
def labels_first(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return lloyd(X, centers, max_iter)[::-1]


def loop(
    done: Callable[[Centers, Centers], Any],
    ending: str,
    in_place: bool,
    X: Points,
    centers: Centers,
    max_iter: int = 300,
) -> Fit:
    """Lloyd's algorithm under another stopping rule, `done(old, new)`, with one of the ENDINGS."""
    for _ in range(max_iter):
        labels = km.plain.assign(X, centers)
        new = km.plain.update(X, labels, len(centers)).astype(centers.dtype if in_place else float)
        stop = done(centers, new) or np.array_equal(centers, new)
        centers = centers if stop and ending == "before moving" else new
        if stop:
            break
    return centers, km.plain.assign(X, centers) if ending == "fresh labels" else labels


ENDINGS = ("fresh labels", "labels a step behind", "before moving")
STOPPING_RULES: dict[str, tuple[Callable[[Centers, Centers], Any], float, str]] = {
    "signed moves": (
        lambda old, new: (new - old).sum() < 1e-6,
        0.5,
        "It adds up moves with their signs, so a move left counts as less than no move.",
    ),
    "cancelling moves": (
        lambda old, new: (new - old).sum() == 0,
        0.5,
        "It adds up moves with their signs, so two opposite moves cancel.",
    ),
    "divides by a coordinate": (
        lambda old, new: ((new - old) / old).sum() < 1e-6,
        0.5,
        "It divides each move by a coordinate. That depends on where zero happens to be, and it "
        "can turn a move's sign. Compare the centres themselves.",
    ),
    "any centre rests": (
        lambda old, new: (new == old).all(axis=1).any(),
        0.5,
        "It stops as soon as one centre rests. The others may still be moving.",
    ),
    "any coordinate rests": (
        lambda old, new: (new == old).any(),
        0.5,
        "It stops as soon as one coordinate rests. The others may still be moving.",
    ),
    "fixed tolerance": (
        np.allclose,
        0.75,
        "It takes a small move for no move, as `np.allclose` does. What counts as small depends on "
        "the data's units. The centres do come to rest exactly, so test for that.",
    ),
}

lloyd.mistakes += [
    Mistake(name, partial(loop, done, ending, False), diagnosis, share)
    for name, (done, share, diagnosis) in STOPPING_RULES.items()
    for ending in ENDINGS
]


@lloyd.mistake(
    "When `centers` holds integers, the means that you store in it lose their fractions. Begin "
    "with `centers.astype(float)`, or keep the new array that `update` returns.",
    share=0.75,
)
def integer_centres(X: Points, centers: Centers, max_iter: int = 300) -> Any:
    return loop(np.array_equal, "fresh labels", True, X, centers, max_iter)
