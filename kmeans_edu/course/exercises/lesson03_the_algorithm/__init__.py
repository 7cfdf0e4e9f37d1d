"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 03: The algorithm

These go with [lesson 03](../notebooks/03_the_algorithm.ipynb). Have a pencil ready, and write the
functions with NumPy.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("first_round")`, with
the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

from kmeans_edu import check, hint
"""

CLOSING = """
Next: [lesson 04](../notebooks/04_build_it.ipynb).
"""
