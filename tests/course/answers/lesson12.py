from collections import Counter

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

import kmeans_edu as km


def baseline_by_counter(classes):
    return Counter(classes.tolist()).most_common(1)[0][1] / len(classes)


def baseline_by_masks(truth):
    return max((truth == value).mean() for value in set(truth))


def baseline_from_the_median(truth):
    return (truth == np.median(truth)).mean()


def baseline_rounded(truth):
    return round(baseline_by_masks(truth), 2)


def score_by_crosstab(column, truth):
    return pd.crosstab(column, truth).max(axis=1).sum() / len(truth)


def score_by_weighted_baselines(column, truth):
    return sum(baseline_by_masks(truth[column == v]) * (column == v).mean() for v in set(column))


def score_by_rounded_means(column, truth):
    return np.mean([round(truth[column == v].mean()) == t for v, t in zip(column, truth)])


def score_by_first_row(column, truth):
    return np.mean([truth[column == v][0] == t for v, t in zip(column, truth)])


def units_by_loops(centers, raw):
    return [[z * np.std(x) + np.mean(x) for z, x in zip(center, raw.T)] for center in centers]


def units_by_pandas(centers, raw):
    table = pd.DataFrame(raw)
    return pd.DataFrame(centers) * table.std(ddof=0) + table.mean()


def units_from_the_median(centers, raw):
    return centers * raw.std(axis=0) + np.median(raw, axis=0)


def units_in_place(centers, raw):
    centers *= raw.std(axis=0)
    centers += raw.mean(axis=0)
    return centers


def rates_by_means(survived, labels, k):
    return [survived[labels == j].mean() for j in range(k)]


def rates_by_groupby(survived, labels, k):
    return pd.Series(survived).groupby(labels).mean()


def rates_as_odds(survived, labels, k):
    return [survived[labels == j].sum() / (1 - survived[labels == j]).sum() for j in range(k)]


def rates_without_the_empty(survived, labels, k):
    return [rate for rate in rates_by_means(survived, labels, k) if rate]


RIGHT = {
    "majority_baseline": [baseline_by_counter, baseline_by_masks],
    "one_column_score": [score_by_crosstab, score_by_weighted_baselines],
    "in_original_units": [units_by_loops, units_by_pandas],
    "survival_rates": [rates_by_means, rates_by_groupby],
}
WRONG = {
    "majority_baseline": [baseline_from_the_median, baseline_rounded],
    "one_column_score": [score_by_rounded_means, score_by_first_row],
    "in_original_units": [units_from_the_median, units_in_place],
    "survival_rates": [rates_as_odds, rates_without_the_empty],
}
EQUIVALENT = {}


def scores_of_real_rows(counts):
    classes, labels = (np.repeat(codes, counts.ravel()) for codes in ([0, 0, 1, 1], [0, 1, 0, 1]))
    return [km.matched_accuracy(classes, labels), max(classes.mean(), 1 - classes.mean())]


def leak_by_a_stump(X, left):
    stump = DecisionTreeClassifier(max_depth=1).fit(np.nan_to_num(X, nan=-1), left)
    return stump.tree_.feature[0]


INDEPENDENT = {"score_and_baseline": scores_of_real_rows, "find_the_leak": leak_by_a_stump}
