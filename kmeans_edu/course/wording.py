"""Lay out numbers and names in Markdown."""

from collections.abc import Iterable
from typing import Any


def listed(items: Iterable[Any]) -> str:
    """As in a sentence: 1, 2 and 5."""
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def table(headings: Iterable[Any], rows: Iterable[Iterable[Any]]) -> str:
    top, *body = ([str(cell) for cell in row] for row in [headings, *rows])
    return "\n".join(f"| {' | '.join(row)} |" for row in [top, ["---"] * len(top), *body])


def in_backticks(names: Iterable[str]) -> str:
    """Names of code or files, as Markdown: `assign` and `update`."""
    return " and ".join(f"`{name}`" for name in names)
