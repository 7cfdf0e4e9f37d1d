"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 09: Evaluation

These go with [lesson 09](../notebooks/09_evaluation.ipynb). You will write the scores that the
lesson borrowed from the library. Loops are welcome.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("cross_table")`, with
the exercise's name, in a new cell.
"""

SETUP = """
from itertools import permutations

import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
When you have finished, save, and go on to [lesson 10](../notebooks/10_choosing_k.ipynb).
"""
