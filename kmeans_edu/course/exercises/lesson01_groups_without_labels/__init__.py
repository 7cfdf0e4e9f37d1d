"""What this lesson's exercise notebook holds before and after its exercises."""

INTRO = """
# Exercises 01: Groups without labels

These go with [lesson 01](../notebooks/01_groups_without_labels.ipynb). Plain Python is enough for
all of them.

Each exercise has a cell for your answer and a `check` cell. Write your answer, run its cell, then
run the check. A wrong answer costs nothing, and the check will try to tell you what went wrong. If
you are stuck, run `hint("one_week")`, with the exercise's name, in a new cell. Save when you stop,
so that your progress counts.
"""

SETUP = """
from kmeans_edu import check, hint
"""

CLOSING = """
Next: [lesson 02](../notebooks/02_similarity.ipynb).
"""
