"""See a notebook through to its end, starting again without any step that ends the process."""

import ast
import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from kmeans_edu.course.running.job_log import Mishap, Report, read_report
from kmeans_edu.course.running.jobs import Job
from kmeans_edu.course.running.notebook import Program
from kmeans_edu.course.running.statements import Statement
from kmeans_edu.course.running.worker import Runner

MOST_FATAL = 8
DRAWS = re.compile(r"km\.(plot|widgets)\.\w+")


@dataclass
class Run:
    lines: Program
    job: Job
    report: Report = field(default_factory=Report)
    ended: dict[str, str] = field(default_factory=dict)  # By answer: the limit, or "" for a crash.

    @cached_property
    def code(self) -> str:
        modules = [text for name, text in self.job.files.items() if name.endswith(".py")]
        return "\n".join([*self.job.program, *(text.decode(errors="replace") for text in modules)])

    @property
    def slow(self) -> set[Statement]:
        """The statements that are not worth waiting for a second time."""
        mishaps = self.report.mishaps
        kinds = {line: mishaps[i].kind for i, line in enumerate(self.lines) if i in mishaps}
        return {line for line, kind in kinds.items() if kind in ("TooSlow", "Ended")}

    @property
    def open_ended(self) -> bool:
        return any(line.open_ended for line in self.lines)


def run_through(lines: Program, job: Job, runner: Runner) -> Run:
    filled = {name for line in lines if not line.blank for name in line.binds}
    lines = tuple(line for line in lines if not (line.blank and line.binds & filled))
    run = Run(lines, replace(job, program=[_source(line) for line in lines]))
    fatal: list[tuple[int, str]] = []
    while len(fatal) <= MOST_FATAL:
        log, limit = runner.run(replace(run.job, fatal=fatal.copy()))
        run.report = read_report(log, job.asked)
        if run.report.finished:
            break
        if not (last := run.report.last):
            raise OSError("Python stopped before it had run any of the notebook.")
        fatal.append((last.statement, last.trying))
        if last.trying:
            run.ended[last.trying] = limit
    for i in (i for i, trying in fatal if not trying):
        run.report.mishaps[i] = Mishap(i, "Ended", circumstantial=True)
    return run


def _source(line: Statement) -> str:
    """The course's figures change nothing that they are given, so only their arguments are run."""
    if line.error:
        return ""
    if not line.shows or not DRAWS.match(line.source):
        return line.source
    return ast.unparse(_undrawn(ast.parse(line.source, mode="eval").body))


def _undrawn(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Call) and DRAWS.fullmatch(ast.unparse(node.func)):
        return ast.List(
            [_undrawn(each) for each in (*node.args, *(k.value for k in node.keywords))]
        )
    return node
