"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 08: Features

These go with [lesson 08](../notebooks/08_features.ipynb). You will write the main parts of
`km.prepare` for yourself, so write the functions with NumPy alone, and leave the arrays that you
are given unchanged.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("standardize")`, with
the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
When you have finished, save, and go on to [lesson 09](../notebooks/09_evaluation.ipynb).
"""
