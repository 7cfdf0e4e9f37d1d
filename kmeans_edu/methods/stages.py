"""The record that a method keeps when it is called with `trace=True`."""

from dataclasses import dataclass, field

import numpy as np

from kmeans_edu.api.results import frozen
from kmeans_edu.core.vocabulary import Centers, Labels


@dataclass(frozen=True, eq=False)
class Stage:
    """How things stand after one move. `note` says what happened, and `rows` to which points."""

    kind: str
    note: str
    centers: Centers = field(repr=False)
    labels: Labels = field(repr=False)
    rows: Labels = field(repr=False, default_factory=lambda: np.empty(0, dtype=np.intp))

    def __post_init__(self) -> None:
        for name in ("centers", "labels", "rows"):  # The method goes on to change its own arrays.
            object.__setattr__(self, name, frozen(getattr(self, name)))
