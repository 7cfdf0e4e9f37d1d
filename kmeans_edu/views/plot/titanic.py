"""The Titanic's passengers, one marker each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_edu.core.vocabulary import Floats
from kmeans_edu.views.drawing import pictured
from kmeans_edu.views.scene import Panel, chart

__all__ = ["passengers"]

ROWS = [f"{rank} {sex}" for rank in ("1st,", "2nd,", "3rd,") for sex in ("female", "male")]
UNKNOWN_AGE = -12  # Passengers with no recorded age stand in a strip of their own.


@pictured
def passengers(
    table: Any, labels: ArrayLike, *, legend: Sequence[str] = (), **options: Any
) -> Panel:
    """The rows of `km.datasets.titanic()` by age, class and sex, coloured by `labels`."""
    panel = roll_call(places(table), labels, shape=1.8, **options)
    for j, name in enumerate(legend):
        panel.key(name, j)
    return panel


def places(table: Any) -> Floats:
    """(n, 2): each passenger's age and row, scattered a little so that none hides another."""
    age, pclass, sex = (np.asarray(table[name]) for name in ("age", "pclass", "sex"))
    scatter = np.random.default_rng(0).uniform(-1, 1, (2, len(age)))
    age = np.where(np.isnan(age), UNKNOWN_AGE + 6 * scatter[0], age)
    row = 2 * (pclass - 1) + (sex == "male")
    return np.column_stack([age, row + 0.36 * scatter[1]])


def roll_call(xy: Floats, labels: ArrayLike, **options: Any) -> Panel:
    ages = {UNKNOWN_AGE: "unknown"} | {age: str(age) for age in range(0, 81, 20)}
    axes: dict[str, Any] = {"xticks": ages, "yticks": dict(enumerate(ROWS))}
    axes |= {"xlim": (-21, 83), "ylim": (5.6, -0.6)}
    panel = chart(xlabel="age (years)", ylabel="class and sex", **axes | options)
    return panel.rule(x=-3, color="muted").points(xy, np.asarray(labels))
