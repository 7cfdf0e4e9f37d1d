"""Column names and categories, compared as a person would compare them."""

import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import TypeAlias

from kmeans_edu.data.messages import listed, quoted

Names: TypeAlias = str | Iterable[str]


def folded(text: object) -> str:
    """The same for spellings that differ only in case, spacing or a final full stop."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().split()).rstrip(".")


def distinct(names: Iterable[object]) -> list[str]:
    """The names as text, with a second "age" renamed "age_2"."""
    given = [str(name) for name in names]
    reserved, copies, result = set(given), dict.fromkeys(given, 0), []
    for name in given:
        copies[name] += 1
        while copies[name] > 1 and f"{name}_{copies[name]}" in reserved:
            copies[name] += 1
        result.append(name if copies[name] == 1 else f"{name}_{copies[name]}")
    return result


def as_list(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else [str(name) for name in names]


def matching(wanted: Names, names: Sequence[str]) -> list[str]:
    """The columns that are meant. A string may hold several, with commas between."""
    known = {folded(name): name for name in reversed(names)} | {name: name for name in names}
    found = []
    for item in as_list(wanted):
        for name in [item] if folded(item) in known else item.split(","):
            if folded(name) not in known:
                close = [known[key] for key in get_close_matches(folded(name), known, n=1)]
                hint = f"Did you mean {listed(close)}?" if close else f"It has {listed(names, 30)}."
                raise ValueError(f"The table has no column {quoted(name)}. {hint}")
            found.append(known.get(name) or known[folded(name)])
    return found
