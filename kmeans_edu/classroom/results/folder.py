"""The results folder. What we did not write there, or has changed since, is never lost."""

import hashlib
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from kmeans_edu.classroom.assigning.assignment import ADJUSTMENTS, COLUMNS, Assignment
from kmeans_edu.classroom.results.adjustments import Adjustments
from kmeans_edu.classroom.results.grades import SCORE
from kmeans_edu.classroom.results.roster import Entry, restored
from kmeans_edu.classroom.spreadsheets import as_csv, number_in, table_in
from kmeans_edu.data.writing import encodable, write_atomically

GRADES, GRADEBOOK, ASIDE = "grades.csv", "gradebook.csv", "kept"
MEMORY, FINISHED = ".class.json", ".finished"
PAGES = ("feedback/*.html", "class.html", "written.html")


class ResultsFolder:
    def __init__(self, path: Path, assignment: Assignment) -> None:
        self.path, self.whose = path, [assignment.title, _digest(str(assignment.seed).encode())]
        memory = self._memory()
        if not set(memory.get("whose", self.whose)) & set(self.whose):
            raise ValueError(f"{path} holds the results of {memory['whose'][0]}. Choose another.")
        self.roster = [restored(entry) for entry in memory.get("roster", [])]
        self.written: dict[str, str] = memory.get("written", {})
        self.now = self._grades_now()
        if self.now and not memory:  # Version 0.1.0 kept no list of its pages.
            pages = (page for pattern in PAGES for page in path.glob(pattern))
            self.written = {p.relative_to(path).as_posix(): _digest(p.read_bytes()) for p in pages}
        header, *rows = memory.get("table", [[]])
        self.then = {encodable(row[0]).strip(): dict(zip(header, row)) for row in rows}

    @property
    def struck(self) -> set[str]:
        """The students whose rows have been deleted from grades.csv."""
        return self.then.keys() - self.now.keys() if self.now else set()

    def refuse_to_lose(self, students: Collection[str], adjustments: Adjustments) -> None:
        """Stop if grades.csv holds a student or a score that writing it afresh would drop."""
        known = {encodable(student).strip() for student in students} | self.then.keys()
        if strangers := [student for student in self.now if student not in known]:
            raise ValueError(
                f"{self.path / GRADES} has {len(strangers)} student(s), such as {strangers[0]!r}, "
                "whose work is not here and is not on record. Grade the whole class once, or "
                "delete their rows, or choose another folder with --out."
            )
        if edits := list(self._edits(adjustments)):
            raise ValueError(
                f"Scores in {self.path / GRADES} have been edited. To keep them, add these rows to "
                f"the assignment's {ADJUSTMENTS}. To undo them, delete {GRADES}.\n"
                + as_csv(edits).lstrip("\ufeff").replace("\r", "").rstrip()
            )

    def keep_grades(self) -> None:
        """Have `write` set grades.csv aside, as if it were the instructor's."""
        self.written.pop(GRADES, None)

    def write(
        self, roster: Sequence[Entry], table: list[list[str]], files: Mapping[str, str | bytes]
    ) -> list[str]:
        """Write these, and remove the rest of an earlier run's. Returns what to tell the user."""
        contents = {
            name: encodable(content).encode() if isinstance(content, str) else content
            for name, content in {GRADES: as_csv(table), **files}.items()
        }
        remarks = []
        # Only --gradebook renews this one, and it may be what the instructor gives for that.
        uploaded = {GRADEBOOK: self.written[GRADEBOOK]} if GRADEBOOK in self.written else {}
        # The stale ones go first, since Ada.html may be the same file as ada.html.
        for name in [*sorted(self.written.keys() - contents.keys() - {GRADEBOOK}), *contents]:
            path, content = self.path / name, contents.get(name)
            if path.exists():
                if (present := path.read_bytes()) == content:
                    continue
                if _digest(present) != self.written.get(name):
                    remarks.append(f"The earlier {name} is kept as {self._aside(name)}")
            if content is None:
                path.unlink(missing_ok=True)
            else:
                write_atomically(path, content)
        written = uploaded | {name: _digest(content) for name, content in contents.items()}
        self.remember(roster, table=table, written=written)
        return remarks

    def remember(self, roster: Sequence[Entry], **changes: object) -> None:
        changes |= {"whose": self.whose, "roster": [entry.stored() for entry in roster]}
        write_atomically(self.path / MEMORY, json.dumps(self._memory() | changes))

    def _memory(self) -> dict[str, Any]:
        path = self.path / MEMORY
        try:
            return json.loads(path.read_bytes()) if path.exists() else {}
        except ValueError:
            raise ValueError(f"{path} is damaged. Delete it, and grade the whole class.") from None

    def _grades_now(self) -> dict[str, dict[str, str]]:
        if not (path := self.path / GRADES).exists():
            return {}
        try:
            table = table_in(path, COLUMNS[:4])
        except ValueError:
            raise ValueError(
                f"{path} is not as `grade` writes it, and would be lost. Move it, or choose "
                "another folder with --out."
            ) from None
        return {cells["student"]: cells for _, cells in table.entries() if cells["student"]}

    def _edits(self, adjustments: Adjustments) -> Iterator[list[str]]:
        """As rows for adjustments.csv, less those that are there already."""
        for student in self.now:
            then, now = self.then.get(student, {}), self.now[student]
            edited = {
                name: now[name.lower()]
                for name in then
                if (name == SCORE or name not in COLUMNS)
                and now.get(name.lower())
                and number_in(now[name.lower()]) != number_in(then[name])
            }
            moves = [_number(cell) - _number(then[name]) for name, cell in edited.items()]
            if SCORE in edited and abs(sum(moves[1:]) - moves[0]) < 1e-3:
                del edited[SCORE]  # It only follows its exercises.
            for name, cell in edited.items():
                said = adjustments.get(student, {}).get(name)
                if not said or said.points == number_in(then[name]):
                    yield [student, "total" if name == SCORE else name, cell, ""]

    def _aside(self, name: str) -> Path:
        path = self.path / ASIDE / name
        free = next(p for i in count(1) if not (p := path.with_stem(f"{path.stem}-{i}")).exists())
        write_atomically(free, (self.path / name).read_bytes())
        return free


def _number(cell: str) -> float:
    return number_in(cell) or 0


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
