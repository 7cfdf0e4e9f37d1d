"""Lesson 12: baselines, leaks, and describing clusters honestly."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import points_and_centers, shuffled_labels

NOTEBOOK = "12_titanic"


# majority_baseline


def outcomes(rng: Rng) -> Iterator[Case]:
    for truth in ([0, 1, 0], [1, 1, 0, 1], [1, 0, 0, 1, 0], [0, 1, 1, 0]):
        yield Case(truth=np.array(truth))
    yield Case("a single class", truth=np.array([1, 1, 1, 1]))
    yield Case("a class that never appears", truth=np.array([3, 0, 3, 7, 3, 0]))
    for n, classes in [(7, 3), (9, 4), (12, 3), (30, 5), (101, 3)]:
        yield Case("more than two classes", truth=shuffled_labels(rng, n, classes))
    for n, share in [(11, 0.3), (23, 0.8), (300, 0.4)]:
        yield Case(truth=(rng.random(n) < share) * 1)


@function_exercise(
    cases=outcomes,
    hints=[
        "If you had to give every row the same answer, which would you give? How many rows "
        "would it get right?",
        "`np.bincount(truth)` counts each class. You want the largest count, as a share of n.",
    ],
)
def majority_baseline(truth: Labels) -> float:
    return float(np.bincount(truth).max() / len(truth))


@majority_baseline.mistake("This is a number of rows. A score is a share of all the rows.")
def count_for_share(truth: Labels) -> Any:
    return np.bincount(truth).max()


@majority_baseline.mistake("This is the commonest class itself. How often would it be right?")
def class_for_share(truth: Labels) -> Any:
    return np.bincount(truth).argmax()


@majority_baseline.mistake("It guesses the rarest class. The commonest is right more often.")
def rarest_class(truth: Labels) -> Any:
    return np.bincount(truth).min() / len(truth)


@majority_baseline.mistake("It always guesses class 0, which need not be the commonest.")
def always_class_zero(truth: Labels) -> Any:
    return (truth == 0).mean()


@majority_baseline.mistake("This is the mean of the class numbers. Count each class instead.")
def mean_of_classes(truth: Labels) -> Any:
    return truth.mean()


@majority_baseline.mistake("It assumes that the classes are 0 and 1. There may be more.")
def two_classes_only(truth: Labels) -> Any:
    return max(truth.mean(), 1 - truth.mean())


@majority_baseline.mistake("This is the score of a random guess. Guess the commonest class.")
def random_guess(truth: Labels) -> Any:
    return 1 / len(np.unique(truth))


# one_column_score


def columns(rng: Rng) -> Iterator[Case]:
    yield Case(column=np.array([0, 0, 0, 1]), truth=np.array([1, 1, 0, 0]))
    yield Case(column=np.array([1, 1, 2, 2, 3]), truth=np.array([1, 1, 0, 1, 1]))
    yield Case("a constant column", column=np.full(5, 4), truth=np.array([0, 1, 1, 0, 1]))
    yield Case("no repeated value", column=rng.permutation(6), truth=shuffled_labels(rng, 6, 2))
    for n, values, classes in [(7, 2, 2), (9, 3, 2), (13, 4, 2), (15, 2, 3), (40, 6, 4)]:
        column, truth = shuffled_labels(rng, n, values), shuffled_labels(rng, n, classes)
        yield Case(column=column, truth=truth)
        yield Case("gaps between the values", column=7 * column + 2, truth=truth)
    yield Case(column=rng.integers(9, size=300), truth=rng.integers(2, size=300))


def counts_by_value(column: Labels, truth: Labels) -> list[Labels]:
    return [np.bincount(truth[column == value]) for value in np.unique(column)]


@function_exercise(
    cases=columns,
    praise="It suits columns with few values. One with a new value in every row, such as a name, "
    "scores nearly 1 and proves nothing. It can miss a leak too: the Titanic's `body` gives away "
    "deaths, yet scores only the baseline. So always ask when a column was filled in.",
    hints=[
        "Take one value of the column at a time. `truth[column == value]` holds the classes of "
        "the rows that have it. How many of those does their commonest class get right?",
        "Loop over `np.unique(column)`, and add up how many rows are right in each group. Divide "
        "once, at the end.",
    ],
)
def one_column_score(column: Labels, truth: Labels) -> float:
    return float(sum(counts.max() for counts in counts_by_value(column, truth)) / len(truth))


@one_column_score.mistake(
    "It averages the groups' scores, so a group of one counts as much as a group of a thousand. "
    "Count rows."
)
def groups_count_equally(column: Labels, truth: Labels) -> Any:
    return np.mean([counts.max() / counts.sum() for counts in counts_by_value(column, truth)])


@one_column_score.mistake("It adds up the groups' shares. Add up their counts, and then divide.")
def shares_added(column: Labels, truth: Labels) -> Any:
    return sum(counts.max() / counts.sum() for counts in counts_by_value(column, truth))


@one_column_score.mistake("It guesses the column from the truth. Group the rows by the column.")
def roles_swapped(column: Labels, truth: Labels) -> Any:
    return one_column_score.reference(truth, column)


@one_column_score.mistake(
    "It compares the column's values with the classes. They are only names: each value needs "
    "its own best guess."
)
def values_compared(column: Labels, truth: Labels) -> Any:
    return (column == truth).mean()


@one_column_score.mistake("This is a number of rows. A score is a share of all the rows.")
def rows_right(column: Labels, truth: Labels) -> Any:
    return sum(counts.max() for counts in counts_by_value(column, truth))


@one_column_score.mistake("It makes one guess for all the rows. Make one for each value.")
def column_ignored(column: Labels, truth: Labels) -> Any:
    return majority_baseline.reference(truth)


# in_original_units


def standardised_centers(rng: Rng) -> Iterator[Case]:
    yield Case(centers=np.array([[1.0, -0.5]]), raw=np.array([[20.0, 0], [40, 8]]))
    for trait, raw, centers in points_and_centers(rng):
        yield Case(trait, centers=rng.integers(-4, 5, centers.shape) / 2, raw=raw)
    raw = np.array([[1.0, 5], [3, 5], [8, 5]])
    yield Case("a constant column", centers=np.array([[1.0, 0], [-0.5, 0]]), raw=raw)


@naming_truncation
@function_exercise(
    cases=standardised_centers,
    hints=[
        "A standardised value of 0 means the column's mean. What does a value of 1 mean?",
        "Standardising subtracts the mean and then divides by the deviation. Undo the last step "
        "first. Both come from `raw`, with `axis=0`.",
    ],
)
def in_original_units(centers: Centers, raw: Points) -> Centers:
    return centers * raw.std(axis=0) + raw.mean(axis=0)


@in_original_units.mistake("The steps are undone in the wrong order. Undo the last one first.")
def wrong_order(centers: Centers, raw: Points) -> Any:
    return (centers + raw.mean(axis=0)) * raw.std(axis=0)


@in_original_units.mistake("These are distances from the columns' means. Put the means back.")
def mean_left_out(centers: Centers, raw: Points) -> Any:
    return centers * raw.std(axis=0)


@in_original_units.mistake("The means are back, but a step of 1 is not yet one deviation.")
def deviation_left_out(centers: Centers, raw: Points) -> Any:
    return centers + raw.mean(axis=0)


@in_original_units.mistake("It scales by the variance. Standardising used the deviation.")
def variance(centers: Centers, raw: Points) -> Any:
    return centers * raw.var(axis=0) + raw.mean(axis=0)


@in_original_units.mistake(
    "Its deviation divides by n − 1, as pandas does. Standardising divided by n, as NumPy does."
)
def sample_deviation(centers: Centers, raw: Points) -> Any:
    return centers * raw.std(axis=0, ddof=1) + raw.mean(axis=0)


@in_original_units.mistake(
    "It uses one mean and deviation for everything. Each column has its own."
)
def one_scale(centers: Centers, raw: Points) -> Any:
    return centers * raw.std() + raw.mean()


@in_original_units.mistake("It standardises the centres a second time. Go the other way.")
def standardised_again(centers: Centers, raw: Points) -> Any:
    return (centers - raw.mean(axis=0)) / raw.std(axis=0)


# survival_rates


def fates(rng: Rng) -> Iterator[Case]:
    yield Case(survived=np.array([1, 0, 0, 0, 1]), labels=np.array([0, 0, 0, 0, 1]), k=2)
    for n, k in [(6, 2), (7, 3), (9, 1), (12, 4), (20, 3), (200, 6)]:
        yield Case(survived=shuffled_labels(rng, n, 2), labels=shuffled_labels(rng, n, k), k=k)
    labels = np.array([2, 0, 1, 0, 2, 0])
    yield Case("a cluster with no survivor", survived=(labels == 0) * 1, labels=labels, k=3)


def survivors(survived: Labels, labels: Labels, k: int) -> Floats:
    return np.bincount(labels, weights=survived, minlength=k).astype(float)


@naming_truncation
@function_exercise(
    cases=fates,
    hints=[
        "Add up the rates that it returns, for any input. Should they add up to that?",
        "Say in words what each number is a share of. What should it be a share of?",
        "The number above the line is right. The one below should count the people in cluster j.",
    ],
)
def survival_rates(survived: Labels, labels: Labels, k: int) -> Floats:
    return survivors(survived, labels, k) / np.bincount(labels)


@survival_rates.given
def share_of_survivors(survived: Labels, labels: Labels, k: int) -> Any:
    return survivors(survived, labels, k) / survived.sum()


@survival_rates.mistake(
    "It divides by everyone aboard. (The length of a mask is n, however few of it are True.)"
)
def share_of_everyone(survived: Labels, labels: Labels, k: int) -> Any:
    return survivors(survived, labels, k) / len(labels)


@survival_rates.mistake("These are the shares who died. A 1 in `survived` means a survivor.")
def share_who_died(survived: Labels, labels: Labels, k: int) -> Any:
    return 1 - survival_rates.reference(survived, labels, k)


@survival_rates.mistake("These are numbers of survivors. Each needs dividing by something.")
def numbers_of_survivors(survived: Labels, labels: Labels, k: int) -> Any:
    return survivors(survived, labels, k)


@survival_rates.mistake("These are percentages. Return shares, from 0 to 1.")
def percentages(survived: Labels, labels: Labels, k: int) -> Any:
    return 100 * survival_rates.reference(survived, labels, k)


score_and_baseline = Value(
    name="score_and_baseline",
    answer=[0.7, 0.75],
    tolerance=0.004,
    praise="So the clusters do worse than a guess that ignores them.",
    mistakes=[
        Mistake(
            "numbers taken as classes",
            [0.3, 0.75],
            "The first number pairs cluster 0 with class 0. Try the other pairing too.",
        ),
        Mistake(
            "both clusters matched to one class",
            [0.75, 0.75],
            "The first number gives both clusters the same class. Matching is one to one.",
        ),
        Mistake(
            "a coin for a baseline",
            [0.7, 0.5],
            "The second number is a coin toss. One class is commoner, and you may always guess it.",
        ),
        Mistake("wrong order", [0.75, 0.7], "Give the matched accuracy first."),
        Mistake("percentages", [70, 75], "Give shares, from 0 to 1."),
    ],
    hints=[
        "There are two ways to pair the clusters with the classes: one for each diagonal.",
        "Take the diagonal with the larger total. For the baseline, take the larger row total. "
        "Divide each by the number of people.",
    ],
)

leaky_columns = Choice(
    name="leaky_columns",
    right="bd",
    explanations={
        "a": "Age may well say much about a stay, but it is known at the door. A strong clue is "
        "no leak if you would really have it in time.",
        "b": "Meals are counted as the stay goes on, so this is the length of stay in other units.",
        "c": "Earlier stays ended before this one began, so the number is known at the door.",
        "d": "The ward is harmless, but the gaps are not: the column is filled in only for those "
        "who stayed beyond a week, just as `boat` is only for those who reached one.",
    },
    hints=[
        "For each column, ask on which day somebody could first have written it down.",
        "A column can leak through its values, or through which rows have a value at all.",
    ],
)

port_codes = Choice(
    name="port_codes",
    right="a",
    explanations={
        "a": "Each passenger has a single 1, so any two ports differ in exactly two columns. No "
        "port lies between the others. Standardising those columns would spoil that, by "
        "stretching the rarest port's column the most.",
        "b": "Standardising shifts and stretches the line. The port in the middle is still in "
        "the middle, half as far from each end as they are from each other.",
        "c": "That makes the result repeatable, but the alphabet knows nothing about passengers. "
        "It would put Queenstown between the other two every time.",
        "d": "Restarts find a lower SSE for the distances that you supplied. They cannot tell "
        "that those distances are made up.",
    },
    hints=[
        "After each change, is one of the three ports still between the other two?",
        "Three points on one line cannot all be equally far apart.",
    ],
)

titanic_claim = Written(
    name="titanic_claim",
    question=(
        'A blog post uses the naive recipe and says: "Without ever seeing who survived, k-means '
        'predicts survival with 70% accuracy, so it has discovered the two kinds of passenger." '
        "Write a short reply. Say what is wrong with the claim, and what could fairly be said."
    ),
    rubric=[
        "Sets 70% against a baseline: 62% for guessing that all died, or 78% for sex alone.",
        "Says that the recipe did see the outcome, through the lifeboat column.",
        "Says that the groups depend on arbitrary choices (codes, features or k), or that "
        "k-means aims at low SSE and not at survival.",
        "Offers a fair claim: a description of the groups, with survival compared afterwards.",
    ],
    hints=[
        'Take the claim a phrase at a time: "without ever seeing", "70%", "the two kinds".',
        "What did we end up saying about the passengers, and when did we look at `survived`?",
    ],
)

EXERCISES = [
    score_and_baseline,
    majority_baseline,
    one_column_score,
    leaky_columns,
    port_codes,
    in_original_units,
    survival_rates,
    titanic_claim,
]
