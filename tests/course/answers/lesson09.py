from collections import Counter
from itertools import combinations, permutations

import numpy as np
from sklearn import metrics


def silhouettes_by_loops(points, groups):
    result = []
    for i, (point, own) in enumerate(zip(points, groups)):
        to = {group: [] for group in groups}
        for j, (other, group) in enumerate(zip(points, groups)):
            if i != j:
                to[group].append(np.linalg.norm(point - other))
        mates = to.pop(own)
        a, b = np.mean(mates), min(map(np.mean, to.values()))
        result.append((b - a) / max(a, b) if mates else 0)
    return result


def silhouettes_by_dot_products(X, labels):
    squares = (X**2).sum(axis=1)
    d = np.sqrt(np.maximum(squares[:, None] + squares - 2 * X @ X.T, 0))
    member = np.eye(labels.max() + 1, dtype=bool)[labels]
    totals, sizes = d @ member, member.sum(axis=0)
    a = totals[member] / (sizes[labels] - 1)
    b = np.where(member, np.inf, totals / sizes).min(axis=1)
    return np.where(sizes[labels] > 1, (b - a) / np.maximum(a, b), 0)


def silhouettes_never_negative(X, labels):
    return np.maximum(silhouettes_by_loops(X, labels), 0)


def silhouettes_cluster_by_cluster(X, labels):
    order = np.argsort(labels, kind="stable")
    return silhouettes_by_loops(X[order], labels[order])


def silhouettes_in_two_features(X, labels):
    return silhouettes_by_loops(X[:, :2], labels)


def table_by_masks(truth, labels):
    return [
        [np.sum((truth == i) & (labels == j)) for j in np.unique(labels)] for i in np.unique(truth)
    ]


def table_by_matrices(classes, clusters):
    return np.eye(classes.max() + 1)[classes].T @ np.eye(clusters.max() + 1)[clusters]


def table_by_either(truth, labels):
    return [
        [np.sum((truth == i) | (labels == j)) for j in np.unique(labels)] for i in np.unique(truth)
    ]


def table_with_a_column_for_each_class(truth, labels):
    return table_by_matrices(truth, labels)[:, : truth.max() + 1]


def accuracy_by_renaming(truth, labels):
    names = range(max(truth.max(), labels.max()) + 1)
    return max(np.mean(np.array(new)[labels] == truth) for new in permutations(names))


def accuracy_by_scipy(truth, labels):
    from scipy.optimize import linear_sum_assignment

    table = table_by_matrices(truth, labels)
    return table[linear_sum_assignment(-table)].sum() / table.sum()


def accuracy_by_rotating(truth, labels):
    count = max(truth.max(), labels.max()) + 1
    return max(np.mean((labels + turn) % count == truth) for turn in range(count))


def accuracy_by_renaming_clusters_only(truth, labels):
    names = range(labels.max() + 1)
    return max(np.mean(np.array(new)[labels] == truth) for new in permutations(names))


def accuracy_as_the_lesser_purity(truth, labels):
    table = table_by_matrices(truth, labels)
    return min(table.max(axis=0).sum(), table.max(axis=1).sum()) / len(truth)


def rand_by_combinations(truth, labels):
    pairs = list(combinations(zip(truth, labels), 2))
    return sum((a == b) == (c == d) for (a, c), (b, d) in pairs) / len(pairs)


def rand_by_counting(truth, labels):
    def pairs(groups):
        return sum(size * (size - 1) for size in Counter(groups).values())

    split = pairs(truth) + pairs(labels) - 2 * pairs(zip(truth, labels))
    return 1 - split / pairs([0] * len(truth))


def rand_of_neighbours_only(truth, labels):
    return np.mean((np.diff(truth) == 0) == (np.diff(labels) == 0))


def rand_forgiving_splits(truth, labels):
    return np.mean([a == b or c != d for (a, c), (b, d) in combinations(zip(truth, labels), 2)])


RIGHT = {
    "silhouette_samples": [silhouettes_by_loops, silhouettes_by_dot_products],
    "cross_table": [table_by_masks, table_by_matrices],
    "matched_accuracy": [accuracy_by_renaming, accuracy_by_scipy],
    "rand_index": [rand_by_combinations, rand_by_counting],
}
WRONG = {
    "silhouette_samples": [
        silhouettes_never_negative,
        silhouettes_cluster_by_cluster,
        silhouettes_in_two_features,
    ],
    "cross_table": [table_by_either, table_with_a_column_for_each_class],
    "matched_accuracy": [
        accuracy_by_rotating,
        accuracy_by_renaming_clusters_only,
        accuracy_as_the_lesser_purity,
    ],
    "rand_index": [rand_of_neighbours_only, rand_forgiving_splits],
}
EQUIVALENT = {
    "matched_accuracy": {"if table.shape[0] >= table.shape[1]:": "A square table may be turned."},
}


def silhouette_of(clusters, point):
    x = np.concatenate(clusters)
    return metrics.silhouette_samples(np.c_[x], [0, 0, 1, 1, 1, 2, 2])[x == point].item()


def merged_and_cut(X, labels):
    """From the points themselves: the widest cluster, and the closest two centres."""
    widest = max(range(5), key=lambda j: X[labels == j].var(axis=0).sum())
    centers = [X[labels == j].mean(axis=0) for j in range(5)]
    pairs = combinations(range(5), 2)
    return [widest, *min(pairs, key=lambda p: np.linalg.norm(centers[p[0]] - centers[p[1]]))]


INDEPENDENT = {
    "silhouette_by_hand": silhouette_of,
    "read_the_silhouettes": merged_and_cut,
    "pairs_that_agree": lambda classes, labels: metrics.rand_score(classes, labels),
}
