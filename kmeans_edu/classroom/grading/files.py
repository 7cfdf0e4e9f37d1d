"""The files in a folder or a zip, to be read when they are needed. Nothing is unpacked to disk."""

import io
import os
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath, PureWindowsPath

MOST_FILE_BYTES = 100 * 2**20
MOST_FILES = 100_000
MOST_ARCHIVE_BYTES = 50 * 2**30
ABSURD = (2**30, 200)  # Past this size, an archive may not grow more times than this.

FOLDER = ".folder"  # Listed in each folder, so that a student whose own is empty still gets a row.
LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages"}


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    size: int
    reader: Callable[[], bytes]
    upload: int = 0  # Higher is later, where the platform tells.
    place: Path | None = None  # On disk, unless it is in a zip.

    def read(self) -> bytes:
        if self.size > MOST_FILE_BYTES:
            raise ValueError(f"it is larger than {MOST_FILE_BYTES // 2**20} MB")
        try:
            return self.reader()
        except Exception as error:  # Each way of compressing has errors of its own.
            raise ValueError(f"it cannot be read ({error})") from None

    @property
    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip"

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.path.name.lower()


def files_in(source: Path, leave_out: Iterable[Path] = ()) -> list[File]:
    """Those of a folder or a zip; or else the file itself."""
    if source.is_dir():
        return list(_walk(source, {path.resolve() for path in leave_out}))
    if not source.is_file():
        raise ValueError(f"There is no file or folder {source}.")
    file = _on_disk(source, source.parent)
    try:
        return members(file) if file.is_zip else [file]
    except ValueError as error:
        raise ValueError(f"{source} is refused: {error}.") from None


def real(files: Iterable[File]) -> list[File]:
    return [file for file in files if file.path.name != FOLDER]


def unpacked(files: Iterable[File], troubles: list[str]) -> list[File]:
    """Each zip becomes a folder of the same name. One that cannot be opened stays as it is."""
    found = []
    for file in files:
        try:
            inside = [File(PurePosixPath(FOLDER), 0, bytes), *members(file)] if file.is_zip else []
        except ValueError as error:
            troubles.append(f"{file.path}: {error}")
            inside = []
        found += [replace(f, path=file.path / f.path, upload=file.upload) for f in inside] or [file]
    return found


def members(file: File) -> list[File]:
    archive, packed = _opened(file), file.size
    listed = archive.infolist()
    size = sum(member.file_size for member in listed)
    if len(listed) > MOST_FILES or size > min(
        MOST_ARCHIVE_BYTES, max(ABSURD[0], ABSURD[1] * packed)
    ):
        raise ValueError(f"it would unpack to {size / 2**30:.1f} GB, in {len(listed):,} file(s)")
    files = []
    for member in listed:
        path = PureWindowsPath(member.filename)  # It knows both kinds of slash, and drives.
        if path.anchor or ".." in path.parts:
            raise ValueError(f"the path {member.filename!r} leads out of the archive")
        if path.parts and not any(map(_is_litter, path.parts)):
            name = PurePosixPath(*path.parts, FOLDER * member.is_dir())
            files.append(File(name, member.file_size, partial(_unzipped, file, member)))
    return files


def close_archives() -> None:
    _opened.cache_clear()


@lru_cache(maxsize=10)  # A class of zips would otherwise be in memory, or open, all at once.
def _opened(file: File) -> zipfile.ZipFile:
    source = file.place or io.BytesIO(file.read())
    try:
        return zipfile.ZipFile(source)
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        raise ValueError("it is cut short, or is not a zip archive") from None


def _unzipped(file: File, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("an unusual kind of compression")  # Only these unpack a piece at a time.
    with _opened(file).open(member) as stream:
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
    genuine = (follow or not path.is_symlink()) and path.is_file()

    def read() -> bytes:
        if not genuine:
            raise ValueError("it is a link, not a file")  # It could lead to anyone's work.
        return path.read_bytes()

    size = path.stat().st_size if genuine else 0
    return File(_within(path, top), size, read, place=path if genuine else None)


def _within(path: Path, top: Path) -> PurePosixPath:
    return PurePosixPath(path.relative_to(top).as_posix().encode(errors="replace").decode())


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in LITTER
