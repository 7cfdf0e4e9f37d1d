"""A Gradescope autograder: the zip, and the program that its `run_autograder` starts as root."""

import json
import os
import sys
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from kmeans_edu.classroom.assigning.assignment import (
    FILE,
    Assignment,
    Task,
    as_toml,
    read_assignment,
)
from kmeans_edu.classroom.grading.scoring import UNGRADED, Record, scoring
from kmeans_edu.classroom.grading.submissions import one_submission
from kmeans_edu.classroom.platforms.wheel import own_wheel, zipped
from kmeans_edu.classroom.sandbox.bubblewrap import ANSWERS
from kmeans_edu.course.running.worker import Worker
from kmeans_edu.data.writing import write_atomically

NOBODY = 65534
MEGABYTES = 450  # What is left of Gradescope's 768 beside the judge.
SET_UP = """\
#!/usr/bin/env bash
# Gradescope's image has an older Python than the course needs, so uv brings one.
set -euo pipefail
umask 022
cd "$(dirname "$0")"
apt-get update
apt-get install -y python3-pip
python3 -m pip install --target /opt/uv uv
export UV_PYTHON_INSTALL_DIR=/opt/python
/opt/uv/bin/uv venv --python {python} /autograder/venv
/opt/uv/bin/uv pip install --python /autograder/venv --no-cache --compile-bytecode \\
    ./{wheel} numpy=={numpy}
"""
RUN = """\
#!/usr/bin/env bash
# Gradescope starts this in /autograder.
set -euo pipefail
exec venv/bin/python -P -m kmeans_edu.classroom.platforms.gradescope
"""
WORDS = {
    "passed": "Right.",
    "wrong": "Not right.",
    "not attempted": "Not attempted.",
    UNGRADED: "This could not be graded. See the note at the top, and hand it in again.",
}


def write_autograder(assignment: Assignment, folder: Path) -> str:
    """Write the zip, and say what to do next."""
    write_atomically(folder / "gradescope.zip", _autograder(assignment))
    points = sum(task.points for task in assignment.tasks if not task.written)
    return (
        f"Upload {folder / 'gradescope.zip'} as the autograder of a programming assignment, "
        f"with {points:g} autograder point(s). Written answers are for manual grading."
    )


def _autograder(assignment: Assignment) -> bytes:
    name, wheel = own_wheel()
    # The same NumPy draws the same hidden inputs there as here.
    python = "{}.{}".format(*sys.version_info)
    texts = {
        "setup.sh": SET_UP.format(python=python, wheel=name, numpy=version("numpy")),
        "run_autograder": RUN,
        FILE: as_toml(assignment),
        **{sheet.key: sheet.source for sheet in assignment.sheets if sheet.own},
    }
    return zipped({path: text.encode() for path, text in texts.items()} | {name: wheel})


def results(assignment: Assignment, record: Record) -> dict[str, Any]:
    """Written answers are left to Gradescope's own manual grading."""

    def test(number: int, task: Task) -> dict[str, Any]:
        result = record.results.get(task.name)
        passed = result is not None and result.status == "passed"
        output = f"{WORDS[result.status]} {result.feedback}" if result else "Time ran out first."
        return {
            "name": task.name,
            "number": str(number),
            "score": task.points * passed,
            "max_score": task.points,
            "status": "passed" if passed else "failed",
            "output": output.strip(),
        }

    notes = record.notes.copy()
    if any(result.status == UNGRADED for result in record.results.values()):
        notes.insert(0, "Could not grade all of this submission, so its score is not a verdict:")
    if written := [task.name for task in assignment.tasks if task.written]:
        notes.append(f"Marked by your instructor: {', '.join(written)}.")
    tests = [test(i, task) for i, task in enumerate(assignment.tasks, 1) if not task.written]
    return {
        "score": sum(each["score"] for each in tests),
        "output": "\n".join(notes),
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests,
    }


def run_autograder(top: Path) -> None:
    if os.geteuid():
        raise SystemExit("This must run as root, so that students' code can run as someone else.")
    (top / "results").mkdir(exist_ok=True)
    private = [
        top / name for name in ("source", "results", "submission", "submission_metadata.json")
    ]
    private += [path for path in ANSWERS if top in path.parents]
    for path in filter(Path.exists, private):
        path.chmod(0o700)
    assignment = read_assignment(top / "source")
    limits = replace(assignment.limits, megabytes=min(assignment.limits.megabytes, MEGABYTES))
    assignment = replace(assignment, limits=limits)
    with Worker(user=NOBODY) as worker:
        # Written after each exercise, so that Gradescope's own time limit loses none that is done.
        for record in scoring(assignment, one_submission(top / "submission"), worker):
            write_atomically(top / "results/results.json", json.dumps(results(assignment, record)))


if __name__ == "__main__":
    run_autograder(Path.cwd())
