"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 07: Empty clusters

These go with [lesson 07](../notebooks/07_empty_clusters.ipynb). By the end, your k-means will
return k clusters from any start. In any of them you may use `km.squared_distances`, `km.assign`,
`km.update` and `km.sse`.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("find_empty")`, with
the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
When you have finished, save, and go on to [lesson 08](../notebooks/08_features.ipynb). Lesson 11
will use your `repair_empty`.
"""
