"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 10: Choosing k

These go with [lesson 10](../notebooks/10_choosing_k.ipynb). You will write the usual scores of
a k, and catch the elbow changing its mind.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("elbow_k")`, with the
exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
When you have finished, save, and go on to [lesson 11](../notebooks/11_complexity.ipynb).
"""
