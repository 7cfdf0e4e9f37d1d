"""Work that matches the published solution, or another student's. It is shown, and never scored.

What counts is a run of the same words, or an answer of several lines that is the same throughout,
less what the handout gave. Between students, it must also be something that few others wrote.
"""

import json
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from kmeans_edu.classroom.assigning.assignment import Assignment, Task
from kmeans_edu.classroom.assigning.handed_out import as_given
from kmeans_edu.classroom.grading.scoring import Record
from kmeans_edu.course import listings
from kmeans_edu.course.running.prose import ELSEWHERE, source_of
from kmeans_edu.course.workspace.originals import ROOT

Piece = tuple[str, ...]  # The tokens of a line of code, or a run of words.

RUN = 8  # Words.
WORD = 2  # What a word of prose weighs, in tokens of code.
FEWEST_LINES = 4  # With its `def`. Shorter answers agree between honest students.
ALIKE = 0.8  # The share of two answers' lines that have to be the same.
# Tokens, over all of a student's answers. A class has many more pairs to agree by chance.
ENOUGH_PUBLISHED, ENOUGH = 40, 75
REMARK = re.compile(r'#.*|"""[\s\S]*?"""')
TOKEN = re.compile(r"\w+|\S")


@dataclass(frozen=True)
class Answer:
    source: str
    lines: frozenset[Piece]
    words: Sequence[str]

    @property
    def runs(self) -> list[Piece]:
        return [tuple(self.words[i : i + RUN]) for i in range(len(self.words) - RUN + 1)]

    @property
    def pieces(self) -> set[Piece]:
        return {*self.lines, *self.runs}


@dataclass(frozen=True)
class Evidence:
    exercise: str
    weight: int
    sides: Sequence[Sequence[tuple[str, bool]]]  # Each answer's parts, and whether each is shared.


@dataclass(frozen=True)
class Match:
    students: Sequence[str]  # One, who matches the published solution, or two.
    evidence: Sequence[Evidence]

    @property
    def weight(self) -> int:
        return sum(each.weight for each in self.evidence)


def copies(assignment: Assignment, records: Mapping[str, Record]) -> list[Match]:
    """The strongest first."""
    work = {
        student: {name: _answer(r.code, r.text) for name, r in record.results.items()}
        for student, record in records.items()
    }
    given = _pieces_in(book for s in assignment.sheets for book in as_given(assignment, s))
    published = {task.name: _published(task) for task in assignment.tasks if not task.sheet.own}
    found = []
    for student, answers in work.items():
        evidence = [
            _evidence(name, answers[name], ours, answers[name].pieces - given, whole=True)
            for name, ours in published.items()
        ]
        told = [t for t in assignment.tasks if records[student].results[t.name].explained]
        evidence += [_explanation(task) for task in told[:1]]
        found.append(Match([student], [each for each in evidence if each.weight]))

    lessons = [path.read_bytes() for path in (ROOT / "notebooks").glob("*.ipynb")]
    printed = given.union(_pieces_in(lessons), *(each.pieces for each in published.values()))
    for (one, other), rare in _rarely_shared(work, printed).items():
        if sum(map(len, rare)) >= ENOUGH:
            evidence = []
            for name, answer in work[one].items():
                evidence.append(_evidence(name, answer, work[other][name], rare))
                # A cell that holds two answers counts once.
                rare = rare - answer.pieces if evidence[-1].weight else rare
            found.append(Match([one, other], [each for each in evidence if each.weight]))
    found = [m for m in found if m.weight >= (ENOUGH if m.students[1:] else ENOUGH_PUBLISHED)]
    return sorted(found, key=lambda match: -match.weight)


def few(students: int) -> int:
    """Two in a class of 10, three of 30, and ten of 300."""
    return max(2, math.isqrt(students // 3))


def _rarely_shared(
    work: Mapping[str, Mapping[str, Answer]], printed: Collection[Piece]
) -> dict[tuple[str, str], set[Piece]]:
    writers: dict[Piece, list[str]] = defaultdict(list)
    for student, answers in work.items():
        for piece in {piece for answer in answers.values() for piece in answer.pieces}:
            writers[piece].append(student)
    shared: dict[tuple[str, str], set[Piece]] = defaultdict(set)
    for piece, students in writers.items():
        if len(students) <= few(len(work)) and piece not in printed:
            for pair in combinations(students, 2):
                shared[pair].add(piece)
    return dict(sorted(shared.items()))


def _evidence(
    name: str, one: Answer, other: Answer, telling: set[Piece], whole: bool = False
) -> Evidence:
    """With `whole`, every line of the other's code has to be there."""
    lines = one.lines & other.lines
    needed = len(other.lines) if whole else ALIKE * max(len(one.lines), len(other.lines))
    if len(lines) < max(needed, FEWEST_LINES):
        lines = frozenset()
    runs = set(one.runs) & set(other.runs) & telling
    weight = sum(map(len, lines & telling)) + WORD * len(_covered(one, runs))
    sides = [_marked(each, lines, runs) for each in (one, other)] if weight else []
    return Evidence(name, weight, sides)


def _covered(answer: Answer, runs: Collection[Piece]) -> set[int]:
    """The places of the words that stand in one of these runs."""
    return {i + j for i, run in enumerate(answer.runs) if run in runs for j in range(RUN)}


def _marked(
    answer: Answer, lines: Collection[Piece], runs: Collection[Piece]
) -> list[tuple[str, bool]]:
    if answer.lines:
        phrases = {run[i : i + 2] for run in runs for i in range(RUN - 1)}

        def is_shared(line: str) -> bool:
            words = _words(line.partition("#")[2] or line)
            pairs = set(pairwise(words))
            return _tokens(REMARK.sub("", line)) in lines or bool(pairs and pairs <= phrases)

        return [(line, is_shared(line)) for line in answer.source.splitlines(keepends=True)]
    covered, before, *parts = _covered(answer, runs), *re.split(r"(?<!\w)(?=\w)", answer.source)
    return [(before, False), *((part, i in covered) for i, part in enumerate(parts))]


def _answer(code: str = "", prose: str = "") -> Answer:
    prose = prose.replace(ELSEWHERE, "")
    lines = frozenset(map(_tokens, REMARK.sub("", code).splitlines())) - {()}
    return Answer(code or prose, lines, _words(" ".join([prose, *REMARK.findall(code)])))


def _published(task: Task) -> Answer:
    if task.written:
        return _answer(prose=" ".join(getattr(task.exercise, "answer", "").split()))
    return _answer(listings.solution(task.exercise))


def _explanation(task: Task) -> Evidence:
    """Nobody arrives at this by working: it is the solutions' own notebook that was handed in."""
    text = task.exercise.posed().explanation
    return Evidence(f"{task.name}: our explanation", ENOUGH, [[(text, True)]] * 2)


def _pieces_in(notebooks: Iterable[bytes]) -> set[Piece]:
    cells = [cell for book in notebooks for cell in json.loads(book)["cells"]]
    sources = [source_of(cell) for cell in cells]
    # A statement may show code, and a comment is prose.
    return {p for text in sources for p in _answer(text).lines | _answer(prose=text).pieces}


def _tokens(line: str) -> Piece:
    return tuple(TOKEN.findall(line))


def _words(text: str) -> list[str]:
    return [word.casefold() for word in re.findall(r"\w+", text)]
