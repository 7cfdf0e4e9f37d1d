"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 16: Your own data

These go with [lesson 16](../notebooks/16_your_own_data.ipynb). You build the tools for reading and
testing a result, and then defend one of your own.

Run each `check` cell to have your answer judged. If you are stuck, run `hint("shadow")`, with the
exercise's name, in a new cell.
"""

SETUP = """
import numpy as np

import kmeans_edu as km
from kmeans_edu import check, hint
"""

CLOSING = """
That was the last exercise. To see the whole course's record, save, and run
`!kmeans-edu progress ..` in a new cell.
"""
