"""The pages: feedback for each student, the class as a whole, and written answers by question."""

import hashlib
import re
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from markupsafe import Markup

from kmeans_edu.classroom.assigning.assignment import Assignment, Task
from kmeans_edu.classroom.grading.logins import own_question
from kmeans_edu.classroom.grading.scoring import UNGRADED
from kmeans_edu.classroom.results.copies import Match
from kmeans_edu.classroom.results.grades import Grade
from kmeans_edu.classroom.results.identities import logins_of
from kmeans_edu.classroom.spreadsheets import figure
from kmeans_edu.course.checker.verdict import as_html
from kmeans_edu.views.templates import templates_in

BINS = 10
RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|", re.I)  # No Windows file has these names.


@dataclass(frozen=True)
class Misconception:
    exercise: str
    name: str
    diagnosis: str
    students: list[str]


def pages(
    assignment: Assignment,
    grades: Sequence[Grade],
    matches: Sequence[Match] = (),
    queries: Sequence[str] = (),
) -> dict[str, str]:
    """Each page, by its place in the results folder. `queries` are about students' logins."""
    templates = templates_in(Path(__file__).with_name("templates"))
    templates.filters |= {
        "figure": figure,
        "prose": lambda text: Markup(as_html(text)),
        "markdown": cache(_rendered),
        "logins": logins_of,
    }
    templates.globals["own_question"] = partial(own_question, assignment)
    files = page_names([grade.submission.student for grade in grades])

    def page(template: str, **values: object) -> str:
        return templates.get_template(template).render(assignment=assignment, files=files, **values)

    made = {
        f"feedback/{files[grade.submission.student]}": page("feedback.html", grade=grade)
        for grade in grades
    }
    if any(task.written for task in assignment.tasks):
        made["written.html"] = page("written.html", grades=grades)
    scores = [grade.score for grade in grades if grade.score is not None]
    made["class.html"] = page(
        "class.html",
        grades=grades,
        median=statistics.median(scores) if scores else None,
        bins=distribution(scores, assignment.max_score),
        hardest=hardest(assignment, grades),
        misconceptions=misconceptions(grades),
        matches=matches,
        queries=queries,
    )
    return made


def _rendered(text: str) -> Markup:
    from kmeans_edu.views.safe_markdown import rendered  # Slow, and not always needed.

    return rendered(text)


def page_names(students: Sequence[str]) -> dict[str, str]:
    """A file name for each, which is safe everywhere and is no other student's."""
    plain = {name: re.sub(r"[^\w-]+", "_", name).strip("_-")[:50] for name in students}
    uses = Counter(stem.casefold() for stem in plain.values())
    for name, stem in plain.items():
        if uses[stem.casefold()] > 1 or RESERVED.fullmatch(stem):
            plain[name] += "_" + hashlib.sha256(name.encode()).hexdigest()[:8]
    return {name: f"{stem}.html" for name, stem in plain.items()}


def distribution(scores: Sequence[float], most: float) -> list[int]:
    """How many scores fall in each tenth of the range. Full marks fall in the last."""
    tenths = Counter(min(int(BINS * score / (most or 1) + 1e-9), BINS - 1) for score in scores)
    return [tenths[i] for i in range(BINS)]


def hardest(assignment: Assignment, grades: Sequence[Grade]) -> list[tuple[Task, Counter[str]]]:
    """The exercises that a program marks, with their verdicts counted, fewest right first."""
    counted = []
    for task in (task for task in assignment.tasks if not task.written):
        statuses = (grade.record.results[task.name].status for grade in grades)
        if counts := Counter(status for status in statuses if status != UNGRADED):
            counted.append((task, counts))
    return sorted(counted, key=lambda pair: pair[1]["passed"] / pair[1].total())


def misconceptions(grades: Sequence[Grade]) -> list[Misconception]:
    found: dict[tuple[str, str], Misconception] = {}
    for grade in grades:
        for name, result in grade.record.results.items():
            if result.mistake:
                first = Misconception(name, result.mistake, result.diagnosis, [])
                entry = found.setdefault((name, result.mistake), first)
                entry.students.append(grade.submission.student)
    return sorted(found.values(), key=lambda entry: -len(entry.students))
