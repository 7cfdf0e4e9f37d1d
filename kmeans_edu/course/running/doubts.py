"""Why an answer that failed here might yet pass where it was written."""

import re

from kmeans_edu.course.running.notebook import Notebook, entangled
from kmeans_edu.course.running.restarts import Run

MISSING_MODULE = re.compile(r"(?:No module named '|import of )(\w+)")
# What a function can meet through no fault of its own.
CIRCUMSTANCES = {
    *("ModuleNotFoundError", "ImportError", "FileNotFoundError", "PermissionError"),
    *("OSError", "BlockingIOError", "URLError"),
}
EVENTS = {
    "FileNotFoundError": "opens a file that is not beside the notebook",
    "URLError": "needs the network",
    "EOFError": "waits for the keyboard",
    "MemoryError": "needs more memory than is allowed",
    "TooSlow": "needs more time than is allowed",
    "Ended": "crashed, or needs more time or memory than is allowed",
    "ImportError": "imports something that the packages here do not have",
}


def doubt_about(name: str, run: Run, notebook: Notebook, gave_no_result: bool) -> str:
    """The reason, as a clause; or nothing, if the failure is surely the answer's own."""
    attempts = [each for each in run.report.attempts if each.name == name]
    outcomes = [got for each in attempts if each.trial for got in each.trial.outcomes]
    failures = [got.failure for got in outcomes if got.failure]
    for failure in failures:
        if failure.kind in CIRCUMSTANCES:
            return _event(failure.kind, failure.text, failure.line, run)
    # A figure that cannot be drawn, say, casts no doubt on answers that have nothing to do with it.
    for i, line in enumerate(run.lines):
        mishap = run.report.mishaps.get(i)
        if line in notebook.too_new and name in entangled(run.lines, line):
            return "it is written for a later Python than this"
        # A cell too long to parse was run whole, so any slip in it may have taken the answer along.
        whole = line.unparsed and mishap and mishap.kind
        if not (mishap and (mishap.circumstantial or whole)):
            continue
        if line.open_ended or name in entangled(run.lines, line):
            return _event(mishap.kind, mishap.text, line.source, run)
    if not run.report.finished:
        return "the notebook brought Python down again and again"
    if run.ended.get(name) == "clock":
        return "it ran out of time while it waited, perhaps for a busy machine"
    short_of_memory = run.ended.get(name) == "memory" or "MemoryError" in {f.kind for f in failures}
    if short_of_memory and run.report.crowded:
        return "it ran out of memory, much of which other cells had taken"
    if gave_no_result and name in notebook.ticked:
        return "its saved check says that it is right, but it does not run from the top here"
    return ""


def _event(kind: str, text: str, source: str, run: Run) -> str:
    """Only words from the notebook's own code are repeated, since others could hold an input."""
    module = MISSING_MODULE.match(text)
    if module and module[1] == "kmeans_edu":
        return "it uses a part of the course that is out of reach here, such as its answers"
    if module and module[1] in run.code:
        return f"it imports `{module[1]}`, which is neither installed here nor beside the notebook"
    line = source.partition("\n")[0][:80]
    subject = f"`{line}`" if line and line in run.code else "its code"
    return f"{subject} {EVENTS.get(kind, 'cannot be run here')}"
