"""Lesson 02: distances, angles and the distance matrix."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.vocabulary import Centers, Floats, Points, Rng
from kmeans_edu.course.comparing import Wrong, same, whole_numbers
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import points_and_centers
from kmeans_edu.methods.pairwise import euclidean, manhattan

NOTEBOOK = "02_similarity"

two_distances = Value(
    name="two_distances",
    answer=[7, 11],
    tolerance=0.01,
    mistakes=[
        Mistake("no root", [49, 11], "The first is the squared distance. Take its square root."),
        Mistake("signs kept", [7, 5], "In the Manhattan distance, a step back counts as a step."),
        Mistake("signs kept", [7, -5], "In the Manhattan distance, a step back counts as a step."),
        Mistake("swapped", [11, 7], "Euclidean comes first. A straight line is never the longer."),
    ],
    hints=[
        "Write down the three differences, one for each feature.",
        "They are 2, -3 and 6. Square, add and root for one; drop the signs and add for the other.",
    ],
)

twice_over = Choice(
    name="twice_over",
    right="b",
    explanations={
        "a": "Every count has doubled, so the point has moved away from the origin.",
        "b": "The point moves outwards along its own arrow. The gap is large, and the angle is 0.",
        "c": "It is the other way round. Which measure ignores an arrow's length?",
        "d": "Doubling every count leaves the proportions alone. What does that do to the angle?",
    },
    hints=[
        "Take an article with counts (3, 1). What are the counts of the doubled one?",
        "Draw (3, 1) and (6, 2) as arrows from the origin.",
    ],
)


# cosine_similarity


def pairs(rng: Rng) -> Iterator[Case]:
    yield Case(a=np.array([3.0, 4]), b=np.array([8.0, 6]))
    yield Case("opposite directions", a=np.array([1.0, 2]), b=np.array([-2.0, -4]))
    for trait, X, _ in points_and_centers(rng):
        a, b = X[X.any(axis=1)][:2]
        yield Case(trait, a=a, b=b)
    for m in (2, 3, 5):
        a = rng.uniform(1, 5, m)
        yield Case("opposite directions", a=a, b=rng.uniform(0, 1, m) - a)


def length(a: Floats) -> float:
    return float(np.sqrt(a @ a))


@function_exercise(
    cases=pairs,
    judge=lambda got, expected, **args: same(got, expected, tolerance=1e-6),
    hints=[
        "The formula has three parts: the dot product, and the length of each arrow.",
        "`(a * b).sum()` is the dot product. A length is the root of an arrow's dot product with "
        "itself.",
        "Divide the dot product by both lengths. Put brackets round their product.",
    ],
)
def cosine_similarity(a: Floats, b: Floats) -> float:
    return float(a @ b) / (length(a) * length(b))


@cosine_similarity.mistake("This is the dot product alone, which grows with the arrows' lengths.")
def dot_product(a: Floats, b: Floats) -> Any:
    return a @ b


@cosine_similarity.mistake("This is the cosine distance, 1 minus the similarity.")
def cosine_distance(a: Floats, b: Floats) -> Any:
    return 1 - cosine_similarity.reference(a, b)


@cosine_similarity.mistake("It divides by squared lengths. Each length needs its square root.")
def squared_lengths(a: Floats, b: Floats) -> Any:
    return a @ b / ((a @ a) * (b @ b))


@cosine_similarity.mistake("`x / y * z` divides by y and multiplies by z. It needs brackets.")
def missing_brackets(a: Floats, b: Floats) -> Any:
    return a @ b / length(a) * length(b)


@cosine_similarity.mistake("It divides by the sum of the two lengths. Divide by their product.")
def lengths_added(a: Floats, b: Floats) -> Any:
    return a @ b / (length(a) + length(b))


@cosine_similarity.mistake("`a * b` multiplies feature by feature. The dot product adds those up.")
def products_not_summed(a: Floats, b: Floats) -> Any:
    return a * b / (length(a) * length(b))


# squared_distances


def distance_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, centers in points_and_centers(rng):
        yield Case(trait, X=X, centers=centers)
    X = np.array([[1.0, 2, 0], [4, 6, 1], [0, 5, 2]])
    yield Case("a single point", X=X[:1], centers=X)


@function_exercise(
    cases=distance_cases,
    praise="Every round of k-means starts with this table.",
    hints=[
        "Two loops will do: one over the points, one over the centres. Get that right first.",
        "For one pair it is `((x - c) ** 2).sum()`. Store it at [i, j] in an (n, k) array.",
        "Without loops: `X[:, None, :] - centers` holds every difference, with shape (n, k, m). "
        "Square it, then sum away the axis of length m.",
    ],
)
def squared_distances(X: Points, centers: Centers) -> Floats:
    return km.plain.squared_distances(X, centers)


@squared_distances.mistake("These are distances, not squared distances. Leave out the root.")
def not_squared(X: Points, centers: Centers) -> Any:
    return euclidean(X, centers)


@squared_distances.mistake("These are Manhattan distances. Square each difference.")
def manhattan_distances(X: Points, centers: Centers) -> Any:
    return manhattan(X, centers)


@squared_distances.mistake("These are Manhattan distances, squared. Square first, then add.")
def manhattan_squared(X: Points, centers: Centers) -> Any:
    return manhattan(X, centers) ** 2


@squared_distances.mistake("The differences are added before squaring, so they can cancel.")
def summed_before_squaring(X: Points, centers: Centers) -> Any:
    return (X[:, None] - centers).sum(axis=2) ** 2


@squared_distances.mistake("The table is on its side. It needs a row for each point.")
def transposed(X: Points, centers: Centers) -> Any:
    return km.plain.squared_distances(centers, X)


@squared_distances.mistake("It uses exactly two features. X may have any number of columns.")
def two_features_only(X: Points, centers: Centers) -> Any:
    return km.plain.squared_distances(X[:, [0, 1]], centers[:, [0, 1]])


@squared_distances.mistake("It takes the table to be square. There are n points but k centres.")
def n_taken_for_k(X: Points, centers: Centers) -> Any:
    return km.plain.squared_distances(X, centers[np.arange(len(X))])


@squared_distances.mistake("It takes the table to be square. There are n points but k centres.")
def k_taken_for_n(X: Points, centers: Centers) -> Any:
    return km.plain.squared_distances(X[np.arange(len(centers))], centers)


@squared_distances.mistake(
    "`X - centers` pairs row 0 with row 0, row 1 with row 1, and so on. You need every pair."
)
def rows_paired_off(X: Points, centers: Centers) -> Any:
    return ((X - centers) ** 2).sum(axis=1)


@squared_distances.mistake("It sums over the centres. Sum over the features, the last axis.")
def wrong_axis(X: Points, centers: Centers) -> Any:
    return ((X[:, None] - centers) ** 2).sum(axis=1)


@squared_distances.mistake("The squares are averaged over the features. Add them up.")
def mean_for_sum(X: Points, centers: Centers) -> Any:
    return ((X[:, None] - centers) ** 2).mean(axis=2)


# nearest_neighbours


def matrices(rng: Rng) -> Iterator[Case]:
    for trait, X, _ in points_and_centers(rng):
        if len(X) < 50:
            yield Case(trait, D=manhattan(X, X).astype(X.dtype))
    twins = np.array([[4.0], [0], [4], [9]])
    yield Case("two points in the same place", D=manhattan(twins, twins))
    yield Case("only two points", D=np.array([[0.0, 3], [3, 0]]))


def to_others(D: Floats, own: float = np.inf) -> Floats:
    return np.where(np.eye(len(D)), own, D)


def any_neighbour(got: Any, expected: Any, D: Floats) -> None:
    chosen = whole_numbers(got, len(D), len(D))
    if (to_others(D)[np.arange(len(D)), chosen] > to_others(D).min(axis=1)).any():
        raise Wrong("Some points are not given the nearest of the other points.")


@function_exercise(
    cases=matrices,
    judge=any_neighbour,
    hints=[
        "Print the result for a small matrix. What is every point nearest to?",
        "The zeros on the diagonal always win. Row i must pass over column i, and only that one: "
        "another point may be at distance 0 too.",
        "`row` is a list, so it can hold anything. Set `row[i]` to `np.inf`, which is larger than "
        "every number.",
    ],
)
def nearest_neighbours(D: Floats) -> Any:
    return to_others(D).argmin(axis=1)


@nearest_neighbours.given
def finds_itself(D: Floats) -> Any:
    return D.argmin(axis=1)


@nearest_neighbours.mistake("These are the farthest points. The `min` was right.")
def farthest(D: Floats) -> Any:
    return D.argmax(axis=1)


@nearest_neighbours.mistake("Deleting an entry shifts the later ones down, so positions are off.")
def shifted_by_deleting(D: Floats) -> Any:
    return [np.delete(row, i).argmin() for i, row in enumerate(D)]


@nearest_neighbours.mistake("It skips every zero, but a twin at distance 0 is a true neighbour.")
def skips_every_zero(D: Floats) -> Any:
    return np.where(D == 0, np.inf, D).argmin(axis=1)


@nearest_neighbours.mistake(
    "The big number that hides the diagonal is not big enough for all data. Use `np.inf`."
)
def made_up_infinity(D: Floats) -> Any:
    return to_others(D, 1e6).argmin(axis=1)


which_measure = Written(
    name="which_measure",
    question=(
        "A music service counts the hours that each listener spends on each of 20 genres. One team "
        "wants to find listeners with similar taste; another wants to plan for light and heavy "
        "users. Which measure should each use, and why?"
    ),
    rubric=[
        "Chooses cosine (or distance after scaling each listener to length 1) for taste.",
        "Chooses Euclidean or Manhattan distance (or total hours) for light and heavy users.",
        "Explains both by what an arrow's length means here, and whether it should count.",
    ],
    hints=[
        "Picture two jazz lovers. One listens for 2 hours a week, the other for 40.",
        "Does each team want those two called alike? Which measure ignores the difference?",
    ],
)

EXERCISES = [
    two_distances,
    twice_over,
    cosine_similarity,
    squared_distances,
    nearest_neighbours,
    which_measure,
]
