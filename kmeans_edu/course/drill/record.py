"""What a learner has practised, and which lessons they have reached."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from kmeans_edu.course import catalog
from kmeans_edu.course.workspace.originals import ROOT

LINE = re.compile(r"^(\S+ (\w+) \d+ (right|wrong))\r?$", re.M)  # When, question, seed, result.


class Record:
    """A line for each first try. Lines are only ever added, so notebooks can share the file."""

    def __init__(self, course: Path) -> None:
        self.path = course.resolve() / ".practice.log"
        self._lines: set[tuple[str, str, str]] = set()
        self.tries()

    def tries(self) -> dict[str, list[bool]]:
        """For each question that has been tried, whether each try was right, oldest first."""
        self._lines |= set(LINE.findall(_text(self.path)))
        tries: dict[str, list[bool]] = {}
        for _, name, result in sorted(self._lines):
            if name in catalog.every_file():
                tries.setdefault(name, []).append(result == "right")
        return tries

    def missed(self) -> list[str]:
        """The questions whose last try was wrong."""
        return [name for name, tries in self.tries().items() if not tries[-1]]

    def summary(self, lesson: str) -> str:
        """A line for `progress`, or "" if the lesson has not been practised."""
        names = [name for name in catalog.every_file() if catalog.lesson_of(name) == lesson]
        tries = [right for name, each in self.tries().items() if name in names for right in each]
        missed = ", ".join(name for name in self.missed() if name in names)
        score = f"practice: {sum(tries)} of {len(tries)} right at the first try" if tries else ""
        return f"{score}; to come back: {missed}" if missed else score

    def add(self, name: str, seed: int, right: bool) -> str:
        """Note a try, and give its line, for `save`."""
        result = "right" if right else "wrong"
        line = f"{datetime.now(UTC).isoformat(timespec='microseconds')} {name} {seed} {result}"
        self._lines.add((line, name, result))
        return line

    def save(self, line: str) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            file.write(f"{line}\n")


def begun(course: Path) -> set[str]:
    """The lessons whose saved exercise notebook has been run, or has an answer in it."""
    found = set()
    for lesson in catalog.lesson_names():
        path, original = (top / "exercises" / f"{lesson}.ipynb" for top in (course, ROOT))
        stubs = {cell["id"]: "".join(cell["source"]) for cell in _cells(original)}
        worked_in = any(
            cell.get("execution_count")
            or (source := "".join(cell.get("source", ""))) != stubs.get(cell.get("id"), source)
            for cell in _cells(path)
            if cell.get("execution_count") or str(cell.get("id")).endswith("-answer")
        )
        # The website has no originals, and brings only the notebooks that have been begun.
        if worked_in or (path.exists() and not stubs):
            found.add(lesson)
    return found


def _cells(notebook: Path) -> list[dict[str, Any]]:
    try:
        return [dict(cell) for cell in json.loads(_text(notebook))["cells"]]
    except (ValueError, KeyError, TypeError):  # `progress` says what is wrong with it.
        return []


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
