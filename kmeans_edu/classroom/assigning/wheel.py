"""Pack the installed package back into a wheel, which needs no checkout, network or build tool."""

import hashlib
import io
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution, version

from kmeans_edu.course.running.fingerprints import PACKAGE
from kmeans_edu.course.workspace.originals import FOLDERS, ROOT

WHEEL = "Wheel-Version: 1.0\nGenerator: kmeans-edu\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_name() -> str:
    return f"kmeans_edu-{version('kmeans-edu')}-py3-none-any.whl"


@cache
def own_wheel(notebooks: bool = True) -> bytes:
    """A handout's does without the course's notebooks, among which are the solutions."""
    installed = distribution("kmeans-edu")
    stem = f"kmeans_edu-{installed.version}"
    paths = {
        path.relative_to(PACKAGE.parent).as_posix(): path
        for path in PACKAGE.rglob("*")
        if path.is_file() and not {"__pycache__", "notebooks_in_wheel"} & set(path.parts)
    } | {
        f"kmeans_edu/course/notebooks_in_wheel/{folder}/{path.name}": path
        for folder in FOLDERS * notebooks
        for path in (ROOT / folder).glob("*.ipynb")
    }
    files = {name: path.read_bytes() for name, path in sorted(paths.items())}
    details = {name: installed.read_text(name) or "" for name in ("METADATA", "entry_points.txt")}
    for name, text in (details | {"WHEEL": WHEEL}).items():
        files[f"{stem}.dist-info/{name}"] = text.encode()
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[record] = "\n".join([*lines, f"{record},,", ""]).encode()
    return zipped(files)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Files that start with a shebang are made executable."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, whose permissions these are.
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
