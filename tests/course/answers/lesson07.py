import numpy as np
from scipy.spatial.distance import cdist

import kmeans_edu as km
from kmeans_edu.course import catalog


def empty_by_a_loop(labels, k):
    return [j for j in range(k) if j not in labels]


def empty_by_sets(found, count):
    return set(range(count)) - set(found)


def empty_but_for_cluster_zero(labels, k):
    return [j for j in range(1, k) if j not in labels]


def empty_or_none(labels, k):
    return empty_by_a_loop(labels, k) or None


def drop_by_running_count(centers, labels):
    used = np.bincount(labels, minlength=len(centers)) > 0
    return centers[used], (used.cumsum() - 1)[labels]


def drop_from_the_end(centers, labels):
    for j in reversed(empty_by_a_loop(labels, len(centers))):
        centers, labels = np.delete(centers, j, axis=0), labels - (labels > j)
    return [centers.tolist(), labels.tolist()]


def drop_with_stale_numbers(centers, labels):
    kept = centers[np.unique(labels)]
    for j in empty_by_a_loop(labels, len(centers)):
        labels = labels - (labels > j)
    return kept, labels


def drop_by_clipping(centers, labels):
    kept = centers[np.unique(labels)]
    return kept, labels.clip(0, len(kept) - 1)


def repair_by_while(X, centers):
    centers = np.array(centers, dtype=float)
    while empty := empty_by_a_loop(labels := km.assign(X, centers), len(centers)):
        centers[empty[0]] = X[np.linalg.norm(X - centers[labels], axis=1).argmax()]
    return centers


def repair_from_the_last(X, centers):
    return repair_by_while(X, centers[::-1])[::-1].tolist()


def repair_and_sort(X, centers):
    return np.unique(repair_by_while(X, centers), axis=0)


def repair_in_place(X, centers):
    centers[:] = repair_by_while(X, centers)
    return centers


def repair_and_update(X, centers):
    return km.update(X, km.assign(X, repair_by_while(X, centers)), len(centers))


def safe_until_labels_rest(X, centers, max_iter=300, repair=repair_by_while):
    centers, labels = repair(X, centers), None
    for _ in range(max_iter):
        old, labels = labels, km.assign(X, centers)
        if np.array_equal(old, labels):
            break
        centers = np.array(repair(X, km.update(X, labels, len(centers))))
    return centers, km.assign(X, centers)


def safe_with_other_numbers(X, centers, max_iter=300):
    return safe_until_labels_rest(X, centers, max_iter, repair_from_the_last)


def safe_by_leaving_the_centre(X, centers, max_iter=300):
    for _ in range(min(max_iter, 60)):
        labels = km.assign(X, centers)
        centers = [X[labels == j].mean(axis=0) if j in labels else c for j, c in enumerate(centers)]
    return centers, labels


def safe_for_ten_rounds(X, centers, max_iter=300):
    return safe_until_labels_rest(X, centers, min(max_iter, 10))


RIGHT = {
    "find_empty": [empty_by_a_loop, empty_by_sets],
    "drop_empty": [drop_by_running_count, drop_from_the_end],
    "repair_empty": [repair_by_while, repair_from_the_last],
    "safe_lloyd": [safe_until_labels_rest, safe_with_other_numbers],
}
WRONG = {
    "find_empty": [empty_but_for_cluster_zero, empty_or_none],
    "drop_empty": [drop_with_stale_numbers, drop_by_clipping],
    "repair_empty": [repair_and_sort, repair_in_place, repair_and_update],
    "safe_lloyd": [safe_by_leaving_the_centre, safe_for_ten_rounds],
}
EQUIVALENT = {
    "repair_empty": {
        "centers[empty[-1]] = X[d2.min(axis=1).argmax()]": "The same places, in another order."
    },
}


def empty_centre(X, centers):
    [empty] = set(range(5)) - set(cdist(X, centers).argmin(axis=1))
    return empty


def repair_bug(X, centers, suspects, bug):
    d = cdist(X, centers)
    picks = {
        "none": d.min(axis=1).argmax(),
        "farthest from the empty centre": d[:, 2].argmax(),
        "nearest to the empty centre": d[:, 2].argmin(),
        "smallest error": d.argmin() // 3,
        "farthest from any centre": d[:, :2].argmax() // 2,
    }
    shown = catalog.find("faulty_repair").pose(X, centers, suspects, bug).text[-1]
    [letter] = [a for a, name in zip("abcde", suspects) if f"onto point {picks[name]}." in shown]
    return letter


INDEPENDENT = {
    "repair_by_hand": lambda x, start: km.lloyd(np.c_[x], np.c_[start], max_iter=1).centers.ravel(),
    "left_empty": empty_centre,
    "faulty_repair": repair_bug,
}
