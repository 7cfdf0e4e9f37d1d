"""Live widgets. Each works with no arguments, and shows a picture where no kernel runs."""

from kmeans_edu.views.namespace import public_names

_NAMES = public_names(__name__)
globals().update(_NAMES)
__all__ = sorted(_NAMES)
