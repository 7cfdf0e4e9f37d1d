"""Small PNG files from figures, so that a lesson with a dozen of them stays light."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageChops, ImageOps

DPI = 96  # Of a CSS pixel.
BUDGET = 36_000  # Bytes. A busy figure gives up some of its sharpness to stay under this.


class Png(NamedTuple):
    """The file, and its size on the page."""

    data: bytes
    width: int
    height: int


def compact_png(figure: Figure) -> Png:
    canvas = FigureCanvasAgg(figure)
    for density in (2, 1.5, 1):
        figure.set_dpi(DPI * density)
        canvas.draw()
        figure.set_layout_engine("none")  # Laid out once is enough.
        drawn = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        inked = drawn.crop(ImageChops.invert(drawn).getbbox())
        image = ImageOps.expand(inked, round(8 * density), "white").quantize(256)
        file = BytesIO()
        image.save(file, "png", compress_level=7)
        if file.tell() <= BUDGET * (1 if density == 2 else 1.3):
            break
    return Png(file.getvalue(), round(image.width / density), round(image.height / density))
