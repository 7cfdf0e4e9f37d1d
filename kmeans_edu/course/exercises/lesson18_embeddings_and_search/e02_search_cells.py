import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise


def indexes(rng):
    for n, k, m in [(6, 2, 1), (9, 3, 2), (12, 4, 2), (40, 6, 3), (200, 12, 8)]:
        for n_cells in (1, 2):
            X = np.round(rng.uniform(0, 9, (n, m)), 3)
            index = {"X": X, "centers": X[:k], "labels": km.plain.assign(X, X[:k])}
            yield Case(query=rng.uniform(0, 9, m), **index, n_cells=n_cells, count=n // 3)


@function_exercise(
    title="Find the bug",
    cases=indexes,
    may_use=["squared_distances"],
    hints=[
        "Try the example by hand. Which rows are opened, and what does `argsort` say about them?",
        "`argsort` gives positions in the array that it sorted. Which array was that?",
    ],
    explanation="""
    **What was wrong.** It gave positions among the opened rows, and called them rows of `X`. They
    are perfectly valid row numbers, so nothing fails: the search just returns nonsense. Indexing
    `rows` with them turns them back. A test of recall against the sure way catches this at once.
    """,
)
def search_cells(query, X, centers, labels, n_cells, count):
    """
    `search_cells` opens the `n_cells` cells whose centres are nearest to `query`. Of the rows in
    those cells it should return the `count` nearest, or all if there are fewer, as row numbers of
    `X`, nearest first. This version returns rows that have nothing to do with the query. Mend it.

    For example,
    `search_cells(np.array([9]), np.array([[0], [6], [8]]), np.array([[0], [7]]), [0, 1, 1], 1, 2)`
    gives `[2, 1]`.
    """
    cells = ((centers - query) ** 2).sum(axis=1).argsort()[:n_cells]
    rows = np.flatnonzero(np.isin(labels, cells))
    return rows[((X[rows] - query) ** 2).sum(axis=1).argsort()[:count]]


@search_cells.given
def positions_for_rows(query, X, centers, labels, n_cells, count):
    cells = ((centers - query) ** 2).sum(axis=1).argsort()[:n_cells]
    rows = np.flatnonzero(np.isin(labels, cells))
    return ((X[rows] - query) ** 2).sum(axis=1).argsort()[:count]


@search_cells.mistake("It measures every row, so it saves no work. Keep to the opened cells.")
def every_row(query, X, centers, labels, n_cells, count):
    return search_cells(query, X, centers, labels, len(centers), count)


@search_cells.mistake("It opens only the nearest cell, whatever `n_cells` says.", share=0.25)
def one_cell(query, X, centers, labels, n_cells, count):
    return search_cells(query, X, centers, labels, 1, count)


@search_cells.mistake("These are the points themselves. Return their row numbers.", share=0.5)
def points_for_rows(query, X, centers, labels, n_cells, count):
    return X[search_cells(query, X, centers, labels, n_cells, count)]
