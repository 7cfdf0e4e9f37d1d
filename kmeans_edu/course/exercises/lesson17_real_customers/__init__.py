"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 17: Real customers

These go with [lesson 17](../notebooks/17_real_customers.ipynb). You will turn records into
features, and build the tests that a segment has to pass. The functions are given NumPy arrays, and
you may use NumPy or pandas inside them.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("fresh_shares")`, with
the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
The other project is [lesson 18](../notebooks/18_embeddings_and_search.ipynb).
"""
