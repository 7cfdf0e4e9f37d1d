"""Judge the answers in a saved notebook: run it elsewhere, and weigh here what comes back.

`progress`, `toolkit` and `grade` all come through `examine`.
"""

import ast
import builtins
import hashlib
import pickle
import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from kmeans_edu.course.checker.trial import Trial, plain
from kmeans_edu.course.checker.verdict import Verdict
from kmeans_edu.course.exercise import Case, Exercise, Function, Written
from kmeans_edu.course.judging import judge_trial, judge_value
from kmeans_edu.course.question import Question
from kmeans_edu.course.running.doubts import doubt_about
from kmeans_edu.course.running.job_log import Attempt
from kmeans_edu.course.running.jobs import Job, Limits
from kmeans_edu.course.running.notebook import Notebook, read_notebook
from kmeans_edu.course.running.prose import prose
from kmeans_edu.course.running.restarts import Run, run_through
from kmeans_edu.course.running.statements import UNPARSABLE, Statement
from kmeans_edu.course.running.worker import Runner

MOST_REMEMBERED = 1000
TYPE = re.compile(r"<[A-Za-z_ ]{1,20}>")
DOCUMENTS = (".ipynb", ".pdf", ".html", ".docx", ".zip", ".whl")  # It may open any other file.
MOST_COMPANION_BYTES = 16 * 2**20
ENDINGS = {
    "": ("crash", "It brought Python down before it gave a result."),
    "time": ("endless loop", "It was still running after many seconds, and was stopped."),
    "clock": ("endless loop", "It was still waiting after many seconds, and was stopped."),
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
    content: bytes = b""  # The notebook, as it was saved.


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    attempt: Attempt | None = None  # What was judged.
    stopped: str = ""  # The exception, and its line, in words that cannot hold an input.
    doubt: str = ""  # Why it may have failed here and yet pass in its author's kernel.
    wavering: bool = False  # It is right, but the notebook also gives a wrong answer.


def read_work(path: Path) -> Work:
    files, room = {}, MOST_COMPANION_BYTES
    for other in [*sorted(path.parent.glob("*")), *sorted(path.parent.glob("*/*"))]:
        name = other.relative_to(path.parent).as_posix()
        if name.startswith((".", "__pycache__")) or other.suffix in DOCUMENTS:
            continue
        if other.is_file() and other.stat().st_size <= room:
            files[name] = other.read_bytes()
            room -= len(files[name])
    content = path.read_bytes()
    return Work(read_notebook(content), files, content)


def examine(
    exercises: Sequence[Exercise],
    work: Work,
    runner: Runner,
    *,
    seed: int = 0,
    limits: Limits = Limits(),  # noqa: B008
    stand_ins: Mapping[str, str] | None = None,
    pickling: bool = False,
) -> dict[str, Finding]:
    """The notebook is run from the top, and for what fails, as its cells were last run."""
    notebook = work.notebook
    with one_at_a_time:
        found = {each.name: at_sight for each in exercises if (at_sight := _evident(each, work))}
    unsolved = [each for each in exercises if each.name not in found]
    slow: set[Statement] = set()
    for order in dict.fromkeys([notebook.written, notebook.as_run]):
        if not unsolved:
            break
        with one_at_a_time:
            asked = {each.name: cases_of(each, seed) for each in unsolved}
            drawn = {e.name: e.draw().data for e in exercises if isinstance(e, Question)}
        job = Job((), asked, work.files, stand_ins or {}, limits, pickling=pickling, drawn=drawn)
        run = run_through(tuple(line for line in order if line not in slow), job, runner)
        slow = run.slow
        for exercise in unsolved:
            with one_at_a_time:
                finding = _finding(exercise, run, notebook)
            first = found.setdefault(exercise.name, finding)
            if finding.verdict.passed and first is not finding:
                found[exercise.name] = replace(finding, wavering=first.verdict.status == "wrong")
        unsolved = [each for each in unsolved if not found[each.name].verdict.passed]
    return {each.name: found[each.name] for each in exercises}


@cache
def cases_of(exercise: Exercise, seed: int) -> list[Case] | None:
    return exercise.inputs(seed) if isinstance(exercise, Function) else None


def _evident(exercise: Exercise, work: Work) -> Finding | None:
    """Prose, a stub, or an answer such as `k = 3` that nothing else touches, needs no process."""
    name, notebook, lines = exercise.name, work.notebook, work.notebook.written
    if isinstance(exercise, Written):
        return Finding(judge_value(exercise, prose(work.content, name)))
    if any(line.open_ended for line in lines):
        return None
    mentions = [
        line
        for line in lines
        if name in {*line.binds, *line.reads, *line.changes, *_quoted(line)}
        and not (line.shows and line.checks == (name, name))
        and not line.source.startswith("withhold(")
    ]
    untouched = notebook.is_blank(name) and not any(name in _quoted(line) for line in mentions)
    if untouched or not (mentions or name in notebook.ticked):
        return Finding(judge_value(exercise, None))
    if len(mentions) == 1 and mentions[0].source.startswith(f"{name} = "):
        with suppress(*UNPARSABLE, TypeError):
            value = plain(ast.literal_eval(mentions[0].source.partition(" = ")[2]))
            return Finding(judge_value(exercise, value), Attempt(name, False, value))
    return None


def _quoted(line: Statement) -> list[str]:
    """The words that it holds as strings, one of which may tell `check` what an answer is for."""
    return line.source.split("'")[1::2]


def _finding(exercise: Exercise, run: Run, notebook: Notebook) -> Finding:
    """An attempt that passes, or else the wrong one whose verdict its author saw last."""
    name = exercise.name
    attempts = [each for each in run.report.attempts if each.name == name]
    attempts = sorted(attempts, key=lambda each: each.checked)[::-1]
    findings = [_judged(exercise, each, run) for each in attempts]
    wrong = [found for found in findings if found.verdict.status == "wrong"]
    if right := [found for found in findings if found.verdict.passed]:
        return replace(right[0], wavering=bool(wrong))
    if name in run.ended:
        mistake, advice = ENDINGS[run.ended[name]]
        finding = Finding(Verdict(name, "wrong", advice, mistake))
    else:
        nothing = Finding(judge_value(exercise, None))
        finding = next(iter(wrong), None) or _undefined(name, run) or [*findings, nothing][0]
    if notebook.is_blank(name) and finding.verdict.status == "not attempted" and not run.open_ended:
        return finding
    gave_no_result = bool(finding.stopped or not finding.attempt)
    return replace(finding, doubt=doubt_about(name, run, notebook, gave_no_result))


def _undefined(name: str, run: Run) -> Finding | None:
    """Why the code that should have given this answer did not, if there is any."""
    bindings = [(i, line) for i, line in enumerate(run.lines) if name in line.binds]
    for i, line in reversed(bindings):
        if line.error:
            advice = f"Python cannot read it: {line.error}."
            return Finding(Verdict(name, "wrong", advice, "syntax error"))
        if (mishap := run.report.mishaps.get(i)) and mishap.kind:
            advice = "The code that should define it does not run to its end."
            stopped = _stopped(mishap.kind, line.source.partition("\n")[0], run.code)
            return Finding(Verdict(name, "wrong", advice, "code does not run"), stopped=stopped)
    return None


def _judged(exercise: Exercise, attempt: Attempt, run: Run) -> Finding:
    cases = run.job.asked[exercise.name]
    if cases is None or not isinstance(exercise, Function) or not attempt.trial:
        value = attempt.value
        # A diagnosis names a stray type. Text made to look like one could quote a hidden input.
        if isinstance(value, str) and value[:1] == "<" and not TYPE.fullmatch(value):
            value = "<value of another kind>"
        return Finding(judge_value(exercise, value), attempt)
    trial = _discreet(attempt.trial, run.code)
    # In a class, many functions give the very same results, and so earn the same verdict.
    key = exercise, id(cases), hashlib.sha256(pickle.dumps(trial)).digest()
    if (verdict := _verdicts.get(key)) is None:
        verdict = judge_trial(exercise, cases, trial)
        if len(_verdicts) < MOST_REMEMBERED:
            _verdicts[key] = replace(verdict, picture=None)
    failures = [got.failure for got in trial.outcomes if got.failure]
    if verdict.status == "wrong" and failures:
        return Finding(verdict, attempt, _stopped(failures[0].kind, failures[0].line, run.code))
    return Finding(verdict, attempt)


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
