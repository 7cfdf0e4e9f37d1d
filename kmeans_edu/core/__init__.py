"""k-means as the lessons show it, in plain NumPy. Read it in this order:

vocabulary, lloyd, empty, seeding, kmeans, refine, polish, metrics.

Nothing here checks its arguments. `api` does that, and then calls these functions.
"""
