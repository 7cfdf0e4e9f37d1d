"""The types with which exercise files annotate their code."""

from kmeans_edu.core.vocabulary import Centers, Floats, Labels, Points, Rng

__all__ = ["Centers", "Floats", "Labels", "Points", "Rng"]
