"""Run a notebook from the top as a kernel would, in a process that can be thrown away.

Each answer is tried where the notebook checks it, and again at the end if it may have changed.
Nothing here knows what is right.
"""

import __future__

import ast
import builtins
import inspect
import linecache
import math
import os
import re
import sys
import time
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, BinaryIO
from unittest.mock import Mock, patch

import numpy as np
import psutil

import kmeans_edu
from kmeans_edu.course.catalog import LESSONS
from kmeans_edu.course.checker.time_limit import TooSlow, time_limit
from kmeans_edu.course.checker.trial import plain, trial, undisturbed
from kmeans_edu.course.checker.verdict import Verdict
from kmeans_edu.course.exercise import Case
from kmeans_edu.course.running.job_log import FINISHED, Attempt, Mishap, Start, encoded

Namespace = dict[str, Any]

INNER_IMPORT = re.compile(r"^ +((?:from \S+ )?import .*)$", re.M)
PATIENCE = math.inf  # Code that only waits is ended from outside, by `Limits.clock_seconds`.
CIRCUMSTANCES = (ImportError, OSError, EOFError, MemoryError, TooSlow)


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
        """For a step that cannot be interrupted, only ended."""
        return 5 * self.seconds + 2

    @property
    def clock_seconds(self) -> float:
        """For code that waits for ever."""
        return 10 * self.job_seconds


@dataclass(frozen=True)
class Job:
    program: Sequence[str]
    asked: Mapping[str, Sequence[Case] | None]  # A function's cases, or None for a value.
    files: Mapping[str, bytes] = field(default_factory=dict)  # What lay beside the notebook.
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # The source of other exercises.
    limits: Limits = Limits()
    fatal: Sequence[tuple[int, str]] = ()  # Steps that ended an earlier process: see `Start`.
    pickling: bool = False  # Whether to send back the functions themselves.
    drawn: Mapping[str, Mapping[str, np.ndarray]] = field(default_factory=dict)  # Questions' data.


def perform(job: Job, folder: Path, log: BinaryIO) -> None:
    kernel = _Kernel(job, folder.resolve(), log)
    with _disposable(), kernel.in_charge(), undisturbed(), _silence():
        for i in range(len(job.program)):
            kernel.run(i)
        for i in kernel.premature.copy():
            kernel.run(i)
        kernel.finish()
    kernel.note(FINISHED)


class _Kernel:
    """A statement that fails is noted, and the rest carry on."""

    def __init__(self, job: Job, folder: Path, log: BinaryIO) -> None:
        self.job, self.folder, self.log = job, folder, log
        self.main = ModuleType("__main__")
        self.names = vars(self.main)
        self.names.update(np=np, km=kmeans_edu, check=self.check, Out={})
        self.names.update(display=lambda *_, **__: None, get_ipython=Mock)
        self.called: list[str] = []
        self.stand_ins = [_StandIn(*each, self.called) for each in job.stand_ins.items()]
        self.premature: list[int] = []  # They may need a cell that was run earlier, from below.
        self.to_try: Namespace = {}
        self.functions: Namespace = {}  # The last function that had each name.
        self.tried: dict[str, Namespace] = {}  # For each answer, the functions as they then were.

    @contextmanager
    def in_charge(self) -> Iterator[None]:
        """Be `__main__` and `check`, in a folder with copies of the notebook's neighbours."""
        for name, content in self.job.files.items():
            _store(self.folder / name, content)
        packages = [i for i, entry in enumerate(sys.path) if entry.endswith("-packages")]
        path = sys.path.copy()
        path.insert(min(packages, default=len(path)), str(self.folder))  # Where IPython puts it.
        with ExitStack() as stack:
            for module in (np, builtins, kmeans_edu):
                stack.enter_context(_restored(module))
            stack.enter_context(chdir(self.folder))
            stack.enter_context(patch.object(sys, "path", path))
            stack.callback(sys.modules.update, __main__=sys.modules["__main__"])
            stack.callback(lambda: [sys.modules.pop(name) for name in self._modules()])
            sys.modules["__main__"] = self.main
            vars(kmeans_edu).update(check=self.check, hint=lambda *_, **__: None)
            given = {name: _Given(data) for name, data in self.job.drawn.items()}
            vars(kmeans_edu).update(
                personal=lambda *_, **__: SimpleNamespace(**given),
                question=lambda name, seed=None: (seed is None and given.get(name)) or _Given(None),
            )
            self._substitute()
            yield

    def check(self, name: str, answer: Any, *_: Any, **__: Any) -> Verdict:
        if name in self.job.asked:
            self.to_try[name] = answer if callable(answer) else plain(answer)
        return Verdict(name, "passed")

    def note(self, entry: object) -> None:
        self.log.write(f"{encoded(entry)}\n".encode())
        self.log.flush()

    def run(self, i: int) -> None:
        if (i, "") in self.job.fatal:
            return
        self.note(Start(i))
        try:
            with time_limit(self.job.limits.statement_seconds, PATIENCE):
                self._execute(i)
            if i in self.premature:
                self.note(Mishap(i))
        except BaseException as error:
            self.premature += [i] * isinstance(error, NameError)
            text = str(error)[:200] if isinstance(error, ImportError) else ""
            self.note(Mishap(i, type(error).__name__, text, isinstance(error, CIRCUMSTANCES)))
        self._substitute()
        self.functions |= {name: value for name, value in self.names.items() if callable(value)}
        while self.to_try:
            self._try(i, *self.to_try.popitem())

    def finish(self) -> None:
        held = self.names.copy()
        self.names |= self.functions  # After `sse = sse(X, centers)`, the function still counts.
        for name, cases in self.job.asked.items():
            then = self.tried.get(name)
            changed = not then or any(self.names.get(key) is not then[key] for key in then)
            if name in held and (cases is None or changed):
                answer = held[name] if cases is None else self.names[name]
                self._try(len(self.job.program), name, answer)

    def _execute(self, i: int) -> None:
        source, place = self.job.program[i], self.folder / ".cells" / f"statement{i}.py"
        if "cache" in source:  # numba will cache only what comes from a file.
            _store(place, source.encode(errors="replace"))
        linecache.cache[str(place)] = (len(source), None, source.splitlines(True), str(place))
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        if self.names.get("annotations") is __future__.annotations:  # It holds for later cells.
            flags |= __future__.annotations.compiler_flag
        if "import" in source:
            invalidate_caches()  # An earlier statement may have written the module.
        if inspect.iscoroutine(result := eval(compile(source, place, "exec", flags), self.names)):
            import asyncio

            asyncio.run(result)
        # Done now, a slow import inside a function is not charged to the function's own time.
        for line in INNER_IMPORT.findall(source) if source.startswith(("def ", "@")) else ():
            with suppress(Exception):
                exec(line, {})

    def _try(self, i: int, name: str, answer: Any) -> None:
        cases, limits = self.job.asked[name], self.job.limits
        self.tried[name] = self.functions | {name: answer}
        if (i, name) in self.job.fatal:
            return
        self.note(Start(i, name, psutil.Process().memory_info().rss > limits.megabytes * 2**19))
        attempt = Attempt(name, checked=i < len(self.job.program))
        if cases is None or not callable(answer):
            attempt.value, attempt.stood_in = plain(answer), self.called.copy()
            return self.note(attempt)
        earlier = self.called.copy()
        self.called.clear()
        attempt.trial = trial(answer, cases, limits.seconds, PATIENCE)
        attempt.stood_in = self.called.copy()
        self.called += [each for each in earlier if each not in self.called]
        if any(got.failure and got.failure.kind == "NameError" for got in attempt.trial.outcomes):
            del self.tried[name]  # What it lacks may yet be defined.
        if self.job.pickling:
            attempt.pickled = self._pickled(answer)
        return self.note(attempt)

    def _pickled(self, function: Any) -> str:
        import cloudpickle

        with suppress(Exception):
            for module in self._modules().values():
                cloudpickle.register_pickle_by_value(module)
            return b64encode(cloudpickle.dumps(function)).decode()
        return ""

    def _substitute(self) -> None:
        for stand_in in self.stand_ins:
            stand_in.enter(self.names)
            for module in self._modules().values():
                if stand_in.name in vars(module):
                    stand_in.enter(vars(module))

    def _modules(self) -> dict[str, ModuleType]:
        """Those that were imported from beside the notebook."""
        return {
            name: module
            for name, module in list(sys.modules.items())
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(self.folder))
        }


def _store(path: Path, content: bytes) -> None:
    with suppress(OSError):  # A name that this system cannot hold.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


class _Given:
    """A drawn question, of which only the data is within reach."""

    picture = None

    def __init__(self, data: Mapping[str, np.ndarray] | None) -> None:
        self._data = data

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name == "data" and self._data is not None:
            return {label: values.copy() for label, values in self._data.items()}
        return import_module(LESSONS)  # It fails, as any other way to the answers does.


class _StandIn:
    """A right function in the place of a learner's, which takes their names for its parameters."""

    def __init__(self, name: str, source: str, called: list[str]) -> None:
        module: Namespace = {"__name__": __name__}
        exec(source, module)
        self.name, self.signature = name, inspect.signature(module[name])

        # What the package calls, a learner has not borrowed.
        def call(*args: Any, **named: Any) -> Any:
            if name not in called:
                called.append(name)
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
    nowhere = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    with nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        yield
