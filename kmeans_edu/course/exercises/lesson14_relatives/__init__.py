"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 14: Three relatives

These go with [lesson 14](../notebooks/14_relatives.ipynb). Each relative is a loop round one or two
moves, and here you write the moves. You may use `km.distance_matrix(X)`, the (n, n) Euclidean
distances between the rows of X, and `km.squared_distances`.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("medoid")`, with the
exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
When you have finished, save, and go on to [lesson 15](../notebooks/15_imbalance.ipynb).
"""
