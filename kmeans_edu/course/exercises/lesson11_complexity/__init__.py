"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 11: Complexity

These go with [lesson 11](../notebooks/11_complexity.ipynb). You will estimate a cost, write the
ideas that cut it, and then put all of k-means into one function.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("safe_points")`, with
the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
When you have finished, save, and go back to the end of
[lesson 11](../notebooks/11_complexity.ipynb) to see your whole toolkit at work.
"""
