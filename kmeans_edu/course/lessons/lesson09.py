"""Lesson 09: judging a clustering, with and without an answer key."""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.api import metrics
from kmeans_edu.core.lloyd import squared_distances
from kmeans_edu.core.vocabulary import Floats, Labels, Points, Rng
from kmeans_edu.course.checker.truncation import naming_truncation
from kmeans_edu.course.comparing import numbers, same
from kmeans_edu.course.exercise import Case, Choice, Mistake, Value, Written, function_exercise
from kmeans_edu.course.inputs import distinct_rows, shuffled_labels

NOTEBOOK = "09_evaluation"

# silhouette_by_hand: the point at 12 of {8, 10, 12}, between {-2, 0} and {15, 19}.

silhouette_by_hand = Value(
    name="silhouette_by_hand",
    answer=0.4,
    tolerance=0.006,
    praise="a is 3 and b is 5.",
    mistakes=[
        Mistake(
            "counted in its own a",
            0.6,
            "Your a is too small. It is the mean distance to the other points of the cluster: "
            "the point itself does not count, and neither does the centre.",
        ),
        Mistake(
            "b from all other points",
            6 / 9,
            "Your b mixes both of the other clusters. Find a mean for each, and keep the smaller.",
        ),
        Mistake("b from the farthest cluster", 10 / 13, "b comes from the nearest other cluster."),
        Mistake("b from one point", 0, "b is the mean distance to a whole cluster, not one point."),
        Mistake("squared distances", 19 / 29, "The silhouette uses plain distances, not squares."),
        Mistake("wrong sign", -0.4, "The top of the fraction is b − a."),
        Mistake("not divided", 2, "That is b − a. Divide it by the larger of the two."),
    ],
    hints=[
        "a is the mean of two distances, from the point at 12 to each of its cluster-mates.",
        "Find its mean distance to the points of A, and then to those of C. b is the smaller.",
    ],
)

# silhouette_samples


def silhouette_cases(rng: Rng) -> Iterator[Case]:
    def case(trait: str, X: Points, k: int) -> Case:
        """No cluster here has fewer than two points."""
        labels = np.concatenate([np.arange(k), shuffled_labels(rng, len(X) - k, k)])
        return Case(trait, X=X, labels=rng.permutation(labels))

    for n, k, m in [(4, 2, 2), (5, 2, 2), (6, 3, 2), (7, 3, 1), (7, 3, 2), (8, 3, 3)] * 3:
        yield case("", distinct_rows(rng, n, m), k)
    for n, k, m in [(12, 4, 2), (14, 5, 5), (20, 3, 9), (40, 4, 3)]:
        yield case("", rng.uniform(-5, 5, (n, m)), k)
    for n, k in [(6, 2), (9, 3)]:
        yield case("integer arrays", distinct_rows(rng, n, 2).astype(int), k)
        yield case("very small values", distinct_rows(rng, n, 2) * 1e-9, k)
        yield case("very large values", distinct_rows(rng, n, 2) * 1e8, k)
    for labels in ([0, 0, 1, 0, 0], [2, 1, 1, 0, 1, 3, 3]):
        X = distinct_rows(rng, len(labels), 2)
        yield Case("a point alone in its cluster", X=X, labels=np.array(labels))
    X = distinct_rows(rng, 5, 2)[[0, 1, 2, 0, 3, 4, 3]]
    yield Case("repeated points", X=X, labels=np.array([0, 0, 1, 0, 1, 1, 1]))


def same_silhouettes(got: Any, expected: Floats, X: Points, labels: Labels) -> None:
    same(got, expected, tolerance=1e-6)


def of_silhouettes(got: Any, expected: Floats, X: Points, labels: Labels) -> Any:
    if X.shape[1] != 2 or len(X) > 12:
        return None
    panels = [
        km.plot.clusters(X, labels, names=[f"{one:.2f}" for one in s], title=title)
        for title, s in {"expected": expected, "yours": numbers(got, expected.shape)}.items()
    ]
    alt = "The points twice, marked with the expected silhouettes and then with yours."
    return km.plot.panels(*panels, alt=alt, size=(560, 270))


@naming_truncation
@function_exercise(
    cases=silhouette_cases,
    judge=same_silhouettes,
    picture=of_silhouettes,
    may_use=["squared_distances", "distance_matrix"],
    hints=[
        "Deal with one point at a time. Start from an array `d` of its n distances to every "
        "point, itself included. A mask on `d` picks the distances to one cluster.",
        "Its distance to itself is 0, so for a you can add up over its whole cluster and divide "
        "by one less than the size. Deal with a size of 1 before you divide.",
        "For b, list `d[labels == j].mean()` for every cluster j but its own, and take the `min`.",
    ],
)
def silhouette_samples(X: Points, labels: Labels) -> Floats:
    return metrics.silhouette_samples(X, labels)


def distances(X: Points) -> Floats:
    return np.sqrt(squared_distances(X, X))


def a_and_others(d: Floats, labels: Labels) -> tuple[Floats, Floats]:
    """From (n, n) distances: a, and the (n, k) means to each cluster with NaN for a point's own."""
    member = labels[:, None] == np.unique(labels)
    totals, sizes = d @ member, member.sum(axis=0)
    return totals[member] / (sizes[labels] - 1), np.where(member, np.nan, totals / sizes)


def a_and_b(d: Floats, labels: Labels) -> tuple[Floats, Floats]:
    a, others = a_and_others(d, labels)
    return a, np.nanmin(others, axis=1)


def alone(labels: Labels) -> Any:
    return np.bincount(labels)[labels] == 1


def score(a: Floats, b: Floats, labels: Labels, divisor: Callable[..., Any] = np.maximum) -> Any:
    return np.where(alone(labels), 0, (b - a) / divisor(a, b))


@silhouette_samples.mistake(
    "Each point is counted in its own a. Its distance of 0 to itself drags the mean down: average "
    "over the other points of its cluster."
)
def counted_in_its_own_a(X: Points, labels: Labels) -> Any:
    a, b = a_and_b(distances(X), labels)
    return score(a * (1 - 1 / np.bincount(labels)[labels]), b, labels)


@silhouette_samples.mistake(
    "b is averaged over all the points outside the cluster. Take a mean for each other cluster, "
    "and keep the smallest."
)
def b_from_all_other_points(X: Points, labels: Labels) -> Any:
    d = distances(X)
    return score(a_and_b(d, labels)[0], d.mean(axis=1, where=labels[:, None] != labels), labels)


@silhouette_samples.mistake("b comes from the farthest other cluster. It should be the nearest.")
def b_from_the_farthest_cluster(X: Points, labels: Labels) -> Any:
    a, others = a_and_others(distances(X), labels)
    return score(a, np.nanmax(others, axis=1), labels)


@silhouette_samples.mistake("b is the distance to one point. It is a mean over a whole cluster.")
def b_from_the_nearest_point(X: Points, labels: Labels) -> Any:
    d = distances(X)
    b = d.min(axis=1, where=labels[:, None] != labels, initial=np.inf)
    return score(a_and_b(d, labels)[0], b, labels)


@silhouette_samples.mistake("A point's own cluster is among the candidates for b. Leave it out.")
def b_from_its_own_cluster(X: Points, labels: Labels) -> Any:
    a, b = a_and_b(distances(X), labels)
    return score(a, np.minimum(b, a * (1 - 1 / np.bincount(labels)[labels])), labels)


def to_centres(X: Points, labels: Labels) -> tuple[Floats, Floats]:
    """Each point's distance to its own centre, and to the nearest other one."""
    d = np.sqrt(squared_distances(X, km.plain.update(X, labels, labels.max() + 1)))
    own = labels[:, None] == np.unique(labels)
    return d[own], np.where(own, np.inf, d).min(axis=1)


@silhouette_samples.mistake(
    "b is the distance to a centre. The silhouette has no centres in it: average the distances "
    "to the cluster's points."
)
def b_from_centres(X: Points, labels: Labels) -> Any:
    return score(a_and_b(distances(X), labels)[0], to_centres(X, labels)[1], labels)


@silhouette_samples.mistake(
    "a and b are distances to centres. The silhouette has no centres in it: average the distances "
    "to the clusters' points."
)
def both_from_centres(X: Points, labels: Labels) -> Any:
    return score(*to_centres(X, labels), labels)


@silhouette_samples.mistake("The distances are squared. Take the root of each before averaging.")
def squared(X: Points, labels: Labels) -> Any:
    return score(*a_and_b(distances(X) ** 2, labels), labels)


@silhouette_samples.mistake("These are Manhattan distances. Use Euclidean ones.")
def manhattan(X: Points, labels: Labels) -> Any:
    return score(*a_and_b(np.abs(X[:, None] - X).sum(axis=2), labels), labels)


@silhouette_samples.mistake("It always divides by b. Divide by whichever of a and b is larger.")
def divided_by_b(X: Points, labels: Labels) -> Any:
    return score(*a_and_b(distances(X), labels), labels, lambda a, b: b)


@silhouette_samples.mistake("The signs are reversed. A well-placed point has b larger than a.")
def wrong_sign(X: Points, labels: Labels) -> Any:
    return -silhouette_samples.reference(X, labels)


@silhouette_samples.mistake("This is the mean silhouette. Return one for each point.")
def only_the_mean(X: Points, labels: Labels) -> Any:
    return metrics.silhouette(X, labels)


@silhouette_samples.mistake(
    "A point alone in its cluster scores 1, as if its a were 0. It has no a, and its silhouette "
    "is 0."
)
def one_for_a_lone_point(X: Points, labels: Labels) -> Any:
    return silhouette_samples.reference(X, labels) + alone(labels)


@silhouette_samples.mistake(
    "A point alone in its cluster has no others to average over, so its a is NaN. Give it a "
    "silhouette of 0."
)
def nan_for_a_lone_point(X: Points, labels: Labels) -> Any:
    return np.where(alone(labels), np.nan, silhouette_samples.reference(X, labels))


@silhouette_samples.mistake(
    "Every distance of 0 is left out of a. Leave out only the point itself: another point in the "
    "same place still counts."
)
def twins_left_out(X: Points, labels: Labels) -> Any:
    d = distances(X)
    a = d.mean(axis=1, where=(labels[:, None] == labels) & (d > 0))
    return score(a, a_and_b(d, labels)[1], labels)


# cross_table


def from_table(rng: Rng, table: Any, trait: str = "") -> Case:
    """Shuffled classes and clusters that have this cross-table."""
    counts = np.array(table)
    cells = rng.permutation(np.repeat(np.arange(counts.size), counts.ravel()))
    truth, labels = np.divmod(cells, counts.shape[1])
    return Case(trait, truth=truth, labels=labels)


def groupings(rng: Rng) -> Iterator[Case]:
    def case(trait: str, n: int, classes: int, k: int) -> Case:
        truth, labels = shuffled_labels(rng, n, classes), shuffled_labels(rng, n, k)
        return Case(trait, truth=truth, labels=labels)

    yield from_table(rng, [[0, 2], [1, 1]])
    for n, k in [(5, 2), (6, 2), (7, 3), (9, 3), (12, 3), (20, 4), (30, 4), (45, 5)]:
        yield case("", n, k, k)
    for n, few, many in [(6, 2, 3), (8, 1, 3), (10, 2, 4), (14, 3, 4), (36, 3, 5)]:
        yield case("more clusters than classes", n, few, many)
        yield case("more classes than clusters", n, many, few)


@function_exercise(
    cases=groupings,
    hints=[
        "Start from a table of zeros. The classes are numbered from 0, so how many rows does it "
        "need? How many columns?",
        "Each point adds 1 to one cell. `zip(truth, labels)` gives that cell's row and column, "
        "point by point.",
    ],
)
def cross_table(truth: Labels, labels: Labels) -> Any:
    table = np.zeros((truth.max() + 1, labels.max() + 1), dtype=int)
    np.add.at(table, (truth, labels), 1)
    return table


@cross_table.mistake("The table is on its side. Classes are the rows, and clusters the columns.")
def transposed(truth: Labels, labels: Labels) -> Any:
    return cross_table.reference(labels, truth)


@cross_table.mistake(
    "No cell gets past 1. `table[truth, labels] += 1` adds only once to a cell that is named "
    "several times, and so does `= 1`. Go through the points one at a time, adding."
)
def counted_once(truth: Labels, labels: Labels) -> Any:
    return cross_table.reference(truth, labels).clip(max=1)


@cross_table.mistake("These are shares of the points. Return the counts.")
def shares(truth: Labels, labels: Labels) -> Any:
    return cross_table.reference(truth, labels) / len(truth)


@cross_table.mistake("The table is always square. The clusters may be more or fewer than classes.")
def always_square(truth: Labels, labels: Labels) -> Any:
    table = cross_table.reference(truth, labels)
    return np.pad(table, [(0, max(table.shape) - side) for side in table.shape])


# matched_accuracy


def matching_cases(rng: Rng) -> Iterator[Case]:
    yield from groupings(rng)
    yield from_table(rng, [[0, 2], [3, 0]])
    yield from_table(rng, [[2, 2], [0, 1]])
    yield from_table(rng, [[0, 2, 0], [0, 0, 1], [3, 0, 0]])
    yield from_table(rng, [[1, 0, 3], [0, 1, 4]], "more clusters than classes")
    yield from_table(rng, [[1, 0], [0, 1], [3, 4]], "more classes than clusters")
    # In each of these, taking the largest cell first loses.
    for table in [[3, 2], [2, 0]], [[5, 4, 0], [4, 0, 1], [1, 0, 3]], np.eye(5, k=1) + np.eye(5):
        counts = np.array(table, dtype=int)
        yield from_table(rng, counts)
        yield from_table(rng, rng.permutation(rng.permutation(counts), axis=1))


@function_exercise(
    cases=matching_cases,
    praise="No renaming of the clusters can change this score.",
    hints=[
        "Work on your `cross_table`. A matching picks one cell from each row, no two in the same "
        "column, and its score is their sum. Try every matching.",
        "`permutations(range(columns), rows)` gives every way to hand each row a different column. "
        "It needs at least as many columns as rows; if there are fewer, use `table.T`.",
        "For one such `order`, the score is the sum of `table[i, order[i]]` over the rows. Keep "
        "the largest score, and divide by n.",
    ],
)
def matched_accuracy(truth: Labels, labels: Labels) -> float:
    table = cross_table.reference(truth, labels)
    return best_total(table.T if len(table) > table.shape[1] else table) / len(truth)


def best_total(table: Any) -> int:
    """By brute force, which for five groups is far quicker than loading SciPy's solver."""
    orders = np.array(list(permutations(range(table.shape[1]), len(table))))
    return int(table[np.arange(len(table)), orders].sum(axis=1).max())


@matched_accuracy.mistake(
    "Cluster numbers are compared with class numbers as they stand. They are only names: pair "
    "each cluster with a class first."
)
def raw_numbers_compared(truth: Labels, labels: Labels) -> Any:
    return np.mean(truth == labels)


@matched_accuracy.mistake(
    "It tries the labels as they are and swapped, which covers two groups only. With more there "
    "are more matchings to try."
)
def two_groups_only(truth: Labels, labels: Labels) -> Any:
    return max(np.mean(truth == labels), np.mean(truth != labels))


@matched_accuracy.mistake(
    "Each cluster takes its commonest class, so two clusters can take the same one. That is "
    "purity. In a matching, each class is used once at most."
)
def many_clusters_to_one_class(truth: Labels, labels: Labels) -> Any:
    return cross_table.reference(truth, labels).max(axis=0).sum() / len(truth)


@matched_accuracy.mistake(
    "Each class takes its commonest cluster, so two classes can take the same one. In a matching, "
    "each cluster is used once at most."
)
def many_classes_to_one_cluster(truth: Labels, labels: Labels) -> Any:
    return many_clusters_to_one_class(labels, truth)


GREEDY = (
    "It makes the best-looking pair first and never goes back. That pair can block two others "
    "that are worth more together. Compare whole matchings."
)


@matched_accuracy.mistake(GREEDY)
def greedy(truth: Labels, labels: Labels) -> Any:
    table, total = cross_table.reference(truth, labels), 0
    while table.any():
        row, column = np.unravel_index(table.argmax(), table.shape)
        total += table[row, column]
        table[row], table[:, column] = 0, 0
    return total / len(truth)


@matched_accuracy.mistake(GREEDY)
def greedy_by_class(truth: Labels, labels: Labels) -> Any:
    table, total = cross_table.reference(truth, labels), 0
    for row in table:
        total += max(row.max(), 0)
        table[:, row.argmax()] = -1
    return total / len(truth)


@matched_accuracy.mistake(GREEDY)
def greedy_by_cluster(truth: Labels, labels: Labels) -> Any:
    return greedy_by_class(labels, truth)


@matched_accuracy.mistake(
    "When classes and clusters differ in number, the last ones are never tried. Any of them may "
    "be the one to leave without a partner."
)
def spare_groups_ignored(truth: Labels, labels: Labels) -> Any:
    table = cross_table.reference(truth, labels)
    return best_total(table[: min(table.shape), : min(table.shape)]) / len(truth)


@matched_accuracy.mistake("This is the number of points that are right. Divide it by n.")
def count_for_share(truth: Labels, labels: Labels) -> Any:
    return matched_accuracy.reference(truth, labels) * len(truth)


@matched_accuracy.mistake("This is a percentage. Return a share, from 0 to 1.")
def percentage(truth: Labels, labels: Labels) -> Any:
    return matched_accuracy.reference(truth, labels) * 100


# rand_index


def together(groups: Labels) -> Any:
    """For each pair of different points, whether they share a group."""
    return (groups[:, None] == groups)[np.triu_indices(len(groups), 1)]


@function_exercise(
    cases=groupings,
    hints=[
        "Try it on two identical labellings, such as `[0, 0, 1]`. It should give 1. Go through "
        "the three pairs by hand: which does it count?",
        "There are two ways for the labellings to agree about a pair. The code knows only one.",
    ],
)
def rand_index(truth: Labels, labels: Labels) -> float:
    return float(np.mean(together(truth) == together(labels)))


@rand_index.given
def only_pairs_kept_together(truth: Labels, labels: Labels) -> Any:
    return np.mean(together(truth) & together(labels))


@rand_index.mistake(
    "It counts a pair that either labelling puts together. They agree only when both say the same."
)
def together_in_either(truth: Labels, labels: Labels) -> Any:
    return np.mean(together(truth) | together(labels))


@rand_index.mistake("Now it counts only the pairs that both keep apart. Both kinds are agreements.")
def only_pairs_kept_apart(truth: Labels, labels: Labels) -> Any:
    return np.mean(~together(truth) & ~together(labels))


@rand_index.mistake("This is the share of pairs on which they disagree.")
def disagreements(truth: Labels, labels: Labels) -> Any:
    return 1 - rand_index.reference(truth, labels)


@rand_index.mistake(
    "Each point is also paired with itself, and always agrees. The loops were right as they stood."
)
def paired_with_itself(truth: Labels, labels: Labels) -> Any:
    return np.mean((truth[:, None] == truth) == (labels[:, None] == labels))


fair_comparisons = Choice(
    name="fair_comparisons",
    right="bd",
    explanations={
        "a": "The best SSE falls whenever k rises, whether or not the new cluster is any use. It "
        "can rank clusterings only at one k.",
        "b": "Same points and same k: this is the comparison that SSE is made for, and the one "
        "that restarts rely on.",
        "c": "Standardising changes the distances, so the two SSEs are in different units. "
        "Dividing every value by 10 would cut the SSE a hundredfold and improve nothing.",
        "d": "The adjusted Rand index looks only at which points share a group, and allows for "
        "chance. Neither the units nor k can flatter it.",
        "e": "Purity rewards small clusters, and reaches 1 when each point is alone. A larger k "
        "tends to win whatever its merits.",
    },
    hints=[
        "For each one, ask whether you could improve the score without improving the clusters.",
        "What happens to each score as k grows towards n? What if you change the units?",
    ],
)

judging_a_claim = Written(
    name="judging_a_claim",
    question=(
        'A report says: "k-means found four customer types. The mean silhouette is 0.41, which is '
        'positive, so the types are real." What is wrong with the argument, and what would you '
        "ask to see?"
    ),
    rubric=[
        "Says that a positive silhouette is no proof: k-means scores about 0.4 on two features "
        "of structureless noise.",
        "Asks for a baseline: the same procedure on noise that has no groups, but has the data's "
        "size, spreads and correlations.",
        "Asks for evidence beyond the mean, such as the silhouette plot or a picture of the "
        "points, and says what it would show. A column that was not used to cluster counts only "
        "as a sign that the cut means something, since slices of one cloud differ in it too.",
    ],
    hints=[
        "What did the lesson's evenly scattered points score?",
        "A score needs something to be compared with. And what can a mean hide?",
    ],
)

EXERCISES = [
    silhouette_by_hand,
    silhouette_samples,
    cross_table,
    matched_accuracy,
    rand_index,
    fair_comparisons,
    judging_a_claim,
]
