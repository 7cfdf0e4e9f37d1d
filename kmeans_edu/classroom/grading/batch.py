"""Score many submissions side by side, keeping each record as soon as it is finished."""

import json
import os
import queue
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import asdict
from itertools import chain
from pathlib import Path

from kmeans_edu.api.progress import tracked
from kmeans_edu.classroom.assigning.assignment import Assignment
from kmeans_edu.classroom.assigning.handed_out import data_files
from kmeans_edu.classroom.grading.scoring import UNGRADED, Record, Result, score
from kmeans_edu.classroom.grading.submissions import Submission
from kmeans_edu.course.running.fingerprints import fingerprint
from kmeans_edu.course.running.jobs import Job
from kmeans_edu.course.running.worker import Runner
from kmeans_edu.data.writing import write_atomically


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def score_all(
    assignment: Assignment,
    submissions: Sequence[Submission],
    runners: Sequence[Runner],
    finished: Path,
) -> list[Record]:
    """Work that is in `finished`, and has not changed since, is not run again."""
    idle: queue.SimpleQueue[Runner] = queue.SimpleQueue()
    for runner in runners:
        idle.put(runner)
    stopping, rules = threading.Event(), _rules(assignment, runners[0])

    def record_of(submission: Submission) -> Record:
        path = finished / f"{fingerprint(chain(rules, _work(submission)))}.json"
        with suppress(OSError, ValueError, KeyError, TypeError):
            return Record.restored(json.loads(path.read_bytes()))
        runner = idle.get()
        try:
            record = score(assignment, submission, Stoppable(runner, stopping))
        except Exception as error:
            results = {task.name: Result(UNGRADED) for task in assignment.tasks}
            return Record(results, [f"grading failed with {type(error).__name__}"])
        finally:
            idle.put(runner)
        if record.settled and not stopping.is_set():
            write_atomically(path, json.dumps(asdict(record)))
        return record

    def as_finished() -> Iterator[tuple[int, Record]]:
        places = {pool.submit(record_of, each): i for i, each in enumerate(submissions)}
        yield from ((places[future], future.result()) for future in as_completed(places))

    pool = ThreadPoolExecutor(len(runners))
    try:
        records = dict(tracked(as_finished(), "Grading", len(submissions)))
        return [records[i] for i in range(len(submissions))]
    finally:
        stopping.set()
        for runner in runners:
            runner.close()
        pool.shutdown(cancel_futures=True)


class Stoppable:
    """A runner that takes no further job once `stopping` is set."""

    def __init__(self, runner: Runner, stopping: threading.Event) -> None:
        self.runner, self.stopping = runner, stopping
        self.reset, self.close = runner.reset, runner.close

    def run(self, job: Job) -> tuple[bytes, str]:
        if self.stopping.is_set():
            raise InterruptedError
        return self.runner.run(job)


def _rules(assignment: Assignment, runner: Runner) -> list[bytes]:
    """Everything but the submission that a record depends on. Points are applied afterwards."""
    names = [(task.name, task.points > 0) for task in assignment.tasks]  # See `_Marking.charged`.
    settings = repr((assignment.seed, assignment.personal, assignment.limits, names, type(runner)))
    sources = [data for sheet in assignment.sheets for data in sheet.private.values()]
    return [settings.encode(), *sources, *data_files(assignment).values()]


def _work(submission: Submission) -> Iterator[bytes]:
    for file in submission.files:
        yield repr((str(file.path), file.size, file.upload)).encode()
        with suppress(ValueError):
            yield file.read()
