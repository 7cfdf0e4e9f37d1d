"""Quicker ways to the plain answers. Nothing else in the package imports numba.

`choice` decides when they are used. Then read bounds, search, lloyd, means and bounded.
"""
