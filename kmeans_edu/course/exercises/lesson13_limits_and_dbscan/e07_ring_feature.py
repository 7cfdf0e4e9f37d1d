from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import Wrong, numbers
from kmeans_edu.course.exercise import Mistake, value_exercise
from kmeans_edu.course.vocabulary import Floats, Labels, Points


def shifted_rings() -> tuple[Points, Labels]:
    X, truth = km.datasets.rings(200, seed=1)
    return 5 * X + (20, -10), truth


def from_the_middle() -> Floats:
    X, _ = shifted_rings()
    return np.linalg.norm(X - X.mean(axis=0), axis=1)


def untangles(got: Any, expected: Floats) -> None:
    X, truth = shifted_rings()
    feature = numbers(got, (len(X),), "Your answer")
    if km.adjusted_rand(truth, km.kmeans(np.column_stack([X, feature]), 2).labels) < 0.95:
        inner, outer = feature[truth == 0], feature[truth == 1]
        apart = inner.max() < outer.min() or outer.max() < inner.min()
        raise Wrong("k-means does not find the rings.", "too faint" if apart else "rings overlap")


def far_hoops():
    hoops = 5 * km.datasets.rings(200, seed=1)[0] + (20, -10)
    return hoops


@value_exercise(
    title="Untangle the hoops",
    setup=far_hoops,
    judge=untangles,
    praise="With that feature beside the other two, k-means finds the rings.",
    mistakes=[
        Mistake(
            "rings overlap",
            lambda: (shifted_rings()[0] ** 2).sum(axis=1),
            "The two rings overlap in this feature. What do all the points of one ring have in "
            "common, and where must you measure it from?",
        ),
        Mistake(
            "too faint",
            from_the_middle,
            "This feature does tell the rings apart, but cutting across them still gives a lower "
            "SSE. Widen the gap between them, so that the feature has more say.",
        ),
    ],
    hints=[
        "The lesson measured from (0, 0), because that was the middle of its rings.",
        "Subtract `hoops.mean(axis=0)` first. If k-means still cuts across, multiply your feature "
        "by a larger number.",
    ],
    explanation="""
    **Why it works.** The rings are centred near (20, −10), so we measure from their mean. The
    feature must also be loud enough. The plain distance from the middle is about 2 on one ring and
    5 on the other: that parts them, but cutting the whole picture in half still saves more SSE.
    Squared, the values are about 4 and 25, and the gap between the rings is the largest thing in
    the data. Three times the plain distance works as well.
    """,
)
def ring_feature(hoops):
    """
    `hoops` holds 200 points on two rings. The lesson's third feature does not work on them. Invent
    one that does.

    Give `ring_feature`, an array of 200 numbers worked out from `hoops`, such that
    `km.kmeans(np.column_stack([hoops, ring_feature]), 2)` finds the two rings. Many answers are
    right.

    ```{code-cell}
    km.plot.points(hoops, alt="Two rings, one inside the other, far from the origin.")
    ```
    """
    return ((hoops - hoops.mean(axis=0)) ** 2).sum(axis=1)
