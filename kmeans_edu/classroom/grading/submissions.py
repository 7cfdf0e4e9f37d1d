"""Sort a folder or a download into one submission for each student, or stop and ask."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from kmeans_edu.classroom.assigning.assignment import Sheet
from kmeans_edu.classroom.grading.files import File, close_archives, files_in, real, unpacked
from kmeans_edu.classroom.grading.owners import Claim, Reader
from kmeans_edu.classroom.platforms.sender import Sender
from kmeans_edu.classroom.spreadsheets import Table, table_in

WHOSE = "whose.csv"
MOST_SHOWN = 12


@dataclass
class Submission:
    name: str
    id: str = ""  # The platform's.
    late: bool = False
    files: list[File] = field(default_factory=list)
    student: str = ""  # The name, made unique.
    platform: str = ""
    upload: int = 0  # The platform's number for one of the files.


@contextmanager
def submissions_in(
    source: Path,
    sheets: Sequence[Sheet],
    ask_in: Path,
    leave_out: Sequence[Path] = (),
    whose: Path | None = None,
) -> Iterator[list[Submission]]:
    """The files can be read until the block ends.

    `whose` is a table of files and students. In doubt, one is drafted in the folder `ask_in`.
    """
    told = _told(whose) if whose else {}
    try:
        files = unpacked(unpacked(files_in(source, [*leave_out, *filter(None, [whose])]), []), [])
        name = source.stem if source.is_file() else source.resolve().name
        claims = Reader(sheets).claims(files, name)
        if any(claim.doubt and claim.is_real and claim.key not in told for claim in claims):
            raise ValueError(_question(claims, told, whose or ask_in / WHOSE))
        if not (submissions := _gathered(claims, told)):
            raise ValueError(f"There are no submissions in {source}.")
        yield submissions
    finally:
        close_archives()


def one_submission(folder: Path) -> Submission:
    return Submission(folder.name, files=real(files_in(folder)), student=folder.name)


def student_names(identities: Collection[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """For each name and id, the name alone, unless the id is needed to tell namesakes apart."""
    namesakes = Counter(name for name, _ in identities)
    return {
        (name, number): f"{name} ({number})" if number and namesakes[name] > 1 else name
        for name, number in identities
    }


def _gathered(claims: Sequence[Claim], told: Mapping[str, str]) -> list[Submission]:
    names = student_names({claim.sender.identity for claim in claims})
    known = {names[claim.sender.identity]: claim.sender for claim in claims if not claim.doubt}
    found: dict[tuple[str, str], Submission] = {}
    for claim in sorted(claims, key=lambda claim: claim.file.path):
        sender, said = claim.sender, told.get(claim.key)
        if said == "" or (claim.doubt and said is None):
            continue
        if said and (claim.doubt or said != names[sender.identity]):
            sender = known.get(said, Sender(said))
        new = Submission(sender.name, sender.id, platform=sender.platform)
        submission = found.setdefault(sender.identity, new)
        submission.student = names.get(sender.identity, sender.name)
        submission.files += real([replace(claim.file, path=claim.path, upload=claim.sender.upload)])
        submission.late |= claim.sender.late
        submission.upload = max(submission.upload, sender.upload)
    # A folder whose every file was given to others, or left out, is nobody.
    emptied = {claim.sender.identity for claim in claims if claim.is_real}
    students = [each for key, each in found.items() if each.files or key not in emptied]
    return sorted(students, key=lambda each: (each.student.casefold(), each.student))


def _told(path: Path) -> dict[str, str]:
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    table, told = table_in(path, ["file", "student"]), dict[str, str]()
    for index, cells in table.entries():
        if told.setdefault(cells["file"], cells["student"]) != cells["student"]:
            raise table.fault(index, f"gives {cells['file']} to a second student.")
    return told


def _question(claims: Sequence[Claim], told: Mapping[str, str], path: Path) -> str:
    """Add how each file was read to the table at `path`, and say what is in doubt."""
    listed = _told(path) if path.exists() else {}
    columns = ["file", "student", "doubt"]
    table = table_in(path, columns[:2]) if path.exists() else Table(path, [columns])
    names = student_names({claim.sender.identity for claim in claims})
    claims = sorted((c for c in claims if c.is_real), key=lambda c: (not c.doubt, c.key))
    for claim in claims:
        if claim.key not in listed:
            student = claim.apart or names[claim.sender.identity]
            table.enter(None, {"file": claim.key, "student": student, "doubt": claim.doubt})
    table.save()
    doubtful = [claim for claim in claims if claim.doubt and claim.key not in told]
    lines, doubt = ["Nothing is graded yet, because it is not clear whose some files are."], ""
    for claim in doubtful[:MOST_SHOWN]:
        lines += [f"{claim.doubt}:"] * (claim.doubt != doubt)
        lines.append(f"  {claim.key}  ->  {listed.get(claim.key, claim.apart) or '(left out)'}")
        doubt = claim.doubt
    lines += [f"  and {len(doubtful) - MOST_SHOWN} more."] * (len(doubtful) > MOST_SHOWN)
    lines += [
        f"{path} lists every file, with these readings. Correct its `student` column: one name for",
        "all of a student's files, or none to leave a file out. Then run this again with",
        f"  --whose {path}",
    ]
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)
