"""Lesson 14: one move of each relative: a swap, a bisection, a split and a merge."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.comparing import Wrong, numbers, same, same_groups, whole_numbers
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import distinct_rows, points_and_centers, points_and_labels
from kmeans_edu.methods.pairwise import euclidean, manhattan

NOTEBOOK = "14_relatives"

DISTANCES = ["distance_matrix", "squared_distances"]
ROUNDING = 1 + 1e-9


# medoid


def medoid_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[4.0, 0], [1, 0], [40, 0], [3, 0], [2, 0]]))
    yield Case("a single point", X=distinct_rows(rng, 1, 2))
    yield Case("repeated points", X=np.array([[5.0], [6], [0], [0], [7], [0], [0]]))
    yield Case(X=np.array([[0.0, 0], [9, 1], [1, 9], [5, 5], [2, 2], [1, 3], [8, 8]]))
    for trait, X, _ in points_and_centers(rng):
        yield Case(trait, X=X[:40])
    for m in (2, 2, 2, 3, 3, 5):
        yield Case(X=(rng.exponential(2, (15, m)) ** 2).round(1))


def any_medoid(got: Any, expected: int, X: Points) -> None:
    numbers(got, ())
    if isinstance(got, float):
        raise Wrong("The result should be a row number, which is an integer, but is a float.")
    [row], totals = whole_numbers([got], 1, len(X)), euclidean(X, X).sum(axis=1)
    if totals[row] > totals[expected] * ROUNDING:
        raise Wrong("Another row has a smaller total distance to the rest.")


@function_exercise(
    cases=medoid_cases,
    judge=any_medoid,
    may_use=DISTANCES,
    hints=[
        "Row i of `km.distance_matrix(X)` holds the distances from point i to all the points.",
        "Add up each row of that table. You want the position of the smallest total.",
    ],
)
def medoid(X: Points) -> int:
    return int(euclidean(X, X).sum(axis=1).argmin())


@medoid.mistake(
    "This is the point nearest the mean, which is what squared distances pick. A stray can drag "
    "it about. Add up plain distances."
)
def nearest_the_mean(X: Points) -> Any:
    return squared_distances(X, X).sum(axis=1).argmin()


@medoid.mistake("This is the point with the largest total distance. You want the smallest.")
def most_remote(X: Points) -> Any:
    return euclidean(X, X).sum(axis=1).argmax()


@medoid.mistake("This is the medoid itself. Return its row number.")
def point_for_row(X: Points) -> Any:
    return X[medoid.reference(X)]


@medoid.mistake("This is the smallest total. Return the number of the row that has it.")
def total_for_row(X: Points) -> Any:
    return euclidean(X, X).sum(axis=1).min()


@medoid.mistake("It adds up Manhattan distances. This exercise asks for Euclidean ones.")
def manhattan_medoid(X: Points) -> Any:
    return manhattan(X, X).sum(axis=1).argmin()


@medoid.mistake(
    "This is the point nearest the columns' medians. With several features that is not always the "
    "medoid: compare total distances."
)
def nearest_the_median(X: Points) -> Any:
    return euclidean(X, np.median(X, axis=0, keepdims=True)).argmin()


# best_swap


def swap_cases(rng: Rng) -> Iterator[Case]:
    line = np.array([[0.0], [1], [2], [10], [11], [13]])
    D = euclidean(line, line)
    yield Case(D=D, medoids=[0, 1])
    yield Case(D=D, medoids=[5, 3])
    yield Case("no swap that helps", D=D, medoids=[1, 4])
    yield Case("integer arrays", D=D.astype(int), medoids=[2, 0])
    yield Case("very small values", D=D * 1e-10, medoids=[0, 2])
    yield Case("very large values", D=D * 1e10, medoids=[0, 2])
    star = np.array([[5.0], [0], [1], [4], [6], [30], [7]])
    for X in (star, star[::-1]):
        yield Case("a single medoid", D=euclidean(X, X), medoids=[2])
    for n, k in [(7, 2), (7, 3), (8, 2), (9, 4), (10, 3), (12, 2), (15, 5), (24, 3)]:
        X = rng.exponential(3, (n, 2))
        yield Case(D=euclidean(X, X).round(2), medoids=rng.choice(n, k, replace=False).tolist())


def total_distance(D: Floats, medoids: Any) -> float:
    return float(D[:, medoids].min(axis=1).sum())


def one_swap_away(n: int, medoids: list[int]) -> list[list[int]]:
    others = [row for row in range(n) if row not in medoids]
    return [[*medoids[:j], row, *medoids[j + 1 :]] for j in range(len(medoids)) for row in others]


def any_best_swap(got: Any, expected: list[int], D: Floats, medoids: list[int]) -> None:
    rows = whole_numbers(got, len(medoids), len(D))
    if len(set(medoids) - set(rows)) > 1:
        raise Wrong("More than one medoid has been replaced.", "several swaps")
    if total_distance(D, rows) > total_distance(D, expected) * ROUNDING:
        raise Wrong("A lower total distance can be had with one swap, or with none.")


@function_exercise(
    cases=swap_cases,
    judge=any_best_swap,
    praise="Repeat that until nothing changes, and you have k-medoids.",
    hints=[
        "First write the cost of any list of medoids. `D[:, rows]` has a column for each of them, "
        "and each point pays the smallest number in its row.",
        "Use two loops: one over the k places in the list, and one over the n rows that could "
        "take that place. Make each trial from a fresh copy, `list(medoids)`.",
        "Keep the cheapest trial, starting from the unchanged list.",
    ],
)
def best_swap(D: Floats, medoids: list[int]) -> list[int]:
    return min([medoids, *one_swap_away(len(D), medoids)], key=lambda rows: total_distance(D, rows))


@best_swap.mistake(
    "It makes more than one swap. Build every trial from the medoids that you were given, not "
    "from the best so far or the trial before."
)
def several_swaps(D: Floats, medoids: list[int]) -> Any:
    return best_swap.reference(D, best_swap.reference(D, medoids))


@best_swap.mistake("It swaps even when that makes things worse. Staying put is an option too.")
def always_swaps(D: Floats, medoids: list[int]) -> Any:
    return min(one_swap_away(len(D), medoids), key=lambda rows: total_distance(D, rows))


@best_swap.mistake("It takes the first swap that helps. Try them all, and take the best.")
def first_that_helps(D: Floats, medoids: list[int]) -> Any:
    now, trials = total_distance(D, medoids), one_swap_away(len(D), medoids)
    return next((rows for rows in trials if total_distance(D, rows) < now), medoids)


@best_swap.mistake("It squares the distances. k-medoids adds them up as they are.")
def squared_cost(D: Floats, medoids: list[int]) -> Any:
    return best_swap.reference(D**2, medoids)


@best_swap.mistake("Each point pays for every medoid. It should pay only for its nearest.")
def pays_for_all(D: Floats, medoids: list[int]) -> Any:
    return min([medoids, *one_swap_away(len(D), medoids)], key=lambda rows: D[:, rows].sum())


@best_swap.mistake(
    "The medoids come back as they were. Does your cost take the `min` along each point's row? "
    "Is the best trial kept?"
)
def never_swaps(D: Floats, medoids: list[int]) -> Any:
    return medoids


# bisect_once


def bisect_cases(rng: Rng) -> Iterator[Case]:
    X = np.array([[0.0, 0], [1, 0], [2, 0], [10, 0], [16, 0]])
    yield Case(X=X, labels=np.array([0, 0, 0, 1, 1]))
    X = np.array([[20.0, 0], [0, 0], [1, 0], [25, 0], [4, 0], [5, 0]])
    yield Case(X=X, labels=np.array([1, 0, 0, 1, 0, 0]))
    X = np.array([[0.0], [1], [2], [3], [4], [20], [25]])  # Unsquared errors would pick cluster 0.
    yield Case(X=X, labels=np.array([0, 0, 0, 0, 0, 1, 1]))
    X = np.array([[0.0], [1], [3], [8], [17], [36], [90]])
    yield Case("a split that takes several rounds", X=X, labels=np.array([0, 0, 0, 0, 0, 0, 1]))
    for trait, X, labels in points_and_labels(rng):
        *others, worst = np.sort([0, *scored(sse_of, X, labels)])
        if worst > 1.001 * others[-1]:
            yield Case(trait, X=X, labels=labels)


def sse_of(points: Points) -> float:
    return float(((points - points.mean(axis=0)) ** 2).sum())


def scored(score: Callable[[Points], Any], X: Points, labels: Labels) -> list[Any]:
    return [score(X[labels == j]) for j in range(labels.max() + 1)]


def split_by(score: Callable[[Points], Any], X: Points, labels: Labels, **options: Any) -> Labels:
    """Halve the cluster that scores highest."""
    rows, new = np.flatnonzero(labels == np.argmax(scored(score, X, labels))), labels.copy()
    new[rows[km.lloyd(X[rows], X[rows[:2]], **options).labels == 1]] = labels.max() + 1
    return new


def same_split(got: Any, expected: Labels, X: Points, labels: Labels) -> None:
    same_groups(whole_numbers(got, len(X), expected.max() + 1), expected)


def splits_side_by_side(got: Any, expected: Labels, X: Points, labels: Labels) -> Any:
    if X.shape[1] != 2:
        return None
    shown = {"given": labels, "expected": expected, "yours": whole_numbers(got, len(X), len(X) + 1)}
    panels = [km.plot.clusters(X, groups, title=title) for title, groups in shown.items()]
    return km.plot.panels(
        *panels, alt="The clusters given, expected and returned.", size=(720, 250)
    )


@function_exercise(
    cases=bisect_cases,
    judge=same_split,
    picture=splits_side_by_side,
    may_use=[*DISTANCES, "lloyd", "sse", "update", "assign"],
    praise="Start from all zeros, repeat that k − 1 times, and you have bisecting k-means.",
    hints=[
        "There are three jobs: find each cluster's SSE, run `km.lloyd` on the worst cluster's "
        "points alone, and write its result into a copy of `labels`.",
        "`rows = np.flatnonzero(labels == worst)` gives that cluster's row numbers. The fit's "
        "labels line up with `rows`, not with X.",
        "`rows[fit.labels == 1]` are the rows that leave. Give them the number `labels.max() + 1`.",
    ],
)
def bisect_once(X: Points, labels: Labels) -> Labels:
    return split_by(sse_of, X, labels)


@bisect_once.mistake("It splits the cluster with the most points. That one may be tight: use SSE.")
def most_points(X: Points, labels: Labels) -> Any:
    return split_by(len, X, labels)


@bisect_once.mistake("It compares mean squared errors. SSE is their sum, so size counts too.")
def mean_error(X: Points, labels: Labels) -> Any:
    return split_by(lambda points: sse_of(points) / len(points), X, labels)


@bisect_once.mistake("It measures errors from one number. A cluster's mean needs `axis=0`.")
def mean_without_axis(X: Points, labels: Labels) -> Any:
    return split_by(lambda points: ((points - points.mean()) ** 2).sum(), X, labels)


@bisect_once.mistake(
    "The labels come back as they were. `new[mask][other] = k` writes into a temporary copy: work "
    "out the row numbers, and index once."
)
def nothing_written(X: Points, labels: Labels) -> Any:
    return labels


@bisect_once.mistake(
    "The halves are numbered 0 and 1, and other clusters may have those numbers. One half keeps "
    "the old number, and the other gets a new one."
)
def numbers_reused(X: Points, labels: Labels) -> Any:
    rows, new = labels == np.argmax(scored(sse_of, X, labels)), labels.copy()
    new[rows] = km.lloyd(X[rows], X[rows][:2]).labels
    return new


# merge_closest


def merge_cases(rng: Rng) -> Iterator[Case]:
    centers, sizes = np.array([[0.0, 0], [9, 9], [4, 0]]), np.array([30, 5, 10])
    yield Case(centers=centers, sizes=sizes, merge_distance=5.0)
    yield Case("no pair near enough", centers=centers, sizes=sizes, merge_distance=3.0)
    yield Case("a pair at exactly merge_distance", centers=centers, sizes=sizes, merge_distance=4.0)
    yield Case("integer arrays", centers=centers.astype(int), sizes=sizes + 1, merge_distance=5)
    twins = np.array([[1.0, 2], [7, 7], [1, 2], [8, 7]])
    yield Case("two centres in one place", centers=twins, sizes=np.arange(1, 5), merge_distance=2.0)
    for trait, centers, _ in points_and_centers(rng):
        centers = centers[:12]
        gaps = np.sort(euclidean(centers, centers)[np.triu_indices(len(centers), 1)])
        if gaps[1] > 1.001 * gaps[0]:
            limit = float(f"{gaps[0] * rng.choice([0.8, 1.3, 4]):.2g}")
            sizes = 1 + rng.choice(20, len(centers), replace=False)
            yield Case(trait, centers=centers, sizes=sizes, merge_distance=limit)


def same_rows(got: Any, expected: Any, what: str = "The result", **args: Any) -> None:
    """The rows may come in any order."""
    right = np.asarray(expected, dtype=float)
    rows = numbers(got, right.shape, what)
    gaps = squared_distances(right, rows)
    same(rows[gaps.argmin(axis=1)], right, what)
    same(right[gaps.argmin(axis=0)], rows, what)


def merged(gaps: Floats, centers: Centers, weights: Any, limit: float) -> Centers:
    """The other centres, and then the mean of the pair with the least gap, if under the limit."""
    a, b = np.triu_indices(len(centers), 1)
    least = gaps[a, b].argmin()
    pair = [a[least], b[least]]
    if gaps[a, b][least] >= limit:
        return centers
    middle = np.average(centers[pair], axis=0, weights=weights[pair])
    return np.vstack([np.delete(centers, pair, axis=0), middle])


def judge_merge(got: Any, expected: Centers, centers: Centers, **args: Any) -> None:
    """A mistake is known by its rows in any order, which comparing results would not see."""
    try:
        same_rows(got, expected)
    except Wrong as wrong:
        for mistake in merge_closest.mistakes:
            with suppress(Wrong):
                same_rows(got, mistake.answer(centers, **args))
                wrong.mistake = mistake.name
                break
        raise


@naming_truncation
@function_exercise(
    cases=merge_cases,
    judge=judge_merge,
    may_use=DISTANCES,
    hints=[
        "Find the closest pair first. Two loops will do, with `b` running from `a + 1`, so that "
        "no centre is paired with itself.",
        "A centre times its size is the sum of its cluster's points. What is the mean of both "
        "clusters' points together?",
        "`np.delete(centers, [a, b], axis=0)` gives the other rows, and `np.vstack` adds one.",
    ],
)
def merge_closest(centers: Centers, sizes: Labels, merge_distance: float) -> Centers:
    return merged(euclidean(centers, centers), centers, sizes, merge_distance)


@merge_closest.mistake("The new centre is halfway between. The larger cluster should pull harder.")
def halfway(centers: Centers, sizes: Labels, merge_distance: float) -> Any:
    return merge_closest.reference(centers, np.ones(len(sizes)), merge_distance)


@merge_closest.mistake("The weights are swapped. The new centre lies nearer the larger cluster.")
def weights_swapped(centers: Centers, sizes: Labels, merge_distance: float) -> Any:
    return merge_closest.reference(centers, 1 / sizes, merge_distance)


@merge_closest.mistake("It merges a pair that is not closer than `merge_distance`.")
def merges_too_readily(centers: Centers, sizes: Labels, merge_distance: float) -> Any:
    return merge_closest.reference(centers, sizes, np.inf)


@merge_closest.mistake(
    "It leaves a close pair unmerged. Are you comparing a squared distance with `merge_distance`, "
    "or pairing a centre with itself?"
)
def merges_nothing(centers: Centers, sizes: Labels, merge_distance: float) -> Any:
    return centers


split_by_hand = Value(
    name="split_by_hand",
    answer=[[1, 3], [1, 7]],
    judge=lambda got, expected: same_rows(got, expected, "Your answer"),
    mistakes=[
        Mistake(name, rows, diagnosis)
        for name, pair, diagnosis in [
            (
                "a whole deviation",
                [[1, 1], [1, 9]],
                "That is a whole deviation each way, where the next update will take them. The "
                "split itself moves them half as far.",
            ),
            ("variance", [[1, -3], [1, 13]], "That is half the variance. Take its root first."),
            ("both features", [[0.5, 3], [1.5, 7]], "Move along the widest feature only."),
            ("narrowest feature", [[0.5, 5], [1.5, 5]], "That is the narrower of the features."),
        ]
        for rows in (np.array(pair), np.array(pair)[::-1])
    ],
    hints=[
        "Find the mean, and then each feature's standard deviation: the root of the mean squared "
        "difference from it.",
        "Both new centres keep the mean's value in the narrower feature. In the wider one, add "
        "and subtract half of its deviation.",
    ],
)

why_bisecting_missed = Choice(
    name="why_bisecting_missed",
    right="c",
    explanations={
        "a": "Each cut was already the best cut of its cluster, so more starts only find it again.",
        "b": "That mended the lesson's example, but it cannot mend this one. Every point is "
        "already nearest to its own centre, so Lloyd's algorithm moves nothing.",
        "c": "The left cluster has the larger SSE, 40 against 37, but a cut saves only 30 of it. "
        "A cut on the right saves 36.",
        "d": "The left cluster has five points and the right has four, so this rule makes the "
        "same choice.",
    },
    hints=[
        "Work out the SSE of the left five and of the right four, before and after each is cut.",
        "The three centres are at 1, 6 and 33.5. Is any point nearer to another than to its own?",
    ],
)

which_relative = Written(
    name="which_relative",
    question=(
        "A library has 3,000 recipes, and a table of how different any two are, judged by their "
        "ingredients. A few recipes are very odd. It wants 12 groups, each with one recipe to "
        "print as its example. Which method would you use, and why not the others? What would "
        "change with 3 million recipes?"
    ),
    rubric=[
        "Chooses k-medoids, because each centre is a real recipe.",
        "Says that k-means, bisecting and ISODATA need means, which a table of distances does "
        "not give.",
        "Says that plain distances give the odd recipes less pull than squared ones do.",
        "Says that the table grows as n squared, and offers a way round, such as fitting a sample.",
    ],
    hints=[
        "What would the mean of two recipes be? What does each method need as its input?",
        "How many numbers are in the table for 3,000 recipes, and for 3 million?",
    ],
)

EXERCISES = [
    medoid,
    best_swap,
    bisect_once,
    why_bisecting_missed,
    split_by_hand,
    merge_closest,
    which_relative,
]
