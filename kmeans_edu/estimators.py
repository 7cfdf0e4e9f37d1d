"""The library's methods as scikit-learn estimators, for Pipeline, GridSearchCV and the like.

These classes only translate names. The work is done by the functions that they call.
"""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from kmeans_edu.api.kmeans import kmeans
from kmeans_edu.api.metrics import sse
from kmeans_edu.core.vocabulary import Floats, Labels, Points, Seed
from kmeans_edu.methods.bisecting import bisecting_kmeans
from kmeans_edu.methods.cusboost import cusboost
from kmeans_edu.methods.dbscan import dbscan
from kmeans_edu.methods.isodata import isodata
from kmeans_edu.methods.medoids import kmedoids
from kmeans_edu.methods.minibatch import minibatch_kmeans
from kmeans_edu.methods.pairwise import distance_matrix

__all__ = [
    "DBSCAN",
    "ISODATA",
    "BisectingKMeans",
    "CUSBoost",
    "KMeans",
    "KMedoids",
    "MiniBatchKMeans",
]

RandomState = Seed | np.random.RandomState


def _arguments(estimator: BaseEstimator) -> dict[str, Any]:
    """An estimator's parameters, under the names that the library's functions use."""
    ours = {"n_clusters": "k", "n_wanted": "k", "n_estimators": "n_rounds", "random_state": "seed"}
    arguments = {ours.get(name, name): value for name, value in estimator.get_params().items()}
    if isinstance(arguments["seed"], np.random.RandomState):
        arguments["seed"] = arguments["seed"].randint(2**31 - 1)
    if arguments.get("n_init") == "auto":
        del arguments["n_init"]
    return arguments


def _new_rows(estimator: BaseEstimator, X: ArrayLike) -> Points:
    check_is_fitted(estimator)
    return validate_data(estimator, X, reset=False)


class _Centred(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):
    """What the methods that have centres share. `result_` is the library's own result."""

    _method: Any

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Cluster the rows of X. y is ignored."""
        self.result_ = self._method(validate_data(self, X), **_arguments(self))
        self.cluster_centers_, self.labels_ = self.result_.centers, self.result_.labels
        self.inertia_, self.n_iter_ = self._summary()
        self._n_features_out = self.result_.k
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """The cluster that each row would join."""
        points = _new_rows(self, X)
        return self.result_.predict(points)

    def transform(self, X: ArrayLike) -> Floats:
        """The distance from each row to each centre."""
        return distance_matrix(_new_rows(self, X), self.cluster_centers_)

    def score(self, X: ArrayLike, y: object = None) -> float:
        """Minus the inertia of these rows, so that higher is better."""
        points = _new_rows(self, X)
        return -sse(points, self.cluster_centers_, self.result_.predict(points))

    def _summary(self) -> tuple[float, int]:
        return self.result_.sse, self.result_.n_iter


@dataclass(repr=False, eq=False)
class KMeans(_Centred):
    """k-means. See `kmeans_edu.kmeans` for the parameters."""

    _method = staticmethod(kmeans)

    n_clusters: int = 8
    _: KW_ONLY
    init: str | ArrayLike = "k-means++"
    n_init: int = 1
    refine: bool = True
    max_iter: int = 300
    tol: float = 0.0
    on_empty: str = "farthest"
    random_state: RandomState = 0


@dataclass(repr=False, eq=False)
class MiniBatchKMeans(_Centred):
    """k-means from small random batches. See `kmeans_edu.minibatch_kmeans` for the parameters."""

    _method = staticmethod(minibatch_kmeans)

    n_clusters: int = 8
    _: KW_ONLY
    batch_size: int = 1024
    n_batches: int | None = None
    init: str | ArrayLike = "sample"
    random_state: RandomState = 0


@dataclass(repr=False, eq=False)
class BisectingKMeans(_Centred):
    """k-means by repeated splitting. See `kmeans_edu.bisecting_kmeans` for the parameters."""

    _method = staticmethod(bisecting_kmeans)

    n_clusters: int = 8
    _: KW_ONLY
    n_init: int = 3
    random_state: RandomState = 0


@dataclass(repr=False, eq=False)
class ISODATA(_Centred):
    """k-means that splits and merges. See `kmeans_edu.isodata` for the parameters.

    Its k is called `n_wanted`, because scikit-learn takes `n_clusters` to be a ceiling.
    """

    _method = staticmethod(isodata)

    n_wanted: int | None = None
    _: KW_ONLY
    min_size: int | None = None
    max_spread: float | None = None
    merge_distance: float | None = None
    max_merges: int = 2
    n_passes: int = 20
    init: str | ArrayLike = "k-means++"
    random_state: RandomState = 0


@dataclass(repr=False, eq=False)
class KMedoids(_Centred):
    """Clusters round rows of X. `inertia_` is the total distance. See `kmeans_edu.kmedoids`."""

    _method = staticmethod(kmedoids)

    n_clusters: int = 8
    _: KW_ONLY
    metric: str = "euclidean"
    n_init: int | None = None
    random_state: RandomState = 0

    @property
    def medoid_indices_(self) -> Labels:
        return self.result_.medoids

    def transform(self, X: ArrayLike) -> Floats:
        """The distance from each row to each medoid."""
        points = _new_rows(self, X)
        return self.result_.distances(points)

    def score(self, X: ArrayLike, y: object = None) -> float:
        """Minus the total distance from these rows to their medoids."""
        points = _new_rows(self, X)
        return -self.result_.cost_of(points)

    def _summary(self) -> tuple[float, int]:
        return self.result_.cost, self.result_.n_swaps

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        return tags


@dataclass(repr=False, eq=False)
class DBSCAN(ClusterMixin, BaseEstimator):
    """Clusters of any shape, with -1 for noise. See `kmeans_edu.dbscan` for the parameters."""

    eps: float = 0.5
    _: KW_ONLY
    min_samples: int = 5

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Cluster the rows of X. y is ignored."""
        points = validate_data(self, X)
        self.result_ = dbscan(points, self.eps, self.min_samples)
        self.labels_ = self.result_.labels
        self.core_sample_indices_ = np.flatnonzero(self.result_.core)
        self.components_ = points[self.core_sample_indices_]
        return self


@dataclass(repr=False, eq=False)
class CUSBoost(ClassifierMixin, BaseEstimator):
    """A boosted classifier for a rare class. See `kmeans_edu.cusboost` for the parameters."""

    n_clusters: int = 5
    _: KW_ONLY
    n_estimators: int = 50
    max_depth: int = 3
    sampling: str = "clusters"
    keep: float = 0.5
    random_state: RandomState = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn to predict the classes y from the rows of X."""
        points, classes = validate_data(self, X, y)
        check_classification_targets(classes)
        self.result_ = cusboost(points, classes, **_arguments(self))
        self.classes_ = self.result_.classes
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row."""
        points = _new_rows(self, X)
        return self.result_.predict(points)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the trees' vote."""
        points = _new_rows(self, X)
        return self.result_.predict_proba(points)
