"""The one place that decides, by the amount of work, when plain NumPy gives way to quicker code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from kmeans_edu.core import lloyd, metrics
from kmeans_edu.core.vocabulary import Points

MUCH_WORK = 2**25  # Subtractions. NumPy does fewer long before numba or SciPy could be loaded.
ROUNDS = 64  # About as many as one fit takes, its trials included.


def is_much_work(pairs: float, m: int) -> bool:
    """Whether it takes long to compare so many pairs of points, and do something with each."""
    return pairs * (m + 2) > MUCH_WORK


@cache
def can_compile() -> bool:
    try:
        import numba
    except ImportError:
        return False
    return not numba.config.DISABLE_JIT  # type: ignore[attr-defined]


def kernels_for(X: Points, k: int) -> ModuleType:
    """`core.lloyd` or its compiled twin, `fast.lloyd`, for k clusters of X."""
    # A round's update and bookkeeping cost as much as four more centres would.
    if is_much_work(ROUNDS * len(X) * (k + 4), X.shape[1]) and can_compile():
        return import_module("kmeans_edu.fast.lloyd")
    return lloyd


@contextmanager
def half_steps_for(X: Points, k: int, tol: float) -> Iterator[tuple[Any, Any]]:
    """`assign` and `update` for one run, of which only the last step is looked at, afterwards."""
    if kernels_for(X, k) is lloyd:
        yield lloyd.assign, lloyd.update
        return
    from kmeans_edu.fast.bounded import BoundedRun

    run = BoundedRun(X, tol)
    yield run.assign, run.update
    run.settle()


def worth_a_head_start(X: Points, k: int) -> bool:
    """Whether to start from `head_start`: it needs many features, and points enough to sample."""
    n, m = X.shape
    return 32 <= m <= n / 10 and 8 <= k <= n / 16 and is_much_work(n * k, m) and can_compile()


def mean_distances_for(X: Points, tracked: Callable[..., Any]) -> metrics.MeanDistances:
    """The part of the silhouette that compares every pair of points."""
    if not (is_much_work(len(X) ** 2, X.shape[1]) and can_compile()):
        return metrics.mean_distances
    from kmeans_edu.fast.silhouette import mean_distances

    return partial(mean_distances, tracked=tracked)


def worth_scipy(n: int, X: Points) -> bool:
    """Whether `cdist` should measure from n points to those of X."""
    return is_much_work(n * len(X), X.shape[1]) and find_spec("scipy") is not None


def worth_a_tree(X: Points) -> bool:
    """Whether a k-d tree should find neighbours. The more features, the more points it needs."""
    n, m = X.shape
    return is_much_work(n**2, m) and n > 100 * m**2 and can_compile()
