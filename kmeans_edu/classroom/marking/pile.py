"""The written answers in the order they are marked, and a marker's place among them."""

from collections import Counter
from pathlib import Path

from kmeans_edu.classroom.assigning.assignment import read_assignment
from kmeans_edu.classroom.results.folder import ResultsFolder
from kmeans_edu.classroom.results.grades import Mark
from kmeans_edu.classroom.results.marks import Answer, MarkSheet, changing_marks, written_answers
from kmeans_edu.classroom.results.roster import usable


class Pile:
    """Question by question, and within each by key, which is no order that names could give."""

    def __init__(self, folder: Path, out: Path) -> None:
        self.out, self.assignment = out, read_assignment(folder)
        roster = [usable(self.assignment, e) for e in ResultsFolder(out, self.assignment).roster]
        if not roster:
            raise ValueError(f"There is nothing to mark in {out}. Run `kmeans-edu grade` first.")
        tasks = list(self.assignment.tasks)
        self.everything = sorted(
            (a for e in roster for a in written_answers(self.assignment, e.submission, e.record)),
            key=lambda answer: (tasks.index(answer.task), answer.key),
        )
        if not self.everything:
            raise ValueError("Nobody has written an answer, so there is nothing to mark.")
        self.take(0, 1)

    def take(self, part: int, parts: int) -> None:
        """Keep to one part of the answers. Every marker's copy divides them alike."""
        self.answers = [a for a in self.everything if int(a.key[1:], 16) % parts == part]
        self.sheet = MarkSheet(self.out, self.assignment)
        self.place = -1
        self._onward()

    @property
    def answer(self) -> Answer | None:
        """None, past the last."""
        return self.answers[self.place] if self.place < len(self.answers) else None

    @property
    def unmarked(self) -> list[int]:
        return [i for i, each in enumerate(self.answers) if self.sheet.of(each).share is None]

    def comments(self, answer: Answer) -> list[str]:
        """Those that any marker has made on this question, commonest first."""
        said = Counter(self.sheet.of(a).comment for a in self.everything if a.task is answer.task)
        return [comment for comment, _ in said.most_common() if comment]

    def move(self, step: int) -> None:
        self.sheet = MarkSheet(self.out, self.assignment)
        self.place = min(max(self.place + step, 0), len(self.answers))

    def give(self, mark: Mark) -> None:
        """Save a mark for the answer in view, and go to the next that has none."""
        answer = self.answers[self.place]
        with changing_marks(self.out, self.assignment) as sheet:
            seen, self.sheet = self.sheet.of(answer), sheet
            if sheet.of(answer) not in (seen, mark):
                raise Overtaken
            try:
                sheet.give(answer, mark)
            finally:
                self.sheet = MarkSheet(self.out, self.assignment)  # As rounded and saved.
        self._onward()

    def _onward(self) -> None:
        left = self.unmarked
        self.place = next((i for i in left if i > self.place), min(left, default=len(self.answers)))


class Overtaken(Exception):
    """Another marker saved a mark for this answer while it was in view."""
