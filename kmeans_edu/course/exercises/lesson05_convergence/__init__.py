"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 05: Convergence

These go with [lesson 05](../notebooks/05_convergence.ipynb). In any of them you may use
`km.squared_distances`, `km.assign`, `km.update` and `km.sse`.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("sse_history")`, with
the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
When you have finished, save, and go on to [lesson 06](../notebooks/06_initialization.ipynb).
"""
