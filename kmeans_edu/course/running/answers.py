"""Get an answer by name out of a saved notebook, run it elsewhere, and judge it here.

`progress`, `toolkit` and `grade` all come through `examine`.
"""

import ast
import builtins
import hashlib
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from kmeans_edu.course.checker.trial import Trial, plain
from kmeans_edu.course.checker.verdict import Verdict
from kmeans_edu.course.exercise import Case, Exercise, Function
from kmeans_edu.course.judging import judge_trial, judge_value
from kmeans_edu.course.running.jobs import Job, Limits
from kmeans_edu.course.running.notebook import Notebook, Program, read_notebook
from kmeans_edu.course.running.reports import Report, encoded, read_report
from kmeans_edu.course.running.statements import UNPARSABLE
from kmeans_edu.course.running.worker import Runner

MOST_FATAL = 3  # Statements that may end the process, and be left out, before giving up.
MOST_REMEMBERED = 1000
COMPANIONS = (".py", ".csv", ".tsv", ".txt", ".json", ".npy", ".npz", ".xlsx")
MOST_COMPANION_BYTES = 16 * 2**20
ENDINGS = {
    "": ("crash", "It brought Python down before it gave a result."),
    "time": ("endless loop", "It was still running after many seconds, and was stopped."),
    "memory": ("too much memory", "It used too much memory, and was stopped."),
    "processes": ("too many processes", "It started too many processes, and was stopped."),
}

# Judging borrows the process's random state and output, and reading code its warning filters.
one_at_a_time = threading.RLock()
_verdicts: dict[object, Verdict] = {}


@dataclass(frozen=True)
class Work:
    """A notebook, and the files beside it that its code may open or import."""

    notebook: Notebook
    files: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    job: Job | None = None  # What was run, less the statements that failed.
    text: str = ""  # The answer, if it is text.
    stopped: str = ""  # The exception, and its line, in words that cannot hold an input.


def read_work(path: Path) -> Work:
    files, room = {}, MOST_COMPANION_BYTES
    for other in sorted(path.parent.iterdir()):
        if other.suffix in COMPANIONS and other.is_file() and other.stat().st_size <= room:
            files[other.name] = other.read_bytes()
            room -= len(files[other.name])
    return Work(read_notebook(path.read_bytes()), files)


def examine(
    exercise: Exercise,
    work: Work,
    runner: Runner,
    *,
    seed: int = 0,
    limits: Limits = Limits(),  # noqa: B008
    stand_ins: Mapping[str, str] | None = None,
) -> Finding:
    """The first reading of the notebook that passes, or else the likeliest that is an attempt."""
    findings = []
    with one_at_a_time:
        programs = work.notebook.programs(exercise.name)
        cases = _cases(exercise, seed) if programs else None
    for program in programs:
        job = Job(exercise.name, (), cases, work.files, stand_ins or {}, limits)
        findings.append(_finding(exercise, program, job, runner))
        if findings[-1].verdict.passed:
            return findings[-1]
    attempts = [found for found in findings if found.verdict.status == "wrong"]
    return next(iter(attempts + findings), Finding(judge_value(exercise, None)))


@cache
def _cases(exercise: Exercise, seed: int) -> list[Case] | None:
    return exercise.inputs(seed) if isinstance(exercise, Function) else None


def _finding(exercise: Exercise, program: Program, job: Job, runner: Runner) -> Finding:
    name = exercise.name
    bindings = [line for line in program if name in line.binds]
    if bindings and all(line.error for line in bindings):
        advice = f"Python cannot read it: {bindings[-1].error}."
        return Finding(Verdict(name, "wrong", advice, "syntax error"))
    sources = [line.source for line in program if not line.error]
    report, limit = _literal(sources, job), ""
    for _ in range(0 if report else MOST_FATAL + 1):
        log, limit = runner.run(replace(job, program=tuple(sources)))
        ending = read_report(log, len(job.cases or ()))
        if isinstance(ending, Report):
            report = ending
            break
        if not 0 <= ending < len(sources):
            break
        if [sources.pop(ending)] == [line.source for line in bindings]:
            break
    if not report:
        mistake, advice = ENDINGS[limit]
        return Finding(Verdict(name, "wrong", advice, mistake))
    ran = replace(job, program=[line for i, line in enumerate(sources) if i not in report.errors])
    with one_at_a_time:
        return replace(_judged(exercise, report, job.cases, sources), job=ran)


def _literal(sources: Sequence[str], job: Job) -> Report | None:
    """An answer such as `k = 3` needs no process."""
    if job.cases is None and len(sources) == 1:
        target, _, value = sources[0].partition(" = ")
        with suppress(*UNPARSABLE, TypeError), one_at_a_time:
            return Report(True, plain(ast.literal_eval(value))) if target == job.name else None
    return None


def _judged(
    exercise: Exercise, report: Report, cases: Sequence[Case] | None, sources: Sequence[str]
) -> Finding:
    name, code = exercise.name, "\n".join(sources)
    if not report.found and report.errors:
        first = min(report.errors)
        line = sources[first].partition("\n")[0] if 0 <= first < len(sources) else ""
        stopped = _stopped(report.errors[first], line, code)
        advice = "The code that should define it does not run to its end."
        return Finding(Verdict(name, "wrong", advice, "code does not run"), stopped=stopped)
    if cases is None or not isinstance(exercise, Function):
        text = report.value if isinstance(report.value, str) else ""
        return Finding(judge_value(exercise, report.value), text=text)
    if not report.trial:
        advice = f"`{name}` should be a function."
        wrong = Verdict(name, "wrong", advice, "not a function")
        return Finding(wrong if report.found else judge_value(exercise, None))
    trial = _discreet(report.trial, code)
    # In a class, many functions give the very same results, and so earn the same verdict.
    key = exercise, id(cases), hashlib.sha256(encoded(trial).encode()).digest()
    if (verdict := _verdicts.get(key)) is None:
        verdict = judge_trial(exercise, cases, trial)
        if len(_verdicts) < MOST_REMEMBERED:
            _verdicts[key] = replace(verdict, picture=None)
    failures = [got.failure for got in report.trial.outcomes if got.failure]
    if verdict.status == "wrong" and failures:
        return Finding(verdict, stopped=_stopped(failures[0].kind, failures[0].line, code))
    return Finding(verdict)


def _discreet(trial: Trial, code: str) -> Trial:
    """A diagnosis quotes names from the trial. Let through only what the notebook itself says."""
    for names in (trial.habits.ignored, trial.habits.outside):
        names[:] = [name for name in names if name in code]
    trial.borrowed = [name if name.isidentifier() else "function" for name in trial.borrowed]
    trial.borrowed = [name[:30] for name in trial.borrowed]
    for got in trial.outcomes:
        if got.failure and got.failure.function not in code:
            got.failure.function = ""
    return trial


def _stopped(kind: str, line: str, code: str) -> str:
    how = "was stopped" if kind == "TooSlow" else f"raised {kind}"
    if kind != "TooSlow" and not hasattr(builtins, kind):
        how = "raised an exception"
    return f"It {how} at `{line[:200]}`." if line and line in code else f"It {how}."
