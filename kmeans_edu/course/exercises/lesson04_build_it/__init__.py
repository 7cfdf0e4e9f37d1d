"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 04: Build it

These go with [lesson 04](../notebooks/04_build_it.ipynb). The first three are k-means itself. Write
them with NumPy alone: loops are welcome, and so is anything shorter.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("assign")`, with the
exercise's name, in a new cell. Save the notebook as you go, so that the lesson can use your code.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint

six = km.datasets.six_points()
"""

CLOSING = """
When you have finished, save, and go back to [lesson 04](../notebooks/04_build_it.ipynb) to see your
code at work.
"""
