"""Fail unless everything that the README's line installs has a wheel, on every learner's machine.

It reads the uv.lock that any `uv run` leaves, so it asks no registry anything.
"""

import sys
import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename


def manylinux(machine: str) -> list[str]:
    return [f"manylinux_2_{minor}_{machine}" for minor in range(17, 35)]


PYTHONS = [(3, minor) for minor in range(11, 16)]
MACHINES = [  # sys_platform, platform_system, platform_machine, and the wheels that fit.
    ("linux", "Linux", "x86_64", [*manylinux("x86_64"), "manylinux2014_x86_64"]),
    ("linux", "Linux", "aarch64", [*manylinux("aarch64"), "manylinux2014_aarch64"]),
    ("darwin", "Darwin", "x86_64", list(tags.mac_platforms((14, 0), "x86_64"))),
    ("darwin", "Darwin", "arm64", list(tags.mac_platforms((14, 0), "arm64"))),
    ("win32", "Windows", "AMD64", ["win_amd64"]),
    ("win32", "Windows", "ARM64", ["win_arm64"]),
]
# JupyterLab needs PyYAML, which has no wheel for 3.11 on Windows for ARM. Its C part is optional.
NEEDS_NO_COMPILER = {"pyyaml"}
LOCKED = tomllib.loads((Path(__file__).parents[1] / "uv.lock").read_text("utf-8"))["package"]


def installed(machine: dict[str, str]) -> Iterator[dict]:
    """The locked packages that the project needs there."""
    wanted, seen = [{"name": "kmeans-edu"}], set()
    while wanted:
        need = wanted.pop()
        if (key := repr(need)) in seen or (
            "marker" in need and not Marker(need["marker"]).evaluate(machine)
        ):
            continue
        seen.add(key)
        [package] = [
            each
            for each in LOCKED
            if each["name"] == need["name"]
            and each["version"] == need.get("version", each["version"])
        ]
        wanted += package.get("dependencies", [])
        for extra in need.get("extra", []):
            wanted += package["optional-dependencies"][extra]
        if "editable" not in package["source"]:
            yield package


def without_wheels(python: tuple[int, int], machine: tuple) -> set[str]:
    platform, system, processor, fitting = machine
    version, abi = "{}.{}".format(*python), "cp{}{}".format(*python)
    markers = {
        "python_version": version,
        "python_full_version": f"{version}.0",
        "sys_platform": platform,
        "platform_system": system,
        "platform_machine": processor,
        "os_name": "nt" if system == "Windows" else "posix",
    }
    usable = {
        *tags.cpython_tags(python, [abi], fitting),
        *tags.compatible_tags(python, abi, fitting),
    }
    return {
        f"{package['name']} {package['version']}"
        for package in installed(markers)
        if package["name"] not in NEEDS_NO_COMPILER
        and all(
            usable.isdisjoint(parse_wheel_filename(wheel["url"].rpartition("/")[2])[3])
            for wheel in package.get("wheels", [])
        )
    }


gaps = [
    f"Python 3.{python[1]}, {machine[1]} on {machine[2]}: no wheel of {', '.join(sorted(missing))}"
    for python, machine in product(PYTHONS, MACHINES)
    if (missing := without_wheels(python, machine))
]
print("\n".join(gaps) or f"Wheels exist for all {len(PYTHONS) * len(MACHINES)} kinds of machine.")
sys.exit(bool(gaps))
