"""Figures. Each takes `alt`, which says in words what it shows, and displays itself."""

from kmeans_edu.views.namespace import public_names

_NAMES = public_names(__name__)
globals().update(_NAMES)
__all__ = sorted(_NAMES)
