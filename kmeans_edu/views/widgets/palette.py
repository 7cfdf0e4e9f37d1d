"""A photograph repainted in k colours."""

from functools import cache

import numpy as np

import kmeans_edu as km
from kmeans_edu.api.results import Clustering
from kmeans_edu.api.wording import counted
from kmeans_edu.views.controls import State, choice, slider
from kmeans_edu.views.scene import Panel, Scene
from kmeans_edu.views.widget import Widget

__all__ = ["palette"]

SIZES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
SAMPLE = 2500  # Pixels that the palette is learned from.
DRAWN = 500  # Of those, how many are drawn as points.
ALT = (
    "A photograph repainted in a few colours, beside its pixels plotted by their red and blue, "
    "with the colours of the palette as centres among them."
)


def palette() -> Widget:
    """Choose how many colours a photograph may use, and see which ones k-means picks."""
    photos = {name: km.datasets.photograph(name)[::2, ::2] for name in ("china", "flower")}
    rng = np.random.default_rng(0)
    samples = {name: rng.choice(photo.reshape(-1, 3), SAMPLE) for name, photo in photos.items()}

    @cache
    def fitted(name: str, k: int) -> Clustering:
        return km.kmeans(samples[name], k, refine=False)

    def scene(state: State) -> Scene:
        photo, fit = photos[state.photo], fitted(state.photo, state.k)
        colors = fit.centers.round().astype(np.uint8)
        repainted = colors[fit.predict(photo.reshape(-1, 3))].reshape(photo.shape)
        drawn = samples[state.photo][:DRAWN]
        space = Panel(
            "pixels and palette", xlabel="red", ylabel="blue", around=[(0, 0), (255, 255)]
        )
        space.points(drawn[:, [0, 2]], "muted", size=2, opacity=0.5)
        space.centers(colors[:, [0, 2]], [f"#{bytes(rgb).hex()}" for rgb in colors], size=7)
        status = (
            f"A label takes {counted((state.k - 1).bit_length(), 'bit')}, where a colour took 24. "
            f"The SSE per pixel of the sample is {fit.sse / SAMPLE:,.0f}."
        )
        return Scene(Panel(counted(state.k, "colour")).image(repainted), space, status=status)

    return Widget(
        scene,
        alt=ALT,
        k=slider("k", SIZES, 4),
        photo=choice("Photograph", {"Temple": "china", "Flower": "flower"}),
    )
