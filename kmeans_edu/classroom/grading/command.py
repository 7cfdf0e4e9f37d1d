"""From submissions to a folder of results."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from kmeans_edu.classroom.assigning.assignment import ADJUSTMENTS, Assignment, read_assignment
from kmeans_edu.classroom.grading.batch import score_all, usable_cores
from kmeans_edu.classroom.grading.scoring import Record
from kmeans_edu.classroom.grading.submissions import Submission, submissions_in
from kmeans_edu.classroom.marking.notebooks import keep_notebooks
from kmeans_edu.classroom.platforms.recognising import read_gradebook
from kmeans_edu.classroom.platforms.returning import feedback_zips
from kmeans_edu.classroom.results.adjustments import read_adjustments
from kmeans_edu.classroom.results.copies import copies
from kmeans_edu.classroom.results.folder import FINISHED, GRADEBOOK, ResultsFolder
from kmeans_edu.classroom.results.grades import GRADED, Grade, grades_table
from kmeans_edu.classroom.results.identities import read_logins, vetted
from kmeans_edu.classroom.results.marks import MarkSheet, changing_marks, written_answers
from kmeans_edu.classroom.results.pages import page_names, pages
from kmeans_edu.classroom.results.roster import SameName, arrived, merged
from kmeans_edu.classroom.sandbox.bubblewrap import Sandbox
from kmeans_edu.course.running.worker import Runner, Worker

MOST_WORKERS = 8  # Beyond this, judging outside the sandboxes sets the pace.


@dataclass(frozen=True)
class Graded:
    grades: Sequence[Grade]
    remarks: Sequence[str]  # What the instructor should know about this run.
    gradebook: Path | None = None
    feedback_zips: Sequence[Path] = ()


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
    whose: Path | None = None,
    replacing: bool = False,
) -> Graded:
    # Written answers are always collected, so that any later run can count them.
    whole = read_assignment(folder)
    assignment = whole if written else whole.without_written()
    if out.resolve() == source.resolve():
        raise ValueError("The results need a folder of their own, apart from the submissions.")
    if (out / ADJUSTMENTS).exists() and out.resolve() != folder.resolve():
        raise ValueError(f"{out / ADJUSTMENTS} would not be read there. Move it to {folder}.")
    # What can be refused is refused now, and not after the wait.
    upgrading = not ResultsFolder(out, whole).roster
    MarkSheet(out, whole).refuse_unclear(upgrading)
    logins = read_logins(folder) if whole.personal else []
    if gradebook:
        book = read_gradebook(gradebook, assignment.title, assignment.max_score, column)
    ours = [out, folder, *filter(None, [gradebook])]
    with submissions_in(source, whole.sheets, folder, ours, whose) as submissions:
        records = _records(whole, submissions, [source, *ours], out, sandbox, workers)
        origin = os.path.relpath(source.resolve(), out.resolve())
        new = [arrived(whole, who, origin, record) for who, record in zip(submissions, records)]
        results = ResultsFolder(out, whole)  # Afresh, like the marks: it may have changed since.
        try:
            roster, remarks, displaced = merged(
                whole, results.roster, new, results.struck, replacing
            )
        except SameName as doubt:
            results.remember(doubt.roster)
            raise
        keep_notebooks(out, whole, roster, origin)
    students = [entry.submission for entry in roster]
    adjustments = read_adjustments(folder, whole, students)
    results.refuse_to_lose([who.student for who in students], adjustments)
    with changing_marks(out, whole) as sheet:
        asked = whole if sheet.marks else assignment  # A sheet that is there is kept up to date.
        answers = [written_answers(asked, each.submission, each.record) for each in roster]
        remarks += sheet.add([answer for own in answers for answer in own], upgrading)
    accepted, queries = vetted(roster, logins, book if gradebook else None)
    matches = copies(assignment, {entry.submission.student: entry.record for entry in roster})
    remarks += queries
    if matches:
        remarks.append(f"Work to compare, on the class page: {len(matches)} close match(es).")
    grades = [
        Grade(
            assignment,
            entry.submission,
            accepted[entry.submission.student],
            {answer.task.name: sheet.of(answer) for answer in own},
            adjustments.get(entry.submission.student, {}),
        )
        for entry, own in zip(roster, answers)
    ]
    made = pages(assignment, grades, matches, queries)
    names = page_names([who.student for who in students])
    zips, left_out = feedback_zips(
        [(who, made[f"feedback/{names[who.student]}"]) for who in students]
    )
    short = [entry.submission.student for entry in roster if entry.record.missing]
    blank = [entry.submission.student for entry in roster if entry.record.is_blank]
    for heading, some in [
        ("A notebook was not handed in, and earns 0", short),
        ("Nothing is attempted, so it may be the wrong file", blank),
        ("To return by hand, as no zip can", left_out),
    ]:
        remarks += [f"{heading}: {', '.join(some)}"] * bool(some)
    files: dict[str, str | bytes] = {**made, **zips}
    if gradebook:
        finals = [
            (each.submission, each.score if each.status == GRADED else None) for each in grades
        ]
        remarks += book.fill(finals, assignment.max_score)
        files[GRADEBOOK] = book.text()
    if displaced:  # It may have been a namesake's, or have been left out by accident.
        results.keep_grades()
    remarks += results.write(roster, grades_table(assignment, grades), files)
    return Graded(grades, remarks, gradebook and out / GRADEBOOK, [out / name for name in zips])


def _records(
    assignment: Assignment,
    submissions: Sequence[Submission],
    private: Sequence[Path],
    out: Path,
    sandbox: bool,
    workers: int | None,
) -> list[Record]:
    count = min(workers or min(usable_cores(), MOST_WORKERS), len(submissions))
    runners: list[Runner] = [
        Sandbox(assignment.limits, private) if sandbox else Worker() for _ in range(count)
    ]
    with ExitStack() as stack:
        for runner in runners:
            stack.enter_context(closing(runner))
        for step in (Sandbox.start, Sandbox.wait_until_ready):
            for runner in runners:
                if isinstance(runner, Sandbox):
                    step(runner)
        return score_all(assignment, submissions, runners, out / FINISHED)
