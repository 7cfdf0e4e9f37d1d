"""Use the built site in a browser: read every page, drive every widget and solve every exercise.

uv run --group site python docs/website/visit.py          # pytest's options work, such as -k 04
"""

import sys
from pathlib import Path

import pytest

VISITS = Path(__file__).with_name("visits")

if __name__ == "__main__":
    sys.exit(pytest.main(["-c", str(VISITS / "pytest.ini"), str(VISITS), *sys.argv[1:]]))
