"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 13: Limits, and DBSCAN

These go with [lesson 13](../notebooks/13_limits_and_dbscan.ipynb). In every function you may use
`km.distance_matrix(X)`, the (n, n) Euclidean distances between the rows of X, and
`km.squared_distances(X, centers)`.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("core_points")`, with
the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint

four = np.array([[0.0, 0], [1, 0], [2, 0], [9, 0]])
"""

CLOSING = """
When you have finished, save, and go on to [lesson 14](../notebooks/14_relatives.ipynb).
"""
