from collections.abc import Iterator
from typing import Any

import numpy as np

import kmeans_edu as km
from kmeans_edu.course.comparing import Wrong, numbers
from kmeans_edu.course.exercise import Case, function_exercise
from kmeans_edu.course.vocabulary import Rng

from ..lesson04_build_it.shared import any_nearest


def image_cases(rng: Rng) -> Iterator[Case]:
    greys = np.array([[20, 20, 20], [200, 200, 200]], dtype=np.uint8)
    yield Case(image=np.array([[[10, 0, 30], [190, 255, 180]]], dtype=np.uint8), palette=greys)
    for height, width, k in [(1, 1, 3), (2, 1, 2), (2, 2, 3), (2, 3, 4), (3, 3, 1), (9, 14, 7)]:
        image = rng.integers(256, size=(height, width, 3), dtype=np.uint8)
        yield Case(image=image, palette=rng.integers(256, size=(k, 3), dtype=np.uint8))


def nearest_colours(got: Any, expected: Any, image: np.ndarray, palette: np.ndarray) -> None:
    painted = numbers(got, image.shape).reshape(-1, 3)
    matches = (painted[:, None] == palette).all(axis=2)
    if not matches.any(axis=1).all():
        raise Wrong("Some pixels have a colour that is not in the palette.")
    any_nearest(matches.argmax(axis=1), None, image.reshape(-1, 3) * 1.0, palette * 1.0)


@function_exercise(
    title="Repaint a photograph",
    cases=image_cases,
    judge=nearest_colours,
    may_use=["squared_distances"],
    hints=[
        "Turn the image into a table with a row for each pixel, assign, and turn it back.",
        "Try `np.uint8([10]) - np.uint8([20])`. Convert with `.astype(float)` before subtracting.",
        "`palette[labels]` has a colour for each pixel. Reshape it to `image.shape`.",
    ],
    explanation="""
    ```{code-cell}
    flower = km.datasets.photograph("flower")[::4, ::4]
    inks = np.array([[0, 0, 0], [0, 90, 80], [200, 60, 20], [250, 190, 120]], dtype=np.uint8)
    km.plot.photographs(
        {"four inks": repaint(flower, inks)},
        size=(340, 250),
        alt="An orange flower on a dark ground, in four flat colours.",
    )
    ```

    **Why it works.** `differences` has shape (height, width, k, 3). Summing its squares over the
    last axis and taking the `argmin` over the next leaves a label for each pixel, and
    `palette[labels]` swaps each label for its three numbers.

    The `astype(float)` matters. In `uint8`, 10 − 20 wraps round to 246, with no warning. It also
    makes each number eight times as large in memory, so on a big photograph you would do this a few
    rows at a time.
    """,
)
def repaint(image, palette):
    """
    Write `repaint(image, palette)`. `image` has shape (height, width, 3) and `palette` has shape
    (k, 3). Return a new array, shaped like `image`, in which each pixel has become the nearest
    colour of the palette. Where two are equally near, either will do.

    Both arrays have the type `uint8`, as photographs do: whole numbers from 0 to 255, and no
    others. Take care when you subtract. You may use `km.squared_distances`, but not `km.assign`.

    For example, `repaint(np.uint8([[[10, 0, 30]]]), np.uint8([[20, 20, 20], [200, 200, 200]]))`
    gives `[[[20, 20, 20]]]`.
    """
    differences = image[:, :, None, :].astype(float) - palette
    return palette[(differences**2).sum(axis=3).argmin(axis=2)]


WRAPPED = (
    "The arithmetic is done in `uint8`, which holds only 0 to 255 and wraps round: 10 − 20 gives "
    "246. Convert to floats before you subtract."
)


@repaint.mistake(WRAPPED, share=0.75)
def squares_wrap(image: np.ndarray, palette: np.ndarray) -> Any:
    return palette[((image[:, :, None] - palette) ** 2).sum(axis=3).argmin(axis=2)]


@repaint.mistake(WRAPPED, share=0.5)
def differences_wrap(image: np.ndarray, palette: np.ndarray) -> Any:
    return palette[np.linalg.norm(image[:, :, None] - palette, axis=3).argmin(axis=2)]


@repaint.mistake("This is nearest by Manhattan distance. Square each difference.", share=0.5)
def manhattan(image: np.ndarray, palette: np.ndarray) -> Any:
    return palette[np.abs(image[:, :, None] * 1.0 - palette).sum(axis=3).argmin(axis=2)]


@repaint.mistake("This is a table of pixels. Give it the shape of the image again.", share=0.75)
def left_flat(image: np.ndarray, palette: np.ndarray) -> Any:
    return repaint(image, palette).reshape(-1, 3)


@repaint.mistake("These are the labels. Look each one up in the palette.", share=0.5)
def labels_for_colours(image: np.ndarray, palette: np.ndarray) -> Any:
    return km.assign(image.reshape(-1, 3), palette).reshape(image.shape[:2])
