"""Growth with n, the time to import, and the time to compile."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

import kmeans_edu as km
from benchmarks.harness import best_time, peak_megabytes, print_table
from benchmarks.inputs import Case

FIRST_FIT = "import numpy, kmeans_edu; kmeans_edu.kmeans(numpy.arange(50_000), 2)"


def growth(n: int) -> dict[str, Any]:
    case = Case("overlapping", n, 4, 16)
    X = case.points()
    start = X[: case.k]
    km.lloyd(X[:50_000], start)

    def fit() -> km.Clustering:
        return km.lloyd(X, start, max_iter=20)

    seconds, megabytes = best_time(fit, budget=0.5).seconds, peak_megabytes(fit)
    return {
        "Input": str(case),
        "Seconds": seconds,
        "ns a point a round": seconds / n / 20 * 1e9,
        "MB beyond X": megabytes,
        "Bytes a point": megabytes * 1e6 / n,
    }


def launch(*arguments: str, **variables: str) -> float:
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **variables}
    command = [sys.executable, *arguments]
    return best_time(
        lambda: subprocess.run(command, env=env, check=True, capture_output=True), 1
    ).seconds


def launches() -> Iterator[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as cache:
        times = {
            "`import numpy`": launch("-c", "import numpy"),
            "`import kmeans_edu`": launch("-c", "import kmeans_edu"),
            "`from kmeans_edu import kmeans`": launch("-c", "from kmeans_edu import kmeans"),
            "`kmeans-edu --help`": launch("-m", "kmeans_edu", "--help"),
            "First fit of 50,000 points, compiling": launch("-c", FIRST_FIT, NUMBA_CACHE_DIR=cache),
            "The same, from the disk cache": launch("-c", FIRST_FIT, NUMBA_CACHE_DIR=cache),
        }
    for name, seconds in times.items():
        yield {
            "A new process": name,
            "Seconds": seconds,
            "× NumPy's": seconds / times["`import numpy`"],
        }


if __name__ == "__main__":
    print_table("Growth: 20 rounds of `lloyd`", map(growth, [1_000_000, 3_000_000, 10_000_000]))
    print_table("Starting up", launches())
