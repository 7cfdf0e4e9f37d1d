"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 18: Embeddings and search

These go with [lesson 18](../notebooks/18_embeddings_and_search.ipynb). You will write the working
parts of a vector database. NumPy is all you need.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("search_cells")`, with
the exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
That is the last of the exercises. [Our names and theirs](../notebooks/usual_tools.ipynb) is the
page to take to work.
"""
