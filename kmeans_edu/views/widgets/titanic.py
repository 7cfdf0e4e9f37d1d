"""Who groups with whom on the Titanic, as the features change."""

from functools import cache
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.core.vocabulary import Labels
from kmeans_edu.methods.sampling import count_distinct
from kmeans_edu.views.controls import State, slider, toggle
from kmeans_edu.views.plot.titanic import places, roll_call
from kmeans_edu.views.scene import Panel, Scene, chart
from kmeans_edu.views.stories.steady_colors import recolored
from kmeans_edu.views.widget import Widget

__all__ = ["passenger_groups"]

KS = range(2, 7)
SWITCHES = {  # Each one's label, and the columns that it brings in.
    "pclass": ("Class", ["pclass"]),
    "sex": ("Sex", ["female"]),
    "age": ("Age", ["age"]),
    "family": ("Family aboard", ["sibsp", "parch"]),
    "fare": ("Fare", ["fare"]),
    "boat": ("Lifeboat (the leak)", ["in_boat"]),
}
ALT = (
    "On the left, the passengers by age, class and sex, coloured by cluster. On the right, the "
    "share of each cluster who survived."
)


def passenger_groups() -> Widget:
    """Choose the features and k, and see which of the Titanic's passengers group together."""
    table = km.datasets.columns("titanic")
    has_boat = table["boat"] == table["boat"]  # A gap is NaN, which differs from itself.
    table |= {"female": (table["sex"] == "female") * 1, "in_boat": has_boat * 1}
    columns = [column for _, own in SWITCHES.values() for column in own]
    treat = dict.fromkeys(columns, "number") | {"fare": "log"}
    everything = km.prepare({name: table[name] for name in columns}, treat=treat).X
    xy, survived = places(table), table["survived"].astype(np.intp)

    @cache
    def groups(chosen: tuple[str, ...], k: int) -> Labels:
        X = everything[:, [columns.index(column) for column in chosen]]
        if not chosen:
            return np.zeros(len(X), dtype=np.intp)
        return km.kmeans(X, count_distinct(X, k)).labels

    def prepare(state: State, changed: str | None) -> None:
        chosen = tuple(
            c for name, (_, own) in SWITCHES.items() if getattr(state, name) for c in own
        )
        if changed is None:  # So that the slider answers at once.
            for k in KS:
                groups(chosen, k)
        state.labels = recolored(groups(chosen, state.k), state.labels)
        kinds = len(np.unique(state.labels))
        state.problem = ""
        if not chosen:
            state.problem = "Choose at least one feature."
        elif kinds < state.k:
            state.problem = f"These features tell only {kinds} kinds of passenger apart."

    def scene(state: State) -> Scene:
        matched = km.matched_accuracy(survived, state.labels)
        rand = km.adjusted_rand(survived, state.labels)
        status = f"Against survival: matched accuracy {matched:.3f}, adjusted Rand {rand:.3f}."
        panels = roll_call(xy, state.labels, shape=1.4), _survival(survived, state.labels)
        return Scene(*panels, status=status, problem=state.problem)

    switches: dict[str, Any] = {
        name: toggle(label, name != "boat") for name, (label, _) in SWITCHES.items()
    }
    return Widget(
        scene,
        alt=ALT,
        prepare=prepare,
        poster={"k": 3},
        labels=None,
        k=slider("k", KS, 2),
        **switches,
    )


def _survival(survived: Labels, labels: Labels) -> Panel:
    colors, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    at, percent = np.arange(len(sizes)), 100 * np.bincount(labels, weights=survived) / sizes
    ticks = {j: f"{size:,}" for j, size in enumerate(sizes)}
    panel = chart(
        xlabel="people in the cluster", ylabel="survived (%)", xticks=ticks, ylim=(0, 119), shape=1
    )
    panel.bars(at, percent, colors).rule(y=100 * survived.mean(), legend="all passengers")
    return panel.text(np.column_stack([at, percent]), [f"{p:.0f}" for p in percent], offset=(0, 8))
