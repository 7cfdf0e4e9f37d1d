"""Everyone graded into a results folder so far, so that a late notebook joins its class."""

import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from kmeans_edu.classroom.assigning.assignment import Assignment
from kmeans_edu.classroom.grading.scoring import MISSING, UNGRADED, Record, Result
from kmeans_edu.classroom.grading.submissions import Submission


@dataclass(frozen=True)
class Entry:
    submission: Submission
    source: str  # The download, folder or notebook that `grade` was given.
    record: Record
    rules: str  # What it was judged by.

    @property
    def identity(self) -> tuple[str, str]:
        return self.submission.name, self.submission.id

    def stored(self) -> dict[str, Any]:
        return asdict(replace(self, submission=replace(self.submission, files=[])))


def restored(stored: dict[str, Any]) -> Entry:
    results = {name: Result(**each) for name, each in stored["record"]["results"].items()}
    record = Record(**stored["record"] | {"results": results})
    return Entry(Submission(**stored["submission"]), stored["source"], record, stored["rules"])


def rules_of(assignment: Assignment) -> str:
    own = [sheet.private for sheet in assignment.sheets if sheet.own]
    return hashlib.sha256(repr((assignment.seed, assignment.personal, own)).encode()).hexdigest()


def merged(
    assignment: Assignment, earlier: Sequence[Entry], new: Sequence[Entry], struck: Collection[str]
) -> tuple[list[Entry], list[str], bool]:
    """The class, what to tell the instructor, and whether anyone's earlier work has gone.

    `struck` are those whose rows were deleted from grades.csv.
    """
    source, arrived = new[0].source, {entry.identity for entry in new}
    # A class that is read again has lost whoever is missing. A reused late.zip has not.
    again = any(old.source == source and old.identity in arrived for old in earlier)
    absent = [old for old in earlier if old.identity not in arrived]
    gone = [o for o in absent if o.submission.student in struck or (again and o.source == source)]
    kept = [usable(assignment, old) for old in absent if old not in gone]
    former = {old.identity: usable(assignment, old) for old in earlier}
    entries, changed = kept.copy(), []
    for entry in new:
        if old := former.get(entry.identity):
            entry = _completed(assignment, entry, old)
            if old.source != source and old.record.results != entry.record.results:
                changed.append(entry)
        entries.append(entry)
    remarks = [f"Kept from earlier runs: {len(kept)} student(s)."] if kept else []
    for heading, some in [("Taken off the list", gone), ("Earlier work is replaced", changed)]:
        if some:
            remarks.append(f"{heading}: {', '.join(each.submission.student for each in some)}")
    return _named_apart(entries), remarks, bool(gone or changed)


def usable(assignment: Assignment, entry: Entry) -> Entry:
    """An old record says nothing of an exercise that is new, or has changed since."""
    same = entry.rules == rules_of(assignment)
    results = {
        task.name: entry.record.results[task.name]
        for task in assignment.tasks
        if task.name in entry.record.results and (same or task.written)
    }
    if len(results) == len(assignment.tasks):
        return entry
    unknown = {task.name: Result(UNGRADED) for task in assignment.tasks}
    note = "the assignment has changed since this was graded: grade it again"
    return replace(entry, record=Record(unknown | results, [note]))


def _completed(assignment: Assignment, new: Entry, old: Entry) -> Entry:
    """One late notebook leaves the student's other notebooks as they were."""
    results, notes = dict(new.record.results), list(new.record.notes)
    for sheet in assignment.sheets:
        names = [task.name for task in assignment.tasks_of(sheet)]
        missing, kept = f"{MISSING} {sheet.name}", f"{sheet.name} is from an earlier run"
        elsewhere = old.source != new.source and missing not in old.record.notes
        if missing in notes and (elsewhere or kept in old.record.notes):
            results |= {name: old.record.results[name] for name in names}
            notes[notes.index(missing)] = kept
            if any(results[name].status == UNGRADED for name in names):
                notes += [note for note in old.record.notes if note not in notes]
    return replace(new, record=replace(new.record, results=results, notes=notes))


def _named_apart(entries: list[Entry]) -> list[Entry]:
    namesakes = Counter(entry.submission.name for entry in entries)
    for who in (entry.submission for entry in entries):
        if who.id and namesakes[who.name] > 1:
            who.student = f"{who.name} ({who.id})"
    return sorted(entries, key=lambda e: (e.submission.student.casefold(), e.submission.student))
