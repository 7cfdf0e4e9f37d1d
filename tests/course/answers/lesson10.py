import numpy as np
from scipy.cluster import hierarchy

import kmeans_edu as km
from tests.course.course_files import sources


def elbow_in_the_unit_square(tried, errors):
    x = (tried - tried[0]) / (tried[-1] - tried[0])
    y = (errors - errors[-1]) / (errors[0] - errors[-1])
    return tried[(x + y).argmin()]


def elbow_by_a_loop(ks, sse):
    line = np.poly1d(np.polyfit(ks[[0, -1]], sse[[0, -1]], 1))
    return max(zip(ks, sse), key=lambda point: line(point[0]) - point[1])[0]


def elbow_at_the_sharpest_bend(ks, sse):
    return ks[np.diff(sse, 2).argmax() + 1]


def elbow_from_a_chord_to_zero(ks, sse):
    return ks[(np.interp(ks, ks[[0, -1]], [sse[0], 0]) - sse).argmax()]


def ratio_from_the_centres(points, groups):
    clusters = [points[groups == j] for j in set(groups)]
    within = sum(len(c) * c.var(axis=0).sum() for c in clusters)
    between = sum(len(c) * ((c.mean(axis=0) - points.mean(axis=0)) ** 2).sum() for c in clusters)
    return between * (len(points) - len(clusters)) / (within * (len(clusters) - 1))


def ratio_from_two_sses(X, labels):
    k, one = len(np.unique(labels)), labels * 0
    within = km.sse(X, km.update(X, labels, k), labels)
    return (km.sse(X, km.update(X, one, 1), one) / within - 1) * (len(X) - k) / (k - 1)


def ratio_of_the_first_feature(X, labels):
    return ratio_from_the_centres(X[:, :1], labels)


def ratio_with_n_minus_one(X, labels):
    return ratio_from_the_centres(X, labels) * (len(X) - 1) / (len(X) - labels.max() - 1)


def gaps_from_ratios(sse, noise_sse):
    return np.log(noise_sse / sse).mean(axis=0)


def gaps_one_at_a_time(ours, theirs):
    return [np.mean([np.log(row[j]) for row in theirs]) - np.log(x) for j, x in enumerate(ours)]


def gaps_from_the_first_set(sse, noise_sse):
    return np.log(noise_sse[0] / sse)


def gaps_without_signs(sse, noise_sse):
    return np.abs(gaps_from_ratios(sse, noise_sse))


def best_by_max(X, ks):
    return max(ks, key=lambda k: km.silhouette(X, km.kmeans(X, k, refine=False).labels))


def best_from_a_dictionary(points, tried):
    fits = {k: km.kmeans(points, k, seed=7) for k in tried}
    scores = {k: km.silhouette_samples(points, fit.labels).mean() for k, fit in fits.items()}
    return max(scores, key=scores.get)


def best_by_sse(X, ks):
    return min(ks, key=lambda k: km.kmeans(X, k, refine=False).sse)


def best_but_never_the_first(X, ks):
    return best_by_max(X, ks[1:])


RIGHT = {
    "elbow_k": [elbow_in_the_unit_square, elbow_by_a_loop],
    "variance_ratio": [ratio_from_the_centres, ratio_from_two_sses],
    "gap_curve": [gaps_from_ratios, gaps_one_at_a_time],
    "best_k": [best_by_max, best_from_a_dictionary],
}
WRONG = {
    "elbow_k": [elbow_at_the_sharpest_bend, elbow_from_a_chord_to_zero],
    "variance_ratio": [ratio_of_the_first_feature, ratio_with_n_minus_one],
    "gap_curve": [gaps_from_the_first_set, gaps_without_signs],
    "best_k": [best_by_sse, best_but_never_the_first],
}
EQUIVALENT = {
    "elbow_k": dict.fromkeys(
        [
            "chord = sse[0] + slope * (ks + ks[0])",
            "chord = sse[-1] + slope * (ks - ks[0])",
            "chord = sse[1] + slope * (ks - ks[0])",
            "chord = sse[0] + slope * (ks - ks[1])",
            "chord = sse[0] + slope * (ks - ks[-1])",
        ],
        "Raises or lowers the whole chord, so the same point lies deepest.",
    ),
}


def groups_in_the_points(X, noise):
    """From the points themselves: crowds with clear space round them, or else one even cloud."""
    labels = hierarchy.fcluster(hierarchy.single(X), 2.4, "distance")
    crowds = [X[labels == j] for j in set(labels) if (labels == j).sum() > 5]
    return len(crowds) if all(crowd.std(axis=0).max() < 1.6 for crowd in crowds) else 1


def depth_by_the_lesson(counts):
    """Its own function, on real positions along the line."""
    [source] = [cell for cell in sources("notebooks", "10_choosing_k") if "def depth" in cell]
    exec(source.split("\n\n\n")[0], variables := {"np": np})
    return variables["depth"](np.repeat([-0.5, 0, 0.5, 1, 1.5], counts))


INDEPENDENT = {
    "valley_depth": depth_by_the_lesson,
    "k_from_the_curves": groups_in_the_points,
    "ratio_by_hand": lambda n, k, total, within: (total / within - 1) * (n - k) / (k - 1),
}
