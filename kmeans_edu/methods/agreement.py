"""How well a clustering agrees with known groups, whatever either calls them."""

from itertools import permutations
from math import perm

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.api.validation import as_groups, as_points
from kmeans_edu.core.lloyd import assign
from kmeans_edu.core.vocabulary import Centers, Labels


def overlaps(truth: ArrayLike, labels: ArrayLike) -> tuple[Labels, Labels, Labels]:
    """Each class and cluster that share points, and how many: a cross-table without its zeros."""
    classes = as_groups(truth, "truth")
    clusters = as_groups(labels, n=len(classes))
    k = clusters.max() + 1
    cells, counts = np.unique(classes * k + clusters, return_counts=True)
    return cells // k, cells % k, counts


def adjusted_rand(truth: ArrayLike, labels: ArrayLike) -> float:
    """Agreement on which pairs of points belong together: 1 if perfect, about 0 by chance."""
    classes, clusters, counts = overlaps(truth, labels)
    in_both = pairs(counts)
    in_truth = pairs(np.bincount(classes, weights=counts))
    in_labels = pairs(np.bincount(clusters, weights=counts))
    in_all = pairs(counts.sum())
    # ARI = (found - expected) / (most - expected), where expected = in_truth * in_labels / in_all.
    # Multiplying through by in_all keeps to whole numbers.
    expected = in_truth * in_labels
    room = (in_truth + in_labels) * in_all - 2 * expected
    return 2 * (in_both * in_all - expected) / room if room else 1.0


def pairs(sizes: ArrayLike) -> int:
    """How many pairs of points share a group, given the sizes of the groups."""
    size = np.asarray(sizes, dtype=np.int64)
    return int((size * (size - 1) // 2).sum())


def matched_accuracy(truth: ArrayLike, labels: ArrayLike) -> float:
    """The share of points that are right, when clusters and classes are best paired one to one."""
    classes, clusters, counts = overlaps(truth, labels)
    # A pair that outweighs all its rivals together is sure to be matched. The solver gets the rest.
    rivals = (
        np.bincount(classes, counts)[classes] + np.bincount(clusters, counts)[clusters] - 2 * counts
    )
    sure = counts > rivals
    rest = ~np.isin(classes, classes[sure]) & ~np.isin(clusters, clusters[sure])
    matched = best_matching(classes[rest], clusters[rest], counts[rest]) if rest.any() else 0
    return float((counts[sure].sum() + matched) / counts.sum())


def best_matching(classes: Labels, clusters: Labels, counts: Labels) -> int:
    """The largest total of `counts` that uses no class and no cluster twice."""
    cells = [as_groups(numbers).astype(np.int32) for numbers in (classes, clusters)]
    fewer, more = sorted(cells, key=np.max)
    n, r = int(more.max()) + 1, int(fewer.max()) + 1
    if perm(n, r) <= 720:  # Few enough to try them all, with no SciPy.
        ways = permutations(range(n), r)
        return max(int(counts[np.take(way, fewer) == more].sum()) for way in ways)

    from scipy import sparse
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # The solver must place every row, and reads 0 as "forbidden". So each row gets a spare
    # column, worth 1, that means "unmatched", and every real pairing is worth 1 more than it is.
    table = sparse.coo_array((counts + 1, (fewer, more)))
    worth = sparse.hstack([table, sparse.eye_array(table.shape[0])], format="csr")
    rows, columns = min_weight_full_bipartite_matching(worth, maximize=True)
    return int((worth[rows, columns] - 1).sum())


def centroid_index(centers: ArrayLike, true_centers: ArrayLike) -> int:
    """How many clusters were missed: 0 when the two sets of centres pair off (Fränti, 2014)."""
    found = as_points(centers, "centers")
    true = as_points(true_centers, "true_centers", m=found.shape[1])
    return max(orphans(found, true), orphans(true, found))


def orphans(choosers: Centers, chosen: Centers) -> int:
    """How many of `chosen` are the nearest to none of `choosers`."""
    return len(chosen) - len(np.unique(assign(choosers, chosen)))
