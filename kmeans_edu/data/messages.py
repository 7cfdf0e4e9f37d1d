"""Pieces of the sentences in which tables are explained, and refused."""

import shlex
from collections.abc import Iterable
from math import floor, inf, log10


def option(name: str, value: str | int | list[str]) -> str:
    """An option as it is typed in Python, and on the command line."""
    flag, items = f"--{name.replace('_', '-')}", value if isinstance(value, list) else [value]
    shell = (f"{flag} {_for_a_shell(item) if isinstance(item, str) else item}" for item in items)
    return f"{name}={value!r} ({' '.join(shell)})"


def _for_a_shell(text: str) -> str:
    """Windows knows only double quotes, but inside those other shells act on a few signs."""
    return shlex.quote(printable(text)) if set(text) & set('"$`\\!') else f'"{printable(text)}"'


def shortened(text: str, most: int = 60) -> str:
    """Cut in the middle, since the end of a long heading often tells it from the next."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - (most + 1) // 2 :]}"


def told_apart(texts: list[str], most: int) -> list[str]:
    """Each one shortened, unless it would then look like another."""
    short = [shortened(text, most) for text in texts]
    return [cut if short.count(cut) == 1 else text for cut, text in zip(short, texts)]


def quoted(text: object) -> str:
    return repr(shortened(str(text)))


def printable(line: str) -> str:
    """The line without the control characters that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in line)


def listed(items: Iterable[object], most: int = 8) -> str:
    names = [quoted(item) for item in items]
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def clocked(seconds: float, spread: float = inf) -> str:
    """A duration as m:ss or h:mm:ss, with hundredths if the spread is only a few seconds."""
    decimals = 2 if spread < 5 else 0
    minutes, rest = divmod(round(abs(seconds), decimals), 60)
    hours, minutes = divmod(int(minutes), 60)
    start = f"{hours}:{minutes:02}" if hours else minutes
    return f"{'-' * bool(seconds < 0)}{start}:{rest:0{5 if decimals else 2}.{decimals}f}"


def rounded(value: float, spread: float = inf) -> str:
    """Three figures, or more if it takes more to tell apart values with this spread."""
    if not 1e-4 <= abs(value) < 1e15:
        return f"{value + 0.0:.3g}"
    decimals = 2 - floor(log10(min(abs(value), 10 * spread or inf)))
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".") if decimals > 0 else f"{value:,.0f}"
