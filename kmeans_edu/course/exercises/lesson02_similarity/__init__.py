"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 02: Similarity

These go with [lesson 02](../notebooks/02_similarity.ipynb). Write the functions with NumPy alone.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("two_distances")`,
with the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

from kmeans_edu import check, hint
"""

CLOSING = """
Next: [lesson 03](../notebooks/03_the_algorithm.ipynb).
"""
