"""How counts and results are put into words."""

import numpy as np

from kmeans_edu.core.vocabulary import Labels


def counted(count: int, noun: str, plural: str = "") -> str:
    """As in "1 swap" and "2 swaps"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def described(name: str, sizes: Labels, *facts: str) -> str:
    """A result on one line."""
    shown = np.array2string(sizes, separator=", ", threshold=12, formatter={"int": str})
    return f"{name}(k={len(sizes)}, sizes={shown}, {', '.join(facts)})"
