"""marks.csv, where written answers are marked. Rows are added to it, and never lost."""

import hashlib
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from filelock import FileLock

from kmeans_edu.classroom.assigning.assignment import Assignment, Task
from kmeans_edu.classroom.grading.scoring import Record
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.classroom.platforms.gradebook import simplified
from kmeans_edu.classroom.results.grades import Mark
from kmeans_edu.classroom.spreadsheets import Table, figure, number_in, table_in
from kmeans_edu.data.writing import encodable

FILE = "marks.csv"
HEADER = ["exercise", "student", "mark", "out_of", "missed", "comment", "answer", "key"]


@dataclass(frozen=True)
class Answer:
    task: Task
    submission: Submission
    text: str

    @property
    def key(self) -> str:
        """It stands for a student and the very words marked: new words need a new mark."""
        who, words = self.submission, " ".join(self.text.split())
        identity = encodable(repr((who.name, who.id, self.task.name, words)))
        return "k" + hashlib.sha256(identity.encode()).hexdigest()[:16]  # No spreadsheet's number.


def written_answers(assignment: Assignment, submission: Submission, record: Record) -> list[Answer]:
    texts = ((task, record.results[task.name].text) for task in assignment.tasks if task.written)
    return [Answer(task, submission, text) for task, text in texts if text]


@contextmanager
def changing_marks(out: Path, assignment: Assignment) -> Iterator["MarkSheet"]:
    """The sheet as it is now, held against other markers until the block ends."""
    out.mkdir(parents=True, exist_ok=True)
    with FileLock(out / f".{FILE}.lock", timeout=30):
        yield MarkSheet(out, assignment)


class MarkSheet:
    def __init__(self, out: Path, assignment: Assignment) -> None:
        self.tasks = {task.name: task for task in assignment.tasks}
        self.marks: dict[str, Mark] = {}
        self.places: dict[str, list[int]] = {}  # Two markers' copies may have been pasted together.
        self.table = Table(out / FILE, [HEADER.copy()])
        if self.table.path.exists():
            self.table = table_in(self.table.path, ["exercise", "mark", "key"])
        for index, cells in self.table.entries():
            try:
                self._read(index, dict.fromkeys(HEADER, "") | cells)
            except ValueError as error:
                raise self.table.fault(index, str(error)) from None

    def of(self, answer: Answer) -> Mark:
        return self.marks.get(answer.key, Mark())

    def refuse_unclear(self, upgrading: bool) -> None:
        """Version 0.1.0 took a mark to be out of the day's points, whatever its row said."""
        for index, cells in self.table.entries() if upgrading else ():
            task, most = self.tasks.get(cells["exercise"]), number_in(cells.get("out_of", ""))
            if task and number_in(cells["mark"]) and most and most != round(task.points, 4):
                points = figure(task.points)
                raise self.table.fault(
                    index,
                    f"is out of {figure(most)}, but `{task.name}` now has {points} points. Set "
                    f"`out_of` to {points} in its rows, and scale any mark that needs it.",
                )

    def add(self, answers: Sequence[Answer], upgrading: bool = False) -> list[str]:
        """A row for each new answer, out of today's points. Returns what to tell the instructor."""
        before, again = [row.copy() for row in self.table.rows], []
        marked = {
            (cells.get("student"), cells["exercise"]): (index, cells)
            for index, cells in self.table.entries()
            if cells["mark"] and cells["key"] in self.marks
        }
        for answer in sorted(answers, key=lambda answer: list(self.tasks).index(answer.task.name)):
            if self.of(answer).share is not None:
                continue
            if earlier := marked.get((answer.submission.student, answer.task.name)):
                index, cells = earlier
                if upgrading and _same_words(cells.get("answer", ""), answer.text):
                    self.table.enter(index, {"answer": answer.text, "key": answer.key})
                    self.marks[answer.key] = self.marks[cells["key"]]
                    continue
                again.append(f"{cells['student']} ({cells['exercise']} had {cells['mark']})")
            self._write(answer, out_of=figure(answer.task.points))
        if self.table.rows != before:
            self.table.save()
        return [f"To mark again, as the words differ: {', '.join(again)}"] * bool(again)

    def give(self, answer: Answer, mark: Mark) -> None:
        assert mark.share is not None
        self._write(
            answer,
            mark=figure(mark.share * answer.task.points),
            out_of=figure(answer.task.points),
            missed=" ".join(map(str, mark.missed)),
            comment=mark.comment,
        )
        self.table.save()
        self.marks[answer.key] = mark

    def _write(self, answer: Answer, **cells: str) -> None:
        if answer.key not in self.places:
            who, task = answer.submission.student, answer.task.name
            row = {"exercise": task, "student": who, "answer": answer.text, "key": answer.key}
            self.places[answer.key] = [self.table.enter(None, row)]
        for index in self.places[answer.key]:
            self.table.enter(index, cells)

    def _read(self, index: int, cells: dict[str, str]) -> None:
        key, task = cells["key"].lower(), self.tasks.get(cells["exercise"].lower())
        task = self.tasks.get(cells["exercise"], task)
        if cells["mark"] and not re.fullmatch("k[0-9a-f]{16}", key):
            raise ValueError("has a mark, but no key to say which answer it is for.")
        self.places.setdefault(key, []).append(index)
        if not task:  # It has been dropped from the assignment, and may come back.
            return
        mark = Mark(_share(cells, task), cells["comment"], _missed(cells["missed"], task))
        earlier = self.marks.get(key, mark)
        shares = [each.share for each in (earlier, mark) if each.share is not None]
        if shares and not math.isclose(shares[0], shares[-1], abs_tol=1e-4):
            raise ValueError("gives a second, different mark to the same answer.")
        kept = earlier if mark.share is None else mark
        self.marks[key] = replace(kept, comment=kept.comment or earlier.comment or mark.comment)


def _same_words(marked: str, text: str) -> bool:
    """Version 0.1.0 showed a string as Python does: with its {} filled in, and \\f a form feed."""
    pieces = re.split(r"\{[^{}]*\}", re.sub(r"\\[abfnrtv]", "", text))
    return fnmatchcase(simplified(marked), "*".join(map(simplified, pieces)))


def _share(cells: dict[str, str], task: Task) -> float | None:
    if not cells["mark"]:
        return None
    mark, most = number_in(cells["mark"]), number_in(cells["out_of"] or str(task.points))
    if most is None or not 0 <= most < math.inf:
        raise ValueError(f"is out of {cells['out_of']!r}. Give a number.")
    if mark is None or not 0 <= mark <= most:
        advice = f"Give a number from 0 to {figure(most)}"
        if most != task.points:
            advice += f", or change its `out_of` to {figure(task.points)}"
        raise ValueError(f"has the mark {cells['mark']!r}. {advice}.")
    return mark / most if most else None


def _missed(cell: str, task: Task) -> tuple[int, ...]:
    lines = [int(number) for number in re.findall(r"\d+", re.sub(r"[.,]0+$", "", cell))]
    if (cell and not lines) or not all(1 <= line <= len(task.rubric) for line in lines):
        raise ValueError(
            f"has {cell!r} under `missed`. Give the rubric's lines, from 1 to {len(task.rubric)}."
        )
    return tuple(sorted(set(lines)))
