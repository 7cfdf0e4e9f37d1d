"""Open a submission: which of its notebooks answer which lesson, and what else it holds."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from kmeans_edu.classroom.assigning.assignment import Sheet
from kmeans_edu.classroom.grading.files import File, real, unpacked
from kmeans_edu.course.running.answers import DOCUMENTS, MOST_COMPANION_BYTES, Work, one_at_a_time
from kmeans_edu.course.running.notebook import read_notebook
from kmeans_edu.course.running.prose import prose

WRITE_UPS = (".pdf", ".html", ".docx", ".py", ".txt", ".md")
# What Canvas and browsers add to the name of a file that they have met before.
AGAIN = re.compile(r"(-\d|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\(\d+\))+(?=\.\w+$)")
MOST_NOTEBOOKS = 100
MOST_VERSIONS = 5  # Of one lesson's notebook, with nothing to say which is meant.


@dataclass
class Contents:
    works: dict[Sheet, list[Work]] = field(default_factory=dict)  # Empty, for a missing notebook.
    troubles: list[str] = field(default_factory=list)  # Files that may have held answers.
    notes: list[str] = field(default_factory=list)
    damaged: bool = False  # Whether more notebooks are unreadable than are missing.


def contents(files: Sequence[File], sheets: Sequence[Sheet]) -> Contents:
    found = Contents()
    files = real(unpacked(files, found.troubles))
    books = own_notebooks(files)
    if len(books) > MOST_NOTEBOOKS:
        found.troubles.append(f"more than {MOST_NOTEBOOKS} notebooks")
        books = []
    readable: list[tuple[File, Work]] = []
    for file in books:
        try:
            readable.append((file, opened(file)))
        except ValueError as error:
            found.troubles.append(f"{file.path}: {error}")
    used, unreadable = [], len(found.troubles)
    for sheet in sheets:
        versions = [(file, work) for file, work in readable if answers(work, sheet)]
        used += [file for file, _ in versions]
        found.works[sheet] = [
            replace(work, files=_companions(file, files, work))
            for file, work in _counted(versions, sheet, found)
        ]
    found.troubles += [
        f"{file.path}: it holds none of these exercises" for file, _ in readable if file not in used
    ]
    missing = sum(not works for works in found.works.values())
    found.damaged = unreadable > missing
    if missing and not found.troubles:
        found.troubles += [
            f"{file.path}: it is no notebook, but may hold the answers that are missing"
            for file in files
            if books and file.path.suffix.lower() in WRITE_UPS and not _explained(file, readable)
        ]
    if not books and not found.troubles:
        names = ", ".join(str(file.path) for file in files[:5])
        found.troubles.append(f"no notebook, only {names}" if names else "no files")
    elif len(files) > len(sheets):
        found.notes.append(f"{len(files)} files")
    return found


def opened(file: File) -> Work:
    content = file.read()
    with one_at_a_time:
        return Work(read_notebook(content), content=content)


def is_begun(work: Work, sheet: Sheet) -> bool:
    names = {exercise.name for exercise in sheet.exercises}
    coded = any(not line.blank and line.binds & names for line in work.notebook.written)
    return coded or any(prose(work.content, name) for name in work.notebook.labelled)


def own_notebooks(files: Sequence[File]) -> list[File]:
    """A whole copy of the course has the solutions in it, which are not the student's work."""
    courses = {f.path.parent.parent for f in files if f.path.parent.name == "exercises"}
    theirs = {course / name for course in courses for name in ("solutions", "notebooks")}
    books = [f for f in files if f.is_notebook and f.path.parent not in theirs]
    return books or [f for f in real(files) if f.path.suffix.lower() in ("", ".json")]


def answers(work: Work, sheet: Sheet) -> bool:
    """Another lesson's notebook may come with a function that this one asks for."""
    names, notebook = {exercise.name for exercise in sheet.exercises}, work.notebook
    if notebook.checked & names:
        return True
    defined = {
        name
        for line in notebook.written
        for name in line.binds
        if " import " not in line.source[:80]
    }
    return len(defined & names) > (len(names) / 2 if notebook.checked else 0)


def _counted(
    versions: list[tuple[File, Work]], sheet: Sheet, found: Contents
) -> list[tuple[File, Work]]:
    """The latest upload that is not blank, or all of them where none is known to be later."""
    if len(versions) < 2:
        return versions
    begun = [(file, work) for file, work in versions if is_begun(work, sheet)]
    latest = max(file.upload for file, _ in begun or versions)
    counted = [(file, work) for file, work in begun or versions if file.upload == latest]
    counted = list({work.content: (file, work) for file, work in counted}.values())
    if len(counted) > MOST_VERSIONS:
        found.troubles.append(f"{len(counted)} different versions of {sheet.name}")
        return []
    rule = f"{counted[0][0].path} counts" if len(counted) == 1 else "each answer's best counts"
    found.notes.append(f"repeated: {len(versions)} notebooks for {sheet.name}, and {rule}")
    return counted


def _explained(file: File, readable: Sequence[tuple[File, Work]]) -> bool:
    """Whether it is a notebook's printout, or something that a notebook names."""
    stem = AGAIN.sub("", file.path.name).rpartition(".")[0]
    return any(stem == book.path.stem or stem.encode() in work.content for book, work in readable)


def _companions(notebook: File, files: Sequence[File], work: Work) -> dict[str, bytes]:
    """The latest upload of a file that was renamed on its way also goes by the name that it had."""
    folder, kept, room = notebook.path.parent, {}, MOST_COMPANION_BYTES
    beside = {
        str(file.path.relative_to(folder)): file
        for file in sorted(files, key=lambda file: file.upload)
        if file.path.suffix.lower() not in DOCUMENTS and folder in file.path.parents
    }
    for name, file in list(beside.items()):
        original = beside.get(AGAIN.sub("", name))
        if not original or (original.upload < file.upload and name.encode() not in work.content):
            beside[AGAIN.sub("", name)] = file
    for name, file in sorted(
        beside.items(), key=lambda pair: (pair[0][-3:] != ".py", pair[1].size)
    ):
        if file.size <= room:
            with suppress(ValueError):
                kept[name] = file.read()
                room -= file.size
    return kept
