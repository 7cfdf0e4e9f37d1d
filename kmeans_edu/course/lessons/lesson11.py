"""Lesson 11: what a run costs, ways to cut that cost, and all of k-means in one function."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.comparing import Wrong, numbers, parts, same, whole_numbers
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.course.lessons import lesson06
from kmeans_edu.course.lessons.lesson04 import any_nearest

NOTEBOOK = "11_complexity"

Fit = tuple[Centers, Labels]

predicted_seconds = Value(
    name="predicted_seconds",
    answer=450,
    mistakes=[
        Mistake("the ratio", 150, "That is how many times longer it takes. Now make it seconds."),
        Mistake("rounds left out", 300, "The number of rounds has changed too."),
        Mistake("features left out", 900, "Half as many features make each distance cheaper."),
        Mistake("k left out", 90, "Each point is compared with every centre, so k counts too."),
        Mistake("n squared", 18_000, "No point is compared with another. Time follows n, not n²."),
        Mistake("factors added", 141, "The loops are nested, so their factors multiply."),
    ],
    hints=[
        "Take t, k, n and m in turn. By what factor has each changed?",
        "Multiply the four factors together, and then by the old time.",
    ],
)

what_big_o_says = Choice(
    name="what_big_o_says",
    right="b",
    explanations={
        "a": "Big O leaves out the constant factor. In the lesson's race, loops and compiled code "
        "had the same big O and very different times.",
        "b": "Ten times the rows is ten times the work in each round, whatever the constant.",
        "c": "The constant factor does not fade as n grows. On log-log axes, parallel lines never "
        "meet.",
        "d": "That holds for a round. The number of rounds depends on the data and the start, and "
        "may change too.",
    },
    hints=[
        "What does big O keep, and what does it throw away?",
        "Look again at the lesson's race, and at its table of rounds.",
    ],
)


# safe_points


def lead_cases(rng: Rng) -> Iterator[Case]:
    leads = np.array([3.0, 4, 5, 6, 3, 4, 5, 6])
    yield Case(
        "a lead that is exactly used up",
        leads=leads,
        labels=np.repeat([0, 1], 4),
        moves=np.array([1.0, 3, 2]),
    )
    yield Case(leads=np.array([2.5, 4.5]), labels=np.array([1, 0]), moves=np.array([2.0, 1]))
    for n, k in [(3, 2), (4, 3), (4, 4), (5, 3), (6, 4), (30, 3), (60, 2), (80, 7)]:
        leads, moves = rng.integers(2 * k, size=n) + 0.5, rng.permutation(k).astype(float)
        yield Case(leads=leads, labels=rng.integers(k, size=n), moves=moves)
    leads, labels = np.tile(np.arange(9) + 0.5, 3), np.repeat([2, 0, 1], 9)
    for moves in (np.array([4.0, 1, 2]), np.array([2.0, 1, 4])):
        yield Case(leads=leads, labels=labels, moves=moves)
    yield Case("very small values", leads=leads * 1e-9, labels=labels, moves=moves * 1e-9)
    yield Case("two equal moves", leads=leads, labels=labels, moves=np.array([3.0, 1, 3]))
    yield Case("centres at rest", leads=leads, labels=labels, moves=np.zeros(3))


def longest_other(moves: Floats) -> Floats:
    return np.array([np.delete(moves, j).max() for j in range(len(moves))])


@function_exercise(
    cases=lead_cases,
    hints=[
        "All the points of one cluster face the same risk. Work it out once for each cluster.",
        "`np.delete(moves, j)` is `moves` without entry j.",
        "Make an array of k risks: `moves[j]` plus the largest of the others. Indexing it with "
        "`labels` gives each point its own.",
    ],
)
def safe_points(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads > (moves + longest_other(moves))[labels]


@safe_points.mistake("This marks the points that are in doubt. True should mean safe.")
def the_unsafe_ones(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return ~safe_points.reference(leads, labels, moves)


@safe_points.mistake("These are row numbers. Return True or False for every point.")
def row_numbers(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return np.flatnonzero(safe_points.reference(leads, labels, moves))


@safe_points.mistake("This is the lesson's rule, twice the longest move. Yours should be sharper.")
def twice_the_longest(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads > 2 * moves.max()


@safe_points.mistake("The centre that moved farthest is counted as its own rival. Leave it out.")
def its_own_rival(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads > moves[labels] + moves.max()


@safe_points.mistake("Only the point's own centre is allowed for. A rival may have come closer.")
def own_move_only(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads > moves[labels]


@safe_points.mistake("Only the rivals are allowed for. The point's own centre may have moved away.")
def rivals_only(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads > longest_other(moves)[labels]


@safe_points.mistake("A lead that is exactly used up may end in a tie, so that point is not safe.")
def ties_are_safe(leads: Floats, labels: Labels, moves: Floats) -> Any:
    return leads >= (moves + longest_other(moves))[labels]


# chunk_totals


def chunk_cases(rng: Rng) -> Iterator[Case]:
    centers = np.array([[0.0, 0], [5, 5], [9, 0]])
    for chunk in ([[1.0, 0], [0, 2]], [[8.0, 1], [1, 1]], [[5.0, 4]]):
        yield Case("a centre that gets no point", chunk=np.array(chunk), centers=centers)
    for trait, X, centers in points_and_centers(rng):
        d2 = np.sort(km.plain.squared_distances(X, centers), axis=1)
        if (untied := (d2[:, 1:] > d2[:, :1] * (1 + 1e-6)).all(axis=1)).any():
            yield Case(trait, chunk=X[untied], centers=centers)


def same_totals(got: Any, expected: tuple[Floats, Labels], **args: Any) -> None:
    for found, right, name in zip(parts(got, 2), expected, ("`sums`", "`counts`")):
        same(found, right, name)


@function_exercise(
    cases=chunk_cases,
    judge=same_totals,
    may_use=["squared_distances", "assign"],
    hints=[
        "Assign first. Then it is `update`, stopped just before the division.",
        "The sum of no rows is a row of zeros, so `chunk[labels == j].sum(axis=0)` needs no "
        "special case. `np.bincount` needs `minlength=`, or it stops at the largest label.",
    ],
)
def chunk_totals(chunk: Points, centers: Centers) -> tuple[Floats, Labels]:
    members = np.eye(len(centers), dtype=int)[km.plain.assign(chunk, centers)]
    return members.T @ chunk, members.sum(axis=0)


@chunk_totals.mistake("These are means. Leave the division until all the chunks are in.")
def means_for_sums(chunk: Points, centers: Centers) -> Any:
    sums, counts = chunk_totals.reference(chunk, centers)
    return sums / counts[:, None], counts


@chunk_totals.mistake("These are means. Leave the division until all the chunks are in.")
def means_or_zeros(chunk: Points, centers: Centers) -> Any:
    sums, counts = chunk_totals.reference(chunk, centers)
    return sums / np.maximum(counts, 1)[:, None], counts


@chunk_totals.mistake("`counts` stops at the last centre that got a point. It needs all k entries.")
def short_counts(chunk: Points, centers: Centers) -> Any:
    return chunk_totals.reference(chunk, centers)[0], np.bincount(km.plain.assign(chunk, centers))


@chunk_totals.mistake("A centre with no points is left out, so the rows no longer line up.")
def skips_the_empty(chunk: Points, centers: Centers) -> Any:
    sums, counts = chunk_totals.reference(chunk, centers)
    return sums[counts > 0], counts[counts > 0]


@chunk_totals.mistake(
    "Each centre gets only one of its points. `sums[labels] += chunk` does not add up repeated "
    "labels: the last one wins. Go through the points, or the clusters, one at a time."
)
def last_point_wins(chunk: Points, centers: Centers) -> Any:
    sums = np.zeros(centers.shape)
    sums[km.plain.assign(chunk, centers)] += chunk
    return sums, chunk_totals.reference(chunk, centers)[1]


@chunk_totals.mistake("All of a cluster's coordinates are added into one number. Give an axis.")
def no_axis(chunk: Points, centers: Centers) -> Any:
    sums, counts = chunk_totals.reference(chunk, centers)
    return sums.sum(axis=1), counts


@chunk_totals.mistake("Return `sums, counts`, in that order.")
def counts_first(chunk: Points, centers: Centers) -> Any:
    return chunk_totals.reference(chunk, centers)[::-1]


# merged_centers


def report_cases(rng: Rng) -> Iterator[Case]:
    yield Case(sums=np.array([[[6.0]], [[10.0]]]), counts=np.array([[3], [1]]))
    for shape in [(2, 2, 1), (2, 2, 2), (3, 2, 2), (1, 3, 2), (3, 3, 3), (4, 2, 5), (6, 5, 3)]:
        counts = rng.integers(1, 9, shape[:2])
        sums = rng.integers(-9, 10, shape) * counts[..., None]
        yield Case(sums=sums.astype(float), counts=counts)
    yield Case("integer arrays", sums=sums, counts=counts)
    yield Case("very small values", sums=sums * 1e-9, counts=counts)
    present = np.arange(6)[:, None] % 3 != np.arange(5) % 3
    yield Case("a count of zero", sums=sums * present[..., None] * 1.0, counts=counts * present)


@naming_truncation
@function_exercise(
    cases=report_cases,
    hints=[
        "One chunk has the points 1, 2 and 3, and another has 10. What is the mean of all four, "
        "and what does the function give?",
        "Every point should have an equal say, and at present every chunk has. Which should come "
        "first, adding or dividing?",
    ],
)
def merged_centers(sums: Floats, counts: Labels) -> Centers:
    return sums.sum(axis=0) / counts.sum(axis=0)[:, None]


@merged_centers.given
def mean_of_means(sums: Floats, counts: Labels) -> Any:
    return (sums / counts[:, :, None]).mean(axis=0)


@merged_centers.mistake(
    "That copes with a count of zero, but a chunk with few points still has as much say as one "
    "with many."
)
def mean_of_the_means_that_exist(sums: Floats, counts: Labels) -> Any:
    return np.nanmean(sums / counts[:, :, None], axis=0)


@merged_centers.mistake(
    "The weights are right, but a chunk that has none of a cluster's points makes 0 / 0. There is "
    "no need to find each chunk's means at all."
)
def weighted_means(sums: Floats, counts: Labels) -> Any:
    weights = counts[:, :, None]
    return merged_centers.reference(sums / weights * weights, counts)


@merged_centers.mistake("Each sum is divided by the count of all points. Use that cluster's own.")
def divided_by_n(sums: Floats, counts: Labels) -> Any:
    return sums.sum(axis=0) / counts.sum()


@merged_centers.mistake(
    "The k counts are lined up with the m features. Make them a column, with `[:, None]`."
)
def counts_along_the_features(sums: Floats, counts: Labels) -> Any:
    return sums.sum(axis=0) / counts.sum(axis=0)


# repaint


def image_cases(rng: Rng) -> Iterator[Case]:
    greys = np.array([[20, 20, 20], [200, 200, 200]], dtype=np.uint8)
    yield Case(image=np.array([[[10, 0, 30], [190, 255, 180]]], dtype=np.uint8), palette=greys)
    for height, width, k in [(1, 1, 3), (2, 1, 2), (2, 2, 3), (2, 3, 4), (3, 3, 1), (9, 14, 7)]:
        image = rng.integers(256, size=(height, width, 3), dtype=np.uint8)
        yield Case(image=image, palette=rng.integers(256, size=(k, 3), dtype=np.uint8))


def nearest_colours(got: Any, expected: Any, image: np.ndarray, palette: np.ndarray) -> None:
    painted = numbers(got, image.shape).reshape(-1, 3)
    matches = (painted[:, None] == palette).all(axis=2)
    if not matches.any(axis=1).all():
        raise Wrong("Some pixels have a colour that is not in the palette.")
    any_nearest(matches.argmax(axis=1), None, image.reshape(-1, 3) * 1.0, palette * 1.0)


@function_exercise(
    cases=image_cases,
    judge=nearest_colours,
    may_use=["squared_distances"],
    hints=[
        "Turn the image into a table with a row for each pixel, assign, and turn it back.",
        "Try `np.uint8([10]) - np.uint8([20])`. Convert with `.astype(float)` before subtracting.",
        "`palette[labels]` has a colour for each pixel. Reshape it to `image.shape`.",
    ],
)
def repaint(image: np.ndarray, palette: np.ndarray) -> np.ndarray:
    return palette[km.assign(image.reshape(-1, 3), palette)].reshape(image.shape)


WRAPPED = (
    "The arithmetic is done in `uint8`, which holds only 0 to 255 and wraps round: 10 − 20 gives "
    "246. Convert to floats before you subtract."
)


@repaint.mistake(WRAPPED)
def squares_wrap(image: np.ndarray, palette: np.ndarray) -> Any:
    return palette[((image[:, :, None] - palette) ** 2).sum(axis=3).argmin(axis=2)]


@repaint.mistake(WRAPPED)
def differences_wrap(image: np.ndarray, palette: np.ndarray) -> Any:
    return palette[np.linalg.norm(image[:, :, None] - palette, axis=3).argmin(axis=2)]


@repaint.mistake("This is nearest by Manhattan distance. Square each difference.")
def manhattan(image: np.ndarray, palette: np.ndarray) -> Any:
    return palette[np.abs(image[:, :, None] * 1.0 - palette).sum(axis=3).argmin(axis=2)]


@repaint.mistake("This is a table of pixels. Give it the shape of the image again.")
def left_flat(image: np.ndarray, palette: np.ndarray) -> Any:
    return repaint.reference(image, palette).reshape(-1, 3)


@repaint.mistake("These are the labels. Look each one up in the palette.")
def labels_for_colours(image: np.ndarray, palette: np.ndarray) -> Any:
    return km.assign(image.reshape(-1, 3), palette).reshape(image.shape[:2])


# complete_kmeans

# About one k-means++ start in 13 empties a cluster in the second round.
SQUEEZED = np.repeat([-5.0, 7, 9, 22, 26], [1, 1, 2, 4, 6])[:, None]
MARGIN = 1.01  # Of scikit-learn's SSE. A single run on the birds seldom misses it, let alone five.


@cache
def birds() -> Points:
    """Bill length, bill depth, flipper length and mass."""
    return km.datasets.penguins().iloc[:, 2:6].dropna().to_numpy()


def whole_cases(rng: Rng) -> Iterator[Case]:
    yield from (case for case in lesson06.restart_cases(rng) if case.args["X"] is not lesson06.SLOW)
    yield Case("k = 1", X=lesson06.GROUPS * 1.0, k=1, n_init=1, rng=lesson06.seeded(rng))
    yield Case("k equal to n", X=lesson06.GROUPS * 1.0, k=5, n_init=1, rng=lesson06.seeded(rng))
    tiny = lesson06.SLOW * 1e-11  # Catches a run that stops early, by a threshold or a low cap.
    yield Case("very small values", draws=14, X=tiny, k=2, n_init=1, rng=lesson06.seeded(rng))
    emptying = "a cluster that empties during the run"
    yield Case(emptying, draws=80, X=SQUEEZED, k=3, n_init=1, rng=lesson06.seeded(rng))
    scaled = (birds() - birds().mean(axis=0)) / birds().std(axis=0)
    yield Case("real data", X=birds()[:, :2], k=3, n_init=5, rng=lesson06.seeded(rng))
    yield Case("real data", X=scaled, k=2, n_init=5, rng=lesson06.seeded(rng))


@lru_cache(maxsize=8)
def scikit_learn_sse(points: lesson06.Frozen, k: int) -> float:
    from sklearn.cluster import KMeans
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):  # On a busy machine, its threads wait seconds for one another.
        return float(KMeans(k, n_init=10, random_state=0).fit(np.array(points)).inertia_)


def finished_sse(got: Any, X: Points, k: int) -> float:
    """The SSE of one result, once it is known to be a fixed point with k clusters."""
    found, labels = parts(got, 2)
    if numbers(labels, None).ndim == 1:
        empty = len(set(whole_numbers(labels, len(X), k, "`labels`"))) < k
        if empty or np.isnan(numbers(found, None, "`centers`", finite=False)).any():
            raise Wrong("A result has fewer than k clusters.", "no repair")
    return lesson06.final_sse(got, X, k)


def as_good_as_theirs(got: Any, expected: Any, X: Points, k: int, n_init: int, rng: Any) -> None:
    if np.array_equal(X, SQUEEZED):
        lesson06.final_sses(got, X, k, finished_sse)
    elif expected is None:
        lesson06.is_best_of(got, None, X, k, n_init, rng)
    elif finished_sse(got, X, k) > MARGIN * scikit_learn_sse(lesson06.frozen(X), k):
        raise Wrong("Its SSE is more than 1% above scikit-learn's.")


def draw_endings(got: Any, expected: Any, X: Points, **args: Any) -> Any:
    if expected is None and not np.array_equal(X, SQUEEZED):
        return lesson06.draw_endings(got, None, X, **args)
    return None


@function_exercise(
    cases=whole_cases,
    judge=as_good_as_theirs,
    picture=draw_endings,
    may_use=["squared_distances", "assign", "update", "sse"],
    praise="On the penguins its SSE is within 1% of scikit-learn's. You have written k-means.",
    hints=[
        "It is one loop over the runs, with two loops inside, one after the other: the first "
        "grows the start to k centres, and the second runs rounds. Get n_init = 1 working first.",
        "One table serves for nearly everything. Along a row of squared distances, `min` gives "
        "the point's k-means++ weight and its share of the SSE, and `argmin` gives its label.",
        "In a round, a centre's new place is the mean of its points or, if it has none, the point "
        "with the largest error. Note each run's SSE, centres and labels, and return the lowest.",
    ],
)
def complete_kmeans(X: Points, k: int, n_init: int, rng: Rng) -> Fit:
    fit = km.kmeans(X, k, n_init=n_init, refine=False, seed=rng)
    return fit.centers, fit.labels


# Whatever can go wrong with restarts can go wrong here.
REWORDED = {
    "seeds of its own": "Every call gives the same result. Draw everything from the `rng` given.",
    "not finished": "Another round would change it. Go on until the centres are exactly where they "
    "were: `np.allclose`, or any fixed threshold, stops too soon on small numbers.",
}
complete_kmeans.mistakes += [
    replace(mistake, diagnosis=REWORDED.get(mistake.name, mistake.diagnosis))
    for mistake in lesson06.best_of_restarts.mistakes
    if mistake.answer is not lesson06.returns_the_fit
]


@complete_kmeans.mistake(
    "Now and then a cluster empties during a run, and stays empty. Move its centre onto a point, "
    "as in lesson 07, and carry on."
)
def no_repair(X: Points, k: int, n_init: int, rng: Rng) -> Any:
    starts = [km.initial_centers(X, k, seed=rng) for _ in range(n_init)]
    centers, labels = lesson06.lowest([km.lloyd(X, start, on_empty="drop") for start in starts])
    return np.vstack([centers, np.full((k - len(centers), X.shape[1]), np.nan)]), labels


too_big_to_load = Written(
    name="too_big_to_load",
    question=(
        "You must put 2 billion rows of 50 features into 100 clusters, on a laptop with 16 GB of "
        "memory. Each number takes 8 bytes. Say what stands in the way, with a figure, describe "
        "one exact and one approximate way to do it, and say which you would try first."
    ),
    rubric=[
        "Works out that the data takes about 800 GB, or a round about 10¹³ steps.",
        "Gives an exact way: read chunks, keep sums and counts, and divide once a round.",
        "Gives an approximate way, mini-batches or a random sample, and what it gives up.",
        "Chooses one, with a reason or a way to check the result.",
    ],
    hints=[
        "How many bytes does X take? How many do the centres, the sums and the counts take?",
        "Does a round need all the rows at once? Do good centres need all the rows at all?",
    ],
)

EXERCISES = [
    predicted_seconds,
    what_big_o_says,
    safe_points,
    chunk_totals,
    merged_centers,
    repaint,
    complete_kmeans,
    too_big_to_load,
]
