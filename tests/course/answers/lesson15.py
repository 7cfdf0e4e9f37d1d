import numpy as np
from sklearn import metrics


def weighted_by_average(X, labels, weights, k):
    return [np.average(X, axis=0, weights=weights * (labels == j)) for j in range(k)]


def weighted_by_totals(X, labels, weights, k):
    sums = np.column_stack([np.bincount(labels, weights * x) for x in X.T])
    return sums / np.bincount(labels, weights)[:, None]


def weighted_by_squares(X, labels, weights, k):
    return weighted_by_totals(X, labels, weights**2, k)


def weighted_by_whole_copies(X, labels, weights, k):
    return weighted_by_totals(X, labels, np.ceil(weights), k)


def scores_by_masks(y, guesses):
    return guesses[y == 1].mean(), y[guesses == 1].mean() if 1 in guesses else 0.0


def scores_by_counting(y, guesses):
    pairs = list(zip(y, guesses))
    hits, misses, false = (pairs.count(pair) for pair in [(1, 1), (1, 0), (0, 1)])
    return [hits / (hits + misses), hits and hits / (hits + false)]


def scores_perfect_when_silent(y, guesses):
    return guesses[y == 1].mean(), y[guesses == 1].mean() if 1 in guesses else 1.0


def scores_of_each_class(y, guesses):
    return guesses[y == 1].mean(), 1 - guesses[y == 0].mean()


def auc_by_loops(y, scores):
    return np.mean([1 if a > b else (a == b) / 2 for a in scores[y == 1] for b in scores[y == 0]])


def auc_by_sorting(y, scores):
    common, rare = np.sort(scores[y == 0]), scores[y == 1]
    below = np.searchsorted(common, rare, "left") + np.searchsorted(common, rare, "right")
    return below.mean() / 2 / len(common)


def auc_of_rounded_scores(y, scores):
    return auc_by_loops(y, scores.round(8))


def auc_never_under_a_half(y, scores):
    return max(auc_by_loops(y, scores), auc_by_loops(y, -scores))


def boosted_to_halves(weights, wrong):
    return [w / 2 / weights[wrong == missed].sum() for w, missed in zip(weights, wrong)]


def boosted_by_the_say(weights, wrong):
    error = weights @ wrong
    raised = weights * np.exp(np.log((1 - error) / error) * (wrong - 0.5))
    return raised / raised.sum()


def boosted_in_place(weights, wrong):
    weights[:] = boosted_to_halves(weights, wrong)
    return weights


def boosted_by_doubling(weights, wrong):
    return weights * (1 + wrong) / (weights @ (1 + wrong))


def dealt_by_counters(y, n_folds):
    return [list(y[:i]).count(kind) % n_folds for i, kind in enumerate(y)]


def dealt_in_shuffled_blocks(y, n_folds):
    folds = np.empty_like(y)
    for kind in set(y):
        rows = np.random.default_rng(0).permutation(np.flatnonzero(y == kind))
        for fold, block in enumerate(np.array_split(rows, n_folds)):
            folds[block] = fold
    return folds


def dealt_at_random(y, n_folds):
    return np.random.default_rng(0).permutation(len(y)) % n_folds


def dealt_in_sorted_order(y, n_folds):
    return np.argsort(y, kind="stable") % n_folds


RIGHT = {
    "weighted_update": [weighted_by_average, weighted_by_totals],
    "recall_and_precision": [scores_by_masks, scores_by_counting],
    "pair_auc": [auc_by_loops, auc_by_sorting],
    "boosted_weights": [boosted_to_halves, boosted_by_the_say],
    "deal_folds": [dealt_by_counters, dealt_in_shuffled_blocks],
}
WRONG = {
    "weighted_update": [weighted_by_squares, weighted_by_whole_copies],
    "recall_and_precision": [scores_perfect_when_silent, scores_of_each_class],
    "pair_auc": [auc_of_rounded_scores, auc_never_under_a_half],
    "boosted_weights": [boosted_in_place, boosted_by_doubling],
    "deal_folds": [dealt_at_random, dealt_in_sorted_order],
}
EQUIVALENT = {
    "deal_folds": {"folds = np.ones(len(y), dtype=int)": "Every entry is written over."},
}


def both_sses(half, gap, loner):
    x = np.repeat([0, gap, loner], [half, half, 1])
    return [sum(len(part) * part.var() for part in np.split(x, [cut])) for cut in (2 * half, half)]


def auc_by_the_curve(frauds, honest):
    return metrics.roc_auc_score([1] * len(frauds) + [0] * len(honest), frauds + honest)


def fence_scores(X, frauds, box):
    y = np.arange(len(X)) < frauds
    alarms = [all(low <= value <= high for value, low, high in zip(x, *box)) for x in X]
    return [metrics.recall_score(y, alarms), metrics.precision_score(y, alarms)]


INDEPENDENT = {
    "crowd_or_loner": both_sses,
    "auc_by_hand": auc_by_the_curve,
    "inside_the_fence": fence_scores,
}
