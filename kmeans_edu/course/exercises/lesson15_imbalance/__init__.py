"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 15: Imbalance

These go with [lesson 15](../notebooks/15_imbalance.ipynb). The first two are about unequal
clusters, and the rest about unequal classes. Write the functions with NumPy alone. Throughout, `y`
is an array of 0s and 1s, and class 1 is the one that we call rare.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("pair_auc")`, with the
exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

from kmeans_edu import check, hint
"""

CLOSING = """
When you have finished, save, and go on to [lesson 16](../notebooks/16_your_own_data.ipynb).
"""
