import numpy as np
from scipy.cluster import hierarchy
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import kmeans_edu as km


def shadow_by_loops(points, arrow):
    middle, length = points.mean(axis=0), np.linalg.norm(arrow)
    return [float(np.dot(point - middle, arrow)) / length for point in points]


def shadow_centred_last(X, direction):
    along = X @ (direction / np.linalg.norm(direction))
    return along - along.mean()


def shadow_from_the_median(X, direction):
    return (X - np.median(X, axis=0)) @ direction / np.linalg.norm(direction)


def shadow_with_a_padded_length(X, direction):
    return (X - X.mean(axis=0)) @ direction / (np.linalg.norm(direction) + 1e-8)


def leans_from_centres(X, labels):
    return (km.update(X, labels, len(set(labels))) - X.mean(axis=0)) / X.std(axis=0)


def leans_by_loops(X, labels):
    return [[(x[labels == j].mean() - x.mean()) / x.std() for x in X.T] for j in np.unique(labels)]


def leans_by_medians(X, labels):
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return [np.median(Z[labels == j], axis=0) for j in np.unique(labels)]


def leans_against_the_other_rows(X, labels):
    gaps = [X[labels == j].mean(axis=0) - X[labels != j].mean(axis=0) for j in np.unique(labels)]
    return gaps / X.std(axis=0)


def label_row_by_row(X, centers):
    return [-1 if np.isnan(x).any() else km.assign([x], centers)[0] for x in X]


def label_by_distances(X, centers):
    d2 = ((X[:, None] - centers) ** 2).sum(axis=2)
    return np.where(np.isnan(d2[:, 0]), -1, d2.argmin(axis=1))


def label_by_the_first_column(X, centers):
    return np.where(np.isnan(X[:, 0]), -1, km.assign(np.nan_to_num(X), centers))


def label_in_sorted_order(X, centers):
    return sorted(label_row_by_row(X, centers))


def agreement_by_masks(X, k):
    masks = ~np.eye(X.shape[1], dtype=bool)
    first = km.kmeans(X, k)
    return np.array([km.adjusted_rand(km.kmeans(X[:, m], k).labels, first.labels) for m in masks])


def agreement_by_slices(X, k):
    scores = []
    for j in range(len(X[0])):
        rest = np.hstack([X[:, :j], X[:, j + 1 :]])
        scores.append(km.adjusted_rand(km.kmeans(X, k).labels, km.kmeans(rest, k).labels))
    return scores


def agreement_with_two_clusters(X, k):
    return agreement_by_masks(X, 2)


def agreement_with_the_previous(X, k):
    versions = [X, *(np.delete(X, j, axis=1) for j in range(X.shape[1]))]
    labels = [km.kmeans(version, k).labels for version in versions]
    return [km.adjusted_rand(labels[j], labels[j + 1]) for j in range(X.shape[1])]


RIGHT = {
    "shadow": [shadow_by_loops, shadow_centred_last],
    "cluster_leans": [leans_from_centres, leans_by_loops],
    "label_every_row": [label_row_by_row, label_by_distances],
    "agreement_without": [agreement_by_masks, agreement_by_slices],
}
WRONG = {
    "shadow": [shadow_from_the_median, shadow_with_a_padded_length],
    "cluster_leans": [leans_by_medians, leans_against_the_other_rows],
    "label_every_row": [label_by_the_first_column, label_in_sorted_order],
    "agreement_without": [agreement_with_two_clusters, agreement_with_the_previous],
}
EQUIVALENT = {}


def mean_without_the_code(X):
    [(column, real)] = [
        (c, (c > 10) & (c < 300)) for c in X.T[:4] if not 10 < c.min() <= c.max() < 300
    ]
    return round(column[real].mean(), 1)


def column_that_ward_needs(X, groups):
    def three(Z):
        return hierarchy.fcluster(hierarchy.ward(Z), 3, "maxclust")

    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    [column] = [j for j in range(6) if km.adjusted_rand(three(Z), three(np.delete(Z, j, 1))) < 0.9]
    return column


def best_lines(X, lines):
    widest = PCA(1).fit(X).components_[0]
    clearest = LinearDiscriminantAnalysis().fit(X, np.repeat([0, 1], 25)).coef_[0]
    return [np.abs(lines @ direction).argmax() for direction in (widest, clearest)]


INDEPENDENT = {
    "hidden_code": mean_without_the_code,
    "column_it_rests_on": column_that_ward_needs,
    "best_shadow": best_lines,
}
