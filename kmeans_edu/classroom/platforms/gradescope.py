"""A Gradescope autograder: the zip, and the program that its `run_autograder` starts as root."""

import json
import os
import sys
import threading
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
from kmeans_edu.classroom.assigning.handed_out import data_files
from kmeans_edu.classroom.assigning.wheel import own_wheel, wheel_name, zipped
from kmeans_edu.classroom.grading.batch import Stoppable
from kmeans_edu.classroom.grading.logins import own_question
from kmeans_edu.classroom.grading.scoring import UNGRADED, Record, score
from kmeans_edu.classroom.grading.submissions import Submission, one_submission
from kmeans_edu.classroom.results.grades import Grade
from kmeans_edu.classroom.results.identities import LOGINS, held, is_theirs, logins_of, read_logins
from kmeans_edu.classroom.sandbox.bubblewrap import ANSWERS
from kmeans_edu.course.exercise import Choice, Function
from kmeans_edu.course.running.worker import Worker
from kmeans_edu.data.writing import write_atomically

NOBODY = 65534
SECONDS = 8 * 60  # Gradescope allows ten minutes, unless it is told otherwise.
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
    UNGRADED: "This could not be graded. See the note at the top: mend that and hand it in again, "
    "or ask your instructor to mark it.",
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
    name, wheel = wheel_name(), own_wheel()
    # The same NumPy draws the same hidden inputs there as here.
    python = "{}.{}".format(*sys.version_info)
    texts = {
        "setup.sh": SET_UP.format(python=python, wheel=name, numpy=version("numpy")),
        "run_autograder": RUN,
        FILE: as_toml(assignment),
    }
    data = {f"handout/{file}": content for file, content in data_files(assignment).items()}
    data |= {path: own for sheet in assignment.sheets for path, own in sheet.private.items()}
    if assignment.folder and read_logins(assignment.folder):
        data[LOGINS] = (assignment.folder / LOGINS).read_bytes()
    return zipped({path: text.encode() for path, text in texts.items()} | data | {name: wheel})


def results(assignment: Assignment, record: Record) -> dict[str, Any]:
    """Written answers are left to Gradescope's own manual grading."""

    def test(number: int, task: Task) -> dict[str, Any]:
        result = record.results[task.name]
        passed = result.status == "passed"
        output = WORDS[result.status] + f" {result.feedback}" * (result.status != UNGRADED)
        if result.status != UNGRADED and (own := own_question(assignment, task, result.login)):
            output = f"{own!r}\n\n{output}\n\nThe working:\n\n{own.worked}"
        output += f" ({result.doubt})" * (task.name in waiting)
        return {
            "name": task.name,
            "number": str(number),
            "score": Grade(assignment, Submission(""), record).points(task) or 0,
            "max_score": task.points,
            "status": "passed" if passed else "failed",
            "output": output.strip(),
            "visibility": "after_published" if task.name in secret else "visible",
        }

    # Whether an answer is in doubt tells whether it is right, so that waits with its verdict.
    secret = {
        task.name
        for task in assignment.tasks
        if _could_be_guessed(task) or assignment.is_personal(task.exercise)
    }
    waiting = {name for name in secret if record.results[name].doubt}
    waiting -= {name for name in secret if record.results[name].login_in_doubt}
    shown = {name: result for name, result in record.results.items() if name not in waiting}
    notes = replace(record, results=shown).notes
    if any(result.status == UNGRADED for result in shown.values()):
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


def _could_be_guessed(task: Task) -> bool:
    """By handing in one answer after another, if each were given its verdict at once."""
    own_number = task.sheet.own and not isinstance(task.exercise, Function)
    return own_number or isinstance(task.exercise, Choice)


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
        record = scored_in_time(assignment, one_submission(top / "submission"), worker)
    if assignment.personal:
        record = with_own_login(record, top)
    write_atomically(top / "results/results.json", json.dumps(results(assignment, record)))


def with_own_login(record: Record, top: Path) -> Record:
    """Gradescope grades each alone. But of two students with one login, one fails this."""
    metadata = top / "submission_metadata.json"
    users = json.loads(metadata.read_bytes()).get("users", []) if metadata.exists() else []
    names = [str(user.get(key) or "") for user in users for key in ("email", "name", "sid")]
    for login in logins_of(record):
        # An instructor's trial run has no users.
        if users and not is_theirs(login, names, read_logins(top / "source")):
            record = held(record, login, "is not the start of your e-mail address here")
    return record


def scored_in_time(assignment: Assignment, submission: Submission, worker: Worker) -> Record:
    """Gradescope's own time limit would give 0 for everything, with no word of why."""
    stopping = threading.Event()

    def stop() -> None:
        stopping.set()
        worker.close()

    timer = threading.Timer(SECONDS, stop)
    timer.start()
    try:
        record = score(assignment, submission, Stoppable(worker, stopping))
    finally:
        timer.cancel()
    if stopping.is_set():
        record.remarks.append("Time ran out. Remove any cell that runs for long.")
    return record


if __name__ == "__main__":
    run_autograder(Path.cwd())
