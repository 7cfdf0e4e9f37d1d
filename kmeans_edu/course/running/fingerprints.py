"""Keys for verdicts that are kept between runs, which hold only while the checks stay the same."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]


def fingerprint(parts: Iterable[bytes]) -> str:
    """It changes with any of the parts, and with this package's own code."""
    digest = hashlib.sha256(_own_code())
    for part in parts:
        digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()


@cache
def _own_code() -> bytes:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(PACKAGE.rglob("*.py"))))).digest()
