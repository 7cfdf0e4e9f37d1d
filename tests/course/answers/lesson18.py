import math

import numpy as np


def search_by_sorting(query, X, centers, labels, n_cells, count):
    cells = sorted(range(len(centers)), key=lambda j: math.dist(query, centers[j]))[:n_cells]
    rows = [i for i, label in enumerate(labels) if label in cells]
    return sorted(rows, key=lambda i: math.dist(query, X[i]))[:count]


def search_in_row_order(query, X, centers, labels, n_cells, count):
    return sorted(search_by_sorting(query, X, centers, labels, n_cells, count))


def labels_by_broadcasting(X, centers):
    return ((X.reshape(len(X), len(centers), 1, -1) - centers) ** 2).sum(axis=3).argmin(axis=2)


def distances_by_rebuilding(query, labels, centers):
    rows = np.hstack([own[column] for own, column in zip(centers, labels.T)])
    return ((rows - query) ** 2).sum(axis=1)


def megabytes(millions, m, width, bits):
    return millions * len(np.packbits(np.ones((m // width, bits), dtype=bool)))


def searched(x, centers, query, wanted):
    def cell(value):
        return min(centers, key=lambda center: abs(center - value))

    opened = [value for value in x if cell(value) == cell(query)]
    best = sorted(x, key=lambda value: abs(value - query))[:wanted]
    return [len(opened), np.isin(best, opened).mean()]


RIGHT = {
    "search_cells": [search_by_sorting],
    "piece_labels": [labels_by_broadcasting],
    "coded_distances": [distances_by_rebuilding],
}
WRONG = {"search_cells": [search_in_row_order]}
INDEPENDENT = {"index_bytes": megabytes, "line_recall": searched}
EQUIVALENT = {
    "search_cells": dict.fromkeys(
        [
            "cells = ((centers - query) ** 2).mean(axis=1).argsort()[:n_cells]",
            "return rows[((X[rows] - query) ** 2).mean(axis=1).argsort()[:count]]",
        ],
        "Dividing every distance by m keeps their order.",
    )
}
