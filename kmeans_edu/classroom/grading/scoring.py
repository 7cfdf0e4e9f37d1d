"""Judge one submission, exercise by exercise, and charge each mistake once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from kmeans_edu.classroom.assigning.assignment import Assignment, Sheet, Task
from kmeans_edu.classroom.assigning.extracts import standalone
from kmeans_edu.classroom.grading.caching import remembering
from kmeans_edu.classroom.grading.contents import contents
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.course.exercise import Function
from kmeans_edu.course.judging import judge
from kmeans_edu.course.running.answers import Finding, Work, examine, one_at_a_time
from kmeans_edu.course.running.notebook import Program
from kmeans_edu.course.running.worker import Runner

UNGRADED = "could not grade"
WORD, CALL = re.compile(r"\w+"), re.compile(r"(?<!def )\b(\w+)\(")
LONGEST_TEXT = 20_000
NO_DIAGNOSIS = (
    "It gives a wrong result for some inputs. Its `check` cell shows one, unless it is right only "
    "for the inputs that `check` happens to try."
)


@dataclass
class Result:
    """What became of one exercise. Nothing in it depends on the hidden inputs' values."""

    status: str  # A verdict's, or UNGRADED.
    feedback: str = ""
    mistake: str = ""
    diagnosis: str = ""  # The part of the feedback that all who made this mistake get.
    text: str = ""  # A written answer.


@dataclass
class Record:
    results: dict[str, Result]
    notes: list[str] = field(default_factory=list)
    settled: bool = True  # False if the fault was ours, and another run may do better.


def score(assignment: Assignment, submission: Submission, runner: Runner) -> Record:
    *_, record = scoring(assignment, submission, runner)
    return record


def scoring(assignment: Assignment, submission: Submission, runner: Runner) -> Iterator[Record]:
    """The record, as it grows by one exercise at a time."""
    found = contents(submission.files, assignment.sheets)
    record = Record({}, found.troubles + found.notes)
    runner.reset()
    yield record
    for sheet, works in found.works.items():
        if not works and not found.troubles:
            record.notes.append(f"no notebook for {sheet.name}")
        for task in assignment.tasks_of(sheet):
            if works:
                result = _guarded(assignment, task, works, runner, record)
            elif found.troubles:
                result = Result(UNGRADED)
            else:
                result = Result("not attempted", "Its notebook was not handed in.")
            record.results[task.name] = result
            yield record


def _guarded(
    assignment: Assignment, task: Task, works: Sequence[Work], runner: Runner, record: Record
) -> Result:
    results = []
    try:
        for result in _results(assignment, task, works, runner, record):
            if result.status == "passed":
                return result
            results.append(result)
    except Exception as error:  # No submission stops the batch, and none pays for our faults.
        record.notes.append(f"the check of {task.name} failed with {type(error).__name__}")
        record.settled = False
        return Result(UNGRADED)
    if task.written:
        return max(results, key=lambda result: len(result.text))
    return min(results, key=lambda result: result.status != "wrong")


def _results(
    assignment: Assignment, task: Task, works: Sequence[Work], runner: Runner, record: Record
) -> Iterator[Result]:
    """First with right versions of the student's wrong helpers, and then as it was written."""
    exercise, seed, limits = remembering(task.exercise), assignment.seed, assignment.limits
    for work in works:
        with one_at_a_time:
            programs = work.notebook.programs(task.name)
        reads = {name for program in programs for line in program for name in line.reads}
        reads |= _called_in_modules(work, programs)
        stand_ins = {
            helper.name: source
            for sheet, helper in _earlier(assignment, task)
            if helper.name in reads
            and record.results.get(helper.name, Result("")).status != "passed"
            and (source := _stand_in(sheet, helper, task))
        }
        for given in [stand_ins, {}] if stand_ins else [{}]:
            finding = examine(exercise, work, runner, seed=seed, limits=limits, stand_ins=given)
            yield _result(task, finding, [name for name in given if name in record.results])


def _called_in_modules(work: Work, programs: Sequence[Program]) -> set[str]:
    """An answer that comes from the student's own module may use its neighbours there."""
    words = {word for lines in programs for line in lines for word in WORD.findall(line.source)}
    modules = [work.files.get(f"{word}.py", b"").decode(errors="replace") for word in words]
    return {name for code in modules for name in CALL.findall(code)}


def _earlier(assignment: Assignment, task: Task) -> Iterator[tuple[Sheet, Function]]:
    for sheet in assignment.sheets:
        for exercise in sheet.exercises:
            if exercise is task.exercise:
                return
            if isinstance(exercise, Function):
                yield sheet, exercise


@cache
def _stand_in(sheet: Sheet, helper: Function, task: Task) -> str:
    """The helper's right answer, unless that would be the answer to this task as well."""
    with one_at_a_time:
        if isinstance(task.exercise, Function):
            verdict = judge(task.exercise, helper.reference)
            if verdict.passed or verdict.mistake == "calls the library":
                return ""
        return standalone(sheet, helper)


def _result(task: Task, finding: Finding, helpers: Sequence[str]) -> Result:
    verdict = finding.verdict
    if task.written and finding.text.strip(". \n"):  # However short, it is for a person to mark.
        return Result("written", text=finding.text.strip()[:LONGEST_TEXT])
    if verdict.status == "not attempted":
        return Result(verdict.status)
    diagnosis = "" if verdict.passed else verdict.diagnosis
    if isinstance(task.exercise, Function) and not (
        verdict.passed or (verdict.mistake and diagnosis)
    ):
        diagnosis = "" if finding.stopped else NO_DIAGNOSIS
    lines = [diagnosis, finding.stopped]
    if helpers:
        names = " and ".join(f"`{name}`" for name in helpers)
        why = "so that no mistake counts twice"
        lines.append(f"It was judged with a right {names} in place of yours, {why}.")
    mistake = verdict.mistake or ("raises an exception" if finding.stopped else "")
    return Result(verdict.status, "\n".join(filter(None, lines)), mistake, diagnosis)
