import numpy as np
import pandas as pd
from scipy import stats

import kmeans_edu as km


def standardize_with_ones(X):
    spread = X.std(axis=0)
    spread[spread == 0] = 1
    return (X - X.mean(axis=0)) / spread


def standardize_by_columns(table):
    columns = []
    for x in table.T:
        moved = x - sum(x) / len(x)
        columns.append(moved / np.sqrt(np.mean(moved**2)) if len(set(x)) > 1 else 0 * x)
    return np.column_stack(columns).tolist()


def standardize_then_clear_nan(X):
    return np.nan_to_num((X - X.mean(axis=0)) / X.std(axis=0)).astype(np.float32)


def standardize_above_a_threshold(X):
    return (X - X.mean(axis=0)) / np.where(np.isclose(X.std(axis=0), 0), 1, X.std(axis=0))


def standardize_about_the_median(X):
    return np.nan_to_num((X - np.median(X, axis=0)) / X.std(axis=0))


def standardize_in_place(X):
    X[:] = standardize_with_ones(X)
    return X


def standardize_all_or_nothing(X):
    return standardize_with_ones(X) if X.std(axis=0).all() else np.zeros(X.shape)


def scale_row_by_row(rows, old):
    return [(row - old.mean(axis=0)) / np.sqrt(old.var(axis=0)) for row in rows]


def scale_with_pandas(new, X):
    old = pd.DataFrame(X)
    return (pd.DataFrame(new) - old.mean()) / old.std(ddof=0)


def scale_and_clip(new, X):
    return (new.clip(X.min(axis=0), X.max(axis=0)) - X.mean(axis=0)) / X.std(axis=0)


def scale_by_standardized_rows(new, X):
    X = standardize_with_ones(X)
    return (new - X.mean(axis=0)) / X.std(axis=0)


def one_hot_by_lists(words):
    return [[int(word == kind) for kind in sorted(set(words))] for word in words]


def one_hot_by_identity(values):
    kinds, codes = np.unique(values, return_inverse=True)
    return np.eye(len(kinds), dtype=bool)[codes]


def one_hot_by_first_letter(values):
    return one_hot_by_lists([word[0] for word in values])


def one_hot_of_sorted_values(values):
    return one_hot_by_lists(sorted(values))


def fill_by_where(X):
    return np.where(np.isnan(X), np.nanmedian(X, axis=0), X)


def fill_with_pandas(X):
    return pd.DataFrame(X).fillna(pd.DataFrame(X).median())


def fill_counting_gaps_as_zero(X):
    return np.where(np.isnan(X), np.median(np.nan_to_num(X), axis=0), X)


def fill_zeros_too(X):
    return np.where(np.nan_to_num(X) == 0, np.nanmedian(X, axis=0), X)


def sizes_after(logged, scale=standardize_with_ones, log=np.log1p):
    habits = km.datasets.customers()[["annual_spend", "days_since_order", "discount_share"]]
    X = habits.to_numpy(copy=True)
    X[:, logged] = log(X[:, logged])
    return km.kmeans(scale(X), 4, seed=3).sizes


RIGHT = {
    "standardize": [standardize_with_ones, standardize_by_columns, standardize_then_clear_nan],
    "scale_like": [scale_row_by_row, scale_with_pandas],
    "one_hot": [one_hot_by_lists, one_hot_by_identity],
    "fill_gaps": [fill_by_where, fill_with_pandas],
}
WRONG = {
    "standardize": [
        standardize_above_a_threshold,
        standardize_about_the_median,
        standardize_in_place,
        standardize_all_or_nothing,
    ],
    "scale_like": [scale_and_clip, scale_by_standardized_rows],
    "one_hot": [one_hot_by_first_letter, one_hot_of_sorted_values],
    "fill_gaps": [fill_counting_gaps_as_zero, fill_zeros_too],
}
EQUIVALENT = {}
DIAGNOSED = [
    ("standardize", standardize_with_ones, "`max == min` is sturdier"),
    ("segment_sizes", sizes_after([0, 1, 2]), "is right"),
    ("segment_sizes", sizes_after([0, 1], log=np.log), "is right"),
    ("segment_sizes", sizes_after([0, 1], scale=np.array), "logs alone"),
    ("segment_sizes", sizes_after([0, 1, 2], scale=np.array), "logs alone"),
    ("segment_sizes", sizes_after([0]), "spend only"),
    ("segment_sizes", sizes_after([1]), "days only"),
]


def z_of(weights, which):
    order = ["lightest", "second lightest", "middle", "second heaviest", "heaviest"]
    return stats.zscore(weights)[order.index(which)]


def widths_share(means, deviations):
    planks = (means + np.outer([-1, 1], deviations)) / [1, 10]
    return round(100 * planks[:, 0].var() / planks.var(axis=0).sum())


INDEPENDENT = {
    "z_by_hand": z_of,
    "share_of_the_say": widths_share,
    "wrong_unit": lambda old, new: stats.ttest_ind(old, new).pvalue.argmin(),
}
