"""Whether each student drew their questions with a login of their own. A doubt goes to a person."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kmeans_edu.classroom.grading.scoring import Record, for_a_person
from kmeans_edu.classroom.platforms.gradebook import Gradebook, spellings
from kmeans_edu.classroom.results.roster import Entry
from kmeans_edu.classroom.spreadsheets import folded, table_in
from kmeans_edu.course.personal import as_login

LOGINS = "logins.csv"
ACCEPTING = f"To accept a login, add the student and the login to the assignment's {LOGINS}."


def logins_of(record: Record) -> list[str]:
    return sorted({result.login for result in record.results.values()} - {""})


def read_logins(folder: Path | None) -> list[tuple[str, str]]:
    """The instructor's own word: pairs of a student and a login."""
    if not folder or not (folder / LOGINS).exists():
        return []
    rows = [cells for _, cells in table_in(folder / LOGINS, ["student", "login"]).entries()]
    return [(folded(cells["student"]), as_login(cells["login"])) for cells in rows]


def is_theirs(login: str, names: Collection[str], listed: Sequence[tuple[str, str]] = ()) -> bool:
    """`names` are all that a student goes by: names, numbers, logins and addresses."""
    if any((folded(name), login) in listed for name in names if name):
        return True
    # Punctuation counts, or "a.da", "ad.a" and the rest would be so many draws to choose from.
    return login in map(as_login, names) or (
        login.isalnum() and any(login in spellings(name) for name in names)
    )


def held(record: Record, login: str, why: str) -> Record:
    """What was answered with this login is for a person. The student reads `why`."""
    results = {
        name: for_a_person(result)
        for name, result in record.results.items()
        if result.login == login and result.status != "not attempted"
    }
    note = f"the login {login} {why}"
    return replace(record, results=record.results | results, remarks=[*record.remarks, note])


def vetted(
    roster: Sequence[Entry], listed: Sequence[tuple[str, str]], book: Gradebook | None
) -> tuple[dict[str, Record], list[str]]:
    """Each student's record, and what to tell the instructor."""
    records = {entry.submission.student: entry.record for entry in roster}
    users: dict[str, list[str]] = {}
    for student, record in records.items():
        for login in logins_of(record):
            users.setdefault(login, []).append(student)
    names = _names(roster, book) if users else {}
    owners = {login: _owners(login, names, listed, users[login]) for login in users}
    uses = [(student, login) for login in users for student in users[login]]
    unknown = [(student, login) for student, login in uses if student not in owners[login]]
    # Where few logins resemble anything that we know, they are of a kind that we were not given.
    checkable = 2 * len(unknown) <= len(uses)
    remarks, unconfirmed = [], 0
    for student, login in unknown:
        if others := [each for each in users[login] if each != student]:
            why, detail = "is in another student's work too", f", as did {', '.join(others)}"
        elif owners[login]:
            why, detail = "seems to be someone else's", f", which is {owners[login][0]}'s"
        elif checkable or len(logins_of(records[student])) > 1:
            why, detail = "is not known to be yours", ", which is not known to be theirs"
        else:
            unconfirmed += 1
            continue
        records[student] = held(records[student], login, why)
        remarks.append(f"{student} used the login {login}{detail}.")
    remarks += [ACCEPTING] * bool(remarks)
    if unconfirmed:
        remarks.append(
            f"{unconfirmed} login(s) are used by one student each, but nothing shows whose they "
            f"are. The class page lists them. To have them checked, give --gradebook or {LOGINS}."
        )
    return records, remarks


def _owners(
    login: str,
    names: Mapping[str, Collection[str]],
    listed: Sequence[tuple[str, str]],
    users: Sequence[str],
) -> list[str]:
    """Those of its users whose it is or, failing that, whoever else's it is."""
    own = [student for student in users if is_theirs(login, names[student], listed)]
    others = (student for student in names if is_theirs(login, names[student], listed))
    return own or list(others) or [student for student, theirs in listed if theirs == login]


def _names(roster: Sequence[Entry], book: Gradebook | None) -> dict[str, list[str]]:
    """For everyone who handed in, and everyone else in the gradebook."""
    names = {}
    for who in (entry.submission for entry in roster):
        cells = [row[i] for row in book.rows_of(who) for i in book.known_by] if book else []
        names[who.student] = [who.student, who.name, who.id, *cells]
    if book:
        for row in book.students.values():
            cells = [row[i] for i in book.known_by]
            names.setdefault(next(filter(None, cells), ""), cells)
    return names
