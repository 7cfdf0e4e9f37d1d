"""An instructor's gradebook, and an upload that enters our scores and changes nothing else."""

import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kmeans_edu.classroom.spreadsheets import figure, number_in
from kmeans_edu.data.writing import csv_bytes

if TYPE_CHECKING:
    from kmeans_edu.classroom.grading.submissions import Submission

Row = list[str]


@dataclass
class Gradebook(ABC):
    header: Row
    students: dict[str, Row]  # By the number that is in the names of their files.
    column: int
    out_of: str
    known_by: Sequence[int]  # The columns of names, logins and addresses.

    @abstractmethod
    def rows_of(self, who: "Submission") -> list[Row]:
        """The row of a student, or those of a group. None, unless it is certain."""

    @abstractmethod
    def upload(self, rows: list[Row]) -> str:
        """These rows, with only the columns that identify them and ours."""

    def fill(self, scores: Sequence[tuple["Submission", float | None]], most: float) -> list[str]:
        """Enter each score that is final, and say what was not entered."""
        places = [(who, score, self.rows_of(who)) for who, score in scores]
        claims = Counter(id(row) for *_, rows in places for row in rows)
        unplaced, kept = [], []
        for who, score, rows in places:
            if not rows or any(claims[id(row)] > 1 for row in rows):
                unplaced.append(who.student)
            elif score is not None:  # A platform would show a part of a score as the whole.
                ours = round(score / most * (number_in(self.out_of) or most), 2) if most else 0
                for row in rows:
                    theirs = row[self.column].strip()
                    if theirs in ("", "-"):
                        row[self.column] = self._cell(ours)
                    elif theirs.upper() != "EX" and not _same(theirs, ours):  # EX is excused.
                        kept.append(f"{who.student} has {theirs}, not our {self._cell(ours)}")
        remarks = [f"Not entered, having no row of their own: {', '.join(unplaced)}"] * bool(
            unplaced
        )
        if kept:
            remarks.append("Your gradebook's own score is kept. To take ours, empty its cell:")
        return remarks + [f"  {line}" for line in kept]

    def text(self) -> str:
        """A student without a score is left out, since a blank would erase one given since."""
        return self.upload([row for row in self.students.values() if row[self.column].strip()])

    def named(self, name: str) -> list[Row]:
        wanted = simplified(name)
        rows = [
            row
            for row in self.students.values()
            if any(wanted in spellings(row[i]) for i in self.known_by)
        ]
        return rows if wanted and len(rows) == 1 else []

    def _cell(self, score: float) -> str:
        return figure(score).replace(".", "," if "," in self.out_of else ".")


def as_it_came(rows: Iterable[Row], separator: str = ",") -> str:
    """Unlike our own sheets this one goes back to its platform, where an apostrophe would stay."""
    return csv_bytes(rows, separator).decode()


def by_number(rows: Iterable[tuple[str, Row]]) -> dict[str, Row]:
    students: dict[str, Row] = {}
    for number, row in rows:
        if students.setdefault(number, row) != row:
            raise ValueError(f"two different rows have the number {number}.")
    return students


def lowered(row: Row) -> Row:
    return [" ".join(unicodedata.normalize("NFKC", cell).lower().split()) for cell in row]


def simplified(name: str) -> str:
    """The same for "Ada Lovelace", "ada_lovelace" and "AdaLovelace"."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def spellings(cell: str) -> set[str]:
    last, _, first = cell.partition(",")
    return {simplified(each) for each in (cell, first + last, cell.partition("@")[0])}


def _same(cell: str, score: float) -> bool:
    return (number := number_in(cell)) is not None and math.isclose(number, score, abs_tol=0.005)
