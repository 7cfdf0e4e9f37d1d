"""Print the tables of docs/performance.md, or run one benchmark: python -m benchmarks [NAME ...]"""

import os
import platform
import subprocess
import sys
from importlib.metadata import version

LIBRARY = ["lloyd", "default_fit", "embeddings", "lesson_size", "parts", "scaling", "relatives"]


def run(name: str, *arguments: str) -> int:
    """In a process of its own, so that no benchmark inherits another's imports or threads."""
    return subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments]).returncode


if __name__ == "__main__":
    if sys.argv[1:2] in (["-h"], ["--help"]):
        sys.exit(__doc__)
    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "scikit-learn"))
    machine = f"{os.cpu_count()} {platform.machine()} cores, {platform.system()}"
    print(f"{machine}, Python {platform.python_version()}, {versions}.", flush=True)
    sys.exit(run(*sys.argv[1:]) if sys.argv[1:] else any([run(name) for name in LIBRARY]))  # noqa: C419
