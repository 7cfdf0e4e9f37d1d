from functools import cache

import numpy as np
from sklearn.cluster import KMeans

import kmeans_edu as km


def means(X, labels, k):
    return np.array([X[labels == j].mean(axis=0) for j in range(k)])


def spread(group):
    return ((group - group.mean(axis=0)) ** 2).sum()


def history_in_numpy(X, centers, rounds):
    table = np.zeros((rounds, 2))
    for row in table:
        d2 = np.linalg.norm(X[:, None] - centers, axis=2) ** 2
        labels = d2.argmin(axis=1)
        centers = means(X, labels, len(centers))
        row[:] = d2.min(axis=1).sum(), ((X - centers[labels]) ** 2).sum()
    return table.ravel()


def history_by_recursion(points, start, count):
    if not count:
        return []
    labels = km.assign(points, start)
    new = km.update(points, labels, len(start))
    both = [km.sse(points, at, labels) for at in (start, new)]
    return both + history_by_recursion(points, new, count - 1)


def history_of_mean_errors(X, centers, rounds):
    return history_in_numpy(X, centers, rounds) / len(X)


def history_without_repeats(X, centers, rounds):
    return np.unique(history_in_numpy(X, centers, rounds))[::-1]


def fixed_by_loops(X, labels, k):
    centers = means(X, labels, k)
    for point, label in zip(X, labels):
        if any(np.linalg.norm(point - c) < np.linalg.norm(point - centers[label]) for c in centers):
            return False
    return True


def fixed_by_sse(X, labels, k):
    centers = km.update(X, labels, k)
    return km.sse(X, centers, km.assign(X, centers)) == km.sse(X, centers, labels)


def fixed_within_a_tolerance(X, labels, k):
    d2 = ((X[:, None] - means(X, labels, k)) ** 2).sum(axis=2)
    return np.allclose(d2[np.arange(len(X)), labels], d2.min(axis=1))


def fixed_by_the_first_point(X, labels, k):
    return ((X[0] - means(X, labels, k)) ** 2).sum(axis=1).argmin() == labels[0]


def move_by_hartigans_formula(X, labels, k):
    sizes, d2 = np.bincount(labels), km.squared_distances(X, means(X, labels, k))
    changes = [
        d2[i, b] * sizes[b] / (sizes[b] + 1) - d2[i, a] * sizes[a] / (sizes[a] - 1)
        for i, a in enumerate(labels)
        for b in range(k)
        if b != a and sizes[a] > 1
    ]
    return d2[np.arange(len(X)), labels].sum() + min([0, *changes])


def move_by_trying_all(X, labels, k, points=slice(None)):
    trials = [
        np.r_[labels[:i], j, labels[i + 1 :]] for i in range(len(X))[points] for j in range(k)
    ]
    return min(sum(spread(X[trial == j]) for j in set(trial)) for trial in trials)


def move_any_but_the_last(X, labels, k):
    return move_by_trying_all(X, labels, k, slice(-1))


def move_gain(X, labels, k):
    return sum(spread(X[labels == j]) for j in range(k)) - move_by_trying_all(X, labels, k)


def cut_by_thresholds(X):
    x = X.ravel()
    return min(spread(x[x < value]) + spread(x[x >= value]) for value in np.unique(x)[1:])


def cut_by_running_sums(X):
    x = np.sort(X[:, 0]) - X.mean()
    left, count = np.cumsum(x)[:-1], np.arange(1, len(x))
    return (x @ x - left**2 / count - left**2 / count[::-1]).min().clip(0)


def cut_in_the_middle(X):
    return sum(map(spread, np.array_split(np.sort(X[:, 0]), 2)))


def cut_without_duplicates(X):
    return cut_by_thresholds(np.unique(X))


def fixed_unless_one_is_as_near(X, labels, k):
    d2 = ((X[:, None] - np.array(means(X, labels, k))) ** 2).sum(axis=2)
    return not any(row.min() <= row[own] for row, own in zip(d2, labels))


RIGHT = {
    "sse_history": [history_in_numpy, history_by_recursion],
    "is_fixed_point": [fixed_by_loops, fixed_by_sse],
    "best_single_move": [move_by_hartigans_formula, move_by_trying_all],
    "best_cut": [cut_by_thresholds, cut_by_running_sums],
}
WRONG = {
    "sse_history": [history_of_mean_errors, history_without_repeats],
    "is_fixed_point": [fixed_within_a_tolerance, fixed_by_the_first_point],
    "best_single_move": [move_any_but_the_last, move_gain],
    "best_cut": [cut_in_the_middle, cut_without_duplicates],
}
EQUIVALENT = {
    "best_cut": {
        "x = np.sort(X[:, -1])": "There is only one column.",
        "for i in range(0, len(x)):": "One group is never better than two.",
    },
}
DIAGNOSED = [
    ("is_fixed_point", fixed_unless_one_is_as_near, "strictly smaller"),
]


@cache
def stirling(n, k):
    return 1 if k in (1, n) else k * stirling(n - 1, k) + stirling(n - 1, k - 1)


def worst_start(x):
    X = np.c_[x].astype(float)
    ends = {
        s: KMeans(3, init=np.c_[list(s)], n_init=1, tol=0).fit(X)
        for s in [tuple(x[:3]), tuple(x[3:])]
    }
    return list(max(ends, key=lambda start: ends[start].inertia_))


def resting_picture(panels):
    [letter] = [
        letter
        for letter, (X, labels, centers) in zip("abcd", panels)
        if np.allclose((fit := km.lloyd(X, centers)).centers, centers)
        and (fit.labels == labels).all()
    ]
    return letter


def sse_after_the_move(left, right):
    return sum(np.var(group) * len(group) for group in (left[:-1], left[-1:] + right))


INDEPENDENT = {
    "split_count": stirling,
    "trapped_start": worst_start,
    "spot_the_fixed_point": resting_picture,
    "move_that_pays": sse_after_the_move,
}
