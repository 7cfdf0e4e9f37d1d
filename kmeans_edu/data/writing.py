"""Files that are safe to open in a spreadsheet, and are never half written or written over."""

import csv
import io
import re
import secrets
from codecs import BOM_UTF8
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# No letter but an exponent and no bracket, so this can neither call nor refer to anything.
SIGNED_NUMBER = re.compile(r"\s*[+-]\s?[$€£¥]?([\d.,][\d.,'\s]*([eE][+-]?\d+)?[%$€£¥]?)?\s*")
BARE_NUMBERS = re.compile(r"(?:-?[0-9.,]*+\0)*+")
WORKBOOK = re.compile(r"(?i)\.(xl[st][xmb]?|f?ods|numbers)")


def encodable(text: str) -> str:
    """A student's string can hold half a surrogate pair, or a NUL."""
    return text.encode(errors="replace").decode().replace("\0", "")


def formula_safe(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would run it. -1.5 stays a number."""
    return f"'{cell}" if FORMULA.match(cell) and not SIGNED_NUMBER.fullmatch(cell) else cell


def safe_column(cells: list[str]) -> list[str]:
    """Each cell made `formula_safe`. A column of bare numbers is cleared at one look."""
    joined = "\0".join(cells) + "\0"
    bare = joined.count("\0") == len(cells) and BARE_NUMBERS.fullmatch(joined)
    return cells if bare else list(map(formula_safe, cells))


def csv_bytes(rows: Iterable[Iterable[object]], separator: str) -> bytes:
    """Encoded as it is written, since text in a StringIO takes four bytes a letter."""
    with io.TextIOWrapper(file := io.BytesIO(), "utf-8", "replace", newline="") as text:
        csv.writer(text, delimiter=separator).writerows(rows)
        text.flush()
        content = file.getvalue()
    # Without the byte-order mark, Excel garbles every letter outside ASCII.
    return content if content.isascii() else BOM_UTF8 + content


def save_result(path: Path, text: str | bytes, source: Path | None) -> None:
    """Write a file, and beside it a hidden fingerprint by which it may later be replaced."""
    content = text.encode() if isinstance(text, str) else text
    refuse_overwriting(path, source, content)
    write_atomically(path, content)
    write_atomically(_fingerprint(path), sha256(content).hexdigest())


def refuse_overwriting(path: Path, source: Path | None, content: bytes = b"") -> None:
    """Raise unless the place is free, or holds an earlier result that nobody has changed."""
    target = path.resolve()
    if source and source.exists() and target.exists() and target.samefile(source):
        raise ValueError(f"That would overwrite the input, {source}. Write somewhere else.")
    if WORKBOOK.fullmatch(path.suffix):
        raise ValueError(
            f"{path.name} is the name of a workbook. Rows are saved as .csv, which any spreadsheet "
            "opens, and a report as .html."
        )
    if target.exists() and (old := target.read_bytes()) not in (b"", content):
        mark = _fingerprint(path)
        if not mark.exists() or mark.read_bytes() != sha256(old).hexdigest().encode():
            raise ValueError(
                f"{path} is kept, as it may hold someone's work: it is not an unchanged result of "
                "this version of kmeans-edu. Write somewhere else, or delete it first."
            )


def _fingerprint(path: Path) -> Path:
    return path.with_name(f".{path.name}.sha256")


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file whole or not at all, making its folder. Text is written as UTF-8."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
