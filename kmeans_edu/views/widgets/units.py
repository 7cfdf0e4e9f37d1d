"""How the unit of one feature decides the clusters."""

import kmeans_edu as km
from kmeans_edu.views.controls import State, slider, toggle
from kmeans_edu.views.scene import Panel, Scene, chart
from kmeans_edu.views.stories.steady_colors import recolored
from kmeans_edu.views.widget import Widget

__all__ = ["units"]

COLUMNS = ["bill_length_mm", "flipper_length_mm"]
MILLIMETRES = {
    "0.1 mm": 0.1,
    "0.2 mm": 0.2,
    "0.5 mm": 0.5,
    "1 mm": 1.0,
    "2 mm": 2.0,
    "2.5 mm": 2.5,
    "3 mm": 3.0,
    "5 mm": 5.0,
    "1 cm": 10.0,
    "1 inch": 25.4,
    "1 m": 1000.0,
}
ALT = (
    "Penguins in three clusters, with flipper length in a unit that a slider sets. On the left "
    "both axes have one scale, as k-means sees them. On the right are the same clusters in "
    "millimetres."
)


def units() -> Widget:
    """Change the unit of the penguins' flipper length, and see the clusters change with it."""
    birds = km.datasets.points("penguins", COLUMNS)
    names = {size: name for name, size in MILLIMETRES.items()}

    def prepare(state: State, changed: str | None) -> None:
        X = birds / (1, state.unit)
        state.X = km.prepare(X).X if state.standardize else X
        state.labels = recolored(km.kmeans(state.X, 3).labels, state.labels)

    def scene(state: State) -> Scene:
        bill, flipper = "mm", f"units of {names[state.unit]}"
        if state.standardize:
            bill = flipper = "standardised"
        seen = Panel(
            "as k-means sees them",
            xlabel=f"bill length ({bill})",
            ylabel=f"flipper length ({flipper})",
            shape=1.2,
        )
        usual = chart(
            "the same clusters, stretched to fit",
            xlabel="bill length (mm)",
            ylabel="flipper length (mm)",
            shape=1.2,
        )
        shares = state.X.var(axis=0) / state.X.var(axis=0).sum()
        return Scene(
            seen.points(state.X, state.labels),
            usual.points(birds, state.labels),
            status=f"Share of the variance: bill {shares[0]:.1%}, flipper {shares[1]:.1%}.",
        )

    return Widget(
        scene,
        alt=ALT,
        prepare=prepare,
        poster={"unit": 10.0},
        labels=None,
        unit=slider("Flipper unit", MILLIMETRES, 1.0),
        standardize=toggle("Standardise"),
    )
