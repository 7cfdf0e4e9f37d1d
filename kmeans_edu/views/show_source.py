"""Shows the library's own code in a lesson, so that the two cannot drift apart."""

import inspect
import textwrap
from typing import Any

import kmeans_edu
from kmeans_edu import plain


class Source:
    """Python code that displays itself."""

    def __init__(self, code: str) -> None:
        self.code = code

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        # Every viewer highlights a fenced block in its own theme, and none strips it as unsafe.
        fence = "```"
        while fence in self.code:
            fence += "`"
        return f"{fence}python\n{self.code}\n{fence}"


def show_source(*objects: Any) -> Source:
    """The code of these functions, classes or modules.

    For a function that only checks its arguments and passes them on, that is the code in `plain`.
    """
    if not objects:
        raise ValueError("Name what to show, as in km.show_source(km.lloyd).")
    return Source("\n\n\n".join(_code(part) for thing in objects for part in _behind(thing)))


def _behind(thing: Any) -> list[Any]:
    name = getattr(thing, "__name__", "")
    if name not in plain.__all__ or getattr(kmeans_edu, name, None) is not thing:
        return [thing]
    return [plain.lloyd_steps, plain.lloyd] if name == "lloyd" else [getattr(plain, name)]


def _code(thing: Any) -> str:
    thing = getattr(thing, "fget", None) or getattr(thing, "func", thing)  # Inside a property.
    try:
        return textwrap.dedent(inspect.getsource(thing)).rstrip()
    except (TypeError, OSError):
        raise ValueError(
            f"{thing!r:.60} has no Python source to show. Pass a function itself, not its name "
            "or its result."
        ) from None
