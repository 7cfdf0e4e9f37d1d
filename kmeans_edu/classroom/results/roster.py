"""Everyone graded into a results folder so far, so that a late notebook joins its class."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from kmeans_edu.classroom.assigning.assignment import Assignment
from kmeans_edu.classroom.grading.scoring import UNGRADED, Record, Result
from kmeans_edu.classroom.grading.submissions import Submission, student_names
from kmeans_edu.classroom.platforms.gradebook import simplified
from kmeans_edu.classroom.results.authorship import is_revision


@dataclass(frozen=True)
class Entry:
    submission: Submission
    source: str  # The download, folder or notebook that `grade` was given.
    record: Record
    rules: str  # What it was judged by.
    # For each lesson, the source and digest of everything handed in. The last one counts.
    history: dict[str, list[list[str]]] = field(default_factory=dict)

    @property
    def identity(self) -> tuple[str, str]:
        return self.submission.name, self.submission.id

    def stored(self) -> dict[str, Any]:
        return asdict(replace(self, submission=replace(self.submission, files=[])))


class SameName(ValueError):
    """New work may be a namesake's. `roster` is the earlier class, to be remembered."""

    def __init__(self, doubted: Sequence[Entry], earlier: Sequence[Entry]) -> None:
        super().__init__(
            f"Other work has been graded under the same name: {_students(doubted)}. No grade is "
            "changed yet. For another student, rename the new file or folder, and both will count. "
            "If it is the same student, and this work should count, add --replace."
        )
        self.roster = list({entry.identity: entry for entry in (*earlier, *doubted)}.values())


def restored(stored: dict[str, Any]) -> Entry:
    who, record = Submission(**stored["submission"]), Record.restored(stored["record"])
    return Entry(who, stored["source"], record, stored["rules"], stored["history"])


def arrived(assignment: Assignment, who: Submission, source: str, record: Record) -> Entry:
    history = {lesson: [[source, digest]] for lesson, digest in record.digests.items()}
    return Entry(who, source, record, rules_of(assignment), history)


def rules_of(assignment: Assignment) -> str:
    own = [sheet.private for sheet in assignment.sheets if sheet.own]
    return hashlib.sha256(repr((assignment.seed, assignment.personal, own)).encode()).hexdigest()


def merged(
    assignment: Assignment,
    earlier: Sequence[Entry],
    new: Sequence[Entry],
    struck: Collection[str],
    replacing: bool = False,
) -> tuple[list[Entry], list[str], bool]:
    """The class, what to tell the instructor, and whether anyone's earlier work has gone.

    `struck` are those whose rows were deleted from grades.csv. `replacing` is the instructor's
    word that a name which is known already is the same student's, and that this work counts.
    """
    source, present = new[0].source, {entry.identity for entry in new}
    # A class that is read again has lost whoever is missing. A reused late.zip has not.
    again = any(old.source == source and old.identity in present for old in earlier)
    absent = [old for old in earlier if old.identity not in present]
    gone = [o for o in absent if o.submission.student in struck or (again and o.source == source)]
    former = {old.identity: old for old in earlier if old not in gone}
    entries, changed, partly, doubted = [], [], [], []
    for entry in new:
        if old := _same_name(entry, former, present):
            del former[old.identity]
            if lessons := _in_doubt(assignment, entry, old):
                doubted.append(_saved_over(old, source, lessons & entry.history.keys()))
            changed += [old] * bool(_rivals(entry, old))
            entry = _joined(assignment, entry, usable(assignment, old), replacing)
            partly += [entry] * any(each[-1][0] != source for each in entry.history.values())
        entries.append(entry)
    if doubted and not replacing:
        raise SameName(doubted, earlier)
    remarks = [f"Kept from earlier runs: {len(former)} student(s)."] if former else []
    for heading, some in [
        ("Taken off the list", gone),
        ("Earlier work is replaced", changed),
        ("Work that came from elsewhere still counts", partly),
    ]:
        remarks += [f"{heading}: {_students(some)}"] * bool(some)
    entries += [usable(assignment, old) for old in former.values()]
    names = student_names([entry.identity for entry in entries])
    for entry in entries:
        entry.submission.student = names[entry.identity]
    entries.sort(key=lambda entry: entry.submission.alphabetical)
    return entries, remarks, bool(gone or changed)


def _same_name(
    new: Entry, former: Mapping[tuple[str, str], Entry], present: Collection[tuple[str, str]]
) -> Entry | None:
    """A notebook that comes by e-mail has no id, though its author may have one."""
    alike = [
        old
        for old in former.values()
        if not (old.submission.id and new.submission.id) and old.identity not in present
        if simplified(old.submission.name) == simplified(new.submission.name)
    ]
    return former.get(new.identity) or (alike[0] if len(alike) == 1 else None)


def _in_doubt(assignment: Assignment, new: Entry, old: Entry) -> set[str]:
    """Without ids, a lesson's work gives way only to a revision of it that stands in its place."""
    if new.submission.id and old.submission.id:
        return set()
    rivals, doubted = _rivals(new, old), set()
    for sheet in (sheet for sheet in assignment.sheets if sheet.name in old.history):
        here = old.history[sheet.name][-1][0] == new.source
        at_stake = sheet.name in rivals or (here and sheet.name not in new.history)
        if at_stake and not (
            here and is_revision(assignment.tasks_of(sheet), old.record, new.record)
        ):
            doubted.add(sheet.name)
    return doubted


def _saved_over(old: Entry, source: str, lessons: Collection[str]) -> Entry:
    """As if it came from elsewhere, so that it still counts once the new file is renamed."""
    history = old.history | {
        name: [["" if place == source else place, digest] for place, digest in old.history[name]]
        for name in lessons
    }
    return replace(old, source="" if old.source == source else old.source, history=history)


def _rivals(new: Entry, old: Entry) -> list[str]:
    """The lessons for which there is work already, and this has not been seen before."""
    return [
        name
        for name, [[_, digest]] in new.history.items()
        if name in old.history and digest not in (seen for _, seen in old.history[name])
    ]


def _students(entries: Sequence[Entry]) -> str:
    return ", ".join(each.submission.student for each in entries)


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


def _joined(assignment: Assignment, new: Entry, old: Entry, replacing: bool) -> Entry:
    """Work from elsewhere stays, unless this has a notebook for its lesson and came after it."""
    results, notes, history = dict(new.record.results), [*new.record.remarks], dict(new.history)
    kept, rivals = [], _rivals(new, old)
    for sheet in (sheet for sheet in assignment.sheets if sheet.name in old.history):
        before, now = old.history[sheet.name], new.history.get(sheet.name, [])
        source, digest = before[-1]
        counts = now and (replacing or sheet.name in rivals or now[0][1] == digest)
        if counts or source == new.source:
            if now:
                history[sheet.name] = [each for each in before if each not in now] + now
            continue
        kept.append(sheet.name)
        history[sheet.name] = before
        names = [task.name for task in assignment.tasks_of(sheet)]
        results |= {name: old.record.results[name] for name in names}
        notes.append(f"{sheet.name} is from an earlier run")
        if any(results[name].status == UNGRADED for name in names):
            notes += [note for note in old.record.remarks if note not in notes]
    who, was = new.submission, old.submission
    if kept and len(kept) == len(history):
        return old
    if not who.id:  # Their marks and their row of the gradebook go by what they were.
        who = replace(was, files=who.files)
    who = replace(who, late=who.late or (was.late and bool(kept)))
    return Entry(who, new.source, Record(results, notes), new.rules, history)
