from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Floats, Labels, Rng


def depths(ks: Labels, sse: Floats) -> Floats:
    """How far each SSE lies below the chord."""
    return np.interp(ks, ks[[0, -1]], sse[[0, -1]]) - sse


def falling_curve(rng: Rng, ks: Labels) -> Floats:
    """Whole numbers that fall ever more slowly, with one clear deepest point."""
    while True:
        slopes = np.sort(rng.choice(np.arange(1, 15), len(ks) - 1, replace=False) ** 2)
        rises = np.cumsum(slopes * np.diff(ks)[::-1])
        sse = rng.integers(5, 400) + np.append(rises[::-1], 0.0)
        if np.diff(np.sort(depths(ks, sse)))[-1] > 0.5:
            return sse


def elbow_cases(rng: Rng) -> Iterator[Case]:
    yield Case(ks=np.arange(1, 6), sse=np.array([100.0, 60, 30, 25, 20]))
    for last in (4, 5, 6, 6, 7, 8, 8, 10, 12):
        ks = np.arange(1, last + 1)
        yield Case(ks=ks, sse=falling_curve(rng, ks))
        yield Case("ks that do not start at 1", ks=ks + 3, sse=falling_curve(rng, ks))
    for uneven in ([1, 2, 4, 8, 16], [2, 3, 5, 10, 20, 40], [1, 5, 6, 7, 8, 9]):
        ks = np.array(uneven)
        yield Case("unevenly spaced ks", ks=ks, sse=falling_curve(rng, ks))
    sse = np.array([100.0, 70, 45, 25, 20])
    yield Case("unevenly spaced ks", ks=np.array([1, 2, 3, 4, 20]), sse=sse)
    yield Case("unevenly spaced ks", ks=np.array([1, 2, 3, 8, 20]), sse=sse)
    yield Case(
        "a curve that rises above its chord",
        ks=np.arange(1, 6),
        sse=np.array([100.0, 98, 95, 30, 20]),
    )
    yield Case(
        "very small values", ks=np.arange(1, 7), sse=falling_curve(rng, np.arange(1, 7)) * 1e-12
    )


@function_exercise(
    title="Find the elbow",
    cases=elbow_cases,
    hints=[
        "The chord is a straight line through `(ks[0], sse[0])` and `(ks[-1], sse[-1])`. What is "
        "its slope?",
        "Its height at k is `sse[0]` plus the slope times how far k is past `ks[0]`. With the "
        "array `ks` in place of k, you get all the heights at once.",
        "Take `sse` from those heights. `argmax` gives a position, and you want the k there.",
    ],
    explanation="""
    **Why it works.** The chord starts at the first SSE, and falls by the same amount for each step
    of 1 in k. `argmax` finds the position of the deepest point, and `ks[...]` turns that position
    into a k.

    The slope is the average fall over the whole range. So the elbow is the last k whose new centre
    did better than that average, and it depends on where the range ends.
    """,
)
def elbow_k(ks, sse):
    """
    Write `elbow_k(ks, sse)`. `ks` is a rising array of the values of k that were tried, which need
    not start at 1 or be evenly spaced. `sse` holds the SSE for each. The *chord* is the straight
    line from the first point of the curve to the last. Return the k whose SSE lies farthest below
    the chord, measured straight down. There will be no tie, and a point above the chord is no
    elbow.

    For example, `elbow_k(np.array([1, 2, 3, 4, 5]), np.array([100, 60, 30, 25, 20]))` gives `3`.
    The chord passes through 100, 80, 60, 40 and 20, and the curve is 0, 20, 30, 15 and 0 below it.
    """
    slope = (sse[-1] - sse[0]) / (ks[-1] - ks[0])
    chord = sse[0] + slope * (ks - ks[0])
    return ks[np.argmax(chord - sse)]


@elbow_k.mistake(
    "This is the elbow's position in the array. Return the k at that position.", share=0.5
)
def position_for_k(ks: Labels, sse: Floats) -> Any:
    return depths(ks, sse).argmax()


@elbow_k.mistake(
    "It adds 1 to a position, which gives k only when `ks` is 1, 2, 3 and so on.", share=0.75
)
def position_plus_one(ks: Labels, sse: Floats) -> Any:
    return depths(ks, sse).argmax() + 1


@elbow_k.mistake(
    "The chord falls by the same amount at each entry, but `ks` may have uneven steps.", share=0.75
)
def evenly_spaced(ks: Labels, sse: Floats) -> Any:
    return ks[depths(np.arange(len(ks)), sse).argmax()]


@elbow_k.mistake(
    "It always picks the last k, as the lowest SSE does. Measure each point from the chord."
)
def lowest_sse(ks: Labels, sse: Floats) -> Any:
    return ks[-1]


@elbow_k.mistake(
    "It picks the point that is least far below the chord. Check which way round you subtract.",
    share=0.25,
)
def wrong_side(ks: Labels, sse: Floats) -> Any:
    return ks[depths(ks, sse).argmin()]


@elbow_k.mistake(
    "This is the end of the steepest fall, which is nearly always the first one.", share=0.25
)
def steepest_fall(ks: Labels, sse: Floats) -> Any:
    return ks[np.diff(sse).argmin() + 1]


@elbow_k.mistake("It counts distance above the chord too. An elbow lies below it.", share=0.75)
def either_side(ks: Labels, sse: Floats) -> Any:
    return ks[np.abs(depths(ks, sse)).argmax()]
