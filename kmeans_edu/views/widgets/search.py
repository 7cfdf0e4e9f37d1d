"""A search that looks only in the nearest cells, and what it misses."""

import numpy as np

import kmeans_edu as km
from kmeans_edu.api.wording import counted
from kmeans_edu.views.controls import State, choice, slider
from kmeans_edu.views.scene import Scene, chart
from kmeans_edu.views.widget import Widget

__all__ = ["cell_search"]

CELLS = 44
WANTED = 10
QUERIES = ("rocket", "owl", "flag: Peru", "birthday cake", "snowman", "hot pepper")
FOUND, MISSED = 0, 1
ALT = (
    "Every emoji as a dot in the column of its cell, higher the more like the query it is. The "
    "first columns are searched. Most of the ten best matches are there, and a few lie farther out."
)


def cell_search() -> Widget:
    """Pick a query, and choose how many of the index's cells to search."""
    X, names = km.datasets.emoji_embeddings(), list(km.datasets.columns("emoji")["label"])
    index = km.lloyd(X, km.initial_centers(X, CELLS))
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(X))

    def prepare(state: State, changed: str | None) -> None:
        if changed in (None, "example"):
            state.query = names.index(state.example)

    def scene(state: State) -> Scene:
        similarity = X @ X[state.query]
        best = np.argsort(-similarity, kind="stable")[1 : WANTED + 1]
        rank = ((index.centers - X[state.query]) ** 2).sum(axis=1).argsort().argsort() + 1
        searched = rank[index.labels] <= state.cells
        found, missed = best[searched[best]], best[~searched[best]]
        spots = np.column_stack([rank[index.labels] + jitter, similarity])
        panel = chart(
            f"Looking for: {names[state.query]}",
            xlabel="cells, nearest centre first",
            ylabel="similarity to the query",
            logx=True,  # The first few cells are where it all happens.
            xlim=(0.6, CELLS + 4),
            ylim=(-0.15, 1.08),
            xticks=[1, 2, 4, 8, 16, 32],
        )
        panel.points(spots, size=2, opacity=np.where(searched, 0.9, 0.25), pick="query")
        panel.rule(x=state.cells + 0.5, legend="searched up to here")
        panel.points(spots[found], FOUND, size=5, legend="found")
        panel.points(spots[missed], MISSED, size=5, legend="missed")
        panel.centers(spots[[state.query]], "ink", shape="star")
        lost = "; ".join(names[row] for row in missed)
        status = (
            f"In {counted(state.cells, 'cell')}, {searched.mean():.0%} of the rows, it finds "
            f"{len(found)} of the {WANTED} nearest."
        )
        return Scene(panel, status=f"{status} Missed: {lost}." if lost else status)

    return Widget(
        scene,
        alt=ALT,
        prepare=prepare,
        query=0,
        cells=slider("Cells searched", (1, 2, 4, 8, 16, CELLS), 1),
        example=choice("Jump to", list(QUERIES)),
    )
