"""Judge one submission, exercise by exercise, and charge each mistake once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from textwrap import shorten
from typing import Any, Self

from kmeans_edu.classroom.assigning.assignment import Assignment, Sheet, Task
from kmeans_edu.classroom.assigning.extracts import standalone
from kmeans_edu.classroom.assigning.handed_out import as_given, data_files, is_withheld
from kmeans_edu.classroom.assigning.shares import HELPER
from kmeans_edu.classroom.grading.caching import remembering
from kmeans_edu.classroom.grading.contents import contents
from kmeans_edu.classroom.grading.logins import Login, as_drawn, login_in
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.course import listings
from kmeans_edu.course.checker.trial import trial
from kmeans_edu.course.exercise import Choice, Exercise, Function
from kmeans_edu.course.judging import judge_trial
from kmeans_edu.course.personal import draw_for
from kmeans_edu.course.question import Question
from kmeans_edu.course.running.answers import Finding, Work, cases_of, examine, one_at_a_time
from kmeans_edu.course.running.prose import BETWEEN, added, cells_in, prose
from kmeans_edu.course.running.worker import Runner
from kmeans_edu.course.wording import in_backticks

UNGRADED = "could not grade"
BEST = ("passed", UNGRADED, "wrong", "not attempted")
CALL = re.compile(r"(?<!def )\b(\w+)\(")
NUMBERS = re.compile(r"[][()\d\s.,/−-]*")
LONGEST_TEXT = 20_000
SHORTEST_EXPLANATION = 80  # Characters. One that is shorter, a student might write too.
NOT_HANDED_IN = "Its notebook was not handed in."
FOR_A_PERSON = "This could not be checked with certainty, so it is for a person to mark."
WAVERING = "it has more than one answer, of which one is right"
ASTRAY = "no answer has this name, but under the question stands {}"
UNREADABLE = "only a person can read {}"
STOOD_IN = "It was judged with a right {} in place of yours, so that no mistake counts twice."
CHARGED_HERE = "It needs your {}, which is missing or wrong and has no points of its own to lose."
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
    slips: list[str] = field(default_factory=list)  # Known mistakes that are all that is wrong.
    login: str = ""  # What a personal question was drawn with.
    missing: str = ""  # The lesson, if no notebook for it was handed in.
    doubt: str = ""  # Why it could not be graded, unless that is for the record's remarks to say.
    login_in_doubt: bool = False  # Such a doubt says nothing of whether the answer is right.
    code: str = field(default="", compare=False)  # The cell that gives the answer.
    explained: bool = field(default=False, compare=False)  # Our explanation is in the notebook.


@dataclass
class Record:
    results: dict[str, Result]
    remarks: list[str] = field(default_factory=list)  # On the submission as a whole.
    settled: bool = True  # False if the fault may be ours, and another run may do better.
    digests: dict[str, str] = field(default_factory=dict)  # Of what was handed in, by lesson.

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        results = {name: Result(**each) for name, each in stored["results"].items()}
        return cls(results, stored["remarks"], stored["settled"], stored["digests"])

    @property
    def missing(self) -> list[str]:
        return list(dict.fromkeys(r.missing for r in self.results.values() if r.missing))

    @property
    def is_blank(self) -> bool:
        return all(result.status == "not attempted" for result in self.results.values())

    @property
    def notes(self) -> list[str]:
        doubts: dict[str, list[str]] = {}
        for name, result in self.results.items():
            doubts.setdefault(result.doubt, []).append(name)
        return [
            *self.remarks,
            *(f"no notebook for {lesson}" for lesson in self.missing),
            *(f"{', '.join(names)}: {why}" for why, names in doubts.items() if why),
        ]


def for_a_person(result: Result) -> Result:
    """Without its verdict. What was handed in, and any reason for doubt, stay."""
    return replace(
        result, status=UNGRADED, feedback=FOR_A_PERSON, mistake="", diagnosis="", slips=[]
    )


def score(assignment: Assignment, submission: Submission, runner: Runner) -> Record:
    found = contents(submission.files, assignment.sheets)
    marking = _Marking(assignment, runner, Record({}, found.troubles + found.notes))
    record = marking.record
    runner.reset()
    for sheet, works in found.works.items():
        names = [task.name for task in assignment.tasks_of(sheet)]
        if handed_in := [(work.content, work.files) for work in works] or found.troubles:
            record.digests[sheet.name] = sha256(f"{sheet.name} {handed_in}".encode()).hexdigest()
        if works:
            try:
                marking.of_sheet(sheet, works)
            except Exception as error:  # No submission stops the batch, and none pays for us.
                record.remarks.append(f"checking {sheet.name} failed with {_named(error)}")
                record.settled = False
        elif not found.troubles:
            for name in names:
                record.results[name] = Result("not attempted", NOT_HANDED_IN, missing=sheet.name)
        for name in names:
            result = record.results.get(name, Result(UNGRADED))
            status = result.status
            # A file that cannot be opened may be a later version of this notebook.
            if status == UNGRADED or (found.damaged and status in ("wrong", "not attempted")):
                record.results[name] = for_a_person(result)
    record.settled &= not any(result.doubt for result in record.results.values())
    return record


@dataclass
class _Marking:
    assignment: Assignment
    runner: Runner
    record: Record
    charged: set[str] = field(default_factory=set)  # Those whose mistakes have cost points.
    logins: dict[bytes, Login] = field(default_factory=dict)  # By notebook.

    def of_sheet(self, sheet: Sheet, works: Sequence[Work]) -> None:
        """Of several versions of the notebook, each exercise gets the best."""
        tasks = self.assignment.tasks_of(sheet)
        checked = [task.exercise for task in tasks if not task.written]
        versions = [(work, self._examine(checked, work)) for work in works]
        for task in tasks:
            if task.written:
                self.record.results[task.name] = _written(self.assignment, task, works)
                continue
            results = [self._traced(task, work, findings) for work, findings in versions]
            best = min(results, key=lambda each: (BEST.index(each.status), not each.slips))
            statuses = {each.status for each in results}
            if statuses >= {"passed", "wrong"} and is_withheld(self.assignment, task):
                best = replace(for_a_person(best), doubt=WAVERING)
            if best.status != "passed" and task.points:
                self.charged.add(task.name)
            self.record.results[task.name] = best

    def _examine(
        self, exercises: Sequence[Exercise], work: Work, stand_ins: dict[str, str] | None = None
    ) -> dict[str, Finding]:
        seed, limits = self.assignment.seed, self.assignment.limits
        work = replace(work, files={**data_files(self.assignment), **work.files})
        asked = [self._asked(exercise, work) for exercise in exercises]
        return examine(asked, work, self.runner, seed=seed, limits=limits, stand_ins=stand_ins)

    def _asked(self, exercise: Exercise, work: Work) -> Exercise:
        if isinstance(exercise, Question) and (login := self._login(work).name):
            with one_at_a_time:
                return as_drawn(exercise, self.assignment.personal, login)
        return remembering(exercise)

    def _login(self, work: Work) -> Login:
        if self.assignment.personal and work.content not in self.logins:
            with one_at_a_time:
                self.logins[work.content] = login_in(work, self.assignment.personal)
        return self.logins.get(work.content, Login())

    def _traced(self, task: Task, work: Work, findings: dict[str, Finding]) -> Result:
        """The result, with the code that it is for and the login that drew the question."""
        result, exercise = self._result(task, work, findings), task.exercise
        if result.status != "not attempted":
            result.code = _cell_of(exercise, work)
        with one_at_a_time:
            told = exercise.posed().explanation
        result.explained = len(told) > SHORTEST_EXPLANATION and told in work.notebook.markdown
        if not (isinstance(exercise, Question) and self.assignment.personal):
            return result
        login = self._login(work)
        # Right or wrong, or the doubt would itself be a verdict on Gradescope.
        if login.doubt and result.status != "not attempted":
            return Result(UNGRADED, login=login.name, doubt=login.doubt, login_in_doubt=True)
        if picked := re.fullmatch(r"option ([a-z])", result.mistake):  # Each has their own letters.
            options = draw_for(exercise, self.assignment.personal, login.name).problem.options
            text, _ = options[ord(picked[1]) - ord("a")]
            result.mistake = f"picked “{text.rstrip('.')}”"
            result.diagnosis = result.diagnosis.removeprefix(f"({picked[1]}) ")
        return replace(result, login=login.name)

    def _result(self, task: Task, work: Work, findings: dict[str, Finding]) -> Result:
        """As it was written; and if that fails, with right versions of the wrong helpers."""
        finding = findings[task.name]
        # Where `check` gives no verdict, each further answer would be a free guess.
        if finding.wavering and is_withheld(self.assignment, task):
            return Result(UNGRADED, doubt=WAVERING)
        if not finding.doubt and (why := self._unclear(task, work, finding)):
            return Result(UNGRADED, doubt=why)
        if finding.verdict.passed or work.notebook.is_blank(task.name):
            return _result(task, finding)
        if not (stand_ins := self._stand_ins(task, work, findings)):
            return _result(task, finding)
        helped = self._examine([task.exercise], work, stand_ins)[task.name]
        used = [name for name in stand_ins if helped.attempt and name in helped.attempt.stood_in]
        if not used and not helped.verdict.passed:
            return _result(task, finding)
        result = _result(task, helped)
        unpaid = [name for name in used if name not in self.charged]
        if result.status == UNGRADED or not used:
            return result
        if not unpaid:
            return replace(
                result, feedback=f"{result.feedback}\n{STOOD_IN.format(in_backticks(used))}".strip()
            )
        if doubt := next(filter(None, (findings[name].doubt for name in unpaid)), ""):
            return Result(UNGRADED, doubt=doubt)
        self.charged.update(unpaid * bool(task.points))
        causes = [findings[name].verdict for name in unpaid]
        lines = [
            CHARGED_HERE.format(in_backticks(unpaid)),
            *(v.diagnosis for v in causes if v.mistake),
        ]
        feedback = "\n".join(filter(None, [*lines, result.feedback]))
        slips = [HELPER, *result.slips] if result.status == "passed" or result.slips else []
        return Result("wrong", feedback, f"trouble with {unpaid[0]}", lines[0], slips=slips)

    def _unclear(self, task: Task, work: Work, finding: Finding) -> str:
        """An answer may be in a Markdown cell, under another name, or in words."""
        if finding.verdict.status != "not attempted":
            unreadable = _is_unreadable(task.exercise, finding)
            return UNREADABLE.format(_quoted(_cell_of(task.exercise, work))) if unreadable else ""
        names = [each.name for each in task.sheet.exercises]
        with one_at_a_time:
            cells = added(work.content, task.name, names, as_given(self.assignment, task.sheet))
        return ASTRAY.format(_quoted(cells[0])) if cells else ""

    def _stand_ins(self, task: Task, work: Work, findings: dict[str, Finding]) -> dict[str, str]:
        """The source of a right answer to each earlier exercise that is wrong and may be used."""
        used = {name for line in work.notebook.written if not line.checks for name in line.reads}
        for name, content in work.files.items():
            used.update(
                CALL.findall(content.decode(errors="replace")) if name[-3:] == ".py" else ()
            )
        helpers = [pair for pair in _earlier(self.assignment, task) if pair[1].name in used]
        missing = [each for _, each in helpers if each.name not in findings.keys() | self.charged]
        findings |= self._examine(missing, work)
        wrong: dict[str, str] = {}
        for sheet, helper in helpers:
            if self._is_wrong(helper, work, findings.get(helper.name), wrong):
                wrong[helper.name] = _stand_in(sheet, helper, task, self.assignment.seed)
        return {name: source for name, source in wrong.items() if source}

    def _is_wrong(
        self, helper: Function, work: Work, finding: Finding | None, earlier: dict[str, str]
    ) -> bool:
        """A helper that fails only through a wrong helper of its own is right."""
        if finding and finding.verdict.passed:
            return False
        if helper.name in self.charged or not earlier:
            return True
        stand_ins = {name: source for name, source in earlier.items() if source}
        return not self._examine([helper], work, stand_ins)[helper.name].verdict.passed


def _written(assignment: Assignment, task: Task, works: Sequence[Work]) -> Result:
    """However short, and in however many versions, it is for a person to mark."""
    names, given = [each.name for each in task.sheet.exercises], as_given(assignment, task.sheet)
    with one_at_a_time:
        texts = dict.fromkeys(prose(work.content, task.name, names, given) for work in works)
    text = BETWEEN.join(filter(None, texts))
    if len(text) > LONGEST_TEXT:
        text = f"{text[:LONGEST_TEXT]}{BETWEEN}*It goes on in the notebook.*"
    return Result("written", text=text) if text else Result("not attempted")


def _cell_of(exercise: Exercise, work: Work) -> str:
    """The last one that defines the answer, as it was typed."""
    binding = re.compile(rf"^(def {exercise.name}\b|{exercise.name}\s*=)", re.M)
    sources = [c.source for c in cells_in(work.content) if c.code and binding.search(c.source)]
    with one_at_a_time:
        begun = [source for source in sources if source != _stub(exercise)]
    return begun[-1][:LONGEST_TEXT] if begun else ""


_stub = cache(listings.stub)


def _earlier(assignment: Assignment, task: Task) -> Iterator[tuple[Sheet, Function]]:
    for sheet in assignment.sheets:
        for exercise in sheet.exercises:
            if exercise is task.exercise:
                return
            if isinstance(exercise, Function):
                yield sheet, exercise


@cache
def _stand_in(sheet: Sheet, helper: Function, task: Task, seed: int) -> str:
    """The helper's right answer, unless that would be the answer to this task as well."""
    with one_at_a_time:
        if isinstance(exercise := remembering(task.exercise), Function):
            cases = cases_of(exercise, seed) or []
            verdict = judge_trial(exercise, cases, trial(helper.reference, cases))
            if verdict.passed or verdict.borrowed:
                return ""
        return standalone(sheet, helper)


def _result(task: Task, finding: Finding) -> Result:
    verdict = finding.verdict
    if finding.doubt:
        return Result(UNGRADED, doubt=finding.doubt)
    if verdict.status == "not attempted":
        return Result(verdict.status)
    diagnosis = "" if verdict.passed else verdict.diagnosis
    if isinstance(task.exercise, Function) and not (
        verdict.passed or (verdict.mistake and diagnosis)
    ):
        diagnosis = "" if finding.stopped else NO_DIAGNOSIS
    feedback = "\n".join(filter(None, [diagnosis, verdict.remark, finding.stopped]))
    mistake = verdict.mistake or ("raises an exception" if finding.stopped else "")
    return Result(verdict.status, feedback, mistake, diagnosis, slips=list(verdict.slips))


def _is_unreadable(exercise: Exercise, finding: Finding) -> bool:
    """As "280 km", "c) they agree" or a letter without its quotes, any of which may be right."""
    if isinstance(exercise, Function) or finding.verdict.passed:
        return False
    mistake, given = finding.verdict.mistake, finding.attempt and finding.attempt.value
    with one_at_a_time:
        posed = exercise.posed()
    if isinstance(posed, Choice):
        return mistake in ("not an option", "code does not run", "syntax error")
    return not mistake and isinstance(given, str | dict) and not NUMBERS.fullmatch(str(given))


def _quoted(source: str) -> str:
    return f"`{shorten(source, 100, placeholder=' …')}`" if source else "its value"


def _named(error: Exception) -> str:
    """The text of any other exception could hold a hidden input."""
    return (
        f"{type(error).__name__}: {error}" if isinstance(error, OSError) else type(error).__name__
    )
