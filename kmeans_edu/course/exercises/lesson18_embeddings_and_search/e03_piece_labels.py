import numpy as np

import kmeans_edu as km
from kmeans_edu.course.exercise import Case, function_exercise

from .shared import codebooks


def rows_and_centers(rng):
    for centers, m in codebooks(rng):
        for n in (3, 7):
            yield Case(X=np.round(rng.uniform(0, 9, (n, m)), 3), centers=centers)


@function_exercise(
    title="Compress",
    cases=rows_and_centers,
    may_use=["assign", "squared_distances"],
    hints=[
        "`np.hsplit(X, len(centers))` gives the pieces. Each has its own centres.",
        "`km.assign` labels one piece. `np.column_stack` sets the results side by side.",
    ],
    explanation="""
    **Why it works.** It is `assign`, once for each piece. A squared distance is a sum over
    features, so the best label for one piece does not depend on the others, and these labels give
    the nearest of all the rows that could be rebuilt.
    """,
)
def piece_labels(X, centers):
    """
    Write `piece_labels(X, centers)`. `centers` has shape (p, k, w): for each of p pieces, k centres
    of w features. The first piece is the first w columns of `X`, the second is the next w, and so
    on. Return an (n, p) array: for each piece of each row, the label of its nearest centre. You may
    use `km.assign`.

    For example, `piece_labels(np.array([[1, 9], [4, 4]]), np.array([[[0], [5]], [[3], [8]]]))`
    gives `[[0, 1], [1, 0]]`.
    """
    pieces = np.hsplit(X, len(centers))
    return np.column_stack([km.assign(piece, own) for piece, own in zip(pieces, centers)])


@piece_labels.mistake("This has a row for each piece. Give a row for each row of `X`.", share=0.75)
def transposed(X, centers):
    return piece_labels(X, centers).T


@piece_labels.mistake("Every piece uses the first piece's centres. Each has its own.", share=0.5)
def first_centres_for_all(X, centers):
    return piece_labels(X, centers[[0] * len(centers)])


@piece_labels.mistake(
    "It deals the columns out like cards. A piece is w columns side by side.", share=0.5
)
def dealt_columns(X, centers):
    p = len(centers)
    return piece_labels(np.hstack([X[:, j::p] for j in range(p)]), centers)
