"""Lesson 15: small clusters, rare classes, and judging a classifier honestly."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng
from kmeans_edu.course.checker import pictures
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.comparing import Wrong, whole_numbers
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import points_and_labels, shuffled_labels

NOTEBOOK = "15_imbalance"

crowd_or_loner = Value(
    name="crowd_or_loner",
    answer=[198, 99],
    tolerance=0.05,
    praise="The second is lower, so k-means would cut the crowd and swallow the lone point.",
    mistakes=[
        Mistake("swapped", [99, 198], "Both numbers are right. Give A first."),
        Mistake(
            "centre left at 2",
            [198, 100],
            "In B, the lone point pulls its cluster's mean a little way from 2. Find that mean.",
        ),
        Mistake(
            "only the lone point",
            [198, 98.01],
            "In B, the 99 points at 2 are no longer on their centre. Add their errors too.",
        ),
        Mistake("not squared", [198, 19.8], "Square each distance before adding."),
    ],
    hints=[
        "Find each cluster's mean first. A cluster whose points are all in one place costs 0.",
        "In B, the second cluster has 100 points, which add up to 99 × 2 + 12.",
    ],
)


# weighted_update


def weighted_cases(rng: Rng) -> Iterator[Case]:
    for trait, X, labels in points_and_labels(rng):
        weights = rng.integers(1, 5, len(X)) / (1 if len(X) < 6 else 40)
        yield Case(trait, X=X, labels=labels, weights=weights, k=int(labels.max()) + 1)


@naming_truncation
@function_exercise(
    cases=weighted_cases,
    picture=lambda got, expected, weights, **args: pictures.of_centers(got, expected, **args),
    hints=[
        "A point of weight 3 should count as three copies of itself. What would the sum be then, "
        "and what would you divide by?",
        "One mask, `labels == j`, picks both a cluster's points and its weights. "
        "`weights[:, None] * X` multiplies each row by its weight.",
    ],
)
def weighted_update(X: Points, labels: Labels, weights: Floats, k: int) -> Centers:
    return np.array([np.average(X[labels == j], 0, weights[labels == j]) for j in range(k)])


@weighted_update.mistake("These are plain means. The weights play no part.")
def unweighted(X: Points, labels: Labels, weights: Floats, k: int) -> Any:
    return km.plain.update(X, labels, k)


@weighted_update.mistake("It divides by the number of points. Divide by their total weight.")
def divided_by_the_count(X: Points, labels: Labels, weights: Floats, k: int) -> Any:
    return km.plain.update(X * weights[:, None], labels, k)


def weighted_sums(X: Points, labels: Labels, weights: Floats, k: int) -> Any:
    return np.eye(k)[labels].T @ (X * weights[:, None])


weighted_update.mistake("These are weighted sums. One division remains.")(weighted_sums)


@weighted_update.mistake("It divides by the weight of all the points. Use that cluster's alone.")
def divided_by_all_the_weight(X: Points, labels: Labels, weights: Floats, k: int) -> Any:
    return weighted_sums(X, labels, weights, k) / weights.sum()


@weighted_update.mistake(
    "The weights are lined up with the features. Make them a column, with `[:, None]`, so that "
    "each multiplies a row."
)
def weights_along_the_features(X: Points, labels: Labels, weights: Floats, k: int) -> Any:
    masks = [labels == j for j in range(k)]
    return np.array([(X[own] * weights[own]).sum(axis=0) / weights[own].sum() for own in masks])


# recall_and_precision


def alarm_cases(rng: Rng) -> Iterator[Case]:
    y = np.array([1, 0, 0, 1, 0])
    yield Case(y=y, guesses=np.array([1, 1, 1, 0, 0]))
    yield Case("no alarms", y=y, guesses=np.zeros(5, dtype=int))
    yield Case("a single alarm", y=y, guesses=np.array([0, 0, 0, 1, 0]))
    yield Case("only false alarms", y=y, guesses=1 - y)
    yield Case("a single rare row", y=np.array([0, 0, 1, 0, 0]), guesses=np.ones(5, dtype=int))
    for n in (6, 7, 9, 12, 20, 50, 200):
        yield Case(y=shuffled_labels(rng, n, 2), guesses=shuffled_labels(rng, n, 2))


@function_exercise(
    cases=alarm_cases,
    hints=[
        "Both are fractions with the same top: the rows that are rare and were flagged.",
        "`(y == 1) & (guesses == 1)` is a mask of those rows, and its sum counts them. Recall "
        "divides by the number of rare rows, and precision by the number of alarms.",
    ],
)
def recall_and_precision(y: Labels, guesses: Labels) -> tuple[float, float]:
    return float(y @ guesses / y.sum()), float(y @ guesses / max(guesses.sum(), 1))


@recall_and_precision.mistake(
    "They are swapped. Recall is a share of the rows that are truly rare."
)
def swapped(y: Labels, guesses: Labels) -> Any:
    return recall_and_precision.reference(y, guesses)[::-1]


@recall_and_precision.mistake("With no alarms it divides by zero. The precision should then be 0.")
def divides_by_zero(y: Labels, guesses: Labels) -> Any:
    return y @ guesses / y.sum(), y @ guesses / guesses.sum()


@recall_and_precision.mistake(
    "It counts every right guess. Common rows that were rightly left alone belong in neither score."
)
def counts_every_right_guess(y: Labels, guesses: Labels) -> Any:
    right = (y == guesses).sum()
    return right / y.sum(), right / guesses.sum() if guesses.any() else 0


@recall_and_precision.mistake("These are percentages. Give shares, from 0 to 1.")
def percentages(y: Labels, guesses: Labels) -> Any:
    return [100 * share for share in recall_and_precision.reference(y, guesses)]


# pair_auc


def score_cases(rng: Rng) -> Iterator[Case]:
    yield Case(y=np.array([0, 1, 0]), scores=np.array([0.1, 0.4, 0.2]))
    yield Case("tied scores", y=np.array([0, 1, 0, 1]), scores=np.array([0.2, 0.2, 0.1, 0.9]))
    yield Case("tied scores", y=np.array([0, 0, 0, 0, 1]), scores=np.zeros(5))
    for n in (4, 5, 5, 6, 7, 9, 30):
        yield Case(y=shuffled_labels(rng, n, 2), scores=rng.permutation(n) / n)
    y = shuffled_labels(rng, 40, 2)
    yield Case("tied scores", y=y, scores=rng.integers(4, size=40) / 4)
    yield Case("very small values", y=y, scores=(rng.random(40) + y / 2) * 1e-10)
    yield Case("negative values", y=y, scores=rng.normal(y - 3))


def margins(y: Labels, scores: Floats) -> Floats:
    """(rare, common): how far each rare row scores above each common one."""
    return scores[y == 1, None] - scores[y == 0]


@function_exercise(
    cases=score_cases,
    hints=[
        "Split the scores into those of the rare rows and those of the common rows. Every score "
        "in the one meets every score in the other.",
        "Two nested loops will do. Or `rare[:, None] > common` makes the whole table of contests, "
        "as with distances in lesson 02, and its mean is the share won. Ties need a second table.",
    ],
)
def pair_auc(y: Labels, scores: Floats) -> float:
    return float(np.sign(margins(y, scores)).mean() + 1) / 2


@pair_auc.mistake("A tie counts as a loss here. It should count as half a win.")
def ties_lose(y: Labels, scores: Floats) -> Any:
    return (margins(y, scores) > 0).mean()


@pair_auc.mistake("A tie counts as a whole win here. It should count as half.")
def ties_win(y: Labels, scores: Floats) -> Any:
    return (margins(y, scores) >= 0).mean()


@pair_auc.mistake("This is the share that the common row wins. Class 1 should score higher.")
def upside_down(y: Labels, scores: Floats) -> Any:
    return 1 - pair_auc.reference(y, scores)


@pair_auc.mistake("This is the number of wins. Divide by the number of pairs.")
def number_of_wins(y: Labels, scores: Floats) -> Any:
    return pair_auc.reference(y, scores) * margins(y, scores).size


@pair_auc.mistake("It divides by the number of rows. The pairs number rare rows × common rows.")
def divided_by_n(y: Labels, scores: Floats) -> Any:
    return number_of_wins(y, scores) / len(y)


@pair_auc.mistake("This is the accuracy at a threshold of 0.5. The AUC uses no threshold.")
def accuracy(y: Labels, scores: Floats) -> Any:
    return ((scores > 0.5) == y).mean()


# boosted_weights


def round_cases(rng: Rng) -> Iterator[Case]:
    yield Case("equal weights", weights=np.full(4, 0.25), wrong=np.array([0, 0, 1, 0]) == 1)
    for n in (3, 4, 4, 5, 5, 6, 8, 12, 40):
        wrong = rng.permutation(n) < max(1, n // 3)
        weights = np.where(wrong, rng.integers(1, 3, n), rng.integers(3, 9, n))
        yield Case(weights=weights / weights.sum(), wrong=wrong)


def scaled_up(weights: Floats, rows: np.ndarray, error: float) -> Floats:
    raised = weights * np.where(rows, (1 - error) / error, 1)
    return raised / raised.sum()


@function_exercise(
    cases=round_cases,
    hints=[
        "There are three steps: find the error, raise some weights, and rescale them all.",
        "The error is a sum of weights, `weights[wrong].sum()`. `np.where(wrong, a, b)` builds a "
        "new array, from `a` where `wrong` is True and from `b` elsewhere.",
    ],
)
def boosted_weights(weights: Floats, wrong: np.ndarray) -> Floats:
    return scaled_up(weights, wrong, weights[wrong].sum())


@boosted_weights.mistake("The error is taken as a share of the rows. It is a share of the weight.")
def unweighted_error(weights: Floats, wrong: np.ndarray) -> Any:
    return scaled_up(weights, wrong, wrong.mean())


@boosted_weights.mistake("The rows that were right gain weight. It is the mistakes that should.")
def rewards_the_right(weights: Floats, wrong: np.ndarray) -> Any:
    return scaled_up(weights, ~wrong, weights[wrong].sum())


@boosted_weights.mistake("The new weights do not add up to 1. Divide by their new total.")
def not_rescaled(weights: Floats, wrong: np.ndarray) -> Any:
    return weights * np.where(wrong, 1 / weights[wrong].sum() - 1, 1)


@boosted_weights.mistake("It multiplies by the logarithm, which is the tree's say. Use the ratio.")
def multiplied_by_the_say(weights: Floats, wrong: np.ndarray) -> Any:
    raised = weights * np.where(wrong, np.log(1 / weights[wrong].sum() - 1), 1)
    return raised / raised.sum()


# deal_folds


def fold_cases(rng: Rng) -> Iterator[Case]:
    yield Case(y=np.array([1, 0, 1, 0]), n_folds=2)
    yield Case("sorted classes", y=np.repeat([0, 1], [7, 4]), n_folds=3)
    for common, rare, n_folds in [(4, 2, 2), (6, 3, 3), (9, 5, 4), (5, 8, 3), (57, 13, 5)]:
        yield Case(y=rng.permutation(np.repeat([0, 1], [common, rare])), n_folds=n_folds)
    yield Case(y=np.tile([0, 0, 0, 0, 1], 20), n_folds=5)


def evenly_dealt(got: Any, expected: Labels, y: Labels, n_folds: int) -> None:
    folds = whole_numbers(got, len(y), n_folds)
    for kind, name in ((1, "rare"), (0, "common")):
        if np.ptp(np.bincount(folds[y == kind], minlength=n_folds)) > 1:
            raise Wrong(f"One fold has at least two more {name} rows than another.")


@function_exercise(
    cases=fold_cases,
    judge=evenly_dealt,
    hints=[
        "Try y = [1, 0, 1, 0] with two folds. Where do the rare rows go? Does the code ever look "
        "at a row's class?",
        "Deal one class at a time. `folds[y == 1] = ...` sets the folds of the rare rows, and "
        "needs as many numbers as there are rare rows.",
    ],
)
def deal_folds(y: Labels, n_folds: int) -> Labels:
    return np.argsort(np.argsort(y, kind="stable")) % n_folds


@deal_folds.given
def blind_to_the_class(y: Labels, n_folds: int) -> Any:
    return np.arange(len(y)) % n_folds


@deal_folds.mistake("The rare rows are dealt, but every common row is left in fold 0.")
def only_the_rare(y: Labels, n_folds: int) -> Any:
    return np.where(y == 1, np.cumsum(y) - 1, 0) % n_folds


@deal_folds.mistake(
    "The rare rows are dealt evenly, but the common ones still go by their place in the whole "
    "table. Deal them in the same way."
)
def common_by_row_number(y: Labels, n_folds: int) -> Any:
    return np.where(y == 1, np.cumsum(y) - 1, np.arange(len(y))) % n_folds


@deal_folds.mistake("It cuts the table into blocks, which still pays no attention to the class.")
def blocks(y: Labels, n_folds: int) -> Any:
    return np.arange(len(y)) * n_folds // len(y)


@deal_folds.mistake(
    "Each class is dealt evenly, but the results are joined end to end. Entry i must be row i's "
    "fold, so put each back in its place."
)
def out_of_order(y: Labels, n_folds: int) -> Any:
    return np.concatenate([np.arange(count) % n_folds for count in np.bincount(y)])


@deal_folds.mistake("The folds are numbered from 1. Number them from 0.")
def numbered_from_one(y: Labels, n_folds: int) -> Any:
    return deal_folds.reference(y, n_folds) + 1


thinned_too_soon = Choice(
    name="thinned_too_soon",
    right="d",
    explanations={
        "a": "No row is tested on a model that saw it, but the test rows are half rare, and real "
        "payments are not. Count the alarms that the missing rows would have raised.",
        "b": "Recall looks only at the rare rows, and all of those were kept.",
        "c": "The model is the same one. More honest payments cannot change how it treats a fraud, "
        "but each is another chance of a false alarm.",
        "d": "It flags 1 in 10 honest payments. Among 99,000 that is 9,900 false alarms beside 900 "
        "frauds caught, a precision of about 8%. Thin the training rows only.",
    },
    hints=[
        "Which of the two scores depends on how many honest payments there are?",
        "In the test, 900 frauds were caught and 100 of the 1,000 honest payments were flagged. "
        "How many would be flagged out of 99,000?",
    ],
)

rare_disease_claim = Written(
    name="rare_disease_claim",
    question=(
        'One patient in 50 has a disease. A report says: "k-means failed to find these patients, '
        "so we used CUSBoost, an improved k-means. It is 98% accurate, and on our test split its "
        "AUC is 0.91 against AdaBoost's 0.90, so it is the better method.\" Say what is wrong, and "
        "what you would ask to see."
    ),
    rubric=[
        "Says that CUSBoost is a classifier, which needs known classes, and finds no clusters.",
        "Sets 98% beside the baseline of calling everyone healthy, which also scores 98%.",
        "Says that one split cannot settle a difference of 0.01, and asks for several folds.",
        "Asks for recall with precision or false alarms, on test rows that were not thinned.",
    ],
    hints=[
        "There are three claims: what CUSBoost is, the 98%, and the 0.91. Take them in turn.",
        "What does CUSBoost need that k-means does not? What would doing nothing score? How much "
        "did the AUC vary from fold to fold in the lesson?",
    ],
)

EXERCISES = [
    crowd_or_loner,
    weighted_update,
    recall_and_precision,
    pair_auc,
    boosted_weights,
    deal_folds,
    thinned_too_soon,
    rare_disease_claim,
]
