"""marks.csv, where an instructor marks written answers. Rows are added to it, and never lost."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from kmeans_edu.classroom.assigning.assignment import Assignment, Task
from kmeans_edu.classroom.grading.scoring import Record
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.classroom.results.grades import Mark
from kmeans_edu.classroom.spreadsheets import as_csv, encodable, figure, number_in, sheet_in
from kmeans_edu.data.writing import write_atomically

HEADER = ["exercise", "student", "mark", "out_of", "comment", "answer", "key"]


class MarkSheet:
    """A row's key stands for a student and the very words marked: new words need a new mark."""

    def __init__(self, path: Path, assignment: Assignment) -> None:
        self.path, self.assignment = path, assignment
        self.rows, self.separator, self.columns = [HEADER], ",", HEADER
        self.marks: dict[str, Mark] = {}
        if path.exists():
            self._read()

    def marks_of(self, submission: Submission, record: Record) -> dict[str, Mark]:
        return {
            task.name: self.marks.get(_key(task, submission, record), Mark())
            for task in self.assignment.tasks
            if task.written
        }

    def add(self, submissions: Sequence[Submission], records: Sequence[Record]) -> None:
        new = []
        for task in self.assignment.tasks:
            for submission, record in zip(submissions, records):
                text, key = record.results[task.name].text, _key(task, submission, record)
                if text and key not in self.marks:
                    cells = [task.name, submission.student, "", figure(task.points), "", text, key]
                    new.append([dict(zip(HEADER, cells)).get(name, "") for name in self.columns])
        if new:
            write_atomically(self.path, as_csv(self.rows + new, self.separator))

    def _read(self) -> None:
        from kmeans_edu.data.reading.delimited import SEPARATORS

        # The header decides the separator, since the prose beneath it could suggest any.
        for separator in SEPARATORS:
            table = sheet_in(self.path, separator)
            with suppress(ValueError):
                if any(map(_is_header, islice(table.rows(), 20))):
                    break
        else:
            raise ValueError(f"{self.path} needs its columns `exercise`, `mark` and `key` back.")
        self.rows, self.separator = list(table.rows()), separator
        top = [_is_header(row) for row in self.rows].index(True)
        self.columns = [cell.strip().lower() for cell in self.rows[top]]
        for number, row in enumerate(self.rows[top + 1 :], top + 2):
            cells = dict.fromkeys(HEADER, "") | dict(zip(self.columns, map(str.strip, row)))
            try:
                self._enter(cells)
            except ValueError as error:
                raise ValueError(f"Row {number} of {self.path} {error}") from None

    def _enter(self, cells: dict[str, str]) -> None:
        task = next((t for t in self.assignment.tasks if t.name == cells["exercise"]), None)
        mark, key = Mark(number_in(cells["mark"]), cells["comment"]), cells["key"]
        if cells["mark"] and task:
            if mark.points is None or not 0 <= mark.points <= task.points:
                most = figure(task.points)
                raise ValueError(f"has the mark {cells['mark']!r}. Give a number from 0 to {most}.")
            if not key:
                raise ValueError("has a mark, but no key to say which answer it is for.")
        earlier = self.marks.get(key, mark)
        if key and None not in (earlier.points, mark.points) and earlier.points != mark.points:
            raise ValueError("gives a second, different mark to the same answer.")
        self.marks[key] = earlier if mark.points is None else mark


def _is_header(row: list[str]) -> bool:
    return {"exercise", "mark", "key"} <= {cell.strip().lower() for cell in row}


def _key(task: Task, submission: Submission, record: Record) -> str:
    words = " ".join(record.results[task.name].text.split())
    identity = encodable(repr((submission.name, submission.id, task.name, words)))
    return "k" + hashlib.sha256(identity.encode()).hexdigest()[:16]  # No spreadsheet's number.
