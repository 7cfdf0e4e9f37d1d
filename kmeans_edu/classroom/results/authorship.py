"""Whether a notebook that was saved over another looks like the same student's next version."""

from collections.abc import Sequence
from itertools import pairwise

from kmeans_edu.classroom.assigning.assignment import Task
from kmeans_edu.classroom.grading.scoring import Record
from kmeans_edu.course.exercise import Function


def is_revision(tasks: Sequence[Task], earlier: Record, later: Record) -> bool:
    """A student mends what was wrong, and leaves most of the rest as it stood."""
    tasks = [task for task in tasks if task.name in earlier.results]
    logins = [{r.results[t.name].login for t in tasks} - {""} for r in (earlier, later)]
    if all(logins):
        return logins[0] == logins[1]
    kept = lost = 0
    for task in tasks:
        old, new = earlier.results[task.name], later.results[task.name]
        if old.text:
            phrases = _phrases(old.text)
            stands = 2 * len(phrases & _phrases(new.text)) >= len(phrases)
            kept, lost = kept + stands, lost + (not stands)
        elif not isinstance(task.exercise, Function):  # Anyone may give the same number or letter.
            lost += old.status == "passed" != new.status
        elif old.code and old.code.split() == new.code.split():
            kept += 1
        else:
            lost += old.status == "passed"
    return not lost or kept > lost


def _phrases(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *text.split()]))
