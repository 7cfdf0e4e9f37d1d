"""From submissions to a folder of results."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from kmeans_edu.classroom.assigning.assignment import read_assignment
from kmeans_edu.classroom.grading.batch import score_all, usable_cores
from kmeans_edu.classroom.grading.submissions import submissions_in
from kmeans_edu.classroom.results.grades import Grade, grades_table
from kmeans_edu.classroom.results.marks import MarkSheet
from kmeans_edu.classroom.results.pages import write_pages
from kmeans_edu.classroom.sandbox.bubblewrap import Sandbox
from kmeans_edu.course.running.worker import Runner, Worker
from kmeans_edu.data.writing import write_atomically

MOST_WORKERS = 8  # Beyond this, judging outside the sandboxes sets the pace.


@dataclass(frozen=True)
class Graded:
    grades: Sequence[Grade]
    gradebook: Path | None = None
    unplaced: Sequence[str] = ()  # Students for whom the gradebook has no one row.


def grade(
    folder: Path,
    source: Path,
    out: Path,
    *,
    gradebook: Path | None = None,
    column: str | None = None,
    sandbox: bool = True,
    written: bool = True,
    workers: int | None = None,
) -> Graded:
    assignment = read_assignment(folder)
    if not written:
        assignment = assignment.without_written()
    if out.resolve() == source.resolve():
        raise ValueError("The results need a folder of their own, apart from the submissions.")
    # Bad marks or a bad gradebook are refused now, and not after the wait.
    MarkSheet(out / "marks.csv", assignment)
    if gradebook:
        from kmeans_edu.classroom.platforms.recognising import read_gradebook

        book = read_gradebook(gradebook, assignment.title, assignment.max_score, column)
    notebooks = [sheet.name for sheet in assignment.sheets]
    ours = [out, folder, *filter(None, [gradebook])]
    with submissions_in(source, notebooks, ours) as submissions, ExitStack() as stack:
        count = min(workers or min(usable_cores(), MOST_WORKERS), len(submissions))
        runners: list[Runner] = [
            Sandbox(assignment.limits, [source, *ours]) if sandbox else Worker()
            for _ in range(count)
        ]
        for runner in runners:
            stack.enter_context(closing(runner))
        for step in (Sandbox.start, Sandbox.wait_until_ready):
            for runner in runners:
                if isinstance(runner, Sandbox):
                    step(runner)
        records = score_all(assignment, submissions, runners, out / ".finished")
    sheet = MarkSheet(out / "marks.csv", assignment)  # Afresh: it may have been saved meanwhile.
    sheet.add(submissions, records)
    grades = [
        Grade(assignment, submission, record, sheet.marks_of(submission, record))
        for submission, record in zip(submissions, records)
    ]
    write_atomically(out / "grades.csv", grades_table(assignment, grades))
    write_pages(assignment, grades, out)
    if not gradebook:
        return Graded(grades)
    unplaced = book.fill(grades)
    write_atomically(out / "gradebook.csv", book.text())
    return Graded(grades, out / "gradebook.csv", unplaced)
