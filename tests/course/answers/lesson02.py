import math

import numpy as np
from scipy.spatial import distance


def cosine_by_norms(u, v):
    return (u / np.linalg.norm(u)) @ (v / np.linalg.norm(v))


def cosine_by_python(a, b):
    return sum(x * y for x, y in zip(a, b)) / math.hypot(*a) / math.hypot(*b)


def cosine_without_its_sign(a, b):
    return abs(cosine_by_norms(a, b))


def cosine_with_a_padded_length(a, b):
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-12)


def distances_by_loops(points, means):
    return [[math.dist(point, mean) ** 2 for mean in means] for point in points]


def distances_by_expansion(X, centers):
    return (X**2).sum(axis=1)[:, None] - 2 * X @ centers.T + (centers**2).sum(axis=1)


def distances_in_float32(X, centers):
    return distance.cdist(X, centers, "sqeuclidean").astype(np.float32)


def distances_as_integers(X, centers):
    return distances_by_expansion(X, centers).astype(int)


def distances_rounded(X, centers):
    return distances_by_expansion(X, centers).round(6)


def neighbours_by_mask(D):
    return np.where(np.eye(len(D), dtype=bool), np.inf, D).argmin(axis=1)


def neighbours_by_min(D):
    return [min((j for j in range(len(D)) if j != i), key=D[i].__getitem__) for i in range(len(D))]


def neighbours_by_second_place(D):
    return D.argsort(axis=1, kind="stable")[:, 1]


def neighbours_by_overwriting(D):
    np.fill_diagonal(D, D.max() + 1)
    return D.argmin(axis=1)


RIGHT = {
    "cosine_similarity": [cosine_by_norms, cosine_by_python],
    "squared_distances": [distances_by_loops, distances_by_expansion, distances_in_float32],
    "nearest_neighbours": [neighbours_by_mask, neighbours_by_min],
}
WRONG = {
    "cosine_similarity": [cosine_without_its_sign, cosine_with_a_padded_length],
    "squared_distances": [distances_as_integers, distances_rounded],
    "nearest_neighbours": [neighbours_by_second_place, neighbours_by_overwriting],
}
EQUIVALENT = {}


def neighbours(star, X):
    return [distance.cdist([star], X, m).argmin() for m in ("euclidean", "cityblock", "cosine")]


INDEPENDENT = {
    "two_distances": lambda a, b: [distance.euclidean(a, b), distance.cityblock(a, b)],
    "cosine_by_hand": lambda a, b: distance.cosine(a, b),
    "three_neighbours": neighbours,
}
