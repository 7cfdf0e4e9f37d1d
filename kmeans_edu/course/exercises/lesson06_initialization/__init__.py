"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 06: Initialisation

These go with [lesson 06](../notebooks/06_initialization.ipynb), and build up to k-means++ and
restarts. In any of them you may use `km.squared_distances`, `km.assign`, `km.update` and `km.sse`.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("next_chances")`, with
the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
When you have finished, save, and go on to [lesson 07](../notebooks/07_empty_clusters.ipynb). Lesson
11 will use your `kmeans_plus_plus` and `best_of_restarts`.
"""
