import math

import numpy as np

import kmeans_edu as km


def sse_by_loop(points, means, groups):
    return sum(np.linalg.norm(x - means[j]) ** 2 for x, j in zip(points, groups))


def sse_from_the_table(X, centers, labels):
    return km.squared_distances(X, centers)[np.arange(len(X)), labels].sum()


def sse_about_the_means(X, centers, labels):
    return sum(X[labels == j].var(axis=0).sum() * (labels == j).sum() for j in set(labels))


def sse_without_the_last_point(X, centers, labels):
    return sse_by_loop(X[:-1], centers, labels)


def cluster_sse_by_masks(X, centers, labels):
    return [((X[labels == j] - center) ** 2).sum() for j, center in enumerate(centers)]


def cluster_sse_by_bincount(X, centers, labels):
    return np.bincount(labels, ((X - centers[labels]) ** 2).sum(axis=1), len(centers))


def cluster_sse_as_integers(X, centers, labels):
    return cluster_sse_by_bincount(X, centers, labels).astype(int)


def cluster_sse_up_to_the_last_label(X, centers, labels):
    return cluster_sse_by_masks(X, centers[: labels.max() + 1], labels)


def settled_by_lists(before, after):
    return list(before) == list(after)


def settled_by_differences(old_labels, new_labels):
    return not (old_labels - new_labels).any()


def settled_by_sums(old_labels, new_labels):
    return (old_labels - new_labels).sum() == 0 and old_labels[0] == new_labels[0]


def settled_nearly(old_labels, new_labels):
    return (old_labels == new_labels).mean() > 0.99


RIGHT = {
    "sse": [sse_by_loop, sse_from_the_table],
    "cluster_sse": [cluster_sse_by_masks, cluster_sse_by_bincount],
    "has_settled": [settled_by_lists, settled_by_differences],
}
WRONG = {
    "sse": [sse_about_the_means, sse_without_the_last_point],
    "cluster_sse": [cluster_sse_as_integers, cluster_sse_up_to_the_last_label],
    "has_settled": [settled_by_sums, settled_nearly],
}
EQUIVALENT = {}


def nearest(point, centers):
    return min((0, 1), key=lambda j: math.dist(point, centers[j]))


def one_round(X, start):
    return [np.mean([x for x in X if nearest(x, start) == j], axis=0) for j in (0, 1)]


def moved_sse(n, sse, mean, spot):
    """From real points that have this mean and this SSE."""
    X = np.tile(mean, (n, 1)).astype(float)
    X[:2, 0] += np.sqrt(sse / 2) * np.array([1, -1])
    return ((X - spot) ** 2).sum()


def switching_point(X, labels):
    centers = [X[labels == j].mean(axis=0) for j in (0, 1)]
    [mover] = [i for i, x in enumerate(X) if nearest(x, centers) != labels[i]]
    return mover


INDEPENDENT = {
    "first_round": one_round,
    "cost_of_moving": moved_sse,
    "about_to_switch": switching_point,
}
