"""k-means and its relatives, written to be read.

Importing the package loads nothing: each name below loads its own module on first use.
"""

from importlib import import_module
from typing import Any

_NAMES = {
    "api.kmeans": [
        *["kmeans", "initial_centers", "lloyd", "lloyd_steps"],
        *["assign", "squared_distances", "update"],
    ],
    "api.metrics": ["silhouette", "silhouette_samples", "sse", "variance_ratio"],
    "api.results": ["Clustering"],
    "core.lloyd": ["Step"],
    "methods.agreement": ["adjusted_rand", "centroid_index", "matched_accuracy"],
    "methods.bisecting": ["bisecting_kmeans"],
    "methods.choose_k": ["choose_k"],
    "methods.criteria": ["gap_statistic", "stability"],
    "methods.cusboost": ["cusboost"],
    "methods.dbscan": ["dbscan", "k_distances"],
    "methods.isodata": ["isodata"],
    "methods.medoids": ["kmedoids"],
    "methods.minibatch": ["minibatch_kmeans"],
    "methods.pairwise": ["distance_matrix"],
    "data.analysis.cluster_table": ["cluster_table"],
    "data.preparing.prepare": ["prepare"],
    "data.reading.read_table": ["read_table"],
    "views.report": ["report"],
    "views.show_source": ["show_source"],
    "course.checker.check_and_hint": ["check", "hint", "withhold"],
    "course.drill.session": ["practice"],
    "course.personal": ["personal"],
    "course.question": ["question", "questions"],
    "course.workspace.toolkit": ["toolkit"],
}
_MODULES = {
    "plain": "plain",
    "datasets": "data.datasets",
    "plot": "views.plot",
    "widgets": "widgets",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}

__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f"{__name__}.{(_HOMES | _MODULES)[name]}")
    globals()[name] = module if name in _MODULES else getattr(module, name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
