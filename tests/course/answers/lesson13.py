import numpy as np
from sklearn.cluster import DBSCAN

import kmeans_edu as km


def between(X):
    return np.linalg.norm(X[:, None] - X, axis=2)


def core_by_loops(points, radius, least):
    return [sum(np.linalg.norm(p - q) <= radius for q in points) >= least for p in points]


def core_by_dot_products(X, eps, min_samples):
    lengths = (X**2).sum(axis=1)
    return (lengths[:, None] + lengths - 2 * X @ X.T <= eps**2).sum(axis=0) >= min_samples


def core_without_copies(X, eps, min_samples):
    return ((between(X) <= eps) & (between(X) > 0)).sum(axis=1) + 1 >= min_samples


def core_with_slack(X, eps, min_samples):
    return (between(X) <= eps + 1e-6).sum(axis=1) >= min_samples


def core_as_numbers(X, eps, min_samples):
    return core_by_dot_products(X, eps, min_samples) * 1


def grow_by_recursion(X, eps, core, first):
    near, seen = between(X) <= eps, set()

    def visit(i):
        seen.add(i)
        for j in np.flatnonzero(near[i] & core[i]):
            if j not in seen:
                visit(j)

    visit(first)
    return [i in seen for i in range(len(X))]


def grow_by_masks(X, eps, core, first, waves=1000):
    near = km.squared_distances(X, X) <= eps**2
    reached = near[first]
    for _ in range(waves):
        before, reached = reached, near[reached & core].any(axis=0)
        if (before == reached).all():
            break
    return reached


def grow_for_ten_waves(X, eps, core, first):
    return grow_by_masks(X, eps, core, first, 10)


def grow_from_the_first_core_point(X, eps, core, first):
    return grow_by_masks(X, eps, core, core.argmax())


def radius_by_partition(X, min_samples):
    return np.partition(between(X), min_samples - 1, axis=0)[min_samples - 1]


def radius_by_lists(X, min_samples):
    return [max(sorted(row)[:min_samples]) for row in km.distance_matrix(X)]


def radius_as_a_mean(X, min_samples):
    return np.sort(between(X))[:, :min_samples].mean(axis=1)


def radius_among_distinct_distances(X, min_samples):
    return [np.unique(row)[:min_samples][-1] for row in between(X)]


def shares_by_logs(X, centers, spread):
    scores = -km.squared_distances(X, centers) / spread**2 / 2
    return np.exp(scores - np.logaddexp.reduce(scores, axis=1)[:, None])


def shares_by_ratios(X, centers, spread):
    d2 = ((X[:, None] - centers) ** 2).sum(axis=2)
    return 1 / np.exp((d2[:, :, None] - d2[:, None]) / (2 * spread**2)).sum(axis=2)


def shares_with_a_padded_total(X, centers, spread):
    weights = np.exp(-km.squared_distances(X, centers) / (2 * spread**2)) + 1e-300
    return weights / weights.sum(axis=1, keepdims=True)


def shares_with_one_shift(X, centers, spread):
    d2 = km.squared_distances(X, centers)
    weights = np.exp((d2.min() - d2) / (2 * spread**2))
    return weights / weights.sum(axis=1, keepdims=True)


def shares_shifted_by_the_largest(X, centers, spread):
    rows = [((x - centers) ** 2).sum(axis=1) for x in X]
    weights = [np.exp(-(d2 - d2.max()) / (2 * spread**2)) for d2 in rows]
    return [row / row.sum() for row in weights]


RIGHT = {
    "core_points": [core_by_loops, core_by_dot_products],
    "grow_cluster": [grow_by_recursion, grow_by_masks],
    "core_radius": [radius_by_partition, radius_by_lists],
    "soft_memberships": [shares_by_logs, shares_by_ratios],
}
WRONG = {
    "core_points": [core_without_copies, core_with_slack, core_as_numbers],
    "grow_cluster": [grow_for_ten_waves, grow_from_the_first_core_point],
    "core_radius": [radius_as_a_mean, radius_among_distinct_distances],
    "soft_memberships": [shares_with_a_padded_total, shares_with_one_shift],
}
EQUIVALENT = {
    "core_points": {"return near.sum(axis=0) >= min_samples": "The table is symmetric."},
}
DIAGNOSED = [
    ("soft_memberships", shares_shifted_by_the_largest, "largest squared distance"),
]


def not_core(X, least, eps):
    return len(X) - len(DBSCAN(eps, min_samples=least).fit(X).core_sample_indices_)


INDEPENDENT = {
    "dbscan_by_hand": lambda x, eps: DBSCAN(eps, min_samples=3).fit_predict(np.c_[x]),
    "core_from_the_curve": not_core,
}
