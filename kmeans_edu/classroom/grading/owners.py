"""Whose each file is. Files are put together only where their names leave no doubt.

A platform's names are believed. Otherwise a file or a folder is a student, unless it holds a class.
What tells notebooks apart is their label: their path, less the words that name nobody.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from pathlib import PurePosixPath

from kmeans_edu.classroom.assigning.assignment import Sheet
from kmeans_edu.classroom.grading.contents import answers, is_begun, opened, own_notebooks
from kmeans_edu.classroom.grading.files import FOLDER, File
from kmeans_edu.classroom.platforms import canvas, moodle
from kmeans_edu.classroom.platforms.sender import Sender

TASK = r"(?:hw|homework|assignment|lesson|exercises?|ex|part|notebooks?)"
IMPERSONAL = re.compile(
    rf"(?<![^\W\d_])(?:(?:{TASK}|v|version|copy(?: of)?|draft|final|untitled)[ _-]?\d{{0,2}}(?!\d)"
    r"|old|new|backup|late|(?:re)?submissions?|downloads?|k-?means|edu|course|handout"
    r"|(?:section|class|lab)[ _-]?(?:[a-z]|\d+)?|ipynb|zip)(?![^\W\d_])"
)
ENDING = re.compile(r"(\.ipynb)?\.\w+$", re.I)
SAVED_AGAIN = re.compile(r" ?\(\d+\)")


@dataclass(frozen=True)
class Claim:
    file: File
    sender: Sender
    path: PurePosixPath  # Within the submission.
    doubt: str = ""
    apart: str = ""  # In doubt, whose it is if it is not put together with the others.

    @property
    def key(self) -> str:
        return str(self.file.path).strip()

    @property
    def is_real(self) -> bool:
        return self.file.path.name != FOLDER


@dataclass
class Entry:
    """A file or a folder that stands for one student."""

    place: tuple[str, ...]  # The folders around it.
    name: str
    files: list[File] = field(default_factory=list)

    @property
    def is_folder(self) -> bool:
        return len(self.files[0].path.parts) > len(self.place) + 1

    @property
    def stem(self) -> str:
        return (
            re.sub(r"\.zip$", "", self.name, flags=re.I)
            if self.is_folder
            else ENDING.sub("", self.name)
        )

    def inner(self, file: File) -> PurePosixPath:
        return PurePosixPath(*file.path.parts[len(self.place) + self.is_folder :])


class Reader:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets
        self.lessons = cache(self._lessons)

    def claims(self, files: list[File], source: str) -> list[Claim]:
        if self._are_the_handouts(files):
            return [Claim(file, Sender(source), file.path) for file in files]
        found: list[Claim] = []
        plain: list[Entry] = []
        for entries in self._levels(files, ()):
            senders = canvas.senders([entry.name for entry in entries], len(self.sheets))
            for entry in entries:
                if sender := moodle.sender(entry.name) or senders.get(entry.name):
                    for file in entry.files:
                        rest = entry.inner(file) if entry.is_folder else ""
                        found.append(Claim(file, sender, PurePosixPath(sender.file, rest)))
                else:
                    plain.append(entry)
        if not canvas.is_certain([c.sender for c in found if c.sender.platform == canvas.NAME]):
            found = self._tested(found)
        return found + self._unlabelled(plain)

    def _levels(self, files: list[File], place: tuple[str, ...]) -> Iterator[list[Entry]]:
        """The students who stand side by side in each folder that holds a class."""
        entries: dict[str, Entry] = {}
        for file in files:
            if (name := file.path.parts[len(place)]) != FOLDER:
                entries.setdefault(name, Entry(place, name)).files.append(file)
        busy = [e for e in entries.values() if e.is_folder or e.files[0].is_notebook]
        classes = [e for e in busy if e.is_folder and self._holds_a_class(e, len(busy) == 1)]
        for entry in classes:
            yield from self._levels(entries.pop(entry.name).files, (*place, entry.name))
        yield list(entries.values())

    def _holds_a_class(self, entry: Entry, alone: bool) -> bool:
        if moodle.sender(entry.name):
            return False
        names = {part for file in entry.files for part in entry.inner(file).parts}
        senders = canvas.senders(sorted(names), len(self.sheets)).values()
        if any(map(moodle.sender, names)) or len({each.name for each in senders}) > 1:
            return True
        books = [(self._label(entry.inner(f), entry.stem), f) for f in own_notebooks(entry.files)]
        if not (books := [(label, file) for label, file in books if label]):
            return False
        if not self._label(entry.stem):  # As `late`, `sectionA` and `03` do, it names nobody.
            return True
        return alone and not canvas.sender(entry.name) and bool(senders or self._rivals(books))

    def _unlabelled(self, entries: list[Entry]) -> list[Claim]:
        """The claims of files that no platform has named."""
        groups: dict[str, list[Entry]] = {}
        for entry in entries:
            name = SAVED_AGAIN.sub("", self._student(entry)).strip(" _-.")
            groups.setdefault(_folded(name), []).append(entry)
        students = []
        for group in groups.values():
            nameless = not self._label(SAVED_AGAIN.sub("", group[0].stem))
            if nameless and len(self.sheets) == 1:  # Handouts that a browser has numbered.
                stems = dict.fromkeys(entry.stem for entry in group)
                students += [self._together([e for e in group if e.stem == s]) for s in stems]
            else:
                students.append(self._together(group))
        return [claim for claims in self._halves_doubted(students) for claim in claims]

    def _together(self, group: list[Entry]) -> list[Claim]:
        sender = Sender(min((self._student(entry) for entry in group), key=len))
        claims = [Claim(file, sender, e.inner(file)) for e in group for file in e.files]
        busy = [entry for entry in group if self._books(entry.files)]
        if len(busy) < 2:
            return self._tested(claims) if any(entry.is_folder for entry in group) else claims
        held = Counter(lesson for entry in busy for lesson in self._held(entry.files))
        places = {self._without_lessons("/".join(entry.place)) for entry in busy}
        if max(held.values(), default=0) < 2 and len(places) == 1:
            return self._tested(claims)
        doubt = f"These may be one student called {sender.name}, or several"
        return [
            Claim(file, sender, e.inner(file), doubt, "/".join([*e.place, e.name]))
            for e in group
            for file in e.files
        ]

    def _tested(self, claims: list[Claim]) -> list[Claim]:
        """In doubt, wherever one sender's notebooks bear what may be different people's names."""
        groups: dict[tuple[str, str], list[Claim]] = {}
        for claim in claims:
            groups.setdefault(claim.sender.identity, []).append(claim)
        found = []
        for (name, _), group in groups.items():
            labels = {claim.file: self._label(claim.path, name) for claim in group}
            books = own_notebooks(list(labels))
            if group[0].sender.platform != moodle.NAME and len({labels[f] for f in books}) > 1:
                named = [(labels[f], f) for f in self._books(books) if labels[f] or self._begun(f)]
                if len({label for label, _ in named if label}) > 1 or self._rivals(named):
                    doubt = f"These may all be {name}'s, or several students'"
                    paths = {c.path: labels[c.file] for c in group if c.file in books}
                    group = [replace(c, doubt=doubt, apart=self._apart(c, paths)) for c in group]
            found += group
        return found

    def _halves_doubted(self, students: list[list[Claim]]) -> list[list[Claim]]:
        """Two with similar names, each with just the notebooks that the other lacks, may be one."""
        halves = []
        for claims in students:
            files = [claim.file for claim in claims]
            if 0 < len(own_notebooks(files)) < len(self.sheets) and not claims[0].doubt:
                words = {word[:3] for word in self._label(claims[0].sender.name).split()}
                halves.append((claims, self._held(files), words))
        doubt = "These may be one student's, or students who each left a notebook out"
        for (one, held, words), (other, also, more) in combinations(halves, 2):
            if held and also and not held & also and (words & more or not (words and more)):
                for claims in (one, other):
                    claims[:] = [replace(c, doubt=doubt, apart=c.sender.name) for c in claims]
        return students

    def _are_the_handouts(self, files: list[File]) -> bool:
        """Under their own names, they are one student's and no class."""
        found = {str(file.path) for file in files if file.is_notebook}
        handouts = {name for s in self.sheets for name in (s.handout, f"{s.name}.ipynb")}
        beside = any(file.path.suffix in (".py", ".whl") for file in files)
        return len(found) > (not beside) and found <= handouts

    def _student(self, entry: Entry) -> str:
        """As in "ada_03_the_algorithm" and "ada_04", the lesson is no part of a name."""
        name, several = entry.stem, len(self.sheets) > 1
        if entry.is_folder and not several:
            return name
        for sheet in self.sheets:
            shorter = name.replace(sheet.handout.removesuffix(".ipynb"), "").replace(sheet.name, "")
            if several and shorter == name and (number := _number_of(sheet, "[ _.-]")):
                shorter = re.sub(number, "", name, count=1, flags=re.I)
                shorter = (
                    shorter if shorter != name and self._held(entry.files) == {sheet} else name
                )
            if shorter != name and re.search(r"[^\W_]", SAVED_AGAIN.sub("", shorter)):
                name = shorter.strip(" _-.")
        return name

    def _apart(self, claim: Claim, books: dict[PurePosixPath, str]) -> str:
        """Whose a file would be if its folder held a class. `books` has each notebook's label."""
        owner = claim.sender.name
        for place in [*reversed(claim.path.parents), claim.path]:
            labels = {label for path, label in books.items() if path.is_relative_to(place)}
            if len(labels) == 1:
                return f"{owner}/{self._label(place, owner)}".rstrip("/")
        return owner

    def _label(self, path: object, owner: str = "") -> str:
        text = str(path) if isinstance(path, str) else ENDING.sub("", str(path))
        words = re.findall(r"[^\W\d_]+|\d+", IMPERSONAL.sub(" ", self._without_lessons(text)))
        own = _folded(owner)
        return " ".join(w for w in words if not (len(w) > 2 and w in own) and w not in own.split())

    def _without_lessons(self, text: str) -> str:
        text = _folded(text)
        for sheet in self.sheets:
            title = re.sub(r"^\d+_", "", sheet.name.casefold())
            text = re.sub(r"[\W_]*".join(map(re.escape, title.split("_"))), " ", text)
            text = re.sub(_number_of(sheet, r"[\W_]") or "(?!)", " ", text)
        return " ".join(text.replace("_", " ").split())

    def _rivals(self, books: list[tuple[str, File]]) -> bool:
        """Whether two notebooks for one lesson have different labels."""
        held = {(lesson, label) for label, file in books for lesson in self._held([file])}
        return len(held) > len({lesson for lesson, _ in held})

    def _books(self, files: Iterable[File]) -> list[File]:
        """Those that answer a lesson, or may do."""
        return [file for file in own_notebooks(list(files)) if self.lessons(file)]

    def _held(self, files: Iterable[File]) -> set[Sheet]:
        return {sheet for file in own_notebooks(list(files)) for sheet in self.lessons(file)}

    def _begun(self, file: File) -> bool:
        return any(self.lessons(file).values())

    def _lessons(self, file: File) -> dict[Sheet, bool]:
        """The lessons that a notebook is for, and whether each is begun. If unreadable, any."""
        try:
            work = opened(file)
        except ValueError:
            named = [
                s
                for s in self.sheets
                if re.search(_number_of(s, r"[\W_]") or "(?!)", file.path.name)
            ]
            return dict.fromkeys(named or self.sheets, True)
        return {sheet: is_begun(work, sheet) for sheet in self.sheets if answers(work, sheet)}


def _number_of(sheet: Sheet, separator: str) -> str:
    """A pattern for a lesson's number as a word of its own, as in "_04" or "-hw4"."""
    number = sheet.name.partition("_")[0]
    if not number.isdigit():
        return ""
    return rf"(?:^|{separator})(?:{TASK}[ _-]?)?0?{int(number)}(?![^\W_]|\))"


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()
