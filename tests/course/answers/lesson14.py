from itertools import combinations

import numpy as np
from scipy.cluster import hierarchy

import kmeans_edu as km


def medoid_by_loops(points):
    totals = [np.linalg.norm(points - point, axis=1).sum() for point in points]
    return totals.index(min(totals))


def medoid_ties_to_the_last(X):
    return len(X) - 1 - np.sqrt(km.squared_distances(X, X)).mean(axis=0)[::-1].argmin()


def medoid_by_farthest_point(X):
    return km.distance_matrix(X).max(axis=1).argmin()


def medoid_without_copies(X):
    return km.distance_matrix(X, np.unique(X, axis=0)).sum(axis=1).argmin()


def swap_by_sets(D, medoids):
    trials = [set(medoids) - {out} | {row} for out in medoids for row in range(len(D))]
    whole = [trial for trial in trials if len(trial) == len(medoids)]
    return min(reversed(whole), key=lambda rows: D[list(rows)].min(axis=0).mean())


def swap_by_arrays(D, medoids):
    rests = [np.delete(medoids, j) for j in range(len(medoids))]
    nearest = [D[rest].astype(float).min(axis=0, initial=np.inf) for rest in rests]
    costs = np.array([np.minimum(D, near).sum(axis=1) for near in nearest])
    j, row = np.unravel_index(costs.argmin(), costs.shape)
    return np.append(rests[j], row)


def swap_the_last_only(D, medoids):
    trials = [[*medoids[:-1], row] for row in range(len(D))]
    return min(trials, key=lambda rows: D[rows].min(axis=0).sum())


def swap_in_the_callers_list(D, medoids):
    medoids[:] = swap_by_arrays(D, medoids).tolist()
    return medoids


def bisect_by_variances(X, labels, max_iter=300):
    k = len(set(labels))
    worst = max(range(k), key=lambda j: X[labels == j].var(axis=0).sum() * (labels == j).sum())
    points = X[labels == worst]
    new = labels.copy()
    new[labels == worst] = np.where(
        km.lloyd(points, points[:2], max_iter=max_iter).labels, worst, k
    )
    return new


def bisect_with_the_library(X, labels):
    k = labels.max() + 1
    centers = km.update(X, labels, k)
    worst = np.argmax([km.sse(X[labels == j], centers, labels[labels == j]) for j in range(k)])
    fit = km.lloyd(X[labels == worst], X[labels == worst][:2])
    return np.where((labels == worst) & (fit.predict(X) == 1), k, labels).tolist()


def bisect_for_one_round(X, labels):
    return bisect_by_variances(X, labels, max_iter=1)


def bisect_and_reassign(X, labels):
    new = bisect_by_variances(X, labels)
    return km.assign(X, km.update(X, new, new.max() + 1))


def merge_in_place_of_the_first(centers, sizes, merge_distance, dtype=float):
    pairs = combinations(range(len(centers)), 2)
    gap, a, b = min((np.linalg.norm(centers[a] - centers[b]), a, b) for a, b in pairs)
    if gap >= merge_distance:
        return centers.tolist()
    new = centers.astype(dtype)
    new[a] = np.average(centers[[a, b]], axis=0, weights=sizes[[a, b]])
    return np.delete(new, b, axis=0)


def merge_backwards(centers, sizes, merge_distance):
    return merge_in_place_of_the_first(centers[::-1], sizes[::-1], merge_distance)


def merge_into_the_given_type(centers, sizes, merge_distance):
    return merge_in_place_of_the_first(centers, sizes, merge_distance, centers.dtype)


def merge_at_the_limit_too(centers, sizes, merge_distance):
    return merge_in_place_of_the_first(centers, sizes, merge_distance * (1 + 1e-12))


RIGHT = {
    "medoid": [medoid_by_loops, medoid_ties_to_the_last],
    "best_swap": [swap_by_sets, swap_by_arrays],
    "bisect_once": [bisect_by_variances, bisect_with_the_library],
    "merge_closest": [merge_in_place_of_the_first, merge_backwards],
}
WRONG = {
    "medoid": [medoid_by_farthest_point, medoid_without_copies],
    "best_swap": [swap_the_last_only, swap_in_the_callers_list],
    "bisect_once": [bisect_for_one_round, bisect_and_reassign],
    "merge_closest": [merge_into_the_given_type, merge_at_the_limit_too],
}
EQUIVALENT = {
    "medoid": {
        "return km.distance_matrix(X).sum(axis=0).argmin()": "The table is symmetric.",
        "return km.distance_matrix(X).mean(axis=1).argmin()": "Divides all by n.",
    },
    "best_swap": {
        "return min(trials, key=lambda rows: D[:, rows].min(axis=1).mean())": "Divides all by n.",
    },
    "bisect_once": {
        "errors = ((X - km.update(X, labels, k)[labels]) ** 2).mean(axis=1)": "Divides all by m.",
        "new[rows[halves != 1]] = k": "The other half gets the new number.",
        "new[rows[halves == 0]] = k": "The other half gets the new number.",
    },
}
DIAGNOSED = [("merge_closest", merge_into_the_given_type, "lost their fractions")]


def split_centres(X):
    j = max((0, 1), key=lambda j: X[:, j].var())
    return [X.mean(axis=0) + sign * np.eye(2)[j] * X[:, j].std() / 2 for sign in (1, -1)]


def least_rise(sizes, places):
    merged = [np.repeat(np.take(places, p), np.take(sizes, p)) for p in combinations(range(3), 2)]
    return min(len(points) * points.var() for points in merged)


def sizes_by_scipy(x, k):
    labels = hierarchy.fcluster(hierarchy.linkage(np.c_[x], "ward"), k, "maxclust").tolist()
    return [labels.count(label) for label in dict.fromkeys(labels)]


INDEPENDENT = {
    "split_by_hand": split_centres,
    "cheapest_merge": least_rise,
    "cut_the_tree": sizes_by_scipy,
}
