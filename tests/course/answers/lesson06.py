from fractions import Fraction

import numpy as np
from scipy.cluster.vq import kmeans2

import kmeans_edu as km


def nearest(X, centers):
    return ((X[:, None] - np.array(centers)) ** 2).sum(axis=2).min(axis=1)


def chances_by_loops(points, chosen):
    weights = [min(np.linalg.norm(point - c) for c in chosen) ** 2 for point in points]
    return [weight / sum(weights) for weight in weights]


def chances_as_shares_of_the_sse(X, centers):
    labels = km.assign(X, centers)
    return ((X - centers[labels]) ** 2).sum(axis=1) / km.sse(X, centers, labels)


def chances_with_a_padded_total(X, centers):
    return nearest(X, centers) / (nearest(X, centers).sum() + 1e-12)


def chances_of_the_rest(X, centers):
    return [chance for chance in chances_by_loops(X, centers) if chance]


def farthest_by_running_minimum(X, k):
    centers, d = [X[0]], np.inf
    while len(centers) < k:
        d = np.minimum(d, np.linalg.norm(X - centers[-1], axis=1))
        centers.append(X[d.argmax()])
    return centers


def farthest_by_recursion(X, k):
    before = farthest_by_recursion(X, k - 1) if k > 1 else X[:0]
    return np.vstack([before, X[nearest(X, before).argmax() if k > 1 else 0]])


def farthest_from_the_first(X, k):
    return X[[0, *np.argsort(-nearest(X, X[:1]))[: k - 1]]]


def farthest_from_the_mean(X, k):
    centers = [X[0]]
    while len(centers) < k:
        centers.append(X[nearest(X, [np.mean(centers, axis=0)]).argmax()])
    return centers


def seeding(pick):
    """A seeding that draws its first row fairly, and each later one by `pick(d2, rng)`."""

    def seed(X, k, rng):
        centers = [rng.choice(X)]
        while len(centers) < k:
            centers.append(X[pick(nearest(X, centers).astype(float), rng)])
        return centers

    seed.__name__ = pick.__name__
    return seed


@seeding
def seed_by_running_totals(d2, rng):
    return np.searchsorted(np.cumsum(d2), rng.random() * d2.sum())


def seed_by_a_race_in_the_order_of_the_rows(X, k, rng):
    chosen = np.arange(len(X)) == rng.permutation(len(X))[0]
    while chosen.sum() < k:
        chosen[(nearest(X, X[chosen]) / rng.exponential(size=len(X))).argmax()] = True
    return X[chosen].astype(np.float32)


@seeding
def seed_from_the_better_of_two(d2, rng):
    return max(rng.choice(len(d2), size=2, p=d2 / d2.sum()), key=lambda row: d2[row])


@seeding
def seed_with_padded_weights(d2, rng):
    return rng.choice(len(d2), p=(d2 + 1e-10) / (d2 + 1e-10).sum())


def seed_from_the_global_generator(X, k, rng):
    return seed_by_running_totals(X, k, np.random.default_rng(np.random.randint(10**6)))  # noqa: NPY002


def restarts_from_child_seeds(X, k, n_init, rng):
    seeds = rng.integers(2**32, size=n_init)
    fits = [km.lloyd(X, km.initial_centers(X, k, seed=seed)) for seed in seeds]
    best = fits[np.argmin([fit.sse for fit in fits])]
    return [best.centers[::-1].tolist(), k - 1 - best.labels]


def finished(X, centers, rounds=50):
    for _ in range(rounds):
        labels = ((X[:, None] - np.array(centers)) ** 2).sum(axis=2).argmin(axis=1)
        old, centers = centers, [X[labels == j].mean(axis=0) for j in range(len(centers))]
        if np.array_equal(old, centers):
            break
    return centers, labels


def best_finish(X, starts, rounds=50):
    return min((finished(X, s, rounds) for s in starts), key=lambda fit: nearest(X, fit[0]).sum())


def restarts_in_numpy(X, k, n_init, rng):
    return best_finish(X, [seed_by_running_totals(X, k, rng) for _ in range(n_init)])


def restarts_that_share_a_seed(X, k, n_init, rng):
    return best_finish(X, [seed_by_running_totals(X, k, rng)] * n_init)


def restarts_that_keep_the_last(X, k, n_init, rng):
    return finished(X, [seed_by_running_totals(X, k, rng) for _ in range(n_init)][-1])


def restarts_of_one_round(X, k, n_init, rng):
    return best_finish(X, [seed_by_running_totals(X, k, rng) for _ in range(n_init)], rounds=1)


def restarts_that_return_the_fit(X, k, n_init, rng):
    fits = [km.lloyd(X, km.initial_centers(X, k, seed=rng)) for _ in range(n_init)]
    return min(fits, key=lambda fit: fit.sse)


RIGHT = {
    "next_chances": [chances_by_loops, chances_as_shares_of_the_sse],
    "farthest_first": [farthest_by_running_minimum, farthest_by_recursion],
    "kmeans_plus_plus": [seed_by_running_totals, seed_by_a_race_in_the_order_of_the_rows],
    "best_of_restarts": [restarts_from_child_seeds, restarts_in_numpy],
}
WRONG = {
    "next_chances": [chances_with_a_padded_total, chances_of_the_rest],
    "farthest_first": [farthest_from_the_first, farthest_from_the_mean],
    "kmeans_plus_plus": [
        seed_from_the_better_of_two,
        seed_with_padded_weights,
        seed_from_the_global_generator,
    ],
    "best_of_restarts": [
        restarts_that_share_a_seed,
        restarts_that_keep_the_last,
        restarts_of_one_round,
    ],
}
EQUIVALENT = {
    "best_of_restarts": {
        "if best is None or fit.sse <= best.sse:": "Keeps the later of two equally good runs."
    },
}
DIAGNOSED = [
    ("restarts_needed", np.log(0.01) / np.log(0.8), "Round up"),
    ("best_of_restarts", restarts_that_return_the_fit, "the whole fit"),
]


def exact_chances(x, chosen):
    weights = [min((point - centre) ** 2 for centre in chosen) for point in x]
    return [weight / sum(weights) for weight in weights]


def exact_runs(p, percent):
    miss = 1 - Fraction(str(p))
    return min(r for r in range(1, 200) if 100 * (1 - miss**r) >= percent)


def likeliest_seeding(x, chosen, counts, suspects):
    a, b = (np.abs(np.array(x) - centre) for centre in chosen)
    weights = {
        "none": np.minimum(a, b) ** 2,
        "not squared": np.minimum(a, b),
        "no weights": a * b > 0,
        "last centre only": b**2,
        "all centres": a**2 + b**2,
    }
    fits = [counts @ np.log(weights[s] / weights[s].sum() + 1e-12) for s in suspects]
    return "abcde"[np.argmax(fits)]


def failing_start(X, starts):
    ends = [distortion(X, X[rows]) for rows in starts]
    [bad] = np.flatnonzero(ends > 1.01 * np.min(ends))
    return bad


def distortion(X, start):
    centers, labels = kmeans2(X, start, iter=30, minit="matrix", missing="raise")
    return ((X - centers[labels]) ** 2).sum()


INDEPENDENT = {
    "chances_by_hand": exact_chances,
    "restarts_needed": exact_runs,
    "faulty_seeding": likeliest_seeding,
    "start_that_fails": failing_start,
}
