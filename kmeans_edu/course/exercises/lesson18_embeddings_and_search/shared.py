import numpy as np

# Pieces, centres for each, and features in each.
SHAPES = [(2, 2, 1), (2, 3, 2), (3, 2, 2), (1, 4, 3), (4, 5, 3), (6, 16, 4)]


def codebooks(rng):
    """Each piece's centres, and the width of a whole row. Two decimals, so that none is tied."""
    for pieces, k, width in SHAPES:
        yield np.round(rng.uniform(0, 9, (pieces, k, width)), 2), pieces * width
