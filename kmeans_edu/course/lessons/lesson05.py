"""Lesson 05: the SSE never rises, the run ends, and where it ends need not be the best place."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.lloyd import squared_errors
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng
from kmeans_edu.course.comparing import Wrong, kind, numbers
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import distinct_rows, points_and_centers, points_and_labels
from kmeans_edu.course.lessons.lesson04 import is_clear_cut

NOTEBOOK = "05_convergence"

PIECES = ["assign", "squared_distances", "sse", "update"]


def total(X: Points, centers: Centers, labels: Labels) -> float:
    return float(squared_errors(X, centers, labels).sum())


def partition_sse(X: Points, labels: Labels) -> float:
    """The SSE with each centre at its cluster's mean."""
    _, labels = np.unique(labels, return_inverse=True)
    return total(X, km.plain.update(X, labels, int(labels.max()) + 1), labels)


# sse_history


def history_cases(rng: Rng) -> Iterator[Case]:
    line = np.array([[1.0], [2], [10], [11]])
    for rounds in (2, 1, 4):
        yield Case(X=line, centers=line[:2], rounds=rounds)
    for trait, X, centers in points_and_centers(rng):
        if 4 < len(X) < 50 and is_clear_cut(X, X[: len(centers)]):
            yield Case(trait, X=X, centers=X[: len(centers)], rounds=int(rng.integers(1, 5)))


def rounds_of(
    X: Points, centers: Centers, rounds: int
) -> Iterator[tuple[Centers, Labels, Centers]]:
    """Each round's old centres, labels and new centres."""
    for _ in range(rounds):
        old, labels = centers, km.plain.assign(X, centers)
        centers = km.plain.update(X, labels, len(old))
        yield old, labels, centers


def draw_history(got: Any, expected: list[float], **case: Any) -> Any:
    curves = {"expected": expected, "yours": numbers(got, (len(expected),))}
    alt = "The expected SSE after each half-step, and yours."
    steps = range(1, len(expected) + 1)
    return km.plot.curves(steps, curves, xlabel="half-step", ylabel="SSE", alt=alt, size=(480, 250))


@function_exercise(
    cases=history_cases,
    picture=draw_history,
    may_use=PIECES,
    hints=[
        "Start with an empty list, and add two numbers to it in each round.",
        "After the assign, the labels are new and the centres are old. After the update, the "
        "centres are new and the labels are still the same.",
        "In the loop: `km.assign`, append `km.sse(X, centers, labels)`, `km.update`, and append "
        "`km.sse(X, centers, labels)` again.",
    ],
)
def sse_history(X: Points, centers: Centers, rounds: int) -> list[float]:
    played = rounds_of(X, centers, rounds)
    return [total(X, at, labels) for old, labels, new in played for at in (old, new)]


@sse_history.mistake("It records the SSE only after each update. Record it after each assign too.")
def updates_only(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history.reference(X, centers, rounds)[1::2]


@sse_history.mistake("It records the SSE only after each assign. Record it after each update too.")
def assigns_only(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history.reference(X, centers, rounds)[::2]


@sse_history.mistake("Every round starts from the first centres. Keep what the update returns.")
def centres_never_move(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history.reference(X, centers, 1) * rounds


@sse_history.mistake(
    "Only one round is in the list. Check where the list is made, and the `return`."
)
def first_round_only(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history.reference(X, centers, 1)


@sse_history.mistake("The list is emptied in each round. Make it once, before the loop.")
def last_round_only(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history.reference(X, centers, rounds)[-2:]


@sse_history.mistake(
    "The points are assigned afresh before the update's SSE is taken. An update leaves the labels "
    "as they were."
)
def reassigns_after_update(X: Points, centers: Centers, rounds: int) -> Any:
    played = rounds_of(X, centers, rounds)
    return [total(X, at, km.plain.assign(X, at)) for old, _, new in played for at in (old, new)]


@sse_history.mistake("It stops when the centres rest. Here, run all the rounds that are asked for.")
def stops_at_convergence(X: Points, centers: Centers, rounds: int) -> Any:
    return sse_history.reference(X, centers, min(rounds, km.lloyd(X, centers).n_iter))


@sse_history.mistake(
    "When `centers` holds integers, the means that you store in it lose their fractions. Keep "
    "the centres in an array of floats."
)
def truncated(X: Points, centers: Centers, rounds: int) -> Any:
    history = []
    for _ in range(rounds):
        [(old, labels, new)] = rounds_of(X, centers, 1)
        centers = new.astype(old.dtype)
        history += [total(X, old, labels), total(X, centers, labels)]
    return history


split_count = Value(
    name="split_count",
    answer=25,
    praise="Ten have sizes 3, 1, 1, and fifteen have sizes 2, 2, 1.",
    mistakes=[
        Mistake(
            "every labelling",
            243,
            "That is every list of labels. Some leave a group empty, and the rest count each "
            "partition once for every way to number its groups.",
        ),
        Mistake("n to the power k", 125, "That is 5³. It is the points that choose a group."),
        Mistake(
            "numbered groups",
            150,
            "That counts each partition once for every way to number its three groups.",
        ),
        Mistake("empty groups", 41, "That includes partitions into one or two groups."),
        Mistake(
            "pairs counted twice",
            40,
            "Nearly. {A, B}, {C, D}, {E} and {C, D}, {A, B}, {E} are the same partition.",
        ),
        Mistake("only 3, 1, 1", 10, "The groups can have sizes 3, 1, 1. What else can they have?"),
        Mistake("only 2, 2, 1", 15, "The groups can have sizes 2, 2, 1. What else can they have?"),
    ],
    hints=[
        "Which sizes can three non-empty groups have, if they add up to 5? Count each case apart.",
        "For sizes 3, 1, 1, choose the three. For 2, 2, 1, choose the lone point, and then count "
        "the ways to pair off the other four.",
    ],
)

what_is_proved = Choice(
    name="what_is_proved",
    right="be",
    explanations={
        "a": "The SSE is a total. When a centre moves to the mean, it moves away from some of its "
        "points, and their errors rise.",
        "b": "Coming back to a partition would mean coming back to its SSE, and the SSE has "
        "fallen since.",
        "c": "The proof says that the run ends, and nothing about where. The rectangle has runs "
        "that end at 16 and at 9.",
        "d": "That is a local optimum, which is more than a fixed point. {0, 2}, {3.5} is fixed, "
        "and moving the 2 improves it.",
        "e": "The SSE never rises, so wherever you stop, it is no higher than at any earlier time.",
    },
    hints=[
        "For each statement, look for a line of the proof that gives it, or an example in the "
        "lesson that breaks it.",
        "Three are broken by the bar chart of errors, by 0, 2 and 3.5, and by the rectangle.",
    ],
)


# is_fixed_point


def fixed_point_cases(rng: Rng) -> Iterator[Case]:
    def line(points: list[float], labels: list[int], trait: str = "") -> Case:
        return Case(trait, X=np.array(points)[:, None], labels=np.array(labels), k=max(labels) + 1)

    yield line([0.0, 2, 3.5], [0, 0, 1])
    yield line([0.0, 2, 2.5], [0, 0, 1])
    yield line([0.0, 2, 3], [0, 0, 1], "ties")
    yield line([0.0, 2, 3], [1, 1, 0], "ties")
    yield line([0.0, 2, 2.99], [0, 0, 1], "a near tie")
    yield line([0.0, 2e-9, 2.5e-9], [0, 0, 1], "very small values")
    yield line([0, 1, 3, 4], [0, 0, 0, 1], "integer arrays")
    yield line([0, 3, 5], [0, 0, 1], "integer arrays")
    for trait, X, labels in points_and_labels(rng):
        k = int(labels.max()) + 1
        for tried in (labels, km.lloyd(X, X[:k]).labels) if len(X) > 3 else ():
            d2 = km.plain.squared_distances(X, km.plain.update(X, tried, k))
            gaps = np.abs(d2 - d2[np.arange(len(X)), tried, None])
            if (gaps < 1e-8 * d2.max()).sum() == len(X):  # No tie that rounding could decide.
                yield Case(trait, X=X, labels=tried, k=k)


def same_truth(got: Any, expected: bool, **case: Any) -> None:
    if not isinstance(got, int) or got not in (0, 1):
        raise Wrong(f"The result should be True or False, but is {kind(got)}.")
    if got != expected:
        raise Wrong(f"It says {bool(got)} where the answer is {expected}.")


def content(X: Points, labels: Labels, k: int) -> Any:
    """(n,): whether each point is as near its own cluster's mean as any other."""
    d2 = km.plain.squared_distances(X, km.plain.update(X, labels, k))
    return d2[np.arange(len(X)), labels] == d2.min(axis=1)


@function_exercise(
    cases=fixed_point_cases,
    judge=same_truth,
    may_use=PIECES,
    hints=[
        "You are given no centres. Where must they be, if an update is not to move them?",
        "Comparing `labels` with `km.assign` fails on a tie, where a point's label may differ "
        "although it is no worse off. Compare distances.",
        "In the table `d2` of squared distances, `d2[np.arange(len(X)), labels]` is each point's "
        "own entry. Is every one of those the smallest in its row?",
    ],
)
def is_fixed_point(X: Points, labels: Labels, k: int) -> bool:
    return bool(content(X, labels, k).all())


@is_fixed_point.mistake(
    "It goes wrong on a tie. `assign` gives a tied point to the lower number, but the point is "
    "just as well off where it is. Compare distances, or the SSE, in place of labels."
)
def compares_labels(X: Points, labels: Labels, k: int) -> Any:
    return np.array_equal(km.plain.assign(X, km.plain.update(X, labels, k)), labels)


@is_fixed_point.mistake(
    "It makes a tied point move. A point stays unless another centre is strictly nearer."
)
def ties_move(X: Points, labels: Labels, k: int) -> Any:
    d2 = km.plain.squared_distances(X, km.plain.update(X, labels, k))
    return (d2 <= d2[np.arange(len(X)), labels, None]).sum() == len(X)


@is_fixed_point.mistake("One contented point is enough for it. Every point must be content.")
def any_for_all(X: Points, labels: Labels, k: int) -> Any:
    return content(X, labels, k).any()


@is_fixed_point.mistake("This is an answer for each point. Combine them into one True or False.")
def one_for_each_point(X: Points, labels: Labels, k: int) -> Any:
    return content(X, labels, k)


@is_fixed_point.mistake("The answer is the wrong way round. True means that no point would move.")
def reversed_answer(X: Points, labels: Labels, k: int) -> Any:
    return not content(X, labels, k).all()


@is_fixed_point.mistake(
    "It says False every time. A point's own centre is among those it is compared with, and is "
    "exactly as near as itself. Only a strictly smaller distance should make a point move."
)
def never(X: Points, labels: Labels, k: int) -> Any:
    return False


# best_single_move


def move_cases(rng: Rng) -> Iterator[Case]:
    for labels in ([0, 0, 1], [1, 1, 0], [0, 1, 1]):
        yield Case(X=np.array([[0.0], [2], [3.5]]), labels=np.array(labels), k=2)
    for points, labels in (([0.0, 3.5, 2], [0, 1, 0]), ([2.0, 0, 3.5], [0, 0, 1])):
        yield Case(X=np.array(points)[:, None], labels=np.array(labels), k=2)
    for trait, X, shuffled in points_and_labels(rng):
        if 3 < len(X) < 8:
            yield Case(trait, X=X, labels=shuffled, k=int(shuffled.max()) + 1)


def neighbours(labels: Labels, k: int) -> Iterator[Labels]:
    """The labels themselves, then all that differ in one place and leave no cluster empty."""
    yield labels
    for i in np.flatnonzero(np.bincount(labels)[labels] > 1):
        for j in set(range(k)) - {labels[i]}:
            yield np.where(np.arange(len(labels)) == i, j, labels)


@function_exercise(
    cases=move_cases,
    may_use=PIECES,
    praise="Repeat that move until it gains nothing, and you have reached a local optimum.",
    hints=[
        "Work the example by hand. When the 2 changes sides, what else changes?",
        "Print the centres that each trial is scored with. Are they that trial's means?",
        "`km.update` is called once, and should be called for every trial.",
    ],
)
def best_single_move(X: Points, labels: Labels, k: int) -> float:
    return min(total(X, km.plain.update(X, trial, k), trial) for trial in neighbours(labels, k))


@best_single_move.given
def keeps_the_old_centres(X: Points, labels: Labels, k: int) -> float:
    centers = km.plain.update(X, labels, k)
    return min(total(X, centers, trial) for trial in neighbours(labels, k))


@best_single_move.mistake(
    "The centres are worked out again, but only after the trial has been scored, so each trial "
    "gets the centres of the one before."
)
def centres_one_trial_late(X: Points, labels: Labels, k: int) -> Any:
    centers = km.plain.update(X, labels, k)
    scores = [total(X, centers, labels)]
    for i, j in np.ndindex(len(X), k):
        trial = np.where(np.arange(len(X)) == i, j, labels)
        if labels[i] in trial:
            scores.append(total(X, centers, trial))
            centers = km.plain.update(X, trial, k)
    return min(scores)


@best_single_move.mistake("It returns the SSE that it began with. No trial ever lowers `best`.")
def no_move(X: Points, labels: Labels, k: int) -> Any:
    return partition_sse(X, labels)


@best_single_move.mistake(
    "Each trial goes on to assign all the points afresh. Only one point may change cluster."
)
def reassigns_everything(X: Points, labels: Labels, k: int) -> Any:
    trials = (km.plain.update(X, trial, k) for trial in neighbours(labels, k))
    return min(total(X, centers, km.plain.assign(X, centers)) for centers in trials)


@best_single_move.mistake("It always moves a point, even at a loss. Staying put is allowed.")
def must_move(X: Points, labels: Labels, k: int) -> Any:
    return min(partition_sse(X, trial) for trial in list(neighbours(labels, k))[1:])


# best_cut


def cut_cases(rng: Rng) -> Iterator[Case]:
    for points in ([0.0, 2, 3.5], [0.0, 1.5, 3.5], [3.5, 0, 2], [1.0, 4]):
        yield Case(X=np.array(points)[:, None])
    yield Case("repeated points", X=np.array([[5.0], [1], [1], [9], [1], [4]]))
    yield Case("a wide gap in the wrong place", X=np.array([[0.0], [2], [4], [6], [8], [11]]))
    for n in (4, 5, 6, 7):
        X = distinct_rows(rng, n, 1)
        yield Case(X=X)
        yield Case("integer arrays", X=X.astype(int))
        yield Case("negative values", X=X - 7.5)
        yield Case("very small values", X=X * 1e-9)
        yield Case("very large values", X=X * 1e8)
    yield Case("many points", X=rng.uniform(0, 10, (60, 1)))


def cut_scores(X: Points) -> Floats:
    """The SSE of cutting the rows, as they stand, after the first, the second and so on."""
    return np.array([i * X[:i].var() + (len(X) - i) * X[i:].var() for i in range(1, len(X))])


@function_exercise(
    cases=cut_cases,
    may_use=PIECES,
    praise="That is a global optimum, with a guarantee that Lloyd's algorithm cannot give.",
    hints=[
        "Sort the values first: `np.sort(X[:, 0])`. Then a cut is a position in that array.",
        "A cut at i gives the groups `x[:i]` and `x[i:]`. Which values of i leave neither empty?",
        "One group's SSE is `((group - group.mean()) ** 2).sum()`. Add the two, for each i from 1 "
        "to n − 1, and keep the smallest.",
    ],
)
def best_cut(X: Points) -> float:
    return float(cut_scores(np.sort(X, axis=0)).min())


@best_cut.mistake(
    "It cuts the points in the order they came. Sort them first. `np.sort(X)` sorts within each "
    "row, which does nothing here: sort the column."
)
def unsorted(X: Points) -> Any:
    return cut_scores(X).min()


@best_cut.mistake("It never tries the cut that leaves the largest point alone.")
def misses_the_last_cut(X: Points) -> Any:
    return min(cut_scores(np.sort(X, axis=0))[:-1])


@best_cut.mistake("It never tries the cut that leaves the smallest point alone.")
def misses_the_first_cut(X: Points) -> Any:
    return min(cut_scores(np.sort(X, axis=0))[1:])


@best_cut.mistake("It cuts at the widest gap, which is not always best. Try every cut.")
def widest_gap(X: Points) -> Any:
    x = np.sort(X[:, 0])
    return cut_scores(x)[np.diff(x).argmax()]


@best_cut.mistake("It adds the groups' mean squared errors. The SSE is a sum over all the points.")
def variances(X: Points) -> Any:
    x = np.sort(X[:, 0])
    return min(x[:i].var() + x[i:].var() for i in range(1, len(x)))


@best_cut.mistake("This is the position of the best cut. Return its SSE.")
def position(X: Points) -> Any:
    return cut_scores(np.sort(X, axis=0)).argmin() + 1


# trapped_start

PAIRS = np.array([[0.0], [1], [10], [11], [20], [21]])


def is_trapped(got: Any, expected: Any) -> None:
    start = numbers(got, None, "Your answer").reshape(-1, 1)
    if len(start) != 3 or len(np.unique(start)) != 3 or not np.isin(start, PAIRS).all():
        raise Wrong("Give three different numbers, each of them one of the points.", "not points")
    if km.lloyd(PAIRS, start).sse < 2:
        raise Wrong("That start finds the pairs.", "finds the pairs")


trapped_start = Value(
    name="trapped_start",
    answer=[0, 1, 10],
    judge=is_trapped,
    praise="Two centres share a pair, and nothing draws either of them away.",
    mistakes=[
        Mistake(
            "finds the pairs",
            [0, 10, 20],
            "From there the run finds the three pairs. Try to make two centres share one pair, "
            "in such a way that neither attracts a point from outside it.",
        ),
        Mistake("not points", [0, 5, 20], "Give three different numbers, all from the six points."),
    ],
    hints=[
        "Picture the end first. If one centre covers two pairs, what are the other two doing?",
        "Put two centres on one outer pair, and the third where it takes all the other points.",
    ],
)

stopped_so_best = Written(
    name="stopped_so_best",
    question=(
        'A colleague writes: "k-means is proved to converge, and my run converged, so these are '
        'the best clusters." Reply in a few sentences. Say what the proof gives them and what it '
        "does not, with an example, and suggest something that they could do."
    ),
    rubric=[
        "Says what is proved: the SSE never rises, and the run ends at a fixed point.",
        "Says that a fixed point need not be the global optimum, and gives a concrete example.",
        "Suggests a practical check, such as comparing the SSE from other starts.",
    ],
    hints=[
        "Which of the lesson's three kinds of resting place does the proof deliver?",
        "One small example with two converged runs and two different SSEs settles the matter.",
    ],
)

EXERCISES = [
    sse_history,
    split_count,
    what_is_proved,
    is_fixed_point,
    trapped_start,
    best_single_move,
    best_cut,
    stopped_so_best,
]
