"""Live widgets. Each works with no arguments, and shows a picture where no kernel runs."""

from kmeans_edu.course.playground import playground
from kmeans_edu.views.namespace import public_names

# The playground stands apart because it runs a learner's code, and so needs the checker.
_NAMES = public_names("kmeans_edu.views.widgets") | {"playground": playground}
globals().update(_NAMES)
__all__ = sorted(_NAMES)
