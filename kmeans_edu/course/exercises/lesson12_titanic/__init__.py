"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 12: The Titanic puzzle

These go with [lesson 12](../notebooks/12_titanic.ipynb). You will build a small kit for questioning
a score: a baseline, a leak detector, and two tools for describing clusters. NumPy is all you need.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("majority_baseline")`,
with the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
When you have finished, save, and go on to [lesson 13](../notebooks/13_limits_and_dbscan.ipynb).
"""
