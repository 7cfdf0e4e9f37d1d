from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.comparing import Wrong, numbers, whole_numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Rng


def roads(rng: Rng) -> Iterator[Case]:
    yield Case(house=7, preachers=[2, 9])
    yield Case(house=3, preachers=[2, 9])
    for k in [3, 3, 3, 4, 4, 5, 6, 9] * 2:
        yield Case(house=int(rng.integers(20)), preachers=rng.permutation(20)[:k].tolist())
    for trait, scale in {"fractions": 0.01, "very large values": 1e9}.items():
        for spots in ([9, 5, 1], [1, 9, 5]):
            yield Case(trait, house=4 * scale, preachers=[spot * scale for spot in spots])
    yield Case("negative values", house=-3, preachers=[4, -9, -1])
    yield Case("negative values", house=-3, preachers=[3, -5])
    yield Case("ties", house=5, preachers=[0, 3, 7])
    yield Case("a single preacher", house=5, preachers=[8])


def gaps(house: float, preachers: list[float]) -> np.ndarray:
    return np.abs(np.array(preachers) - house)


def any_nearest(got: Any, expected: int, house: float, preachers: list[float]) -> None:
    numbers(got, ())
    [chosen] = whole_numbers([got], 1, len(preachers))
    if gaps(house, preachers)[chosen] > gaps(house, preachers)[expected]:
        raise Wrong("Another preacher is nearer.")


@function_exercise(
    title="Sunday, in code",
    cases=roads,
    judge=any_nearest,
    hints=[
        "The walk from `house` to a preacher at `spot` is `abs(house - spot)`.",
        "Make a list of the walks, one for each preacher. Where in it is the smallest?",
        "`min(walks)` is the shortest walk, and `walks.index(x)` is the position of x in the list.",
    ],
    explanation="""
    **Why it works.** `abs` makes a walk to the left as long as the same walk to the right. `min`
    finds the shortest, and `index` says whose it is. That number is the house's label.
    """,
)
def nearest_preacher(house, preachers):
    """
    Write `nearest_preacher(house, preachers)`. `house` is a position along the road, and
    `preachers` is a list of positions, in no particular order. Positions may be negative. Return
    the *number* of the nearest preacher: their place in the list, counting from 0. If two are
    equally near, either will do.

    For example, `nearest_preacher(7, [2, 9, 20])` is `1`.
    """
    walks = [abs(house - spot) for spot in preachers]
    return walks.index(min(walks))


@nearest_preacher.mistake(
    "That is where the preacher stands. Return their number in the list.", share=0.5
)
def the_spot(house: float, preachers: list[float]) -> float:
    return preachers[gaps(house, preachers).argmin()]


@nearest_preacher.mistake(
    "That is the length of the walk. Return which preacher it leads to.", share=0.5
)
def the_walk(house: float, preachers: list[float]) -> float:
    return gaps(house, preachers).min()


@nearest_preacher.mistake(
    "A walk to the left counts as negative here. Distances have no sign.", share=0.25
)
def signed_spot_minus_house(house: float, preachers: list[float]) -> int:
    return int(np.argmin(preachers))


@nearest_preacher.mistake(
    "A walk to the right counts as negative here. Distances have no sign.", share=0.25
)
def signed_house_minus_spot(house: float, preachers: list[float]) -> int:
    return int(np.argmax(preachers))


@nearest_preacher.mistake("That is the farthest preacher. You want the shortest walk.", share=0.25)
def farthest(house: float, preachers: list[float]) -> int:
    return int(gaps(house, preachers).argmax())


@nearest_preacher.mistake(
    "The preachers are numbered from 0, as positions in a list are.", share=0.75
)
def numbered_from_one(house: float, preachers: list[float]) -> int:
    return int(gaps(house, preachers).argmin()) + 1
