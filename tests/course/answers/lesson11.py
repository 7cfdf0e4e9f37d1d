import math

import numpy as np

import kmeans_edu as km
from kmeans_edu.course import catalog


def safe_by_loops(leads, labels, moves):
    return [
        lead > moves[own] + max(move for j, move in enumerate(moves) if j != own)
        for lead, own in zip(leads, labels)
    ]


def safe_by_the_two_longest(leads, labels, moves):
    second, first = np.sort(moves)[-2:]
    return leads - moves[labels] - np.where(labels == moves.argmax(), second, first) > 0


def safe_among_unequal_moves(leads, labels, moves):
    rivals = np.array([moves[moves != move].max(initial=0) for move in moves])
    return leads > (moves + rivals)[labels]


def safe_from_all_moves_together(leads, labels, moves):
    return leads > moves.sum()


def totals_by_loops(chunk, centers):
    sums, counts = np.zeros(centers.shape), np.zeros(len(centers))
    for x in chunk:
        j = np.linalg.norm(centers - x, axis=1).argmin()
        sums[j] += x
        counts[j] += 1
    return sums, counts


def totals_as_lists(chunk, centers):
    groups = [chunk[km.assign(chunk, centers) == j] for j in range(len(centers))]
    return [[group.sum(axis=0) for group in groups], [len(group) for group in groups]]


def totals_that_count_the_centre(chunk, centers):
    sums, counts = totals_by_loops(chunk, centers)
    return sums + centers, counts + 1


def totals_never_zero(chunk, centers):
    sums, counts = totals_by_loops(chunk, centers)
    return sums, np.maximum(counts, 1)


def merged_by_loops(sums, counts):
    return [sum(sums[:, j]) / sum(counts[:, j]) for j in range(counts.shape[1])]


def merged_by_means(sums, counts):
    return (sums.mean(axis=0).T / counts.mean(axis=0)).T


def merged_from_two_chunks(sums, counts):
    return merged_by_means(sums[:2], counts[:2])


def merged_with_padded_counts(sums, counts):
    return merged_by_means(sums, np.maximum(counts, 1))


def repaint_by_loops(image, palette):
    colors = palette.astype(int)
    return [[min(colors, key=lambda c: ((c - x) ** 2).sum()) for x in row] for row in image]


def repaint_by_table(image, palette):
    labels = km.squared_distances(image.reshape(-1, 3), palette).argmin(axis=1)
    return palette.astype(float)[labels].reshape(image.shape)


def repaint_in_place(image, palette):
    image[:] = repaint_by_table(image, palette)
    return image


def repaint_in_sixteen_bits(image, palette):
    return palette[((image[:, :, None].astype(np.int16) - palette) ** 2).sum(axis=3).argmin(axis=2)]


def start(X, k, rng, pick=lambda d2, rng: np.searchsorted(d2.cumsum(), rng.random() * d2.sum())):
    centers = [rng.choice(X)]
    for _ in range(k - 1):
        centers.append(X[pick(km.squared_distances(X, centers).min(axis=1), rng)])
    return np.array(centers, dtype=float)


def nearest_by_loops(X, centers):
    return np.array([np.argmin([np.linalg.norm(x - c) for c in centers]) for x in X])


def run(X, centers, nearest=km.assign, repair=True, settled=np.array_equal):
    while True:
        labels, old = nearest(X, centers), centers.copy()
        if repair and (empty := set(range(len(centers))) - set(labels)):
            centers[min(empty)] = X[((X - centers[labels]) ** 2).sum(axis=1).argmax()]
            continue
        for j in set(labels):
            centers[j] = X[labels == j].mean(axis=0)
        if settled(old, centers):
            return centers, labels


def lowest(X, fits):
    return min(fits, key=lambda fit: km.sse(X, *fit))


def complete_from_helpers(X, k, n_init, rng):
    return lowest(X, [run(X, start(X, k, rng)) for _ in range(n_init)])


def complete_by_loops(X, k, n_init, rng):
    return lowest(X, [run(X, start(X, k, rng), nearest_by_loops) for _ in range(n_init)])


def complete_leaving_the_empty(X, k, n_init, rng):
    return lowest(X, [run(X, start(X, k, rng), repair=False) for _ in range(n_init)])


def complete_with_allclose(X, k, n_init, rng):
    return lowest(X, [run(X, start(X, k, rng), settled=np.allclose) for _ in range(n_init)])


def complete_from_the_farthest(X, k, n_init, rng):
    return lowest(X, [run(X, start(X, k, rng, lambda d2, _: d2.argmax())) for _ in range(n_init)])


def complete_weighted_by(weights):
    """Right, but for the weights of k-means++, which come from the table of squared distances."""

    def seeded(X, k, rng):
        rows = [rng.integers(len(X))]
        while len(rows) < k:
            totals = weights(km.squared_distances(X, X[rows])).cumsum()
            rows.append(totals.searchsorted(rng.random() * totals[-1]))
        return X[rows].astype(float)

    return lambda X, k, n_init, rng: lowest(X, [run(X, seeded(X, k, rng)) for _ in range(n_init)])


def complete_in_the_given_type(X, k, n_init, rng):
    return lowest(X, [run(X, start(X, k, rng).astype(X.dtype)) for _ in range(n_init)])


RIGHT = {
    "safe_points": [safe_by_loops, safe_by_the_two_longest],
    "chunk_totals": [totals_by_loops, totals_as_lists],
    "merged_centers": [merged_by_loops, merged_by_means],
    "repaint": [repaint_by_loops, repaint_by_table],
    "complete_kmeans": [complete_from_helpers, complete_by_loops],
}
WRONG = {
    "safe_points": [safe_among_unequal_moves, safe_from_all_moves_together],
    "chunk_totals": [totals_that_count_the_centre, totals_never_zero],
    "merged_centers": [merged_from_two_chunks, merged_with_padded_counts],
    "repaint": [repaint_in_place, repaint_in_sixteen_bits],
    "complete_kmeans": [
        complete_leaving_the_empty,
        complete_with_allclose,
        complete_from_the_farthest,
    ],
}
EQUIVALENT = {
    "repaint": {"return palette[(differences ** 2).mean(axis=3).argmin(axis=2)]": "Divides by 3."},
    "complete_kmeans": {
        "for _ in range(299):": "No run comes near the cap.",
        "for _ in range(301):": "No run comes near the cap.",
        "spare = X[errors.argmin()]": "Another repair that works, which the statement allows.",
        "runs.append((errors.mean(), centers, labels))": "Divides every run's SSE by n.",
    },
}
DIAGNOSED = [
    ("complete_kmeans", complete_weighted_by(lambda d2: d2.min(axis=1) ** 0.5), "by the distance"),
    ("complete_kmeans", complete_weighted_by(lambda d2: d2.min(axis=1) ** 2), "squared again"),
    (
        "complete_kmeans",
        complete_weighted_by(lambda d2: d2[:, -1] * d2.all(axis=1)),
        "latest centre",
    ),
    ("complete_kmeans", complete_in_the_given_type, "lost their fractions"),
]


def safe_by_the_worst_case(distances, moves):
    step = max(moves)
    return [int(sum(d - step < min(row) + step for d in row) == 1) for row in distances]


def crossing(first, height, slopes, steps):
    """By fitting a line to each of the curves that are drawn."""
    figure = catalog.find("where_lines_cross").pose(first, height, slopes, steps).figure
    dots = [np.log10(mark.place) for mark in figure.marks if mark.kind == "points"]
    slope, gap = np.polyfit(*dots[0].T, 1) - np.polyfit(*dots[1].T, 1)
    return 10 ** (-gap / slope)


INDEPENDENT = {
    "predicted_seconds": lambda seconds, trial, real: seconds * math.prod(real) / math.prod(trial),
    "who_is_safe": safe_by_the_worst_case,
    "where_lines_cross": crossing,
    "pooled_centre": lambda rows, counts, means: np.repeat(means, counts).mean(),
}
