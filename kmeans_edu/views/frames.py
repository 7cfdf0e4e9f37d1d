"""A widget without Python: precomputed frames, played by the same script on a page of their own."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kmeans_edu.views.canvas.encoding import plain
from kmeans_edu.views.scene import Scene

MOST_FRAMES = 60


class Frame(NamedTuple):
    label: str
    scene: Scene
    current: bool = False  # The page opens on this one.


def player_page(frames: Sequence[Frame], alt: str) -> str:
    """A whole HTML page that requests nothing, to serve or to put in an iframe's `srcdoc`."""
    from kmeans_edu.views.templates import templates_in

    if not frames:
        raise ValueError("There are no frames to play. Show the widget's picture instead.")
    scenes = [
        plain(frame.scene)
        | {"alt": alt, "still": True}
        | {"stepper": {"index": i, "last": len(frames) - 1, "text": frame.label, "seconds": 0.6}}
        for i, frame in enumerate(frames)
    ]
    pages = templates_in(Path(__file__).with_name("canvas"))
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    start = next((i for i, frame in enumerate(frames) if frame.current), 0)
    return pages.get_template("player.html").render(frames=scenes, start=start, alt=alt)
