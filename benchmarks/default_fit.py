"""Default `kmeans`, seeding and refining included, against scikit-learn's ten restarts."""

from statistics import geometric_mean
from typing import Any

from sklearn.cluster import KMeans

import kmeans_edu as km
from benchmarks.harness import print_table, race
from benchmarks.inputs import Case

TUNED_ON = [
    Case("china", 273_280, 3, 16),
    Case("separated", 500_000, 2, 10),
    Case("separated", 100_000, 2, 100),
    Case("separated", 100_000, 32, 3),
    Case("overlapping", 100_000, 16, 32),
    Case("uniform", 30_000, 32, 20),
    Case("skewed", 100_000, 8, 8),
]
HELD_OUT = [
    Case("flower", 273_280, 3, 8),
    Case("overlapping", 200_000, 5, 5),
    Case("separated", 50_000, 64, 20),
    Case("uniform", 60_000, 4, 30),
]


def compared(case: Case) -> dict[str, Any]:
    X, model = case.points(), KMeans(case.k, n_init=10, random_state=0)
    km.kmeans(X, case.k)  # Loads or compiles the kernels.
    ours, theirs = race(
        {"ours": lambda: km.kmeans(X, case.k), "theirs": lambda: model.fit(X)}
    ).values()
    return {
        "Input": str(case),
        "Ours, ms": ours.seconds * 1000,
        "× scikit-learn": theirs.seconds / ours.seconds,
        "Our SSE / its SSE": f"{ours.result.sse / model.inertia_:.5f}",
    }


def main() -> None:
    for title, cases in ("shapes used in tuning", TUNED_ON), ("other shapes", HELD_OUT):
        rows = print_table(f"`kmeans` against `KMeans(n_init=10)`: {title}", map(compared, cases))
        ratios = [row["× scikit-learn"] for row in rows]
        print(f"\nGeometric mean {geometric_mean(ratios):.1f}×, lowest {min(ratios):.1f}×.")


if __name__ == "__main__":
    main()
