"""Everyone graded into a results folder so far, so that a late notebook joins its class."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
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
    sources: dict[str, str]  # For each lesson that is in, where the work that counts came from.
    seen: list[str]  # The digests of all that was ever handed in.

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
    return Entry(who, stored["source"], record, stored["rules"], stored["sources"], stored["seen"])


def arrived(assignment: Assignment, who: Submission, source: str, record: Record) -> Entry:
    sources = dict.fromkeys(record.digests, source)
    return Entry(who, source, record, rules_of(assignment), sources, [*record.digests.values()])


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
                doubted.append(_saved_over(old, entry, lessons))
            changed += [old] * bool(_rivals(entry, old))
            entry = _joined(assignment, entry, usable(assignment, old), replacing)
            partly += [entry] * any(each != source for each in entry.sources.values())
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
    entries.sort(key=lambda entry: (names[entry.identity].casefold(), names[entry.identity]))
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
    here = [sheet for sheet in assignment.sheets if old.sources.get(sheet.name) == new.source]
    revised = {s.name for s in here if is_revision(assignment.tasks_of(s), old.record, new.record)}
    vanished = {sheet.name for sheet in here} - new.sources.keys()
    return (_rivals(new, old) | vanished) - revised


def _saved_over(old: Entry, new: Entry, lessons: set[str]) -> Entry:
    """As if it came from elsewhere, so that it still counts once the new file is renamed."""
    moved = {name: "" for name in lessons if old.sources[name] == new.sources.get(name)}
    source = "" if old.source == new.source else old.source
    return replace(old, source=source, sources=old.sources | moved)


def _rivals(new: Entry, old: Entry) -> set[str]:
    """The lessons for which there is work already, and this has not been seen before."""
    unseen = {name for name, digest in new.record.digests.items() if digest not in old.seen}
    return unseen & old.sources.keys()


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
    return replace(entry, record=replace(entry.record, results=unknown | results, remarks=[note]))


def _joined(assignment: Assignment, new: Entry, old: Entry, replacing: bool) -> Entry:
    """Work from elsewhere stays, unless this has a notebook for its lesson and came after it."""
    results, notes = dict(new.record.results), list(new.record.remarks)
    digests, kept = dict(new.record.digests), {}
    for sheet in (sheet for sheet in assignment.sheets if sheet.name in old.sources):
        before, now = old.record.digests[sheet.name], digests.get(sheet.name)
        counts = now and (replacing or now == before or now not in old.seen)
        if counts or old.sources[sheet.name] == new.source:
            continue
        kept[sheet.name], digests[sheet.name] = old.sources[sheet.name], before
        names = [task.name for task in assignment.tasks_of(sheet)]
        results |= {name: old.record.results[name] for name in names}
        notes.append(f"{sheet.name} is from an earlier run")
        if any(results[name].status == UNGRADED for name in names):
            notes += [note for note in old.record.remarks if note not in notes]
    who, was = new.submission, old.submission
    if kept and len(kept) == len(digests):
        return old
    if not who.id:  # Their marks and their row of the gradebook go by what they were.
        who = replace(was, files=who.files)
    who = replace(who, late=who.late or (was.late and bool(kept)))
    record, seen = Record(results, notes, digests=digests), sorted({*old.seen, *new.seen})
    return Entry(who, new.source, record, new.rules, new.sources | kept, seen)
