"""Run one answer, in a process that can be thrown away. Nothing here knows what is right."""

import __future__

import builtins
import inspect
import linecache
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO

import numpy as np

import kmeans_edu
from kmeans_edu.course.catalog import LESSONS
from kmeans_edu.course.checker.time_limit import time_limit
from kmeans_edu.course.checker.trial import plain, trial, undisturbed
from kmeans_edu.course.exercise import Case
from kmeans_edu.course.running.reports import Report, encoded

Namespace = dict[str, Any]

INNER_IMPORT = re.compile(r"^ +((?:from \S+ )?import .*)$", re.M)


@dataclass(frozen=True)
class Limits:
    """Time is processor time, so that a busy machine changes no verdict."""

    seconds: float = 4.0  # For a function, on all of its inputs together.
    megabytes: int = 2048
    tasks: int = 64  # Processes and threads.

    @property
    def statement_seconds(self) -> float:
        return 3 * self.seconds

    @property
    def job_seconds(self) -> float:
        """For code that cannot be interrupted, only ended."""
        return 5 * self.seconds + 2

    @property
    def clock_seconds(self) -> float:
        """For code that waits for ever."""
        return 10 * self.job_seconds


@dataclass(frozen=True)
class Job:
    name: str
    program: Sequence[str]
    cases: Sequence[Case] | None = None  # None asks for the value itself.
    files: Mapping[str, bytes] = field(default_factory=dict)  # What lay beside the notebook.
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # The source of other exercises.
    limits: Limits = Limits()


def perform(job: Job, folder: Path, log: BinaryIO) -> None:
    """Write each statement's number as it starts, in case it is the last, and then a report."""

    def note(line: object) -> None:
        log.write(f"{line}\n".encode())
        log.flush()

    with _disposable(), among(job.files, folder):
        report = Report()
        namespace = load(job, report.errors, note)
        note(-1)
        report.found = job.name in namespace
        answer = namespace.get(job.name)
        if job.cases is None:
            report.value = plain(answer)
        elif callable(answer):
            report.trial = trial(answer, job.cases, job.limits.seconds)
    note(encoded(report))


def load(job: Job, errors: dict[int, str], starting: Callable[[int], object] = id) -> Namespace:
    """Run the program. A statement that fails is entered in `errors`, and the rest carry on."""
    namespace: Namespace = {"__name__": "__main__", "np": np, "km": kmeans_edu, "display": print}
    stand_ins = [_StandIn(name, source) for name, source in job.stand_ins.items()]
    functions: Namespace = {}
    folder = Path.cwd()

    def substitute() -> None:
        for stand_in in stand_ins:
            stand_in.enter(namespace)
            for module in _modules_in(folder).values():
                if stand_in.name in vars(module):
                    stand_in.enter(vars(module))

    def run(i: int) -> None:
        starting(i)
        source, place = job.program[i], f"<statement {i} of {job.name}>"
        linecache.cache[place] = (len(source), None, source.splitlines(keepends=True), place)
        errors.pop(i, None)
        try:
            with time_limit(job.limits.statement_seconds):
                exec(compile(source, place, "exec", _futures(namespace)), namespace)
        except BaseException as error:
            errors[i] = type(error).__name__
        substitute()
        invalidate_caches()  # It may have written a module.
        functions.update({name: value for name, value in namespace.items() if callable(value)})

    with undisturbed(), _silence(), _restored(np), _restored(builtins):
        substitute()
        for i in range(len(job.program)):
            run(i)
        for i in [i for i in errors if errors[i] == "NameError"]:  # Cells run out of order.
            run(i)
        # Done now, a slow import inside a function is not charged to the function's own time.
        for line in INNER_IMPORT.findall("\n".join(job.program)):
            with suppress(BaseException), time_limit(job.limits.statement_seconds):
                exec(line, {})
    if job.cases is not None:
        namespace |= functions  # After `sse = sse(X, centers, labels)`, the function still counts.
    return namespace


@contextmanager
def among(files: Mapping[str, bytes], folder: Path) -> Iterator[None]:
    """Work in `folder`, with copies of these files to open and to import."""
    folder = folder.resolve()  # As the working directory will be.
    for name, content in files.items():
        with suppress(OSError):  # A name that this system cannot hold.
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    path = sys.path.copy()
    sys.path.append(str(folder))
    try:
        with chdir(folder):
            yield
    finally:
        sys.path[:] = path
        for name in _modules_in(folder):
            del sys.modules[name]


def _modules_in(folder: Path) -> dict[str, ModuleType]:
    return {
        name: module
        for name, module in list(sys.modules.items())
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(folder))
    }


def _futures(namespace: Namespace) -> int:
    """In a notebook, `from __future__ import annotations` holds for all the cells after it."""
    return __future__.annotations.compiler_flag * (
        namespace.get("annotations") is __future__.annotations
    )


class _StandIn:
    """A right function in the place of a learner's, which takes their names for its parameters."""

    def __init__(self, name: str, source: str) -> None:
        module: Namespace = {"__name__": __name__}
        exec(source, module)
        self.name, self.signature = name, inspect.signature(module[name])

        # What the package calls, a learner has not borrowed.
        def call(*args: Any, **named: Any) -> Any:
            if named:
                with suppress(TypeError):
                    bound = self.signature.bind(*args, **named)
                    args, named = bound.args, bound.kwargs
            return module[name](*args, **named)

        self.call = call

    def enter(self, namespace: Namespace) -> None:
        if (theirs := namespace.get(self.name)) is not self.call:
            with suppress(TypeError, ValueError):
                self.signature = inspect.signature(theirs)  # type: ignore[arg-type]
            namespace[self.name] = self.call


@contextmanager
def _disposable() -> Iterator[None]:
    """Put the right answers out of reach, and spend no time asleep."""
    sys.modules[LESSONS] = None  # type: ignore[assignment]
    with _restored(time):
        time.sleep = lambda seconds: None
        yield


@contextmanager
def _restored(module: object) -> Iterator[None]:
    before = vars(module).copy()
    try:
        yield
    finally:
        vars(module).update(before)


@contextmanager
def _silence() -> Iterator[None]:
    with ExitStack() as stack:
        nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))
        stack.enter_context(redirect_stdout(nowhere))
        stack.enter_context(redirect_stderr(nowhere))
        yield
