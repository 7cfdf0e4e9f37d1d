"""The functions that do the library's work, without its argument checks and compiled kernels.

They take NumPy arrays of floats, and are there to be read: `km.show_source(km.plain.assign)`.
"""

from importlib import import_module
from typing import Any

_NAMES = {
    "kmeans_edu.core.empty": ["repaired"],
    "kmeans_edu.core.kmeans": ["kmeans"],
    "kmeans_edu.core.lloyd": [
        *["squared_distances", "squared_errors", "chunks"],
        *["assign", "update", "lloyd_steps", "lloyd"],
    ],
    "kmeans_edu.core.metrics": ["mean_distances", "silhouette_samples", "variance_ratio"],
    "kmeans_edu.core.refine": ["refined"],
    "kmeans_edu.core.seeding": ["farthest_first", "kmeans_plus_plus"],
    "kmeans_edu.data.preparing.treatments": [
        "standard_scaling",
        "minmax_scaling",
        "robust_scaling",
    ],
    "kmeans_edu.methods.cusboost": ["strata", "undersample"],
    "kmeans_edu.methods.dbscan": ["waves"],
    "kmeans_edu.methods.pairwise": ["cosine", "euclidean", "manhattan"],
    "kmeans_edu.methods.resampling": ["stability"],
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}

__all__ = [*_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
