"""Sort a folder or a download into one submission for each student. Nothing is unpacked to disk."""

import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

MOST_FILE_BYTES = 100 * 2**20
MOST_FILES = 100_000
MOST_ARCHIVE_BYTES = 50 * 2**30
ABSURD = (2**30, 200)  # Past this size, an archive may not grow more times than this.

FOLDER = ".folder"  # Listed in each folder, so that a student whose own is empty still gets a row.
LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages"}
MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
CANVAS = re.compile(
    r"(?:(?P<early>LATE_)?(?P<anon>anon)|(?P<name>.*?)(?P<late>_LATE|_late)?)"
    r"_(?P<id>(?(anon)[^\W_]+|[1-9]\d*))_(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
)


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    size: int
    reader: Callable[[], bytes]
    upload: int = 0  # Higher is later, where the platform tells.

    def read(self) -> bytes:
        if self.size > MOST_FILE_BYTES:
            raise ValueError(f"it is larger than {MOST_FILE_BYTES // 2**20} MB")
        try:
            return self.reader()
        except Exception as error:  # Each way of compressing has errors of its own.
            raise ValueError(f"it cannot be read ({error})") from None


@dataclass
class Submission:
    name: str
    id: str = ""  # The platform's.
    late: bool = False
    files: list[File] = field(default_factory=list)
    student: str = ""  # The name, made unique.


@contextmanager
def submissions_in(
    source: Path, notebooks: Sequence[str], leave_out: Sequence[Path] = ()
) -> Iterator[list[Submission]]:
    """`notebooks` are the handouts' names. The files can be read until the block ends."""
    if source.is_dir():
        files = list(_walk(source, {path.resolve() for path in leave_out}))
        yield _sorted_out(files, notebooks, source)
    elif not source.is_file():
        raise ValueError(f"There is no file or folder {source}.")
    elif source.suffix.lower() == ".zip":
        with source.open("rb") as stream:
            try:
                files = archived(stream)
            except ValueError as error:
                raise ValueError(f"{source} is refused: {error}.") from None
            yield _sorted_out(files, notebooks, source)
    else:
        yield _sorted_out([_on_disk(source, source.parent)], notebooks, source)


def one_submission(folder: Path) -> Submission:
    return Submission(folder.name, files=real(_walk(folder, set())), student=folder.name)


def real(files: Iterable[File]) -> list[File]:
    return [file for file in files if file.path.name != FOLDER]


def archived(stream: io.BufferedIOBase) -> list[File]:
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        raise ValueError("it is cut short, or is not a zip archive") from None
    members = archive.infolist()
    size, packed = sum(m.file_size for m in members), stream.seek(0, io.SEEK_END)
    if len(members) > MOST_FILES or size > min(
        MOST_ARCHIVE_BYTES, max(ABSURD[0], ABSURD[1] * packed)
    ):
        raise ValueError(f"it would unpack to {size / 2**30:.1f} GB, in {len(members):,} file(s)")
    files = []
    for member in members:
        path = PureWindowsPath(member.filename)  # It knows both kinds of slash, and drives.
        if path.anchor or ".." in path.parts:
            raise ValueError(f"the path {member.filename!r} leads out of the archive")
        if path.parts and not any(map(_is_litter, path.parts)):
            name = PurePosixPath(*path.parts, FOLDER * member.is_dir())
            files.append(File(name, member.file_size, partial(_unzipped, archive, member)))
    return files


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("an unusual kind of compression")  # Only these unpack a piece at a time.
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _walk(top: Path, leave_out: set[Path]) -> Iterator[File]:
    for folder, folders, names in os.walk(top):
        folders[:] = [
            name
            for name in folders
            if not _is_litter(name) and Path(folder, name).resolve() not in leave_out
        ]
        yield from (File(_within(Path(folder, name, FOLDER), top), 0, bytes) for name in folders)
        for path in (Path(folder, name) for name in names if not _is_litter(name)):
            if path.resolve() not in leave_out:
                yield _on_disk(path, top, follow=False)


def _on_disk(path: Path, top: Path, follow: bool = True) -> File:
    def read() -> bytes:
        if (path.is_symlink() and not follow) or not path.is_file():
            raise ValueError("it is a link, not a file")  # It could lead to anyone's work.
        return path.read_bytes()

    return File(_within(path, top), path.lstat().st_size, read)


def _within(path: Path, top: Path) -> PurePosixPath:
    return PurePosixPath(path.relative_to(top).as_posix().encode(errors="replace").decode())


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in LITTER


def _sorted_out(files: list[File], notebooks: Sequence[str], source: Path) -> list[Submission]:
    while _is_wrapped(files, notebooks, zipped=source.is_file()):
        files = [replace(file, path=PurePosixPath(*file.path.parts[1:])) for file in files]
        files = [file for file in files if file.path.parts != (FOLDER,)]
    if _is_one_students(files, notebooks):
        name = source.stem if source.is_file() else source.resolve().name
        return [Submission(name, files=real(files), student=name)]
    # Names such as "hw_4_20261_ada.ipynb" look like Canvas's, but as if one student sent them all.
    senders = [m["id"] for f in files if (m := CANVAS.fullmatch(str(f.path))) and _is_notebook(f)]
    canvas = len(set(senders)) > 1 or len(senders) <= 2 * len(notebooks) + 1
    found: dict[tuple[str, str], Submission] = {}
    for file in sorted(files, key=lambda file: file.path):
        owner = _owner(file, notebooks, canvas)
        submission = found.setdefault((owner.name, owner.id), Submission(owner.name, owner.id))
        submission.files += real(owner.files)
        submission.late |= owner.late
    if not found:
        raise ValueError(f"There are no submissions in {source}.")
    namesakes = Counter(name for name, _ in found)
    for (name, number), submission in found.items():
        submission.student = f"{name} ({number})" if number and namesakes[name] > 1 else name
    return sorted(found.values(), key=lambda each: (each.student.casefold(), each.student))


def _is_wrapped(files: list[File], notebooks: Sequence[str], zipped: bool) -> bool:
    """Whether one folder holds everything, and is the class's rather than one student's."""
    tops = {file.path.parts[0] for file in files}
    if len(tops) != 1 or any(len(file.path.parts) < 2 for file in files) or MOODLE.match(min(tops)):
        return False
    paths = [file.path.parts for file in files if _is_notebook(file)]
    if any(CANVAS.fullmatch(parts[1]) or MOODLE.match(parts[1]) for parts in paths):
        return True
    inside = {parts[1] for parts in paths if zipped or len(parts) > 2}
    return len(inside) > 1 and not any(
        name.startswith((*notebooks, "exercises")) for name in inside
    )


def _is_one_students(files: list[File], notebooks: Sequence[str]) -> bool:
    """Whether these are just the handouts, under their own names, and so no class."""
    found = {str(file.path) for file in files if _is_notebook(file)}
    return len(found) > 1 and found <= {f"{name}.ipynb" for name in notebooks}


def _is_notebook(file: File) -> bool:
    return file.path.suffix.lower() == ".ipynb"


def _owner(file: File, notebooks: Sequence[str], canvas: bool) -> Submission:
    top, *rest = file.path.parts
    if found := MOODLE.fullmatch(top):
        path = PurePosixPath(found["file"], *rest)
        return Submission(found["name"], found["id"], files=[replace(file, path=path)])
    if rest:
        return Submission(top, files=[replace(file, path=PurePosixPath(*rest))])
    if canvas and (found := CANVAS.fullmatch(top)):
        file = replace(
            file, path=PurePosixPath(found["file"] or top), upload=int(found["upload"] or 0)
        )
        late = bool(found["late"] or found["early"])
        return Submission(found["anon"] or found["name"], found["id"], late, [file])
    name = stem = re.sub(r"(\.ipynb)?\.\w+$", "", top, flags=re.I)
    for notebook in notebooks:  # As in "ada_03_the_algorithm" and "ada_04_build_it".
        if re.search(r"[^\W_]", others := re.sub(r"\(\d+\)", "", stem.replace(notebook, ""))):
            name = others.strip(" _-.") if notebook in stem else name
    return Submission(name, files=[file])
