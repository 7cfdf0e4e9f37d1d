"""Lesson 16: reading a result, testing it, and defending it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.comparing import same
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import points_and_centers, points_and_labels

NOTEBOOK = "16_your_own_data"


# shadow


def shadow_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[0.0, 0], [6, 8]]), direction=np.array([3.0, 4]))
    for trait, X, arrows in points_and_centers(rng):
        if np.ptp(X @ arrows[0]) > 1e-3 * np.abs(X).max() * np.abs(arrows[0]).max():
            yield Case(trait, X=X, direction=arrows[0])


@naming_truncation
@function_exercise(
    cases=shadow_cases,
    hints=[
        "There are three steps: measure the points from their mean, give the arrow length 1, "
        "and take a dot product for each point.",
        "An arrow's length is the square root of the sum of its squares. The mean of the points "
        "has one number for each feature.",
        "Multiply `X - X.mean(axis=0)` by the arrow of length 1, and add along each row.",
    ],
)
def shadow(X: Points, direction: Floats) -> Floats:
    return centred(X) @ direction / np.linalg.norm(direction)


def centred(X: Points) -> Points:
    return X - X.mean(axis=0)


@shadow.mistake("These are measured from the origin. Measure from the mean of the points.")
def from_the_origin(X: Points, direction: Floats) -> Any:
    return X @ direction / np.linalg.norm(direction)


@shadow.mistake("A longer arrow gives longer shadows here. First make the arrow's length 1.")
def arrow_not_scaled(X: Points, direction: Floats) -> Any:
    return centred(X) @ direction


@shadow.mistake("This is the plain dot product. Measure from the mean, with an arrow of length 1.")
def plain_dot_product(X: Points, direction: Floats) -> Any:
    return X @ direction


@shadow.mistake("The arrow is divided by its squared length. A square root is missing.")
def squared_length(X: Points, direction: Floats) -> Any:
    return centred(X) @ direction / (direction**2).sum()


@shadow.mistake("The arrow is divided by the sum of its parts. Use its Euclidean length.")
def manhattan_length(X: Points, direction: Floats) -> Any:
    return centred(X) @ direction / np.abs(direction).sum()


@shadow.mistake("One mean is taken over the whole table. Each feature needs its own.")
def one_mean(X: Points, direction: Floats) -> Any:
    return (X - X.mean()) @ direction / np.linalg.norm(direction)


@shadow.mistake("The signs are lost. A shadow behind the mean is negative.")
def unsigned(X: Points, direction: Floats) -> Any:
    return np.abs(shadow.reference(X, direction))


@shadow.mistake("These are the products. A dot product adds them up, to one number for a point.")
def not_added_up(X: Points, direction: Floats) -> Any:
    return centred(X) * direction / np.linalg.norm(direction)


reading_a_projection = Choice(
    name="reading_a_projection",
    right="d",
    explanations={
        "a": "They overlap in two directions out of twelve. Think of the stripes, whose widest "
        "shadow mixed three separate groups.",
        "b": "Much is hidden, but can the hidden directions ever bring two points closer than "
        "their shadows are?",
        "c": "The projection is drawn afterwards, for our eyes. k-means used all 12 features.",
        "d": "A projection can only shorten distances. A gap that you see is real, and an overlap "
        "may be parted in a direction that you cannot see.",
    },
    hints=[
        "Can two things that touch have shadows that are far apart? Can two things that are far "
        "apart have shadows that touch?",
        "Take the gap and the overlap separately. One is evidence, and one is not.",
    ],
)


# cluster_leans


def lean_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, labels in points_and_labels(rng):
        if labels.max() > 0 and np.ptp(X, axis=0).all():
            yield Case(trait, X=X, labels=labels)


def same_leans(got: Any, expected: Floats, X: Points, labels: Labels) -> None:
    same(got, expected, tolerance=1e-6)  # Every lean may be 0, which leaves no scale to go by.


@naming_truncation
@function_exercise(
    cases=lean_cases,
    judge=same_leans,
    may_use=["update"],
    hints=[
        "You have written both halves before, in lessons 08 and 04.",
        "Turn every column into z-scores, using all the rows. What is a cluster's mean z-score?",
        "Standardise `X` with `axis=0`. Then, for each j up to `labels.max()`, take the mean of "
        "the rows labelled j.",
    ],
)
def cluster_leans(X: Points, labels: Labels) -> Floats:
    return means(centred(X), labels) / X.std(axis=0)


def means(X: Points, labels: Labels) -> Centers:
    return km.plain.update(X, labels, labels.max() + 1)


@cluster_leans.mistake("These are in the original units. Divide by each standard deviation.")
def not_scaled(X: Points, labels: Labels) -> Any:
    return means(centred(X), labels)


@cluster_leans.mistake("The last cluster is missing. k is one more than the largest label.")
def last_cluster_missing(X: Points, labels: Labels) -> Any:
    return cluster_leans.reference(X, labels)[:-1]


@cluster_leans.mistake("These are measured from 0. Measure from the mean of all the rows.")
def not_centred(X: Points, labels: Labels) -> Any:
    return means(X, labels) / X.std(axis=0)


@cluster_leans.mistake("This divides by the variance. The standard deviation is its square root.")
def by_the_variance(X: Points, labels: Labels) -> Any:
    return means(centred(X), labels) / X.var(axis=0)


@cluster_leans.mistake("This deviation divides by n - 1, as pandas does. `np.std` divides by n.")
def sample_deviation(X: Points, labels: Labels) -> Any:
    return means(centred(X), labels) / X.std(axis=0, ddof=1)


@cluster_leans.mistake("One standard deviation serves the whole table. Each feature needs its own.")
def one_deviation(X: Points, labels: Labels) -> Any:
    return means(centred(X), labels) / X.std()


@cluster_leans.mistake(
    "This compares each cluster with the average of the centres, in which a small cluster counts "
    "as much as a large one. Compare with the mean of all the rows."
)
def mean_of_the_centres(X: Points, labels: Labels) -> Any:
    return centred(means(X, labels)) / X.std(axis=0)


@cluster_leans.mistake("Each cluster is measured by its own deviation. Use that of all the rows.")
def own_deviation(X: Points, labels: Labels) -> Any:
    spreads = [X[labels == j].std(axis=0) for j in range(labels.max() + 1)]
    return means(centred(X), labels) / spreads


@cluster_leans.mistake(
    "The signs are lost, so high and low look alike. Below the mean is negative."
)
def unsigned_leans(X: Points, labels: Labels) -> Any:
    return np.abs(cluster_leans.reference(X, labels))


# label_every_row


def gappy_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[np.nan, 1], [8, 9]]), centers=np.array([[0.0, 0], [9, 9]]))
    for n, k, m in [(4, 2, 2), (5, 3, 2), (6, 2, 1), (8, 3, 3), (12, 4, 5), (40, 5, 3)] * 2:
        X, centers = rng.uniform(-9, 9, (n, m)), rng.uniform(-9, 9, (k, m))
        yield Case("no gaps", X=X.copy(), centers=centers)
        rows = rng.choice(n, n // 2, replace=False)
        X[rows, rng.integers(m, size=len(rows))] = np.nan
        X[rows[0]] = np.nan
        yield Case(X=X, centers=centers)


@function_exercise(
    cases=gappy_cases,
    may_use=["assign", "squared_distances"],
    hints=[
        "Run it on the example. Which row gets the -1, and which should?",
        "`km.assign` gives a label for each complete row. Where in `labels` do they land?",
        "A mask works on the left of `=` too: it picks the places to write to.",
    ],
)
def label_every_row(X: Points, centers: Centers) -> Labels:
    return np.where(np.isnan(X).any(axis=1), -1, zeros_for_gaps(X, centers))


@label_every_row.mistake("Rows with gaps are left out. Every row needs an entry, -1 for those.")
def rows_dropped(X: Points, centers: Centers) -> Any:
    return km.plain.assign(X[~np.isnan(X).any(axis=1)], centers)


@label_every_row.given
def packed_at_the_top(X: Points, centers: Centers) -> Any:
    found = rows_dropped(X, centers)
    return np.concatenate([found, np.full(len(X) - len(found), -1)])


@label_every_row.mistake("The gaps are filled with 0, which invents values. Give those rows -1.")
def zeros_for_gaps(X: Points, centers: Centers) -> Any:
    return km.plain.assign(np.nan_to_num(X), centers)


@label_every_row.mistake("Rows with gaps get 0, which is a real cluster. Give them -1.")
def gaps_in_cluster_zero(X: Points, centers: Centers) -> Any:
    return label_every_row.reference(X, centers).clip(0)


@label_every_row.mistake("Only wholly empty rows get -1. A single gap is enough.")
def only_empty_rows(X: Points, centers: Centers) -> Any:
    return np.where(np.isnan(X).all(axis=1), -1, gaps_in_cluster_zero(X, centers))


@label_every_row.mistake("The labels are now packed at the bottom. Each must go to its own row.")
def packed_at_the_bottom(X: Points, centers: Centers) -> Any:
    return np.roll(packed_at_the_top(X, centers), np.isnan(X).any(axis=1).sum())


# agreement_without


def sensitivity_cases(rng: Rng) -> Iterator[Case]:
    yield Case(X=np.array([[0.0, 0], [0, 1], [9, 0], [9, 1]]), k=2)
    # Each feature parts the rows in its own way, and a wider one overrules a narrower.
    corners = np.array([[a, b, c] for a in (0, 3) for b in (0, 20) for c in (0, 8)])
    yield Case(X=corners + rng.uniform(0, 0.2, corners.shape), k=2)
    for n, k, m in [(14, 3, 4), (16, 4, 2)]:
        yield Case(X=rng.normal(size=(n, m)) * rng.permutation(np.linspace(1, 2, m)), k=k)


@function_exercise(
    cases=sensitivity_cases,
    may_use=["kmeans", "adjusted_rand"],
    praise="Try it on `result.prepared.X` from your own table.",
    hints=[
        "Cluster the whole of `X` once, before the loop, and keep its labels.",
        "`np.delete(X, j, axis=1)` is a copy of `X` without column j. There are `X.shape[1]` "
        "columns.",
        "For each j, cluster that copy, and give its labels and the first labels to "
        "`km.adjusted_rand`. Collect the scores in a list.",
    ],
)
def agreement_without(X: Points, k: int) -> Floats:
    return scores_of(all_but_one(X), X, k)


def all_but_one(X: Points) -> list[Points]:
    return [np.delete(X, j, axis=1) for j in range(X.shape[1])]


def scores_of(versions: list[Points], X: Points, k: int, score: Any = None) -> Floats:
    ours, score = km.kmeans(X, k).labels, score or km.adjusted_rand
    return np.array([score(ours, km.kmeans(version, k).labels) for version in versions])


@agreement_without.mistake("This clusters on each feature alone. Use all the others instead.")
def one_feature_alone(X: Points, k: int) -> Any:
    return scores_of([X[:, [j]] for j in range(X.shape[1])], X, k)


@agreement_without.mistake(
    "This counts equal labels, but two runs may number the same clusters differently. Use the "
    "adjusted Rand index."
)
def equal_labels(X: Points, k: int) -> Any:
    return scores_of(all_but_one(X), X, k, lambda ours, other: np.mean(ours == other))


@agreement_without.mistake(
    "Every score is 1, so each clustering is compared with itself. `np.delete` returns a new "
    "array and leaves `X` alone: cluster the new one."
)
def nothing_removed(X: Points, k: int) -> Any:
    return np.ones(X.shape[1])


@agreement_without.mistake("These are matched accuracies. Use the adjusted Rand index.")
def matched_accuracies(X: Points, k: int) -> Any:
    return scores_of(all_but_one(X), X, k, km.matched_accuracy)


@agreement_without.mistake("This is the average. Return a score for each feature.")
def averaged(X: Points, k: int) -> Any:
    return agreement_without.reference(X, k).mean()


@agreement_without.mistake("This standardises `X`, which changes the clusters. Use it as it is.")
def scaled_again(X: Points, k: int) -> Any:
    return agreement_without.reference(centred(X) / X.std(axis=0), k)


BODY = ["Culmen Length (mm)", "Culmen Depth (mm)", "Flipper Length (mm)", "Body Mass (g)"]


def gentoo_score(columns: list[str] | None = BODY, scaled: bool = True, score: Any = None) -> float:
    raw = km.datasets.penguins_raw()
    gentoos = raw[raw.Species.str.startswith("Gentoo")].dropna(subset="Sex")
    X = km.prepare(gentoos, columns=columns).X if scaled else gentoos[columns]
    return (score or km.matched_accuracy)(gentoos.Sex, km.kmeans(X, 2).labels)


gentoo_halves = Value(
    name="gentoo_halves",
    answer=gentoo_score,
    tolerance=0.002,
    praise="Now read what `km.cluster_table` says about these birds when you do not give it k.",
    mistakes=[
        Mistake(
            "not standardised",
            lambda: gentoo_score(scaled=False),
            "This comes from the raw units, in which grams drown the rest. Standardise first.",
        ),
        Mistake(
            "sex among the features",
            lambda: gentoo_score([*BODY, "Sex"]),
            "`Sex` helped to make these clusters, so it is no witness. Use only `body`.",
        ),
        Mistake(
            "adjusted Rand",
            lambda: gentoo_score(score=km.adjusted_rand),
            "This is the adjusted Rand index. The question asks for matched accuracy.",
        ),
        Mistake(
            "one cluster",
            61 / 119,
            "This is the score of a single cluster, which is what the data suggests. Ask for two.",
        ),
    ],
    hints=[
        "`km.cluster_table` takes `k=` and `columns=`, and standardises the rows that it is given.",
        "Give `gentoos.Sex` and the result's `labels` to `km.matched_accuracy`.",
    ],
)

defended_result = Written(
    name="defended_result",
    question=(
        "Cluster a table of your own, or the wines, and write the result up in one paragraph: the "
        "question, the data, why this k, the clusters, a test, and the limits."
    ),
    rubric=[
        "Says what a row is, and what the writer wanted to learn.",
        "Says which columns were used and why, and what was dropped, filled, logged or scaled.",
        "Gives the evidence or the purpose behind k, or behind finding no clusters, and "
        "mentions any criterion that disagreed.",
        "Gives each cluster's size and typical values in the original units, or the whole "
        "table's if it has no clusters.",
        "Reports a sensitivity check or a held-out column, whichever way it came out, and does "
        "not take a held-out column as proof that the groups are distinct.",
        "Says what the result does not show.",
    ],
    hints=[
        "Follow the paragraph on the penguins in the lesson, a sentence or two for each point.",
        "`km.report` gives the treatment of the columns, the reason for k and the profiles. For "
        "the test, use your `agreement_without`, or cross the labels with a column you ignored.",
    ],
)

EXERCISES = [
    shadow,
    reading_a_projection,
    cluster_leans,
    label_every_row,
    agreement_without,
    gentoo_halves,
    defended_result,
]
