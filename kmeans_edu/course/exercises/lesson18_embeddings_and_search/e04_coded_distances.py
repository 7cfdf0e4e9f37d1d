import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise

from .shared import codebooks


def queries(rng):
    for centers, m in codebooks(rng):
        pieces, k, _ = centers.shape
        for n in (3, 7):
            labels = rng.integers(k, size=(n, pieces))
            yield Case(query=1.0 * rng.integers(0, 10, m), labels=labels, centers=centers)


@function_exercise(
    title="Search without unpacking",
    cases=queries,
    may_use=["squared_distances"],
    praise="This is the inner loop of a vector database.",
    hints=[
        "For piece j, find the squared distance from that piece of the query to each of "
        "`centers[j]`. That is a table of k numbers.",
        "`table[labels[:, j]]` then gives that piece's part for every row. Add the parts up.",
    ],
    explanation="""
    **Why it works.** A squared distance is the sum of its pieces' squared distances, and each piece
    can take only k values. So the arithmetic is done once, in the tables, and a row then costs one
    look-up for each piece: 48 where there were 384 squares. Compressing has made the search quicker
    as well as smaller.
    """,
)
def coded_distances(query, labels, centers):
    """
    Write `coded_distances(query, labels, centers)`: the squared distance from `query` to each
    rebuilt row. `labels` is what `piece_labels` returns, and `centers` is as before. Try to do it
    without rebuilding any row, from a small table of distances for each piece.

    For example,
    `coded_distances(np.array([1, 9]), np.array([[0, 1]]), np.array([[[0], [5]], [[3], [8]]]))`
    gives `[2]`, as the row is rebuilt as (0, 8).
    """
    total = np.zeros(len(labels))
    for j, piece in enumerate(np.split(query, len(centers))):
        table = ((centers[j] - piece) ** 2).sum(axis=1)
        total += table[labels[:, j]]
    return total


def parts(query, labels, centers):
    pieces = np.split(query, len(centers))
    return [coded_distances(q, labels[:, [j]], centers[[j]]) for j, q in enumerate(pieces)]


@coded_distances.mistake(
    "It adds the pieces' plain distances. Only their squares add up.", share=0.5
)
def roots_added(query, labels, centers):
    return np.sqrt(parts(query, labels, centers)).sum(axis=0)


@coded_distances.mistake(
    "Only the last piece counts. Add each to the total, with `+=`.", share=0.25
)
def last_piece_only(query, labels, centers):
    return parts(query, labels, centers)[-1]


@coded_distances.mistake("These are the distances. Leave them squared.", share=0.75)
def not_squared(query, labels, centers):
    return np.sqrt(coded_distances(query, labels, centers))
