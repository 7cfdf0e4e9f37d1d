"""What a learner has solved, worked out from their saved exercise notebooks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from kmeans_edu.course.catalog import lessons
from kmeans_edu.course.checker.verdict import Verdict
from kmeans_edu.course.exercise import Exercise
from kmeans_edu.course.judging import judge_value
from kmeans_edu.course.running.answers import Finding, Work, examine, read_work
from kmeans_edu.course.running.fingerprints import fingerprint
from kmeans_edu.course.running.notebook import read_notebook
from kmeans_edu.course.running.worker import Runner, Worker
from kmeans_edu.course.workspace.originals import ROOT
from kmeans_edu.data.writing import write_atomically


@dataclass(frozen=True)
class Standing:
    """How one lesson's exercises stand."""

    path: Path
    findings: list[Finding]
    trouble: str = ""  # Why the notebook could not be read.

    @property
    def verdicts(self) -> list[Verdict]:
        return [finding.verdict for finding in self.findings]

    @property
    def unsolved(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if not verdict.passed]


def progress(course: Path) -> Iterator[Standing]:
    if not (course / "exercises").is_dir():
        raise ValueError(
            f"There is no course in {course.resolve()}. Name the folder that holds your "
            "`exercises` folder, or make one with `kmeans-edu start`."
        )
    with Worker() as worker:
        for lesson, exercises in lessons().items():
            yield standing(course, lesson, exercises, worker)


def standing(
    course: Path,
    lesson: str,
    exercises: Sequence[Exercise],
    runner: Runner,
    *,
    pickling: bool = False,
) -> Standing:
    """With `pickling`, each finding brings its function along."""
    path = course / "exercises" / f"{lesson}.ipynb"
    untouched = [Finding(judge_value(exercise, None)) for exercise in exercises]
    try:
        work = read_work(path)
    except (ValueError, OSError) as error:
        trouble = f"cannot be read: {error}" if path.exists() else "is missing"
        return Standing(path, untouched, trouble)
    original = ROOT / "exercises" / path.name
    if original.exists() and read_notebook(original.read_bytes()) == work.notebook:
        return Standing(path, untouched)
    if pickling:
        return Standing(path, list(examine(exercises, work, runner, pickling=True).values()))
    return Standing(path, [*map(_with_its_doubt, _remembered(path, exercises, work, runner))])


def _with_its_doubt(finding: Finding) -> Finding:
    if not finding.doubt:
        return finding
    advice = f"It could not be checked outside your kernel: {finding.doubt}."
    return replace(finding, verdict=Verdict(finding.verdict.name, "wrong", advice))


def _remembered(
    path: Path, exercises: Sequence[Exercise], work: Work, runner: Runner
) -> list[Finding]:
    """A pass stands until the notebook changes. A failure may need only a package installed."""
    memo = path.parent / "__pycache__" / f"{path.stem}.passed"  # Out of sight in Jupyter and Git.
    code = [line.source for line in (*work.notebook.written, *work.notebook.as_run)]
    key = fingerprint([repr((code, list(work.files))).encode(), *work.files.values()])
    passed: list[str] = []
    with suppress(OSError, ValueError):
        kept, *names = memo.read_text(encoding="utf-8").split()
        passed = names if kept == key else []
    fresh = examine([each for each in exercises if each.name not in passed], work, runner)
    findings = [fresh.get(each.name, Finding(Verdict(each.name, "passed"))) for each in exercises]
    names = [found.verdict.name for found in findings if found.verdict.status == "passed"]
    if names != passed:
        with suppress(OSError):  # A folder that cannot be written to is only slower.
            write_atomically(memo, "\n".join([key, *names]))
    return findings


def up_next(standings: Sequence[Standing]) -> tuple[Path, Verdict] | None:
    """The first wrong answer, since later work may rest on it. Without one, the first unsolved
    exercise from the furthest lesson begun, or else any that was skipped.
    """
    for lesson in standings:
        if wrong := [verdict for verdict in lesson.verdicts if verdict.status == "wrong"]:
            return lesson.path, wrong[0]
    begun = [
        i
        for i, lesson in enumerate(standings)
        if any(verdict.status != "not attempted" for verdict in lesson.verdicts)
    ]
    onward = [*standings[max(begun, default=0) :], *standings]
    return next(((lesson.path, lesson.unsolved[0]) for lesson in onward if lesson.unsolved), None)
