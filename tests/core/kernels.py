"""Make the library use one kind of kernel at every size, which callers cannot do."""

import math

import numpy as np

from kmeans_edu.fast import choice

LIMITS = {"plain": math.inf, "compiled": 0}


def force(kind, monkeypatch):
    monkeypatch.setattr(choice, "MUCH_WORK", LIMITS[kind])
    is_plain = choice.kernels_for(np.zeros((5, 1)), 1).__name__ == "kmeans_edu.core.lloyd"
    assert is_plain == (kind == "plain")
