import re
import statistics

import numpy as np

import kmeans_edu as km
from kmeans_edu.course import catalog


def assign_by_loops(points, means):
    labels = []
    for point in points:
        distances = [np.linalg.norm(point - mean) for mean in means]
        labels.append(distances.index(min(distances)))
    return labels


def assign_by_dot_products(X, centers):
    print("assigning")
    return ((centers**2).sum(axis=1) - 2 * X @ centers.T).argmin(axis=1).astype(np.uint8)


def assign_ties_to_the_last(X, centers):
    return len(centers) - 1 - ((X[:, None] - centers[::-1]) ** 2).sum(axis=2).argmin(axis=1)


def assign_below_a_made_up_infinity(X, centers):
    d2 = ((X[:, None] - centers) ** 2).sum(axis=2)
    return np.minimum(d2, 999999).argmin(axis=1)


def assign_in_two_features(X, centers):
    return ((X[:, None, :2] - centers[:, :2]) ** 2).sum(axis=2).argmin(axis=1)


def assign_as_floats(X, centers):
    return np.array(assign_by_loops(X, centers), dtype=float)


def assign_by_rounded_distances(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2).round(8).argmin(axis=1)


def update_by_sums(X, labels, k):
    sums = np.zeros((k, X.shape[1]))
    np.add.at(sums, labels, X)
    return sums / np.bincount(labels)[:, None]


def update_by_matrix(X, labels, k):
    members = np.eye(k, dtype=np.float32)[labels]
    return (members.T @ X.astype(np.float32) / members.sum(axis=0)[:, None]).tolist()


def update_to_the_midrange(X, labels, k):
    return [(X[labels == j].min(axis=0) + X[labels == j].max(axis=0)) / 2 for j in range(k)]


def update_without_duplicates(X, labels, k):
    return [np.unique(X[labels == j], axis=0).mean(axis=0) for j in range(k)]


def update_with_a_padded_count(X, labels, k):
    return [X[labels == j].sum(axis=0) / ((labels == j).sum() + 0.001) for j in range(k)]


def lloyd_until_labels_rest(X, centers, max_iter=300):
    labels = None
    for _ in range(max_iter):
        old, labels = labels, assign_by_dot_products(X, centers)
        if np.array_equal(old, labels):
            break
        centers = update_by_sums(X, labels, len(centers))
    return centers, labels


def lloyd_by_while(X, centers, max_iter=300):
    old, rounds = None, 0
    while rounds < max_iter and not np.array_equal(old, centers):
        old, centers = centers, update_by_sums(X, assign_ties_to_the_last(X, centers), len(centers))
        rounds += 1
    return [centers.tolist(), assign_by_loops(X, centers)]


def lloyd_for_twenty_rounds(X, centers, max_iter=300):
    return lloyd_until_labels_rest(X, centers, min(max_iter, 20))


def lloyd_in_the_callers_array(X, centers, max_iter=300):
    centers[:], labels = lloyd_until_labels_rest(X, centers, max_iter)
    return centers, labels


def lloyd_with_aliased_centers(X, centers, max_iter=300):
    centers = centers.astype(float)
    for _ in range(max_iter):
        old, labels = centers, assign_ties_to_the_last(X, centers)
        centers[:] = update_by_sums(X, labels, len(centers))
        if np.array_equal(old, centers):
            break
    return centers, labels


def lloyd_from_its_own_start(X, centers, max_iter=300):
    return lloyd_until_labels_rest(X, X[-len(centers) :], max_iter)


def predict_by_argmin(point, centers):
    return np.linalg.norm(centers - point, axis=1).argmin()


def predict_by_min(x, means):
    return min(reversed(range(len(means))), key=lambda j: sum((x - means[j]) ** 2))


def predict_the_distance(point, centers):
    return np.linalg.norm(centers - point, axis=1).min()


def predict_without_the_last(point, centers):
    return predict_by_argmin(point, centers[: max(1, len(centers) - 1)])


RIGHT = {
    "assign": [assign_by_loops, assign_by_dot_products, assign_ties_to_the_last],
    "update": [update_by_sums, update_by_matrix],
    "lloyd": [lloyd_until_labels_rest, lloyd_by_while],
    "predict_one": [predict_by_argmin, predict_by_min],
}
WRONG = {
    "assign": [
        assign_below_a_made_up_infinity,
        assign_in_two_features,
        assign_as_floats,
        assign_by_rounded_distances,
    ],
    "update": [update_to_the_midrange, update_without_duplicates, update_with_a_padded_count],
    "lloyd": [
        lloyd_for_twenty_rounds,
        lloyd_in_the_callers_array,
        lloyd_with_aliased_centers,
        lloyd_from_its_own_start,
    ],
    "predict_one": [predict_the_distance, predict_without_the_last],
}
EQUIVALENT = {
    "assign": {"d2 = ((X[:, None, :] - centers) ** 2).mean(axis=2)": "Divides all by m."},
    "predict_one": {
        "if d2 <= smallest:": "Breaks ties the other way.",
        "for j in range(0, len(centers)):": "Centre 0 does not beat itself.",
    },
}


def guilty(suspects, fits):
    [letter] = [letter for letter, name in zip("abcdef", suspects) if fits(name)]
    return letter


def assign_bug(X, centers, suspects, bug):
    costs = {
        "none": lambda dx, dy: dx * dx + dy * dy,
        "farthest centre": lambda dx, dy: -dx * dx - dy * dy,
        "manhattan": lambda dx, dy: abs(dx) + abs(dy),
        "summed before squaring": lambda dx, dy: (dx + dy) ** 2,
        "signed differences": lambda dx, dy: dx + dy,
    }
    drawn = catalog.find("faulty_assign").pose(X, centers, suspects, bug)
    shown = [int(cell) for cell in drawn.text[1].splitlines()[-1].split("|")[2:-1]]
    return guilty(
        suspects,
        lambda name: shown == [np.argmin([costs[name](*(x - c)) for c in centers]) for x in X],
    )


def update_bug(X, labels, suspects, bug):
    groups = [X[labels == j].T.tolist() for j in (0, 1)]
    results = {
        "median": [statistics.median(f) for g in groups for f in g],
        "divided by n": [sum(f) / 8 for g in groups for f in g],
        "rounded down": [sum(f) // 4 for g in groups for f in g],
        "order of appearance": [sum(f) / 4 for g in groups[::-1] for f in g],
        "one mean for every feature": [np.mean(g) for g in groups for _ in g],
    }
    sentence = (
        catalog.find("faulty_update").pose(X, labels, suspects, bug).text[-1].partition(" at ")[2]
    )
    shown = [float(number) for number in re.findall(r"\d+(?:\.\d+)?", sentence)]
    return guilty(suspects, lambda name: np.allclose(results[name], shown))


def loop_bug(x, start, suspects, bug):
    """From the printed trace alone, rounded as it is."""
    rows = catalog.find("faulty_loop").pose(x, start, suspects, bug).text[1].splitlines()[2:]
    trace = np.array([row.split("|")[2:-1] for row in rows], dtype=float)
    for done, centers in enumerate(trace[1:], 1):
        right = km.lloyd(np.c_[x], np.c_[start], max_iter=done).centers.ravel()
        assert np.allclose(centers, right, atol=0.006)
    rules = {
        "signed moves": lambda r, moves: sum(moves) < 0.0001,
        "one centre rests": lambda r, moves: 0 in moves,
        "fixed threshold": lambda r, moves: max(abs(moves)) < 2,
        "low cap": lambda r, moves: r == 3,
    }
    steps = list(enumerate(np.diff(trace, axis=0), 1))
    return guilty(suspects, lambda name: [r for r, m in steps if rules[name](r, m)] == [len(steps)])


INDEPENDENT = {"faulty_assign": assign_bug, "faulty_update": update_bug, "faulty_loop": loop_bug}
